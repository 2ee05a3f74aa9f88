//! What one player does in one tick. It is quantised here, so live play and a replay consume the same value.

use super::Id;
use crate::math::{Angle, Fx, ratio};
use crate::rules::{Pace, Rules};

/// One player's part in one tick. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Input {
    /// Positive is ahead.
    pub forward: Axis,
    /// Positive is to the right.
    pub strafe: Axis,
    /// Positive is to the right.
    pub turn: Axis,
    /// How fast, and how loudly.
    pub gait: Gait,
    /// Where to fire, if at all.
    pub fire: Option<Bearing>,
    /// A command for this tick alone.
    pub command: Option<Command>,
}

/// A way of moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Gait {
    /// Neither of the others.
    #[default]
    Walk,
    /// Slow and quiet.
    Creep,
    /// Fast and loud. It costs Charge.
    Sprint,
}

impl Gait {
    pub(crate) fn pace(self, rules: &Rules) -> &Pace {
        let gaits = &rules.tuning.gaits;
        match self {
            Self::Walk => &gaits.walk,
            Self::Creep => &gaits.creep,
            Self::Sprint => &gaits.sprint,
        }
    }
}

/// A stick's tilt, in quarters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Axis(i8);

impl Axis {
    /// The number of steps from the centre to either end.
    pub const STEPS: i8 = 4;
    #[cfg(test)]
    pub(crate) const CENTRE: Self = Self(0);

    /// A tilt of `steps`, held to the stick's travel.
    pub fn new(steps: i32) -> Self {
        Self(steps.clamp((-Self::STEPS).into(), Self::STEPS.into()) as i8)
    }

    /// From `-STEPS` to `STEPS`.
    pub fn steps(self) -> i8 {
        self.0
    }

    pub(crate) fn fraction(self) -> Fx {
        ratio(self.0.into(), Self::STEPS.into())
    }
}

/// A direction clockwise from the player's front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bearing(u16);

impl Bearing {
    /// The number of steps in a full turn. A droid ten tiles off is five steps wide.
    pub const STEPS: u16 = 512;
    #[cfg(test)]
    pub(crate) const AHEAD: Self = Self(0);
    const UNITS_PER_STEP: u16 = (65_536 / Self::STEPS as u32) as u16;

    /// `steps` from the front, wrapping round.
    pub fn new(steps: u16) -> Self {
        Self(steps % Self::STEPS)
    }

    /// Below `STEPS`.
    pub fn steps(self) -> u16 {
        self.0
    }

    pub(crate) fn nearest(angle: Angle) -> Self {
        Self(angle.0.wrapping_add(Self::UNITS_PER_STEP / 2) / Self::UNITS_PER_STEP)
    }

    pub(crate) fn angle(self) -> Angle {
        Angle(self.0 * Self::UNITS_PER_STEP)
    }
}

/// Something that a player does once. One that cannot be carried out is refused, and still takes its tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// Lock on to something in sight and keep firing at it.
    Attack(Id),
    /// Drop the lock.
    CancelAttack,
    /// Hack, open, empty, drain, force or ride the first thing in reach. From edition 2, what is faced comes first.
    Use,
    /// Choose the next fitted weapon.
    NextWeapon,
    /// Switch the module in this slot on or off.
    Switch(u8),
    /// Move the module in this slot to the cargo.
    Unequip(u8),
    /// Fit the module, use the cell or weld with the scrap in this cargo slot.
    Equip(u8),
    /// Leave the item in this cargo slot on the floor.
    Drop(u8),
    /// Take the item in this slot of a container or a wreck.
    Take(Id, u8),
    /// Put the item in this cargo slot in a container or a wreck.
    Put(Id, u8),
    /// Open a duel with a droid in range, or move into one that is already turned.
    Hack(Id),
    /// In a duel, play this card of the hand. The slot after the hand's last is the built-in exploit.
    Play(u8),
    /// Pull out of a duel.
    Disconnect,
    /// Take the beaten droid as a host.
    MoveIn,
    /// Take the beaten droid as a recruit.
    Recruit,
    /// Leave the host.
    Leave,
    /// Tell a recruit to hold its spot, or to follow again.
    Order(Id),
    /// Play this card of the utility hand. The bearing is for one that is thrown.
    Deploy(u8, Bearing),
    /// As `Use`, on this thing in reach.
    Operate(Id),
    /// At the warp pad, vote for this one of the stations on offer, and choose this one of the cards, or none by
    /// the number after the last. It passes the route's stop by, unless `Route` has set the course.
    Warp(u8, u8),
    /// Fire the first Tech module that works.
    Tech,
    /// Merge the module in this cargo slot into another of its kind, a fitted one first.
    Merge(u8),
    /// Break the module in this cargo slot into scrap.
    Scrap(u8),
    /// Point out, to every player, the first thing or wall on this bearing.
    Ping(Bearing),
    /// Hand this player the item in this cargo slot.
    Give(Id, u8),
    /// Spend an injector to revive this fallen player.
    Reboot(Id),
    /// Leave the world to the other players. It is obeyed in any state.
    Depart,
    /// After departing, come back beside another player.
    Return,
    /// Use the body's action, on this bearing. In edition 1 no body has one.
    Act(Bearing),
    /// Set off this device, from the menu of a hacked terminal. In edition 1 nothing is wired.
    Actuate(Id),
    /// After a won duel, take this one of the cards on offer. A slot past the last takes none. Edition 1 offers none.
    Pick(u8),
    /// At the warp pad, upgrade the duel card that is this far from the top. Edition 1 has no upgrades.
    Upgrade(u8),
    /// At the warp pad, take the duel card that is this far from the top out of the deck. Edition 1 refuses it.
    RemoveCard(u8),
    /// At the warp pad, vote for the route to this one of the stations on offer, and halt at its stop. Edition 1 has no routes.
    Route(u8),
    /// At the stop, make this one of its deals.
    Deal(u8),
}
