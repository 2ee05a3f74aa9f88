//! The replay theatre: its controls, and what it shows.

pub(super) mod projector;
mod survey;

use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use self::projector::Projector;
use super::dialog::{self, Reply};
use super::events::{Button, Key, UiEvent};
use super::map::MapScreen;
use super::play::AFTERMATH_MS;
use super::sheets::{self, Action};
use crate::render::{
    self, Face, Frame, Overlay, Overview, Renderer, Sheet, Timeline, Transport, fitted, palette,
};
use crate::replay::{Playback, Replay, clock, text};
use crate::rules::TICKS_PER_SECOND;
use crate::sim::Outcome;

const SKIP_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// A jump to a mark lands this long before it, to show how it came about.
const LEAD_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// A bookmark's note shows for this long either side of it.
const NOTE_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Of the overview, in pixels a tile at the layout's reference size.
const ZOOMS: [i32; 6] = [4, 7, 10, 14, 20, 30];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Control {
    LastMark,
    Reverse,
    StepBack,
    Pause,
    Step,
    NextMark,
    Slower,
    Faster,
    SeeAll,
    Inspect,
    Do(Action),
}

/// The bar's buttons, in order: each one's label, and its key with the key's name.
const CONTROLS: [(Control, &str, Key, &str); 15] = [
    (Control::LastMark, "◀ mark", Key::Q, "Q"),
    (Control::Reverse, "reverse", Key::R, "R"),
    (Control::StepBack, "◀ tick", Key::Comma, ","),
    (Control::Pause, "pause", Key::Space, "Space"),
    (Control::Step, "tick ▶", Key::Period, "."),
    (Control::NextMark, "mark ▶", Key::E, "E"),
    (Control::Slower, "slower", Key::Down, "↓"),
    (Control::Faster, "faster", Key::Up, "↑"),
    (Control::SeeAll, "see all", Key::V, "V"),
    (Control::Inspect, "inspect", Key::I, "I"),
    (Control::Do(Action::TakeOver), "take over", Key::T, "T"),
    (Control::Do(Action::Race), "race", Key::G, "G"),
    (Control::Do(Action::Share), "share", Key::C, "C"),
    (Control::Do(Action::Note), "note", Key::F8, "F8"),
    (Control::Do(Action::Leave), "leave", Key::Escape, "Esc"),
];

pub struct Theatre {
    pub(super) projector: Projector,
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
    /// Without a tick it starts from the top, or waits at the bookmark that the replay opens at.
    pub fn new(playback: Playback, tick: Option<u32>) -> Self {
        let opening = playback.replay().opening().map(|bookmark| bookmark.tick).filter(|_| tick.is_none());
        let mut projector = Projector::new(playback, survey::KEYFRAME_BUDGET_BYTES);
        projector.seek(tick.or(opening).unwrap_or(0));
        projector.is_playing = opening.is_none();
        Self {
            projector,
            is_scrubbing: false,
            is_inspecting: false,
            zoom: None,
            map: None,
            end: None,
            is_ending: false,
        }
    }

    pub(super) fn replay(&self) -> &Arc<Replay> {
        self.projector.reel.playback.replay()
    }

    /// Returns an action that is not the theatre's own to carry out.
    pub(super) fn handle(&mut self, event: UiEvent, pointer: IVec2, renderer: &Renderer) -> Option<Action> {
        let (layout, view) = (renderer.layout(), &self.projector.reel.stage.view);
        if self.map.is_some() {
            self.map.take_if(|map| !map.handle(event, pointer, view, renderer.size()));
            return None;
        }
        let keyed = CONTROLS
            .iter()
            .find(|&&(_, _, key, _)| event == UiEvent::KeyDown(key))
            .map(|&(control, ..)| control);
        if let Some(sheet) = self.end.as_mut().filter(|_| !matches!(keyed, Some(Control::Do(_)))) {
            match dialog::handle(sheet, event, pointer, renderer.size())? {
                Reply::Chosen(Action::WatchReplay) => self.operate(Control::Pause),
                Reply::Chosen(Action::Close) | Reply::Dismissed => None,
                Reply::Chosen(action) => return Some(action),
            };
            self.end = None;
            return None;
        }
        match event {
            UiEvent::KeyDown(Key::M) => self.map = Some(MapScreen::new(view, renderer.size())),
            UiEvent::KeyDown(Key::Left) => {
                self.projector.seek(self.projector.tick().saturating_sub(SKIP_TICKS))
            }
            UiEvent::KeyDown(Key::Right) => self.projector.seek(self.projector.tick() + SKIP_TICKS),
            UiEvent::Wheel(notches) => {
                self.zoom =
                    self.zoom.map(|zoom| zoom.saturating_add_signed(-notches as isize).min(ZOOMS.len() - 1))
            }
            UiEvent::ButtonDown(Button::Left) if layout.timeline().contains(pointer) => {
                self.is_scrubbing = true
            }
            UiEvent::ButtonDown(Button::Left) => {
                return self.operate(
                    CONTROLS[(0..CONTROLS.len())
                        .find(|&place| layout.theatre_button(place).contains(pointer))?]
                    .0,
                );
            }
            UiEvent::ButtonUp(Button::Left) | UiEvent::FocusLost => self.is_scrubbing = false,
            _ => {}
        }
        if self.is_scrubbing {
            self.projector.seek(layout.tick_at(pointer.x, self.replay().ticks()));
        }
        self.operate(keyed?)
    }

    fn operate(&mut self, control: Control) -> Option<Action> {
        let (tick, projector) = (self.projector.tick(), &mut self.projector);
        match control {
            Control::Pause => {
                (projector.is_playing, projector.is_reversed) = (!projector.is_playing, false);
                if projector.is_playing && tick >= projector.last_tick() {
                    projector.seek(0);
                }
            }
            Control::Reverse => {
                (projector.is_playing, projector.is_reversed) =
                    (true, !(projector.is_reversed && projector.is_playing))
            }
            Control::StepBack | Control::Step => {
                projector.is_playing = false;
                projector.seek(if control == Control::Step { tick + 1 } else { tick.saturating_sub(1) });
            }
            Control::LastMark | Control::NextMark => {
                let findings = projector.survey.findings();
                let mut landings = findings.marks.iter().map(|mark| mark.tick.saturating_sub(LEAD_TICKS));
                // While it plays, the mark that was last jumped to is always just behind.
                let margin = if projector.is_playing { TICKS_PER_SECOND } else { 0 };
                let landing = match control {
                    Control::NextMark => landings.find(|&landing| landing > tick).unwrap_or(tick),
                    _ => landings.rfind(|&landing| landing + margin < tick).unwrap_or(0),
                };
                drop(findings);
                projector.seek(landing);
            }
            Control::Slower => projector.change_speed(-1),
            Control::Faster => projector.change_speed(1),
            Control::SeeAll => self.zoom = self.zoom.xor(Some(ZOOMS.len() / 2)),
            Control::Inspect => self.is_inspecting = !self.is_inspecting,
            Control::Do(action) => return Some(action),
        }
        None
    }

    pub(super) fn update(&mut self, elapsed: Duration) {
        let was_playing = self.projector.is_playing && !self.projector.is_reversed;
        // The reel keeps to the cursor while it is dragged.
        self.projector.update(if self.is_scrubbing { Duration::ZERO } else { elapsed });
        let (projector, stage) = (&self.projector, &self.projector.reel.stage);
        self.is_ending = (self.is_ending || was_playing)
            && !projector.is_playing
            && projector.reel.tick() == projector.last_tick();
        if self.is_ending
            && !self.is_scrubbing
            && (stage.aftermath_ms >= AFTERMATH_MS || stage.view.outcome == Outcome::Playing)
        {
            (self.end, self.map, self.is_ending) = (Some(self.end_sheet()), None, false);
        }
    }

    fn end_sheet(&self) -> Sheet<Action> {
        let (mut sheet, replay) = (sheets::result(&self.projector.reel.stage), self.replay());
        let (verdict, colour) = match self.trouble() {
            Some(trouble) => (trouble, palette::YELLOW),
            None if replay.ended_in_a_crash() => {
                ("The recorded game crashed in this tick. This build does not.".to_owned(), palette::YELLOW)
            }
            None if !replay.is_finished() => (
                "The file is unfinished: it was cut short, or its game was killed.".to_owned(),
                palette::YELLOW,
            ),
            None => ("It played back exactly.".to_owned(), palette::GREEN),
        };
        sheet.paragraph(&verdict, 72, colour).row().menu([
            ("Watch again", Action::WatchReplay),
            ("Stay here", Action::Close),
            ("Share [C]", Action::Share),
            ("Race its ghost [G]", Action::Race),
            ("Leave [Esc]", Action::Leave),
        ]);
        sheet
    }

    fn trouble(&self) -> Option<String> {
        let desync = self
            .projector
            .reel
            .playback
            .desync()
            .cloned()
            .or_else(|| self.projector.survey.findings().desync.clone());
        let crash =
            self.projector.crash().map(|(tick, message)| format!("It crashes in tick {tick}: {message}"));
        crash.or(desync.map(|desync| format!("This is not the recorded run: it {desync}.")))
    }

    pub(super) fn overlay(&self) -> Option<Overlay<'_>> {
        self.end
            .as_ref()
            .map(|sheet| Overlay::Sheet(&sheet.face))
            .or(self.map.as_ref().map(|map| Overlay::Map(map.window)))
    }

    fn timeline<'a>(
        &self,
        marks: &'a [render::Mark],
        surveyed_tick: u32,
        pointer: IVec2,
        renderer: &Renderer,
    ) -> Timeline<'a> {
        let (projector, layout, ticks) = (&self.projector, renderer.layout(), self.replay().ticks());
        let buttons = CONTROLS.iter().map(|&(control, label, _, key)| {
            let (label, is_lit) = match control {
                Control::Pause if !projector.is_playing => ("play".to_owned(), true),
                Control::Slower if projector.speed() < 1.0 => (format!("{}×", projector.speed()), true),
                Control::Faster if projector.speed() > 1.0 => (format!("{}×", projector.speed()), true),
                Control::Reverse => (label.to_owned(), projector.is_reversed && projector.is_playing),
                Control::SeeAll => (label.to_owned(), self.zoom.is_some()),
                Control::Inspect => (label.to_owned(), self.is_inspecting),
                _ => (label.to_owned(), false),
            };
            (label, key, is_lit)
        });
        let pointed_at = layout.timeline().contains(pointer).then(|| {
            let (tick, slack) =
                (layout.tick_at(pointer.x, ticks), layout.tick_at(layout.timeline().x + layout.px(8), ticks));
            let mark = marks
                .iter()
                .filter(|mark| mark.tick.abs_diff(tick) <= slack)
                .min_by_key(|mark| mark.tick.abs_diff(tick));
            (
                tick,
                format!("{} {}", clock(tick), mark.map_or("", |mark| mark.moment.name()))
                    .trim_end()
                    .to_owned(),
            )
        });
        let input = projector.reel.playback.inputs()[0];
        Timeline {
            tick: projector.tick(),
            ticks,
            surveyed_tick,
            marks,
            buttons: buttons.collect(),
            input: (input, text::describe(&input)),
            pointed_at,
        }
    }

    pub(super) fn draw(
        &self,
        renderer: &mut Renderer,
        pointer: IVec2,
        notice: Option<&str>,
        modal: Option<&Face>,
    ) {
        let (reel, replay) = (&self.projector.reel, self.replay());
        let (sim, view) = (reel.playback.sim(), &reel.stage.view);
        let overview = self.zoom.map(|zoom| Overview { spots: sim.overview(), zoom: ZOOMS[zoom] });
        let inspected = self.is_inspecting.then(|| {
            let on_panels = renderer.layout().body.contains(pointer).then_some(view.id);
            sim.inspect(
                overview
                    .as_ref()
                    .map_or_else(
                        || renderer.pick(pointer),
                        |overview| overview.pick(pointer, renderer.layout(), view),
                    )
                    .or(on_panels)?,
            )
        });
        let note = replay
            .bookmarks
            .iter()
            .rfind(|bookmark| bookmark.tick.abs_diff(reel.tick()) <= NOTE_TICKS && !bookmark.note.is_empty());
        let remarks = [
            notice.map(str::to_owned),
            self.projector.is_seeking().then(|| format!("Seeking: {}", clock(reel.tick()))),
            note.map(|bookmark| format!("Note: {}", bookmark.note)),
            self.trouble(),
        ];
        let warning = remarks.into_iter().flatten().next().map(|remark| fitted(&remark, 110));
        let (marks, surveyed_tick) = {
            let findings = self.projector.survey.findings();
            (findings.marks.clone(), findings.tick)
        };
        let timeline = self.timeline(&marks, surveyed_tick, pointer, renderer);
        let frame = Frame {
            blend: self.projector.blend(),
            pointer: Some(pointer).filter(|_| overview.is_none()),
            transport: Transport::Replay { ticks: replay.ticks() },
            is_flowing: self.projector.is_flowing(),
            warning: warning.as_deref(),
            overlay: modal.map(Overlay::Sheet).or(self.overlay()),
            theatre: Some(render::Theatre { timeline, overview: overview.as_ref(), inspected }),
            ..Frame::still(&reel.stage)
        };
        sim.with_scenery(|scenery| renderer.draw(&frame, scenery));
    }
}
