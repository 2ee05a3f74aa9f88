//! A run being played. Time flows only while the player acts, and never under a menu.

use std::time::Duration;

use glam::IVec2;

use super::controls::Controls;
use super::dialog::{self, Reply};
use super::events::{Button, Key, UiEvent};
use super::hand::HandControl;
use super::help;
use super::map::MapScreen;
use super::pace::Pace;
use super::rival::Rival;
use super::sheets::{self, Action, WarpChoice};
use crate::render::{Face, Frame, Overlay, Renderer, Sheet, Stage, Transport};
use crate::replay::{LiveRecording, MAX_TICKS};
use crate::sim::{Bearing, Command, Happening, Heard, Id, Input, Kind, Outcome, Phase, Refusal, Usable};

const FLUSH_EVERY_MS: u32 = 1000;
/// X must be held this long, so that nobody leaves a host by accident.
const LEAVE_HOLD_MS: u32 = 400;
/// The last blow plays out for this long before the end screen covers it.
pub const AFTERMATH_MS: u32 = 1400;

/// What is open over the run.
enum Open {
    Map(MapScreen),
    Sheet(Topic, Sheet<Action>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Modules,
    /// What a container or a wreck holds.
    Store(Id),
    Deck,
    Warp,
    Help,
    End,
    Other,
}

pub struct Play {
    pub recording: LiveRecording,
    pub stage: Stage,
    controls: Controls,
    hand: HandControl,
    /// How long X has been held.
    leaving_ms: u32,
    pace: Pace,
    open: Option<Open>,
    always_flows: bool,
    /// The cargo slot that C and G act on. Cargo closes its gaps, so after a drop it is the next item.
    chosen_cargo: usize,
    /// Real time since the file was last up to date, while it is not.
    unflushed_ms: Option<u32>,
    /// Why the last write failed.
    disk_trouble: Option<String>,
    /// Sounds that began since they were last taken.
    pub fresh_sounds: Vec<Heard>,
    /// What the end of this run has earned.
    pub reward: Option<String>,
    /// Its recording has been put away.
    pub is_left: bool,
    /// The replay being raced, which is stepped beside the run and only ever drawn.
    pub rival: Option<Rival>,
}

impl Play {
    pub fn new(recording: LiveRecording) -> Self {
        Self::resumed(Stage::new(recording.replay().setup(), recording.recorder.sim().view(0)), recording)
    }

    /// `stage` has seen every tick so far.
    pub fn resumed(stage: Stage, recording: LiveRecording) -> Self {
        let (controls, open, disk_trouble, fresh_sounds) = Default::default();
        let (pace, unflushed_ms) = (Pace::new(), Some(FLUSH_EVERY_MS));
        Self {
            recording,
            stage,
            controls,
            hand: HandControl::default(),
            leaving_ms: 0,
            pace,
            open,
            always_flows: false,
            chosen_cargo: 0,
            unflushed_ms,
            disk_trouble,
            fresh_sounds,
            reward: None,
            is_left: false,
            rival: None,
        }
    }

    pub fn is_flowing(&self) -> bool {
        self.pace.is_flowing()
    }

    pub fn is_over(&self) -> bool {
        self.stage.view.outcome != Outcome::Playing || self.stage.view.tick >= MAX_TICKS
    }

    /// Returns an action that leads away from this screen.
    pub fn handle(&mut self, event: UiEvent, pointer: IVec2, renderer: &Renderer) -> Option<Action> {
        match event {
            UiEvent::KeyUp(key) => self.controls.release(key),
            UiEvent::KeyDown(key) if self.open.is_some() => self.controls.hold(key),
            _ => {}
        }
        match (event, &mut self.open) {
            (UiEvent::FocusLost, _) => self.controls.release_all(),
            (UiEvent::KeyDown(Key::F8), _) => return Some(Action::Note),
            (UiEvent::KeyDown(Key::C), Some(Open::Sheet(Topic::End, _))) => return Some(Action::Share),
            (UiEvent::KeyDown(Key::Tab), Some(Open::Sheet(Topic::Modules, _)))
            | (UiEvent::KeyDown(Key::K), Some(Open::Sheet(Topic::Deck, _)))
            | (UiEvent::KeyDown(Key::F), Some(Open::Sheet(Topic::Store(_), _)))
            | (UiEvent::KeyDown(Key::F1), Some(Open::Sheet(Topic::Help, _))) => self.open = None,
            (_, Some(Open::Map(map))) => {
                if !map.handle(event, pointer, &self.stage.view, renderer.size()) {
                    self.open = None;
                }
            }
            (_, Some(Open::Sheet(topic, sheet))) => {
                match dialog::handle(sheet, event, pointer, renderer.size())? {
                    Reply::Chosen(action) => return self.act(action),
                    Reply::Dismissed if *topic == Topic::End => {}
                    Reply::Dismissed => self.open = None,
                }
            }
            (_, None) if self.stage.view.outcome == Outcome::Playing => {
                self.control(event, pointer, renderer)
            }
            (_, None) => {}
        }
        None
    }

    fn control(&mut self, event: UiEvent, pointer: IVec2, renderer: &Renderer) {
        let view = &self.stage.view;
        match event {
            UiEvent::KeyDown(Key::Digit(digit)) => {
                self.choose_card(usize::from(digit) - 1, pointer, renderer)
            }
            UiEvent::KeyDown(Key::Escape) | UiEvent::ButtonDown(Button::Right)
                if self.hand.armed.is_some() =>
            {
                self.hand.armed = None
            }
            UiEvent::KeyDown(Key::X)
                if view.duel.as_ref().is_some_and(|duel| duel.board.phase == Phase::Choosing) =>
            {
                self.controls.order(Command::Disconnect)
            }
            // Any other key would only let time pass, and the choice of a card with it.
            UiEvent::KeyDown(key)
                if view.duel.is_some()
                    && !matches!(key, Key::Space | Key::Escape | Key::F1 | Key::K | Key::M) => {}
            UiEvent::KeyDown(Key::K) => _ = self.act(Action::Deck),
            UiEvent::KeyDown(Key::F) => match view.usables.first() {
                Some(&Usable::Store(id))
                    if view.contact(id).is_some_and(|store| store.kind != Kind::Wreck(None)) =>
                {
                    _ = self.act(Action::Search(id))
                }
                Some(Usable::Pad(_)) if view.voyage.as_ref().is_some_and(|standing| standing.is_met) => {
                    _ = self.act(Action::Consider(WarpChoice::default()))
                }
                _ => self.controls.order(Command::Use),
            },
            UiEvent::KeyDown(Key::T) => self.controls.order(Command::Tech),
            UiEvent::KeyDown(Key::R) => self.controls.order(Command::NextWeapon),
            UiEvent::KeyDown(Key::C) => self.controls.order(Command::Equip(self.chosen_cargo as u8)),
            UiEvent::KeyDown(Key::G) => self.controls.order(Command::Drop(self.chosen_cargo as u8)),
            UiEvent::Wheel(notches) => {
                let items = view.cargo.len().max(1) as i32;
                self.chosen_cargo = (self.chosen_cargo as i32 + notches % items).rem_euclid(items) as usize;
            }
            UiEvent::KeyDown(Key::M) => self.show(Open::Map(MapScreen::new(view, renderer.size()))),
            UiEvent::KeyDown(Key::Tab) => self.show(Open::Sheet(Topic::Modules, sheets::modules(view))),
            UiEvent::KeyDown(Key::F1) => _ = self.act(Action::Help),
            UiEvent::KeyDown(Key::Escape) => {
                self.show(Open::Sheet(Topic::Other, sheets::pause(self.always_flows)))
            }
            UiEvent::KeyDown(key) => self.controls.press(key),
            UiEvent::ButtonDown(Button::Left) => self.click(pointer, renderer),
            UiEvent::ButtonUp(Button::Left) => self.controls.release_trigger(),
            UiEvent::ButtonDown(Button::Right) => {
                let on_panel =
                    || self.stage.target(None).filter(|_| renderer.layout().target.contains(pointer));
                if let Some(contact) =
                    renderer.pick(pointer).and_then(|id| view.contact(id)).or_else(on_panel)
                {
                    self.show(Open::Sheet(Topic::Other, sheets::actions(contact, view, pointer)));
                }
            }
            _ => {}
        }
    }

    fn click(&mut self, pointer: IVec2, renderer: &Renderer) {
        let (layout, view) = (renderer.layout(), &self.stage.view);
        let modules = view.rig.modules.len();
        if let Some(slot) = renderer.card_slot_at(pointer, &self.stage) {
            match (slot == usize::from(view.rules.tuning.hacking.hand), &view.duel) {
                (true, None) => _ = self.act(Action::Deck),
                // A click on an armed card puts it back, since the cursor is not where the player means to throw.
                _ if self.hand.armed == Some(slot) => self.hand.armed = None,
                _ => self.choose_card(slot, pointer, renderer),
            }
        } else if view.duel.is_some() {
            // Nothing else can be done in a duel.
        } else if layout.panorama.contains(pointer) || layout.tape.contains(pointer) {
            match self.hand.armed {
                Some(slot) => self.choose_card(slot, pointer, renderer),
                None => self.controls.pull_trigger(view.body.heading + renderer.aim(pointer).angle()),
            }
        } else if view.lock.is_some() && layout.cancel_button().contains(pointer) {
            self.controls.order(Command::CancelAttack);
        } else if let Some(slot) =
            (0..modules).find(|&slot| layout.module_row(slot, modules).contains(pointer))
        {
            self.controls.order(Command::Switch(slot as u8));
        } else if let Some(slot) = renderer.cargo_slot_at(pointer, &self.stage) {
            self.chosen_cargo = slot;
        } else if layout.map.contains(pointer) {
            self.show(Open::Map(MapScreen::new(view, renderer.size())));
        }
    }

    fn choose_card(&mut self, slot: usize, pointer: IVec2, renderer: &Renderer) {
        if let Some(command) = self.hand.choose(slot, renderer.aim(pointer), &self.stage.view) {
            self.controls.order(command);
        }
    }

    fn show(&mut self, open: Open) {
        self.controls.interrupt();
        self.open = Some(open);
    }

    /// Replaces the open sheet with a newer one of the same topic, keeping the selection.
    fn refresh(&mut self, mut fresh: Sheet<Action>) {
        if let Some(Open::Sheet(_, sheet)) = &mut self.open {
            fresh.face.selected = sheet.face.selected.min(fresh.actions.len() - 1);
            *sheet = fresh;
        }
    }

    fn is_showing(&self, wanted: Topic) -> bool {
        matches!(self.open, Some(Open::Sheet(topic, _)) if topic == wanted)
    }

    fn act(&mut self, action: Action) -> Option<Action> {
        match action {
            Action::Close => self.open = None,
            Action::Order(command) => {
                self.controls.order(command);
                self.open = self
                    .open
                    .take()
                    .filter(|open| matches!(open, Open::Sheet(Topic::Modules | Topic::Store(_), _)));
            }
            Action::Search(id) => {
                if let Some(sheet) = sheets::store(id, &self.stage.view) {
                    self.show(Open::Sheet(Topic::Store(id), sheet));
                }
            }
            Action::Deck => self.show(Open::Sheet(Topic::Deck, sheets::deck(&self.stage.view))),
            Action::Scan(id) => {
                let view = &self.stage.view;
                self.open =
                    view.contact(id).map(|contact| Open::Sheet(Topic::Other, sheets::scan(contact, view)));
            }
            Action::Help => self.show(Open::Sheet(Topic::Help, help::sheet(Action::Close))),
            Action::ToggleFlow => {
                self.always_flows = !self.always_flows;
                self.refresh(sheets::pause(self.always_flows));
            }
            Action::Consider(choice) => {
                let sheet = sheets::warp(choice, self.stage.view.voyage.as_ref()?, &self.stage.view);
                if self.is_showing(Topic::Warp) {
                    self.refresh(sheet)
                } else {
                    self.show(Open::Sheet(Topic::Warp, sheet))
                }
            }
            _ => return Some(action),
        }
        None
    }

    pub fn update(&mut self, elapsed: Duration, pointer: IVec2, renderer: &Renderer) {
        let ms = self.pace.pass(elapsed);
        self.stage.advance(ms);
        self.hold_to_leave(ms);
        while self.pace.is_tick_due() && !self.is_over() {
            let Some(input) = self.next_input(renderer.aim(pointer)) else { break };
            self.step(input);
        }
        self.pace.settle();
        self.keep_on_disk(ms);
        let has_played_out =
            self.stage.aftermath_ms >= AFTERMATH_MS || self.stage.view.outcome == Outcome::Playing;
        if self.is_over() && has_played_out && !self.is_showing(Topic::End) {
            self.show(Open::Sheet(Topic::End, self.end_sheet()));
        }
    }

    fn hold_to_leave(&mut self, ms: u32) {
        let held_ms = if self.controls.is_held(Key::X) && self.open.is_none() {
            self.leaving_ms.saturating_add(ms)
        } else {
            0
        };
        if std::mem::replace(&mut self.leaving_ms, held_ms) < LEAVE_HOLD_MS && held_ms >= LEAVE_HOLD_MS {
            self.controls.order(Command::Leave);
        }
    }

    /// An exchange of cards or a chore is the player acting, and so is a locked attack for as long as it has a shot.
    fn next_input(&mut self, aim: Bearing) -> Option<Input> {
        if self.open.is_some() {
            return self.controls.next_command();
        }
        let view = &self.stage.view;
        let is_exchanging = view.duel.as_ref().is_some_and(|duel| duel.board.phase == Phase::Resolving);
        let flows = self.always_flows
            || is_exchanging
            || view.chore.is_some()
            || view.lock.is_some_and(|lock| lock.has_shot);
        self.controls
            .next_input(aim, view.body.heading, view.rig.reload_ticks <= 1)
            .or_else(|| flows.then(Input::default))
    }

    fn step(&mut self, input: Input) {
        self.recording.recorder.step(&[input]);
        self.rival.iter_mut().for_each(Rival::step);
        self.pace.ticked();
        self.unflushed_ms.get_or_insert(0);
        let view = self.recording.recorder.sim().view(0);
        let did = |wanted: fn(&Happening) -> bool| {
            view.events.iter().any(|event| event.subject == view.id && wanted(&event.what))
        };
        if did(|what| matches!(what, Happening::Fired { .. } | Happening::Refused(Refusal::OutOfArc)))
            || view.rig.output.weapon.is_none()
        {
            self.controls.settle_click();
        }
        if did(|what| {
            matches!(
                what,
                Happening::LinkOpened { .. }
                    | Happening::Arrived { .. }
                    | Happening::Toiled { has_just_begun: true, .. }
            )
        }) {
            self.controls.release_all();
            (self.hand.armed, self.open) = (None, None);
        }
        match self.open {
            Some(Open::Sheet(Topic::Modules, _)) => self.refresh(sheets::modules(&view)),
            Some(Open::Sheet(Topic::Store(id), _)) => match sheets::store(id, &view) {
                Some(sheet) => self.refresh(sheet),
                None => self.open = None,
            },
            _ => {}
        }
        self.chosen_cargo = self.chosen_cargo.min(view.cargo.len().saturating_sub(1));
        self.fresh_sounds.extend(view.sounds.iter().filter(|heard| !heard.lasting).cloned());
        self.stage.observe(view);
    }

    /// Writes each real second and whenever time stops. After a failure it tries again each second.
    fn keep_on_disk(&mut self, ms: u32) {
        let Some(waited_ms) = self.unflushed_ms.map(|waited_ms| waited_ms.saturating_add(ms)) else { return };
        let has_stopped = (!self.is_flowing() || self.is_over()) && self.disk_trouble.is_none();
        // A frame early, so that a kill just before the next one still loses under a second.
        if waited_ms.saturating_add(ms) < FLUSH_EVERY_MS && !has_stopped {
            self.unflushed_ms = Some(waited_ms);
            return;
        }
        let written = if self.is_over() { self.recording.close() } else { self.recording.flush() };
        self.unflushed_ms = written.is_err().then_some(0);
        self.disk_trouble = written.err().map(|error| error.kind().to_string());
        if self.is_showing(Topic::End) {
            self.refresh(self.end_sheet());
        }
    }

    fn end_sheet(&self) -> Sheet<Action> {
        let saved = self.recording.path().filter(|_| self.recording.is_closed());
        sheets::end_of_run(
            &self.stage,
            saved.ok_or(self.disk_trouble.as_deref().unwrap_or_default()),
            self.reward.as_deref(),
        )
    }

    pub fn overlay(&self) -> Option<Overlay<'_>> {
        self.open.as_ref().map(|open| match open {
            Open::Map(map) => Overlay::Map(map.window),
            Open::Sheet(_, sheet) => Overlay::Sheet(&sheet.face),
        })
    }

    pub fn draw(&self, renderer: &mut Renderer, pointer: IVec2, notice: Option<&str>, modal: Option<&Face>) {
        let warning =
            self.disk_trouble.as_ref().map(|why| format!("Not saving ({why}): the replay is kept in memory"));
        let news = self.rival.as_ref().and_then(|rival| rival.news(self.stage.view.tick));
        let frame = Frame {
            stage: &self.stage,
            blend: self.pace.blend(),
            pointer: self.open.is_none().then_some(pointer),
            chosen_cargo: Some(self.chosen_cargo),
            armed_card: self.hand.armed,
            transport: Transport::Recording,
            is_flowing: self.is_flowing(),
            warning: warning.as_deref().or(notice).or(news.as_deref()),
            overlay: modal.map(Overlay::Sheet).or(self.overlay()),
            theatre: None,
            ghost: self.rival.as_ref().and_then(|rival| rival.ghost(&self.stage.view)),
        };
        self.recording.recorder.sim().with_scenery(|scenery| renderer.draw(&frame, scenery));
    }
}
