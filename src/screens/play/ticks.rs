//! One tick of a run: whether time flows, its input, and what it does to the controls and the open sheet.

use super::hand::HandControl;
use super::{Open, Play, Topic, device_menu};
use crate::devices::Control;
use crate::rules::Exercise;
use crate::screens::input::context::InputContext;
use crate::screens::sheets;
use crate::sim::{Happening, Input, Outcome, Phase, Refusal, View};

impl Play {
    /// An exchange of cards, a chore or a thrust lets time flow, and so does a locked attack for as long as it has a shot.
    /// A hacked machine's wind-up plays out too, unless the player has an attack to get away from.
    pub(super) fn next_input(&mut self, context: &InputContext<'_>) -> Option<Input> {
        if self.open.is_some() {
            return self.controls.next_command();
        }
        let view = &self.story.view;
        let is_exchanging = view.duel.as_ref().is_some_and(|duel| duel.board.phase == Phase::Resolving);
        let flows = context.settings.time_always_flows
            || is_exchanging
            || view.chore.is_some()
            || view.rig.exertion.thrust.is_some()
            || view.lock.is_some_and(|lock| lock.has_shot)
            || view.incoming().is_none()
                && view.devices.iter().any(|remote| remote.is_winding_up(&view.rules));
        self.controls
            .next_input(context.aim(), view.body.heading, view.rig.reload_ticks <= 1)
            .or_else(|| flows.then(Input::default))
    }

    pub(super) fn step(&mut self, inputs: &[Input], context: &InputContext<'_>) {
        if let Some(black_box) = &self.black_box {
            black_box.before_tick(&self.recording.recorder, inputs);
        }
        self.recording.recorder.step(inputs);
        if let Some(ghost) = &mut self.ghost {
            ghost.step();
        }
        self.unflushed_ms.get_or_insert(0);
        let (sim, own_seat) = (self.recording.recorder.sim(), self.story.owner.0 as u8);
        let own = sim.view(own_seat);
        let is_own =
            own.is_standing() || own.outcome != Outcome::Playing || self.story.watched_seat() == own_seat;
        let view = if is_own { own } else { sim.view(self.story.watched_seat()) };
        if is_own {
            self.follow(&view, context);
            self.notebook.observe(&view);
        }
        self.fresh_sounds.extend(view.sounds.iter().filter(|heard| !heard.lasting).cloned());
        let commanded = device_menu::newly_commanded(&self.story.view, &view).filter(|_| is_own);
        self.story.observe(view);
        self.refresh_devices();
        if commanded.is_some() && self.open.is_none() {
            self.open_devices(commanded);
        }
    }

    /// Keeps the controls and the open sheet in step with what has just happened to the player.
    fn follow(&mut self, view: &View, context: &InputContext<'_>) {
        let did = |wanted: fn(&Happening) -> bool| {
            view.events.iter().any(|event| event.subject == view.id && wanted(&event.what))
        };
        if did(|what| matches!(what, Happening::Fired { .. } | Happening::Refused(Refusal::OutOfArc, _)))
            || view.rig.output.weapon.is_none()
        {
            self.controls.clear_click();
        }
        // A last chance is too short to be spent on a key that was still held.
        let is_thrown_clear = view.last_chance.is_some() && self.story.view.last_chance.is_none();
        // The tutorial stops time at its wind-up, so that there is time to read what that is.
        let is_first_wind_up = view.exercise() == Some(Exercise::Dodge)
            && !view.warnings.is_empty()
            && self.story.view.warnings.is_empty();
        if is_thrown_clear
            || is_first_wind_up
            || did(|what| {
                matches!(
                    what,
                    Happening::LinkOpened { .. }
                        | Happening::Overpowered { .. }
                        | Happening::Arrived { .. }
                        | Happening::Destroyed { .. }
                        | Happening::Rebooted { .. }
                        | Happening::AtChore { has_just_begun: true, .. }
                )
            })
        {
            self.controls.release_all();
            self.hand = HandControl::default();
            self.open = None;
        }
        // When the tutorial moves on, Wait is released, or the player would wait through the next lesson.
        if view.exercise() != self.story.view.exercise() {
            self.controls.release(Control::Wait);
        }
        match self.open {
            Some(Open::Sheet(Topic::Modules, _)) => self.refresh(sheets::modules(view), context),
            Some(Open::Sheet(Topic::Workshop(job), _)) => self.refresh(sheets::workshop(job, view), context),
            Some(Open::Sheet(Topic::Store(id), _)) => match sheets::store(id, view) {
                // A fresh sheet of an empty store is on Close, so that one press too many puts nothing back.
                Some(sheet)
                    if did(|what| matches!(what, Happening::Took(_)))
                        && view
                            .contact(id)
                            .and_then(|store| store.contents.as_ref())
                            .is_some_and(Vec::is_empty) =>
                {
                    self.show(Open::Sheet(Topic::Store(id), sheet))
                }
                Some(sheet) => self.refresh(sheet, context),
                None => self.open = None,
            },
            _ => {}
        }
        self.follow_route(view, context);
        self.chosen_cargo = self.chosen_cargo.min(view.cargo.len().saturating_sub(1));
    }
}
