//! Keys, buttons and the stick become a tick's input. A press is latched, so one that comes and goes within a frame still counts.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;

use crate::devices::Control;
use crate::math::Angle;
use crate::sim::{Axis, Bearing, Command, Gait, Input};

/// While the weapon reloads, the aim only has to lead a turret, so it is read this seldom. That keeps replays small.
const TICKS_PER_AIM: u8 = 4;
/// A stick that is tilted less than this creeps.
const LIGHT_TILT: f32 = 0.62;

#[derive(Default)]
pub struct Controls {
    held: BTreeSet<Control>,
    /// Pressed since the last tick.
    latched: BTreeSet<Control>,
    is_trigger_held: bool,
    /// A click that has not fired yet. It keeps time moving until the weapon has reloaded and come to bear.
    /// It is on the map's axes, since the body may turn meanwhile.
    click: Option<Angle>,
    /// The bearing of a held trigger, and for how many more ticks it stands.
    held_aim: Option<(Bearing, u8)>,
    commands: VecDeque<Command>,
    stick: Vec2,
    /// The stick has worked a menu or been let go of, and must come back to its centre before it moves anything.
    is_stick_spent: bool,
    /// A click of the stick sprints until the stick is let go, since it is hard to hold down.
    is_dashing: bool,
}

impl Controls {
    pub fn press(&mut self, control: Control) {
        self.held.insert(control);
        self.latched.insert(control);
    }

    /// A key that went down under a menu. It counts only if it is still down when the menu closes.
    pub fn hold(&mut self, control: Control) {
        // Wait's key and button also choose in a menu, so they must not count as held afterwards.
        if control != Control::Wait {
            self.held.insert(control);
        }
    }

    pub fn release(&mut self, control: Control) {
        self.held.remove(&control);
    }

    /// `is_free` is false while a menu or a duel uses the stick.
    pub fn tilt(&mut self, stick: Vec2, is_free: bool) {
        self.is_stick_spent = stick != Vec2::ZERO && (self.is_stick_spent || !is_free);
        self.stick = if self.is_stick_spent { Vec2::ZERO } else { stick };
        self.is_dashing = self.stick != Vec2::ZERO && (self.is_dashing || self.is_down(Control::Sprint));
    }

    fn is_down(&self, control: Control) -> bool {
        self.held.contains(&control) || self.latched.contains(&control)
    }

    pub fn pull_trigger(&mut self, direction: Angle) {
        self.is_trigger_held = true;
        self.click = Some(direction);
    }

    pub fn release_trigger(&mut self) {
        self.is_trigger_held = false;
    }

    /// Call it when the weapon has fired, or cannot.
    pub fn clear_click(&mut self) {
        self.click = None;
    }

    pub fn order(&mut self, command: Command) {
        self.commands.push_back(command);
    }

    /// A menu has opened, and takes the mouse.
    pub fn interrupt(&mut self) {
        self.is_trigger_held = false;
        self.click = None;
        self.latched.clear();
    }

    pub fn is_held(&self, control: Control) -> bool {
        self.held.contains(&control)
    }

    /// How the player would move, with what is held now.
    pub fn gait(&self) -> Gait {
        let is_light = self.stick != Vec2::ZERO && self.stick.length() < LIGHT_TILT;
        if is_light || self.is_down(Control::Creep) {
            Gait::Creep
        } else if self.is_dashing || self.is_down(Control::Sprint) {
            Gait::Sprint
        } else {
            Gait::Walk
        }
    }

    /// The next input while a sheet is open, which can only be a command.
    pub fn next_command(&mut self) -> Option<Input> {
        Some(Input { command: Some(self.commands.pop_front()?), ..Input::default() })
    }

    /// Lets go of everything. Commands already given still stand.
    pub fn release_all(&mut self) {
        *self =
            Self { commands: std::mem::take(&mut self.commands), is_stick_spent: true, ..Self::default() };
    }

    /// The next tick's input, or `None` if the player is not acting. `aim` is the cursor's bearing.
    pub fn next_input(&mut self, aim: Bearing, heading: Angle, is_loaded: bool) -> Option<Input> {
        let stands =
            self.held_aim.filter(|&(_, ticks)| ticks > 0 && !is_loaded).map(|(aim, ticks)| (aim, ticks - 1));
        self.held_aim = stands.or(Some((aim, TICKS_PER_AIM - 1))).filter(|_| self.is_trigger_held);
        let axis = |more, less, tilt: f32| {
            let keys = f32::from(i8::from(self.is_down(more)) - i8::from(self.is_down(less)));
            Axis::new(((keys + tilt) * f32::from(Axis::STEPS)).round() as i32)
        };
        let way = self.stick.normalize_or_zero();
        let mut input = Input {
            forward: axis(Control::Forward, Control::Back, -way.y),
            strafe: axis(Control::Right, Control::Left, way.x),
            turn: axis(Control::TurnRight, Control::TurnLeft, 0.0),
            gait: Gait::Walk,
            fire: self
                .click
                .map(|direction| Bearing::nearest(direction - heading))
                .or(self.held_aim.map(|(aim, _)| aim)),
            command: None,
        };
        if (input.forward, input.strafe) != Default::default() {
            input.gait = self.gait();
        }
        let is_waiting = self.is_down(Control::Wait);
        input.command = self.commands.pop_front();
        self.latched.clear();
        (is_waiting || input != Input::default()).then_some(input)
    }
}
