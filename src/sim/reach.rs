//! What a player can lay hands on. Commands and views both ask here, so they agree.

use serde::{Deserialize, Serialize};

use super::cargo::Contents;
use super::crew::{Loyalty, Mind};
use super::fixtures::Fixture;
use super::space::Through;
use super::{Body, Figure, Id, Item, Kind, LiveDeck, Pilot, Rig, SeatState, Space, Things, Wire};
use crate::deck::Tile;
use crate::math::{Angle, Cell, Fx, Ray, Vec2};
use crate::rules::{FixtureRole, Rules};

/// Something in reach, by what it is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Usable {
    /// One of the crew, to hack.
    Droid(Id),
    /// A host that was left, to move back into.
    Vacant(Id),
    Door(Cell),
    LockedDoor(Cell),
    /// An open container, or a wreck or a heap with something in it.
    Store(Id),
    LockedStore(Id),
    Terminal(Id),
    Core(Id),
    WeldedDoor(Cell),
    /// A container whose lock must be picked.
    Jammed(Id),
    /// Debris, or a barricade.
    Barrier(Id),
    Archive(Id),
    /// A lift or a duct.
    Way(Id),
    Pad(Id),
    /// The core of a fallen player.
    Fallen(Id),
    /// A door that is above this body's class.
    ClassDoor(Cell),
    /// One that is live, to cut.
    Wire(Id),
}

impl Usable {
    /// Its tile, if it is a door that will not open.
    pub fn barred_door(self) -> Option<Cell> {
        if let Self::LockedDoor(door) | Self::WeldedDoor(door) | Self::ClassDoor(door) = self {
            Some(door)
        } else {
            None
        }
    }

    /// `None` for a door.
    pub fn thing(self) -> Option<Id> {
        use Usable::*;
        match self {
            Door(_) | LockedDoor(_) | WeldedDoor(_) | ClassDoor(_) => None,
            Droid(id) | Vacant(id) | Store(id) | LockedStore(id) | Terminal(id) | Core(id) | Jammed(id)
            | Barrier(id) | Archive(id) | Way(id) | Pad(id) | Fallen(id) | Wire(id) => Some(id),
        }
    }
}

/// The order in which Use takes what is in reach.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    /// Or any, in a last chance.
    FacedDroid,
    FacedThing,
    Droid,
    /// A fallen player's, when this one has an injector.
    CoreToReboot,
    Thing,
    Core,
    Wire,
    /// One that refuses a link for now.
    BlockedDroid,
}

pub struct Reach<'a> {
    me: Figure,
    rig: &'a Rig,
    space: &'a Space,
    things: &'a Things,
    wires: &'a [Wire],
    rules: &'a Rules,
}

impl<'a> Reach<'a> {
    pub fn of(me: Figure, deck: &'a LiveDeck, rules: &'a Rules) -> Self {
        Self {
            me,
            rig: deck.things.get(me.id),
            space: &deck.space,
            things: &deck.things,
            wires: &deck.state.wiring.wires,
            rules,
        }
    }

    /// In order of [`Precedence`], and then of distance.
    pub fn usables(&self) -> Vec<Usable> {
        let (pos, reach) = (self.me.pos, self.rules.tuning.player.reach_cm.tiles());
        let doors = pos
            .cell()
            .around(reach.ceil().to_num())
            .filter_map(|cell| Some((cell.centre(), self.door(cell)?)));
        let things = self
            .space
            .furniture
            .within(reach, pos)
            .filter_map(|thing| Some((thing.pos, self.thing(&thing)?)));
        let mut found: Vec<_> = doors
            .chain(things)
            .chain(self.fallen())
            .filter(|&(at, _)| self.can_touch(at))
            .chain(self.wires())
            .collect();
        self.space.crowd.for_each_near(pos, self.longest_hack(), |droid| {
            let usable = match self.linkable(droid).map(|mind| mind.loyalty) {
                Some(Loyalty::Neutral | Loyalty::Hostile) => Usable::Droid(droid.id),
                Some(Loyalty::Vacant) if !self.things.get::<Rig>(droid.id).is_raised => {
                    Usable::Vacant(droid.id)
                }
                _ => return,
            };
            found.push((droid.pos, usable));
        });
        found.sort_by_key(|&(at, usable)| (self.precedence(at, usable), (at - pos).length_squared(), usable));
        found.into_iter().map(|(_, usable)| usable).collect()
    }

    fn precedence(&self, at: Vec2, usable: Usable) -> Precedence {
        let ahead = self.rules.tuning.player.use_ahead_deg;
        let is_faced = ahead.is_some_and(|margin| self.faces(at, margin.angle()));
        match usable {
            Usable::Droid(id) if ahead.is_some() && self.things.get::<Mind>(id).blocks_link() => {
                Precedence::BlockedDroid
            }
            // A core is often thrown clear facing its own wreck.
            Usable::Droid(_) if is_faced || self.has_a_last_chance() => Precedence::FacedDroid,
            Usable::Droid(_) => Precedence::Droid,
            Usable::Fallen(_) if self.has_injector() => Precedence::CoreToReboot,
            Usable::Fallen(_) => Precedence::Core,
            Usable::Wire(_) => Precedence::Wire,
            _ if is_faced => Precedence::FacedThing,
            _ => Precedence::Thing,
        }
    }

    /// What is underfoot counts, since a lift or a pad is stood on.
    fn faces(&self, at: Vec2, margin: Angle) -> bool {
        let heading = self.things.get::<Body>(self.me.id).heading;
        at.cell() == self.me.pos.cell() || heading.is_within(margin, (at - self.me.pos).angle())
    }

    fn fallen(&self) -> impl Iterator<Item = (Vec2, Usable)> + '_ {
        Id::seats().filter_map(|id| {
            let is_fallen = self.things.seat_state(id) == Some(SeatState::Fallen);
            is_fallen.then(|| (self.things.get::<Body>(id).pos, Usable::Fallen(id)))
        })
    }

    fn wires(&self) -> impl Iterator<Item = (Vec2, Usable)> + '_ {
        self.wires.iter().filter_map(|wire| {
            let places = wire.exposed(self.space).map(Cell::centre).filter(|&at| self.can_touch(at));
            let nearest = places.min_by_key(|&at| (at - self.me.pos).length_squared())?;
            wire.is_live(self.space).then_some((nearest, Usable::Wire(wire.id)))
        })
    }

    fn has_a_last_chance(&self) -> bool {
        self.things.get::<Pilot>(self.me.id).last_chance.is_some()
    }

    fn has_injector(&self) -> bool {
        self.things.get::<Pilot>(self.me.id).cargo.contains(&Item::Injector)
    }

    /// The droid's mind, if it is near enough to hack with nothing between.
    pub fn linkable(&self, droid: &Figure) -> Option<&'a Mind> {
        let range = self.hack_range_to(droid);
        if self.space.shows(droid, self.me.pos, range, Through::Air) && self.can_pick_out(droid) {
            self.things.find(droid.id)
        } else {
            None
        }
    }

    /// A hack from beyond the usual range needs sight of its target.
    fn can_pick_out(&self, droid: &Figure) -> bool {
        let Self { me, rig, rules, .. } = *self;
        self.space.shows(droid, me.pos, rules.tuning.hacking.range_cm.tiles(), Through::Air)
            || self.space.sighting(droid, me.pos, &rig.output.senses, rules).is_some()
    }

    fn longest_hack(&self) -> Fx {
        let to_the_stunned = self.things.get::<Pilot>(self.me.id).firmware.range_to_the_stunned(self.rules);
        self.rig.hack_range(self.rules).max(to_the_stunned.unwrap_or_default())
    }

    fn hack_range_to(&self, droid: &Figure) -> Fx {
        if self.things.get::<Rig>(droid.id).stun_ticks > 0 {
            self.longest_hack()
        } else {
            self.rig.hack_range(self.rules)
        }
    }

    pub fn can_touch(&self, at: Vec2) -> bool {
        let unobstructed = |(cell, _)| cell == at.cell() || !self.space.terrain.square(cell).is_solid();
        self.me.pos.is_within(self.rules.tuning.player.reach_cm.tiles(), at)
            && Ray::between(self.me.pos, at).cells().all(unobstructed)
    }

    fn door(&self, cell: Cell) -> Option<Usable> {
        let square = self.space.terrain.square(cell);
        match square.tile {
            Tile::LockedDoor if square.is_barricaded => Some(Usable::WeldedDoor(cell)),
            Tile::LockedDoor => Some(Usable::LockedDoor(cell)),
            Tile::Door if square.open > 0 => None,
            Tile::Door if square.class > self.rig.door_class() => Some(Usable::ClassDoor(cell)),
            Tile::Door if self.is_shut_out() => Some(Usable::LockedDoor(cell)),
            Tile::Door => Some(Usable::Door(cell)),
            _ => None,
        }
    }

    /// Whether a lockdown keeps the doors shut to this player.
    pub fn is_shut_out(&self) -> bool {
        if !self.space.terrain.is_locked_down {
            return false;
        }
        let pilot: &Pilot = self.things.get(self.me.id);
        pilot.giveaway(self.rig, self.space.terrain.square(self.me.pos.cell()).area, self.rules).is_some()
    }

    fn thing(&self, thing: &Figure) -> Option<Usable> {
        if let Kind::Wreck(_) = thing.kind {
            let contents: &Contents = self.things.find(thing.id)?;
            return (!contents.0.is_empty()).then_some(Usable::Store(thing.id));
        }
        let fixture: &Fixture = self.things.find(thing.id)?;
        match self.rules[fixture.kind].role {
            _ if fixture.is_spent => None,
            FixtureRole::Terminal => Some(Usable::Terminal(thing.id)),
            FixtureRole::Core => Some(Usable::Core(thing.id)),
            FixtureRole::Archive => Some(Usable::Archive(thing.id)),
            FixtureRole::Pad => Some(Usable::Pad(thing.id)),
            role if role.leads_off_the_deck() => Some(Usable::Way(thing.id)),
            role if role.is_barrier() => Some(Usable::Barrier(thing.id)),
            role if !role.is_container() => None,
            _ if fixture.pins > 0 => Some(Usable::Jammed(thing.id)),
            _ if fixture.is_locked => Some(Usable::LockedStore(thing.id)),
            _ => Some(Usable::Store(thing.id)),
        }
    }
}
