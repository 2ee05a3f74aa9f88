//! The replay theatre: its state and its controls.

mod clipping;
mod controls;
mod drawing;
mod events;
pub(super) mod playhead;
mod survey;
mod tick_ahead;

use std::sync::Arc;
use std::time::Duration;

use self::clipping::Clipping;
use self::controls::Control;
use self::playhead::Playhead;
use super::input::context::{InputContext, MenuStep};
use super::input::events::{Button, UiEvent};
use super::play::AFTERMATH_MS;
use super::sheets::Action;
use super::widgets::dialog::{self, Reply};
use super::widgets::map::MapScreen;
use super::widgets::plate;
use crate::devices::{self, Hints, Key, PadButton};
use crate::jobs::Runner;
use crate::render::{Colour, Moment, Sheet, TimelineMark};
use crate::replay::{Playback, Replay};
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{EventName, Outcome};
use crate::story::Lesson;

const SKIP_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// A jump to a mark lands this long before it, to show how it came about.
const LEAD_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The overview's scales, in pixels a tile at the layout's reference size.
const ZOOMS: [i32; 6] = [4, 7, 10, 14, 20, 30];

/// What a page's check has to say.
pub struct Assurance {
    pub badge: (String, Colour),
    pub problem: Option<String>,
}

pub struct Theatre {
    pub(super) playhead: Playhead,
    /// The playhead's, with any notes that have been taken here.
    replay: Arc<Replay>,
    /// Real time since the theatre opened.
    open_for: Duration,
    /// How long the present seek has taken, and its plate once that is due.
    seeking_for: Duration,
    seek_plate: Option<Sheet<()>>,
    /// Shown in place of a tutorial replay's own lessons.
    pub(super) lesson: Option<Lesson>,
    pub(super) assurance: Option<Assurance>,
    clipping: Clipping,
    is_for_touch: bool,
    controls: Vec<(Control, &'static str, Key)>,
    /// The button that a pad is on.
    chosen: usize,
    /// The kind that the timeline shows and steps by, in place of the marks.
    event_kind: Option<EventName>,
    event_chooser: Option<Sheet<Option<EventName>>>,
    is_scrubbing: bool,
    is_inspecting: bool,
    /// An index into [`ZOOMS`], while the overview is on.
    zoom: Option<usize>,
    map: Option<MapScreen>,
    end: Option<Sheet<Action>>,
    /// It has played to the end, and has yet to say so.
    is_ending: bool,
}

impl Theatre {
    /// It waits at `tick`. Without one it plays from the start or from that of its clip, or waits at its opening bookmark.
    pub fn new(mut playback: Playback, tick: Option<u32>, jobs: Arc<dyn Runner>) -> Self {
        playback.lift_work_limit();
        let opening = playback.replay().opening().map(|bookmark| bookmark.tick).filter(|_| tick.is_none());
        let clip = playback.replay().clip();
        let controls = controls::offered(playback.replay().setup().players == 1, false);
        let mut playhead = Playhead::new(playback, survey::KEYFRAME_BUDGET_BYTES, jobs);
        playhead.seek(tick.or(clip.as_ref().map(|clip| clip.start)).or(opening).unwrap_or(0));
        playhead.is_playing = tick.is_none() && (opening.is_none() || clip.is_some());
        Self {
            replay: Arc::clone(playhead.viewer.playback.replay()),
            open_for: Duration::ZERO,
            seeking_for: Duration::ZERO,
            seek_plate: None,
            playhead,
            chosen: controls.iter().position(|&(control, ..)| control == Control::Pause).unwrap_or(0),
            controls,
            lesson: None,
            assurance: None,
            clipping: clip.map_or(Clipping::None, Clipping::Marked),
            is_for_touch: false,
            event_kind: None,
            event_chooser: None,
            is_scrubbing: false,
            is_inspecting: false,
            zoom: None,
            map: None,
            end: None,
            is_ending: false,
        }
    }

    pub(super) fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    fn is_alone(&self) -> bool {
        self.replay.setup().players == 1
    }

    /// `noted` is the same run, with a new note at `tick`.
    pub(super) fn add_note(&mut self, noted: Arc<Replay>, tick: u32) {
        self.replay = noted;
        self.playhead.survey.results().mark(TimelineMark { tick, moment: Moment::Bookmark });
    }

    /// Returns an action that is not the theatre's own to carry out.
    pub(super) fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<Action> {
        if self.seek_plate.is_some() && plate::is_cancel(self.seek_plate.as_mut(), event, context) {
            self.seek_plate = None;
            self.playhead.cancel_seek();
            return None;
        }
        let (layout, pointer, view) = (context.layout(), context.pointer, &self.playhead.viewer.story.view);
        if let Some(map) = &mut self.map {
            if !map.handle(event, view, context) {
                self.map = None;
            }
            return None;
        }
        let keyed = controls::offered(self.is_alone(), false)
            .into_iter()
            .find_map(|(control, _, key)| (event == UiEvent::KeyDown(key)).then_some(control));
        if let Some(sheet) = &mut self.event_chooser {
            if keyed != Some(Control::Events)
                && let Reply::Chosen(kind) = dialog::handle(sheet, event, context)?
            {
                self.event_kind = kind;
            }
            self.event_chooser = None;
            return None;
        }
        if let Some(sheet) = self.end.as_mut().filter(|_| !matches!(keyed, Some(Control::Do(_)))) {
            match dialog::handle(sheet, event, context)? {
                Reply::Chosen(Action::WatchReplay) => {
                    self.playhead.seek(self.clipping.marked().map_or(0, |clip| clip.start));
                    self.playhead.is_playing = true;
                }
                Reply::Chosen(Action::Continue) => {
                    self.clipping = Clipping::None;
                    self.operate(Control::Pause);
                }
                Reply::Chosen(Action::Close) | Reply::Dismissed => {}
                Reply::Chosen(action) | Reply::Stepped(action, _) => return Some(action),
            }
            self.end = None;
            return None;
        }
        match event {
            _ if keyed.is_some() => {}
            UiEvent::KeyDown(Key::Left) => self.skip(-1),
            UiEvent::KeyDown(Key::Right) => self.skip(1),
            _ if context.pressed(event) == Some(devices::Control::Map)
                && context.menu_step(event).is_none() =>
            {
                self.map = Some(MapScreen::new(view, layout))
            }
            UiEvent::KeyDown(_) if context.pressed(event) == Some(devices::Control::Help) => {
                return Some(Action::Help);
            }
            UiEvent::PadDown(_) | UiEvent::Flick(_) => return self.handle_pad(event, context),
            UiEvent::Wheel(notches) => self.zoom_in(-notches),
            UiEvent::ButtonDown(Button::Left) if layout.timeline().contains(pointer) => {
                self.is_scrubbing = true
            }
            UiEvent::ButtonDown(Button::Left) => {
                let place =
                    (0..self.controls.len()).find(|&place| layout.theatre_button(place).contains(pointer))?;
                return self.operate(self.controls[place].0);
            }
            UiEvent::ButtonUp(Button::Left) | UiEvent::FocusLost => self.is_scrubbing = false,
            _ => {}
        }
        if self.is_scrubbing {
            self.playhead.seek(layout.tick_at(pointer.x, self.replay().ticks()));
        }
        self.operate(keyed?)
    }

    /// Left and right go along the bar, up and down change the speed, the bumpers skip and the triggers zoom.
    fn handle_pad(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<Action> {
        match (event, context.menu_step(event)) {
            (UiEvent::PadDown(PadButton::X | PadButton::Start), _) => return self.operate(Control::Pause),
            (UiEvent::PadDown(PadButton::LeftTrigger), _) => self.zoom_in(-1),
            (UiEvent::PadDown(PadButton::RightTrigger), _) => self.zoom_in(1),
            (_, Some(MenuStep::Choose)) => return self.operate(self.controls[self.chosen].0),
            (_, Some(MenuStep::Back)) => return Some(Action::Leave),
            (_, Some(MenuStep::Turn(way))) => self.skip(way),
            (_, Some(MenuStep::Move(way))) => {
                self.chosen = (self.chosen as i32 + way.x).rem_euclid(self.controls.len() as i32) as usize;
                self.playhead.change_speed(-way.y);
            }
            _ => {}
        }
        None
    }

    fn skip(&mut self, way: i32) {
        self.playhead.seek(self.playhead.tick().saturating_add_signed(way * SKIP_TICKS as i32));
    }

    fn zoom_in(&mut self, steps: i32) {
        self.zoom = self.zoom.map(|zoom| zoom.saturating_add_signed(steps as isize).min(ZOOMS.len() - 1));
    }

    fn operate(&mut self, control: Control) -> Option<Action> {
        let (tick, playhead) = (self.playhead.tick(), &mut self.playhead);
        match control {
            Control::Pause => {
                playhead.is_playing = !playhead.is_playing;
                playhead.is_reversed = false;
                if playhead.is_playing && tick >= playhead.last_tick() {
                    playhead.seek(0);
                }
            }
            Control::Reverse => {
                playhead.is_reversed = !(playhead.is_reversed && playhead.is_playing);
                playhead.is_playing = true;
            }
            Control::StepBack | Control::Step => {
                playhead.is_playing = false;
                playhead.seek(if control == Control::Step { tick + 1 } else { tick.saturating_sub(1) });
            }
            Control::LastMark | Control::NextMark => match self.event_kind {
                Some(kind) => self.step_to_event(kind, control == Control::NextMark),
                None => self.step_to_mark(control == Control::NextMark),
            },
            Control::Events => {
                playhead.is_playing = false;
                self.event_chooser = Some(playhead.survey.results().events.chooser(self.event_kind));
            }
            Control::Slower => playhead.change_speed(-1),
            Control::Faster => playhead.change_speed(1),
            Control::SeeAll => self.zoom = if self.zoom.is_some() { None } else { Some(ZOOMS.len() / 2) },
            Control::Inspect => self.is_inspecting = !self.is_inspecting,
            Control::NextPlayer => {
                let players = playhead.viewer.playback.replay().setup().players;
                playhead.look_through((playhead.viewer.seat() + 1) % players);
            }
            Control::Clip => return self.mark_clip(),
            Control::Do(action) => return Some(action),
        }
        None
    }

    fn step_to_mark(&mut self, is_onwards: bool) {
        let (tick, playhead) = (self.playhead.tick(), &mut self.playhead);
        let results = playhead.survey.results();
        let mut landings = results.marks.iter().map(|mark| mark.tick.saturating_sub(LEAD_TICKS));
        // While it plays, the mark that was last jumped to is always just behind.
        let margin = if playhead.is_playing { TICKS_PER_SECOND } else { 0 };
        let landing = if is_onwards {
            landings.find(|&landing| landing > tick).unwrap_or(tick)
        } else {
            landings.rfind(|&landing| landing + margin < tick).unwrap_or(0)
        };
        drop(results);
        playhead.seek(landing);
    }

    /// It pauses in the event's own tick, where its keys are shown.
    fn step_to_event(&mut self, kind: EventName, is_onwards: bool) {
        let (tick, results) = (self.playhead.tick(), self.playhead.survey.results());
        let landing =
            if is_onwards { results.events.after(kind, tick) } else { results.events.before(kind, tick) };
        drop(results);
        self.playhead.is_playing = false;
        self.playhead.seek(landing.unwrap_or(tick));
    }

    /// Scrubbing and playing backwards seek all the time, and get no plate.
    fn update_seek_plate(&mut self, elapsed: Duration, hints: &Hints) {
        let playhead = &self.playhead;
        let is_reversing = playhead.is_reversed && playhead.is_playing;
        let is_waiting = playhead.is_seeking() && !self.is_scrubbing && !is_reversing;
        self.seeking_for = if is_waiting { self.seeking_for + elapsed } else { Duration::ZERO };
        let (target, surveyed) = (playhead.tick(), playhead.survey.results().tick);
        let reached = if surveyed < target { surveyed } else { playhead.viewer.tick() };
        let percent = (reached * 100 / target.max(1)).min(100);
        self.seek_plate = (self.seeking_for >= plate::DELAY).then(|| plate::sheet("SEEKING", percent, hints));
    }

    pub(super) fn update(
        &mut self,
        elapsed: Duration,
        has_time: &dyn Fn() -> bool,
        context: &InputContext<'_>,
    ) {
        let (hints, is_for_touch) = (context.hints(), context.layout().touch_bar.is_some());
        if is_for_touch != self.is_for_touch {
            self.is_for_touch = is_for_touch;
            self.controls = controls::offered(self.is_alone(), is_for_touch);
            self.chosen = 0;
        }
        self.open_for += elapsed;
        let clip_end = self.clipping.marked().map(|clip| clip.end);
        self.playhead.stop_tick = clip_end;
        let was_playing = self.playhead.is_playing && !self.playhead.is_reversed;
        // The viewer keeps to the cursor while it is dragged.
        self.playhead.update(if self.is_scrubbing { Duration::ZERO } else { elapsed }, has_time);
        self.update_seek_plate(elapsed, hints);
        // The survey may still be finding events.
        if let Some(sheet) = &mut self.event_chooser {
            *sheet = self.playhead.survey.results().events.chooser(sheet.actions[sheet.content.selected]);
        }
        let (playhead, story) = (&self.playhead, &self.playhead.viewer.story);
        let is_at_clip_end = clip_end == Some(playhead.viewer.tick());
        self.is_ending = (self.is_ending || was_playing)
            && !playhead.is_playing
            && (is_at_clip_end || playhead.viewer.tick() == playhead.last_tick());
        if self.is_ending
            && !self.is_scrubbing
            && (story.aftermath_ms >= AFTERMATH_MS || story.view.outcome == Outcome::Playing)
        {
            self.end = Some(if is_at_clip_end { self.clip_sheet(hints) } else { self.end_sheet(hints) });
            self.map = None;
            self.is_ending = false;
        }
    }
}
