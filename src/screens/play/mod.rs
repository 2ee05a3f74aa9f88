//! A run being played. Time flows only while a player acts, which nobody does under a menu.

mod controls;
mod device_menu;
pub mod ghost;
mod hand;
mod handling;
mod notebook;
mod party;
mod radial;
mod route;
mod ticks;

use std::rc::Rc;
use std::time::Duration;

use glam::IVec2;

use self::controls::Controls;
use self::ghost::GhostRun;
use self::hand::HandControl;
use self::notebook::Notebook;
pub use self::party::Party;
use self::radial::RadialMenu;
use super::input::context::InputContext;
use super::pace::Pace;
use super::sheets::{self, Action};
use super::widgets::map::MapScreen;
use crate::devices::{Control, Device};
use crate::render::{Frame, FrameSource, Overlay, Renderer, Sheet, SheetContent};
use crate::replay::{BlackBox, Bookmark, LiveRecording, MAX_TICKS};
use crate::sim::{Command, Heard, Id, Job, Mode, Outcome};
use crate::storage::cause;
use crate::story::Story;

const FLUSH_EVERY_MS: u32 = 1000;
/// The key that leaves a host must be held this long, so that nobody leaves by accident.
const LEAVE_HOLD_MS: u32 = 400;
/// The marks for planning fade in and out over this long, so that short steps do not make the floor flash.
const PLANNING_FADE_MS: u32 = 160;
/// The last blow plays out for this long before the end screen covers it.
pub const AFTERMATH_MS: u32 = 1400;

/// What is open over the run.
enum Open {
    Map(MapScreen),
    Radial(RadialMenu),
    Sheet(Topic, Sheet<Action>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Modules,
    /// What a container or a wreck holds.
    Store(Id),
    Cards,
    /// The menu of hacked machines, with the one that it describes.
    Devices(Id),
    Warp,
    StarMap(sheets::MapChoice),
    Stop,
    Workshop(Job),
    End,
    Other,
}

pub struct Play {
    pub recording: LiveRecording,
    pub story: Story,
    controls: Controls,
    hand: HandControl,
    /// How long the key that leaves a host has been held.
    leaving_ms: u32,
    /// How far the marks for planning have faded in.
    planning_ms: u32,
    /// The radial menu has switched the magnifier on, since a choice there cannot be held.
    keeps_magnifying: bool,
    pace: Pace,
    open: Option<Open>,
    /// The cargo slot that is used or dropped. Cargo closes its gaps, so after a drop it is the next item.
    chosen_cargo: usize,
    /// The hacked machine that was last set off, on which their menu opens.
    last_device: Option<Id>,
    /// The place among the warp's offers of the card to take. It outlasts the stop's sheet, which others replace.
    marked_card: Option<u8>,
    /// Real time since the file was last up to date, while it is not.
    unflushed_ms: Option<u32>,
    /// Why the last write failed.
    disk_trouble: Option<String>,
    /// Sounds that began since they were last taken.
    pub fresh_sounds: Vec<Heard>,
    /// What the end of this run has earned.
    gains: Vec<String>,
    pub notebook: Notebook,
    /// The player has given the run up, so it is over though it is undecided.
    is_abandoned: bool,
    /// Whether the player has left the run, and its recording has been closed.
    pub is_left: bool,
    /// The replay being raced, which is stepped beside the run and only ever drawn.
    pub ghost: Option<GhostRun>,
    pub party: Option<Party>,
    /// Why a co-op run has broken up.
    pub stop_reason: Option<String>,
    /// Only in a browser.
    pub black_box: Option<Rc<BlackBox>>,
}

impl Play {
    pub fn new(recording: LiveRecording) -> Self {
        Self::resumed(Story::new(recording.replay().setup(), recording.recorder.sim().view(0)), recording)
    }

    pub fn in_coop(recording: LiveRecording, party: Party) -> Self {
        let story = Story::new(recording.replay().setup(), recording.recorder.sim().view(party.seat()));
        Self { party: Some(party), ..Self::resumed(story, recording) }
    }

    /// `story` has seen every tick so far.
    pub fn resumed(story: Story, recording: LiveRecording) -> Self {
        Self {
            recording,
            notebook: Notebook::starting_with(&story.view),
            story,
            controls: Controls::default(),
            hand: HandControl::default(),
            leaving_ms: 0,
            planning_ms: PLANNING_FADE_MS,
            keeps_magnifying: false,
            pace: Pace::new(),
            open: None,
            chosen_cargo: 0,
            last_device: None,
            marked_card: None,
            unflushed_ms: Some(FLUSH_EVERY_MS),
            disk_trouble: None,
            fresh_sounds: Vec::new(),
            gains: Vec::new(),
            is_abandoned: false,
            is_left: false,
            ghost: None,
            party: None,
            stop_reason: None,
            black_box: None,
        }
    }

    pub fn is_flowing(&self) -> bool {
        self.pace.is_flowing() && self.party.as_ref().is_none_or(|party| party.has_ticked)
    }

    pub fn is_over(&self) -> bool {
        self.story.view.outcome != Outcome::Playing || self.story.view.tick >= MAX_TICKS || self.is_abandoned
    }

    /// Whether the run counts toward wins, bests and the codex.
    pub fn sets_records(&self) -> bool {
        !self.story.view.rules.is_modded()
            && !self.recording.recorder.is_branch()
            && self.story.setup.mode != Mode::Scenario
    }

    /// An end screen that is already open is made again.
    pub fn tell_gains(&mut self, gains: Vec<String>) {
        self.gains = gains;
        if self.is_showing(Topic::End) {
            self.open = None;
        }
    }

    fn abandon(&mut self) {
        self.is_abandoned = true;
        self.unflushed_ms = Some(0);
    }

    /// Whether no more ticks will be played here, though the run may be one to go on with later.
    fn has_stopped(&self) -> bool {
        self.is_over() || self.stop_reason.is_some()
    }

    fn is_showing(&self, wanted: Topic) -> bool {
        matches!(self.open, Some(Open::Sheet(topic, _)) if topic == wanted)
    }

    /// `is_covered` while the game has opened something of its own over the run.
    pub fn update(
        &mut self,
        elapsed: Duration,
        is_covered: bool,
        has_time: &dyn Fn() -> bool,
        context: &InputContext<'_>,
    ) {
        let speed_pct = if self.party.is_some() { 100 } else { context.settings.speed_pct.get() };
        let ms = self.pace.pass(elapsed, speed_pct);
        self.story.advance(ms);
        if !is_covered && self.open.is_none() {
            self.notebook.pass(elapsed.as_millis() as u32);
        }
        self.hold_to_leave(ms);
        self.controls
            .tilt(context.pad.left, !is_covered && self.open.is_none() && self.story.view.duel.is_none());
        match self.party.take() {
            Some(mut party) => {
                self.play_together(&mut party, ms, is_covered, context);
                self.party = Some(party);
            }
            None if is_covered => {}
            None => self.play_alone(has_time, context),
        }
        self.pace.end_frame();
        self.fade_planning(ms);
        self.save_recording(ms, context);
        let has_played_out =
            self.story.aftermath_ms >= AFTERMATH_MS || self.story.view.outcome == Outcome::Playing;
        if self.has_stopped() && has_played_out && !self.is_showing(Topic::End) {
            self.show(Open::Sheet(Topic::End, self.end_sheet(context)));
        }
    }

    /// Heavy ticks slow the game down, and are not caught up with once `has_time` says no.
    fn play_alone(&mut self, has_time: &dyn Fn() -> bool, context: &InputContext<'_>) {
        while self.pace.is_tick_due() && !self.is_over() {
            let Some(input) = self.next_input(context) else { break };
            self.step(&[input], context);
            self.pace.ticked();
            if !has_time() {
                break;
            }
        }
    }

    /// The party has broken up, so the recording is closed and the end screen says why.
    pub fn stop(&mut self, why: String) {
        self.stop_reason = Some(why);
        self.unflushed_ms = Some(0);
    }

    pub fn mark(&mut self, note: &Bookmark) {
        self.recording.recorder.mark(note);
        self.unflushed_ms.get_or_insert(0);
    }

    /// A player who keeps still is planning, even if time flows meanwhile.
    fn fade_planning(&mut self, ms: u32) {
        self.planning_ms = if self.is_flowing() && self.story.view.body.is_moving() {
            self.planning_ms.saturating_sub(ms)
        } else {
            self.planning_ms.saturating_add(ms).min(PLANNING_FADE_MS)
        };
    }

    fn hold_to_leave(&mut self, ms: u32) {
        let held_ms = if self.controls.is_held(Control::Leave) && self.open.is_none() {
            self.leaving_ms.saturating_add(ms)
        } else {
            0
        };
        if self.leaving_ms < LEAVE_HOLD_MS && held_ms >= LEAVE_HOLD_MS {
            self.controls.order(Command::Leave);
        }
        self.leaving_ms = held_ms;
    }

    /// Writes each real second and whenever time stops. After a failure it tries again each second.
    fn save_recording(&mut self, ms: u32, context: &InputContext<'_>) {
        let Some(waited_ms) = self.unflushed_ms.map(|waited_ms| waited_ms.saturating_add(ms)) else { return };
        let is_still = (!self.is_flowing() || self.has_stopped()) && self.disk_trouble.is_none();
        // A frame early, so that a kill just before the next one still loses under a second.
        if waited_ms.saturating_add(ms) < FLUSH_EVERY_MS && !is_still {
            self.unflushed_ms = Some(waited_ms);
            return;
        }
        let written = if self.has_stopped() { self.recording.close() } else { self.recording.flush() };
        self.unflushed_ms = written.is_err().then_some(0);
        self.disk_trouble = written.err().map(|error| cause(&error));
        if self.is_showing(Topic::End) {
            self.refresh(self.end_sheet(context), context);
        }
    }

    fn end_sheet(&self, context: &InputContext<'_>) -> Sheet<Action> {
        let saved = self.recording.path().filter(|_| self.recording.is_closed());
        let mut sheet = sheets::end_of_run(
            &self.story,
            &self.recording.replay(),
            saved.ok_or(self.disk_trouble.as_deref().unwrap_or_default()),
            &self.gains,
            self.stop_reason.as_deref(),
            self.black_box.is_some(),
            context.hints(),
        );
        if self.is_abandoned {
            sheet.content.title = "THE RUN IS ABANDONED".to_owned();
        }
        sheet
    }

    pub fn overlay(&self) -> Option<Overlay<'_>> {
        self.open.as_ref().map(|open| match open {
            Open::Map(map) => Overlay::Map(map.window),
            Open::Radial(menu) => Overlay::Radial(&menu.ring),
            Open::Sheet(_, sheet) => Overlay::Sheet(&sheet.content),
        })
    }

    pub fn draw(
        &self,
        renderer: &mut Renderer,
        pointer: IVec2,
        notice: Option<&str>,
        modal: Option<&SheetContent>,
    ) {
        let advice = if self.black_box.is_some() { ", and Share in the menu downloads it" } else { "" };
        let warning = self
            .disk_trouble
            .as_ref()
            .map(|why| format!("Not saving ({why}): the replay is kept in memory{advice}"));
        let news = self.ghost.as_ref().and_then(|ghost| ghost.news(self.story.view.tick));
        let news = news.or_else(|| self.party.as_ref()?.waiting_notice());
        let frame = Frame {
            story: &self.story,
            blend: if self.is_flowing() { self.pace.blend() } else { 1.0 },
            pointer: (self.open.is_none() && modal.is_none()).then_some(pointer),
            chosen_card: (renderer.appearance().hints.device == Device::Pad)
                .then(|| self.hand.chosen(&self.story.view)),
            chosen_cargo: Some(self.chosen_cargo),
            armed_card: self.hand.armed,
            chosen_device: self.chosen_device(),
            source: FrameSource::Recording,
            is_flowing: self.is_flowing(),
            planning: self.planning_ms as f32 / PLANNING_FADE_MS as f32,
            gait: self.controls.gait(),
            is_magnifying: self.keeps_magnifying || self.controls.is_held(Control::Magnify),
            acting: self.party.as_ref().map(|party| party.acting).unwrap_or_default(),
            notice: warning.as_deref().or(notice).or(news.as_deref()),
            overlay: modal.map(Overlay::Sheet).or(self.overlay()),
            lesson: self.story.lesson().or(self.notebook.tip()),
            theatre: None,
            ghost: self.ghost.as_ref().and_then(|ghost| ghost.figure(&self.story.view)),
        };
        self.recording.recorder.sim().with_scenery(|scenery| renderer.draw(&frame, scenery));
    }
}
