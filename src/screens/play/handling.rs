//! What each key, button and click does during a run.

use glam::IVec2;

use super::radial::RadialMenu;
use super::{Open, Play, Topic};
use crate::devices::{Control, Key};
use crate::render::{Placement, Sheet};
use crate::screens::input::context::InputContext;
use crate::screens::input::events::{Button, UiEvent};
use crate::screens::sheets::{self, Action};
use crate::screens::widgets::dialog::{self, Reply};
use crate::screens::widgets::map::MapScreen;
use crate::sim::{Bearing, Command, Kind, Outcome, Phase, Usable, VoyageStatus};

impl Play {
    /// Returns an action that is not this screen's own to carry out.
    pub fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<Action> {
        let pressed = context.pressed(event);
        match (event, context.released(event)) {
            (UiEvent::FocusLost | UiEvent::PadUnplugged, _) => self.controls.release_all(),
            (UiEvent::ButtonUp(Button::Left), _) | (_, Some(Control::Fire)) => {
                self.controls.release_trigger()
            }
            (_, Some(control)) => self.controls.release(control),
            (UiEvent::KeyDown(_), _) if self.open.is_some() => {
                if let Some(control) = pressed {
                    self.controls.hold(control);
                }
            }
            _ => {}
        }
        // The key that opened a sheet closes it, unless it also works menus.
        let toggled = pressed.filter(|_| context.menu_step(event).is_none());
        match (toggled, &mut self.open) {
            (Some(Control::Note), _) => return Some(Action::Note),
            (_, Some(Open::Sheet(Topic::End, _)))
                if event == UiEvent::KeyDown(Key::C) && context.menu_step(event).is_none() =>
            {
                return Some(Action::Share);
            }
            (Some(Control::Modules), Some(Open::Sheet(Topic::Modules, _)))
            | (Some(Control::Deck), Some(Open::Sheet(Topic::Cards, _)))
            | (Some(Control::StarMap), Some(Open::Sheet(Topic::StarMap(_), _)))
            | (Some(Control::Devices | Control::Use), Some(Open::Sheet(Topic::Devices(_), _)))
            | (Some(Control::Use), Some(Open::Sheet(Topic::Store(_), _))) => self.open = None,
            // The map's panel, which names its key, shows beside this menu.
            (Some(Control::Map), Some(Open::Sheet(Topic::Devices(_), _))) => {
                return self.press(Control::Map, context);
            }
            (_, Some(Open::Map(map))) => {
                if !map.handle(event, &self.story.view, context) {
                    self.open = None;
                }
            }
            (_, Some(Open::Radial(menu))) => {
                let (reply, aim) = (menu.handle(event, context)?, menu.aim);
                self.controls.release_all();
                self.open = None;
                match reply {
                    // Choosing it from the menu is no accident, so it need not be held.
                    Reply::Chosen(Control::Leave) if self.story.view.duel.is_none() => {
                        self.controls.order(Command::Leave)
                    }
                    Reply::Chosen(Control::Act) => self.use_action(aim),
                    Reply::Chosen(Control::Ping) => self.controls.order(Command::Ping(aim)),
                    Reply::Chosen(Control::Magnify) => self.keeps_magnifying = !self.keeps_magnifying,
                    Reply::Chosen(control) => return self.press(control, context),
                    _ => {}
                }
            }
            (_, Some(Open::Sheet(topic, sheet))) => match dialog::handle(sheet, event, context) {
                Some(Reply::Chosen(action) | Reply::Stepped(action, _)) => return self.act(action, context),
                Some(Reply::Dismissed) if *topic == Topic::End => {}
                Some(Reply::Dismissed) => self.open = None,
                None => {
                    self.refresh_devices();
                    self.describe_selected_station(context);
                }
            },
            (_, None) if self.story.view.outcome != Outcome::Playing => {}
            (_, None) => match event {
                UiEvent::Wheel(notches) => self.choose_cargo(notches),
                UiEvent::ButtonDown(Button::Left) if self.is_onlooker() => {
                    return self.press(Control::Use, context);
                }
                UiEvent::ButtonDown(Button::Left) => return self.click(context),
                UiEvent::ButtonDown(Button::Middle) => return self.press(Control::Ping, context),
                UiEvent::ButtonDown(Button::Right) => return self.press(Control::Actions, context),
                _ => return self.press(pressed?, context),
            },
        }
        None
    }

    fn press(&mut self, control: Control, context: &InputContext<'_>) -> Option<Action> {
        let view = &self.story.view;
        let phase = view.duel.as_ref().map(|duel| duel.board.phase);
        match control {
            Control::Menu | Control::Actions if self.hand.armed.is_some() => self.hand.armed = None,
            Control::Menu => {
                self.show(Open::Sheet(Topic::Other, sheets::pause(&self.story, self.black_box.is_some())))
            }
            Control::Help => return Some(Action::Help),
            Control::Map => self.show(Open::Map(MapScreen::new(view, context.layout()))),
            Control::StarMap => self.open_star_map(Default::default(), context),
            Control::Magnify => self.controls.hold(control),
            Control::Use if self.is_onlooker() => self.look_through(self.story.next_watched_seat()),
            _ if self.is_onlooker() => {}
            Control::Deck => return self.act(Action::Cards, context),
            Control::Radial => self.show(Open::Radial(RadialMenu::new(
                view,
                self.chosen_cargo,
                context.aim(),
                &context.settings.bindings,
            ))),
            Control::LastCard => self.hand.move_along(-1, view),
            Control::NextCard => self.hand.move_along(1, view),
            Control::PlayCard => return self.choose_slot(self.hand.chosen(view), context),
            _ if Control::CARDS.contains(&control) => {
                self.choose_card(Control::CARDS.iter().position(|&card| card == control)?, context)
            }
            Control::Leave if phase == Some(Phase::Choosing) => self.controls.order(Command::Disconnect),
            Control::Wait => self.controls.press(control),
            // Anything else would only let time pass, and the choice of a card with it.
            _ if phase.is_some() => {}
            Control::Fire | Control::Use if self.hand.armed.is_some() => {
                self.choose_card(self.hand.armed?, context)
            }
            Control::Fire => self.controls.pull_trigger(view.body.heading + context.aim().angle()),
            Control::Actions => {
                let pointed_at = context.renderer.pick(context.pointer).and_then(|id| view.contact(id));
                let contact = pointed_at.or_else(|| self.story.target(None).filter(|_| context.has_pad()))?;
                self.show(Open::Sheet(
                    Topic::Other,
                    sheets::actions(contact, view, self.chosen_cargo, context.pointer),
                ));
            }
            Control::Act => self.use_action(context.aim()),
            Control::Use => return self.use_nearest(context),
            Control::Ping if view.company.is_empty() => {}
            Control::Ping => self.controls.order(Command::Ping(context.aim())),
            Control::Devices => self.open_devices(None),
            Control::Tech => self.controls.order(Command::Tech),
            Control::NextWeapon => self.controls.order(Command::NextWeapon),
            Control::LastCargo => self.choose_cargo(-1),
            Control::NextCargo => self.choose_cargo(1),
            Control::UseCargo => self.controls.order(Command::Equip(self.chosen_cargo as u8)),
            Control::DropCargo => self.controls.order(Command::Drop(self.chosen_cargo as u8)),
            Control::Modules => self.show(Open::Sheet(Topic::Modules, sheets::modules(view))),
            _ => self.controls.press(control),
        }
        None
    }

    /// The body panel shows an action that is not ready, so no tick is spent on a refusal.
    fn use_action(&mut self, aim: Bearing) {
        let view = &self.story.view;
        if view.duel.is_none()
            && (view.rig.ready_action(&view.rules).is_some() || view.price_of_haste().is_some())
        {
            self.hand.armed = None;
            self.controls.order(Command::Act(aim));
        }
    }

    fn use_nearest(&mut self, context: &InputContext<'_>) -> Option<Action> {
        if let device @ Some(_) = self.story.device_at_hand() {
            return self.act(Action::Devices(device), context);
        }
        let view = &self.story.view;
        let usable = self.story.usable(context.renderer.pick(context.pointer));
        let action = match usable {
            Some(Usable::Droid(id) | Usable::Vacant(id)) if usable.as_ref() != view.usables.first() => {
                Action::Order(Command::Hack(id))
            }
            Some(Usable::Core(id) | Usable::Archive(id)) if usable.as_ref() != view.usables.first() => {
                Action::Order(Command::Operate(id))
            }
            Some(Usable::Store(id))
                if view.contact(id).is_some_and(|store| store.kind != Kind::Wreck(None)) =>
            {
                Action::Search(id)
            }
            Some(Usable::Pad(_)) if view.voyage.as_ref().is_some_and(VoyageStatus::offers_a_warp) => {
                sheets::action_at_the_pad(view)
            }
            _ => Action::Order(Command::Use),
        };
        self.act(action, context)
    }

    fn click(&mut self, context: &InputContext<'_>) -> Option<Action> {
        let (layout, view, pointer) = (context.layout(), &self.story.view, context.pointer);
        if let Some(slot) = context.renderer.card_slot_at(pointer, &self.story) {
            // A click on an armed card puts it back, since the cursor is not where the player means to throw.
            if self.hand.armed.take_if(|armed| *armed == slot).is_none() {
                return self.choose_slot(slot, context);
            }
        } else if view.duel.is_some() {
            // Nothing else can be done in a duel.
        } else if layout.panorama.contains(pointer) || layout.tape.contains(pointer) {
            return self.press(Control::Fire, context);
        } else if view.lock.is_some() && layout.cancel_button().contains(pointer) {
            self.controls.order(Command::CancelAttack);
        } else if let Some(slot) = context.renderer.module_at(pointer, &self.story) {
            self.controls.order(Command::Switch(slot));
        } else if let Some(slot) = context.renderer.cargo_slot_at(pointer, &self.story) {
            self.chosen_cargo = slot;
        } else if !view.devices.is_empty() && layout.devices_button().contains(pointer) {
            return self.press(Control::Devices, context);
        } else if layout.map.contains(pointer) {
            return self.press(Control::Map, context);
        }
        None
    }

    /// Outside a duel, the pouch's heading opens the player's cards.
    fn choose_slot(&mut self, slot: usize, context: &InputContext<'_>) -> Option<Action> {
        let view = &self.story.view;
        if view.duel.is_none() && slot == usize::from(view.rules.tuning.hacking.hand) {
            return self.act(Action::Cards, context);
        }
        self.choose_card(slot, context);
        None
    }

    fn choose_card(&mut self, slot: usize, context: &InputContext<'_>) {
        if let Some(command) = self.hand.choose(slot, context.aim(), &self.story.view) {
            self.controls.order(command);
        }
    }

    fn choose_cargo(&mut self, steps: i32) {
        let items = self.story.view.cargo.len().max(1) as i32;
        self.chosen_cargo = (self.chosen_cargo as i32 + steps % items).rem_euclid(items) as usize;
    }

    pub(super) fn show(&mut self, open: Open) {
        self.controls.interrupt();
        self.open = Some(open);
    }

    /// Replaces the open sheet with a newer one of the same topic, keeping its place and its selection.
    pub(super) fn refresh(&mut self, mut fresh: Sheet<Action>, context: &InputContext<'_>) {
        if let Some(Open::Sheet(_, sheet)) = &mut self.open {
            let area = sheet.content.area(context.layout());
            fresh.content.placement = Placement::Pinned(IVec2::new(area.x, area.y));
            fresh.content.selected = sheet.content.selected.min(fresh.actions.len() - 1);
            *sheet = fresh;
        }
    }

    fn act(&mut self, action: Action, context: &InputContext<'_>) -> Option<Action> {
        let view = &self.story.view;
        match action {
            Action::Close => self.open = None,
            Action::Order(command) => {
                self.controls.order(command);
                let stays_open = matches!(
                    self.open,
                    Some(Open::Sheet(Topic::Modules | Topic::Store(_) | Topic::Workshop(_), _))
                ) || self.stays_at_the_pad(command);
                if !stays_open {
                    self.open = None;
                }
            }
            Action::Search(id) => self.show(Open::Sheet(Topic::Store(id), sheets::store(id, view)?)),
            Action::AskToAbandon => self.show(Open::Sheet(Topic::Other, sheets::abandon(view))),
            Action::Abandon => self.abandon(),
            Action::Cards => self.show(Open::Sheet(Topic::Cards, sheets::cards(view))),
            Action::PlayFromPouch(slot) => {
                self.open = None;
                self.hand.armed = None;
                self.choose_card(slot, context);
            }
            Action::Workshop(job) => {
                let mut sheet = sheets::workshop(job, view);
                sheet.content.selected = job as usize;
                self.show(Open::Sheet(Topic::Workshop(job), sheet))
            }
            Action::Devices(id) => self.open_devices(id),
            Action::Actuate(id) => self.actuate(id),
            Action::Scan(id) => {
                self.open =
                    view.contact(id).map(|contact| Open::Sheet(Topic::Other, sheets::scan(contact, view)))
            }
            Action::StarMap(choice) => self.open_star_map(choice, context),
            Action::Stop => self.open_stop(context),
            Action::MarkCard(card) => {
                self.marked_card = card;
                self.open_stop(context)
            }
            Action::ChooseWarp(choice) => {
                let sheet = sheets::warp(choice, view.voyage.as_ref()?, view);
                if self.is_showing(Topic::Warp) {
                    self.refresh(sheet, context)
                } else {
                    self.show(Open::Sheet(Topic::Warp, sheet))
                }
            }
            _ => return Some(action),
        }
        None
    }
}
