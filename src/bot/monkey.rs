//! Random input, for finding what no sensible player would.

use super::Bot;
use crate::math::Rng;
use crate::sim::{Axis, Bearing, Command, Gait, Id, Input, MAX_PLAYERS, SeatState, View};

pub struct Monkey {
    rng: Rng,
    held: Input,
}

impl Monkey {
    pub fn new(rng: Rng) -> Self {
        Self { rng, held: Input::default() }
    }

    /// Some of these name things and slots that do not exist.
    fn command(&mut self, view: &View) -> Command {
        if !view.company.is_empty() && self.rng.chance(20_u32) {
            return self.coop_command();
        }
        let rng = &mut self.rng;
        if view.action().is_some() && rng.chance(25_u32) {
            return Command::Act(Bearing::new(rng.below(Bearing::STEPS.into()) as u16));
        }
        if !view.devices.is_empty() && rng.chance(25_u32) {
            return Command::Actuate(rng.pick(view.devices.iter()).map_or(view.id, |device| device.id));
        }
        if view.duel.as_ref().is_some_and(|duel| !duel.offer.is_empty()) && rng.chance(25_u32) {
            return Command::Pick(rng.below(5) as u8);
        }
        if view.has_a_star_map() && rng.chance(if view.warp_offers().is_some() { 80_u32 } else { 5 }) {
            let at_the_pad = [Command::Route, Command::Deal, Command::Upgrade, Command::RemoveCard];
            return at_the_pad[rng.below(at_the_pad.len() as u32) as usize](rng.below(8) as u8);
        }
        let seen = rng.pick(view.contacts.iter()).map_or(view.id, |contact| contact.id);
        let slot = rng.below(8) as u8;
        let commands = [
            Command::Attack(seen),
            Command::Attack(Id(rng.below(400))),
            Command::CancelAttack,
            Command::Use,
            Command::NextWeapon,
            Command::Switch(slot),
            Command::Unequip(slot),
            Command::Equip(slot / 4),
            Command::Drop(slot / 2),
            Command::Take(seen, slot / 4),
            Command::Put(seen, slot / 4),
            Command::Hack(seen),
            Command::Play(slot),
            Command::Disconnect,
            Command::MoveIn,
            Command::Recruit,
            Command::Leave,
            Command::Order(seen),
            Command::Operate(seen),
            Command::Warp(slot / 3, slot % 3),
            Command::Tech,
            Command::Merge(slot / 4),
            Command::Scrap(slot / 4),
            Command::Deploy(slot / 2, Bearing::new(rng.below(Bearing::STEPS.into()) as u16)),
        ];
        commands[rng.below(commands.len() as u32) as usize]
    }

    fn coop_command(&mut self) -> Command {
        let rng = &mut self.rng;
        let seat = Id(rng.below(u32::from(MAX_PLAYERS) + 1));
        let commands = [
            Command::Ping(Bearing::new(rng.below(Bearing::STEPS.into()) as u16)),
            Command::Give(seat, rng.below(3) as u8),
            Command::Reboot(seat),
            Command::Depart,
            Command::Return,
        ];
        commands[rng.below(commands.len() as u32) as usize]
    }
}

impl Bot for Monkey {
    fn act(&mut self, view: &View) -> Input {
        match view.rig.seat_state() {
            SeatState::Standing => {}
            SeatState::Fallen => return Input::default(),
            SeatState::Departed if self.rng.chance(3_u32) => {
                return Input { command: Some(Command::Return), ..Input::default() };
            }
            // It goes on pressing things, all of which the simulation must ignore.
            SeatState::Departed => {}
        }
        let (rng, held) = (&mut self.rng, &mut self.held);
        // Forward is favoured, or it would never leave the first room.
        for (axis, least) in [(&mut held.forward, -3), (&mut held.strafe, -6), (&mut held.turn, -6)] {
            if rng.chance(4_u32) {
                *axis = Axis::new(rng.range(least..=6));
            }
        }
        if rng.chance(5_u32) {
            held.fire = rng.chance(40_u32).then(|| Bearing::new(rng.below(Bearing::STEPS.into()) as u16));
        }
        if rng.chance(1_u32) {
            held.gait = [Gait::Walk, Gait::Walk, Gait::Creep, Gait::Sprint][rng.below(4) as usize];
        }
        // A duel would otherwise wait ten seconds for each card.
        Input {
            command: self
                .rng
                .chance(if view.duel.is_some() { 50_u32 } else { 4 })
                .then(|| self.command(view)),
            ..self.held
        }
    }
}
