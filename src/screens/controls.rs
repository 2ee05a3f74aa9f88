//! Keys and buttons become a tick's input. A press is latched, so one that comes and goes within a frame still counts.

use std::collections::{BTreeSet, VecDeque};

use super::events::Key;
use crate::math::Angle;
use crate::sim::{Axis, Bearing, Command, Gait, Input};

/// While the weapon reloads, the aim only has to lead a turret, so it is read this seldom. That keeps replays small.
const TICKS_PER_AIM: u8 = 4;

#[derive(Default)]
pub struct Controls {
    held: BTreeSet<Key>,
    /// Pressed since the last tick.
    latched: BTreeSet<Key>,
    is_trigger_held: bool,
    /// A click that has not fired yet. It keeps time moving until the weapon has reloaded and come to bear.
    /// It is on the map's axes, since the body may turn meanwhile.
    click: Option<Angle>,
    /// The bearing of a held trigger, and for how many more ticks it stands.
    held_aim: Option<(Bearing, u8)>,
    commands: VecDeque<Command>,
}

impl Controls {
    pub fn press(&mut self, key: Key) {
        self.held.insert(key);
        self.latched.insert(key);
    }

    /// A key that went down under a menu. It counts only if it is still down when the menu closes.
    pub fn hold(&mut self, key: Key) {
        // Space also presses the menu's buttons.
        self.held.extend((key != Key::Space).then_some(key));
    }

    pub fn release(&mut self, key: Key) {
        self.held.remove(&key);
    }

    pub fn pull_trigger(&mut self, direction: Angle) {
        (self.is_trigger_held, self.click) = (true, Some(direction));
    }

    pub fn release_trigger(&mut self) {
        self.is_trigger_held = false;
    }

    /// The weapon has fired, or cannot.
    pub fn settle_click(&mut self) {
        self.click = None;
    }

    pub fn order(&mut self, command: Command) {
        self.commands.push_back(command);
    }

    /// A menu has opened, and takes the mouse.
    pub fn interrupt(&mut self) {
        (self.is_trigger_held, self.click) = (false, None);
        self.latched.clear();
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// All that a menu lets through.
    pub fn next_command(&mut self) -> Option<Input> {
        Some(Input { command: Some(self.commands.pop_front()?), ..Input::default() })
    }

    /// Lets go of everything. Commands already given still stand.
    pub fn release_all(&mut self) {
        *self = Self { commands: std::mem::take(&mut self.commands), ..Self::default() };
    }

    /// The next tick's input, or `None` if the player is not acting. `aim` is the cursor's bearing.
    pub fn next_input(&mut self, aim: Bearing, heading: Angle, is_loaded: bool) -> Option<Input> {
        let stands =
            self.held_aim.filter(|&(_, ticks)| ticks > 0 && !is_loaded).map(|(aim, ticks)| (aim, ticks - 1));
        self.held_aim = stands.or(Some((aim, TICKS_PER_AIM - 1))).filter(|_| self.is_trigger_held);
        let is_down =
            |keys: &[Key]| keys.iter().any(|key| self.held.contains(key) || self.latched.contains(key));
        let axis = |more, less| {
            Axis::new((i32::from(is_down(more)) - i32::from(is_down(less))) * i32::from(Axis::STEPS))
        };
        let mut input = Input {
            forward: axis(&[Key::W, Key::Up], &[Key::S, Key::Down]),
            strafe: axis(&[Key::D], &[Key::A]),
            turn: axis(&[Key::E, Key::Right], &[Key::Q, Key::Left]),
            gait: Gait::Walk,
            fire: self
                .click
                .map(|direction| Bearing::nearest(direction - heading))
                .or(self.held_aim.map(|(aim, _)| aim)),
            command: None,
        };
        if (input.forward, input.strafe) != Default::default() {
            input.gait = [(Key::Ctrl, Gait::Creep), (Key::Shift, Gait::Sprint)]
                .into_iter()
                .find(|&(key, _)| is_down(&[key]))
                .map_or(Gait::Walk, |(_, gait)| gait);
        }
        let is_waiting = is_down(&[Key::Space]);
        input.command = self.commands.pop_front();
        self.latched.clear();
        (is_waiting || input != Input::default()).then_some(input)
    }
}
