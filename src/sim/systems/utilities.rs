//! Utility cards. A card is used up only if it does something.

use std::sync::Arc;

use crate::deck::Tile;
use crate::math::{Cell, Fx, Vec2};
use crate::rules::{CardKind, Sense, TerminalOrder, Utility};
use crate::sim::parts::{Contents, Fixture, Hand, Mind, Pilot};
use crate::sim::queues::{News, Noise};
use crate::sim::scene::Scene;
use crate::sim::space::Figure;
use crate::sim::{Bearing, Body, Concern, Giveaway, Happening, Id, Kind, Known, Refusal, Rig, Usable};

impl Scene<'_> {
    pub(super) fn deploy(&mut self, me: Figure, slot: u8, bearing: Bearing) -> Result<(), Refusal> {
        let rules = self.rules;
        let card = self
            .things
            .get::<Pilot>(me.id)
            .cards
            .hand(Hand::Utility, rules)
            .nth(slot.into())
            .ok_or(Refusal::EmptySlot)?;
        let utility = rules[card].utility().expect("the hand holds utility cards");
        let target = self.target_for(me, utility)?;

        self.things.get_mut::<Pilot>(me.id).cards.take(Hand::Utility, slot, rules);
        self.progress.stats.cards_used += 1;
        self.tell(me, Happening::Deployed { card });
        let (giveaway, shows_ms) = match target {
            Some(_) => (Giveaway::Hacking, rules.tuning.cover.sprinting_ms),
            None => (Giveaway::Firing, rules.tuning.cover.firing_ms),
        };
        self.things.get_mut::<Rig>(me.id).give_away(giveaway, shows_ms.ticks());
        match target {
            Some(target) => self.hack_thing(me, utility, target),
            None => self.set_off(me, card, utility, bearing),
        }
        Ok(())
    }

    /// What the card is played against; `None` for one that covers an area.
    fn target_for(&self, me: Figure, utility: Utility) -> Result<Option<Usable>, Refusal> {
        let usables = self.reach(me).usables();
        let nearest = |suits: fn(&Usable) -> bool| usables.iter().copied().find(suits);
        let terminal = nearest(|usable| matches!(usable, Usable::Terminal(_)));
        let lock = nearest(|usable| matches!(usable, Usable::LockedDoor(_) | Usable::LockedStore(_)));
        match utility {
            Utility::Key => lock.or(terminal).map(Some).ok_or(Refusal::NothingToUnlock),
            Utility::Order(TerminalOrder::Map)
                if !self.things.get::<Rig>(me.id).output.senses.has(Sense::Mapper) =>
            {
                Err(Refusal::NeedsMapper)
            }
            Utility::Order(_) => terminal.map(Some).ok_or(Refusal::NeedsTerminal),
            Utility::Bomb { .. } | Utility::Pulse { .. } | Utility::Decoy { .. } => Ok(None),
        }
    }

    fn hack_thing(&mut self, me: Figure, utility: Utility, target: Usable) {
        match target {
            Usable::LockedDoor(_) | Usable::LockedStore(_) => self.unlock(me, target),
            Usable::Terminal(id) => {
                if let Utility::Order(order) = utility {
                    self.give_order(me, order);
                }
                self.spend(id);
                // An empty terminal, or a full deck, is no reason to refuse the order.
                _ = self.take_all(me, id);
                self.things.get_mut::<Contents>(id).0.clear();
            }
            _ => unreachable!("no card is played against that"),
        }
    }

    pub(super) fn unlock(&mut self, me: Figure, lock: Usable) {
        if let Usable::LockedDoor(cell) | Usable::WeldedDoor(cell) = lock {
            self.tell(self.space.structure(cell), Happening::Unlocked);
            self.space.terrain.unlock(cell);
            self.queues.door_calls.push(me.id, cell);
        } else if let Some(store) = lock.thing().and_then(|id| self.space.furniture.get(id)) {
            self.things.get_mut::<Fixture>(store.id).is_locked = false;
            self.tell(store, Happening::Unlocked);
        }
    }

    pub(super) fn map_the_deck(&mut self, me: Figure) {
        let chart = self.space.terrain.squares().map(|_, square| Some(square.charted(Known::Mapped)));
        self.things.get_mut::<Pilot>(me.id).chart = Arc::new(chart);
    }

    /// Through walls too.
    pub(super) fn stun_crew(&mut self, centre: Vec2, radius: Fx, ticks: u16) {
        for droid in self.space.crowd.all().iter().filter(|droid| droid.pos.is_within(radius, centre)) {
            if self.things.find::<Mind>(droid.id).is_some_and(|mind| mind.loyalty.is_crew()) {
                self.things.get_mut::<Rig>(droid.id).stun_ticks = ticks;
                self.events.push(*droid, Happening::Stunned);
            }
        }
    }

    pub(super) fn spend(&mut self, machine: Id) {
        self.things.get_mut::<Fixture>(machine).is_spent = true;
        self.space.furniture.spent.insert(machine);
    }

    fn give_order(&mut self, me: Figure, order: TerminalOrder) {
        let terrain = &mut self.space.terrain;
        match order {
            TerminalOrder::Map => self.map_the_deck(me),
            TerminalOrder::OpenDoors => {
                let locks = terrain
                    .squares()
                    .iter()
                    .filter(|(_, square)| square.tile == Tile::LockedDoor && !square.is_barricaded);
                let locks: Vec<Cell> = locks.map(|(cell, _)| cell).collect();
                locks.into_iter().for_each(|door| terrain.unlock(door));
                terrain.is_overridden = true;
            }
            TerminalOrder::KillLamps { radius_cm } => terrain.kill_lamps(me.pos, radius_cm.tiles()),
            TerminalOrder::LowerAlert { points } => {
                let alert = &mut self.progress.alert;
                (alert.points, alert.cause) = (alert.points.saturating_sub(points), Concern::Quiet);
            }
        }
    }

    fn set_off(&mut self, me: Figure, card: CardKind, utility: Utility, bearing: Bearing) {
        let spread = utility.spread().expect("it covers an area");
        let direction = self.things.get::<Body>(me.id).heading + bearing.angle();
        let (at, radius) =
            (self.space.landing(&me, direction, spread.throw_cm.tiles()), spread.radius_cm.tiles());
        let source = Figure::fixed(Id::NOBODY, Kind::Card(card), at, Fx::ZERO);
        match utility {
            Utility::Bomb { blast, .. } => return self.bomb(source, blast, me.id),
            Utility::Decoy { threat, .. } => {
                self.queues.news.push(
                    me.id,
                    News::Noise(Noise { at, intruder: me.id, range: radius, threat, is_gunfire: false }),
                );
            }
            Utility::Pulse { stun_ms, .. } => self.stun_crew(at, radius, stun_ms.ticks()),
            Utility::Key | Utility::Order(_) => unreachable!("it is played against one thing"),
        }
        self.tell(source, Happening::Spread { radius });
    }
}
