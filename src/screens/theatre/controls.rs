//! The buttons of the theatre's bar.

use crate::devices::Key;
use crate::screens::sheets::Action;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Control {
    LastMark,
    Reverse,
    StepBack,
    Pause,
    Step,
    NextMark,
    Events,
    Slower,
    Faster,
    SeeAll,
    Inspect,
    NextPlayer,
    Clip,
    Do(Action),
}

/// The bar's buttons, in order: each one's label and key.
const CONTROLS: [(Control, &str, Key); 18] = [
    (Control::LastMark, "◀ mark", Key::Q),
    (Control::Reverse, "reverse", Key::R),
    (Control::StepBack, "◀ tick", Key::Comma),
    (Control::Pause, "pause", Key::Space),
    (Control::Step, "tick ▶", Key::Period),
    (Control::NextMark, "mark ▶", Key::E),
    (Control::Events, "events", Key::F),
    (Control::Slower, "slower", Key::Down),
    (Control::Faster, "faster", Key::Up),
    (Control::SeeAll, "see all", Key::V),
    (Control::Inspect, "inspect", Key::I),
    (Control::NextPlayer, "player", Key::P),
    (Control::Do(Action::TakeOver), "take over", Key::T),
    (Control::Do(Action::Race), "race", Key::G),
    (Control::Clip, "clip", Key::L),
    (Control::Do(Action::Share), "share", Key::C),
    (Control::Do(Action::Note), "note", Key::F8),
    (Control::Do(Action::Leave), "leave", Key::Escape),
];

/// Those that suit a run of one player or of several, and a mouse or a finger.
pub fn offered(is_alone: bool, is_for_touch: bool) -> Vec<(Control, &'static str, Key)> {
    let suits = |control| match control {
        Control::NextPlayer => !is_alone,
        // Only a lone player's run can be taken over, and play needs keys or a pad.
        Control::Do(Action::TakeOver) => is_alone && !is_for_touch,
        Control::Reverse => is_alone || !is_for_touch,
        Control::StepBack | Control::Step | Control::Events | Control::Inspect => !is_for_touch,
        Control::Do(Action::Race | Action::Note) => !is_for_touch,
        _ => true,
    };
    CONTROLS.into_iter().filter(|&(control, ..)| suits(control)).collect()
}
