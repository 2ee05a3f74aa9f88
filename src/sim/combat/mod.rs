//! Weapons fire, shots fly, strikes land, and things are destroyed.

mod blasts;
mod damage;
mod destruction;
mod impact;
mod lock;
mod reprieves;
mod shots;
#[cfg(test)]
mod tests;
mod volleys;
mod weapons;

use legion::IntoQuery;

pub use self::blasts::{bomb, burst};
pub use self::damage::land_strikes;
pub use self::destruction::{blow_up_if_volatile, break_tile, destroy_droid, destroy_player};
pub use self::lock::{Lock, cancel_lock, lock_on, lock_target};
pub use self::shots::{Landing, Shot, ShotChange, fly_shots, update_shots};
pub use self::volleys::volley_footprint;
pub use self::weapons::{Discharge, fire_weapons};
use super::space::Victim;
use super::{Blame, Id, Kind, Sink, Things, WorldPart};
use crate::math::Angle;

/// An attack that has reached its victim.
#[derive(Clone, Copy)]
pub struct Strike {
    pub victim: Victim,
    pub attack: u16,
    pub stun_ticks: u16,
    pub blame: Blame,
    /// From the victim to where the blow came from.
    pub towards: Angle,
}

impl Strike {
    /// A strike that no droid answers for.
    pub fn by_the_station(victim: Id, attack: u16, cause: Kind, towards: Angle) -> Self {
        Self {
            victim: Victim::Thing(victim),
            attack,
            stun_ticks: 0,
            blame: Blame::on_the_station(cause),
            towards,
        }
    }
}

pub(super) fn project(things: &Things, sink: &mut impl Sink) {
    <(&Id, &Shot)>::query().for_each(things.world(), |(&id, shot)| {
        sink.id(id).put("owner", shot.owner.0).put("attack", shot.attack).point(shot.pos());
        sink.file(WorldPart::Things, "shot", 1);
    });
}
