//! Items move between cargoes, containers, wrecks and the floor. One that is refused stays where it was.

use super::refit;
use crate::math::{Angle, Vec2};
use crate::sim::parts::{Contents, Pilot, Wreck};
use crate::sim::scene::Scene;
use crate::sim::space::Figure;
use crate::sim::things::Thing;
use crate::sim::{Body, Happening, Id, Item, Refusal, Usable};

impl Scene<'_> {
    /// A card goes to the bottom of the deck, and anything else to the cargo.
    pub(super) fn receive(&mut self, me: Figure, item: Item) -> Result<(), Refusal> {
        let pilot: &mut Pilot = self.things.get_mut(me.id);
        match item {
            Item::Card(_) if pilot.cards.0.len() >= usize::from(self.rules.tuning.hacking.most_cards) => {
                return Err(Refusal::DeckFull);
            }
            Item::Card(card) => pilot.cards.0.push(card),
            _ => refit::stow(item, &mut pilot.cargo, self.rules)?,
        }
        self.tell(me, Happening::Took(item));
        Ok(())
    }

    pub(super) fn take_one(&mut self, me: Figure, store: Id, slot: u8) -> Result<(), Refusal> {
        self.open_store(me, store)?;
        self.take(me, store, slot.into())
    }

    /// Takes all that there is room for, and says why if that is not everything.
    pub(super) fn take_all(&mut self, me: Figure, store: Id) -> Result<(), Refusal> {
        let (mut result, mut slot) = (Err(Refusal::EmptySlot), 0);
        while self.things.find::<Contents>(store).is_some_and(|contents| slot < contents.0.len()) {
            match self.take(me, store, slot) {
                Ok(()) if slot == 0 => result = Ok(()),
                Ok(()) => {}
                Err(refusal) => (result, slot) = (Err(refusal), slot + 1),
            }
        }
        result
    }

    fn take(&mut self, me: Figure, store: Id, slot: usize) -> Result<(), Refusal> {
        self.receive(me, *self.things.get::<Contents>(store).0.get(slot).ok_or(Refusal::EmptySlot)?)?;
        let Contents(items) = self.things.get_mut(store);
        items.remove(slot);
        if items.is_empty() && self.things.find::<Wreck>(store).is_some_and(|wreck| wreck.kind.is_none()) {
            self.remove(store);
        }
        Ok(())
    }

    pub(super) fn put_in(&mut self, me: Figure, store: Id, slot: u8) -> Result<Happening, Refusal> {
        self.open_store(me, store)?;
        if self.things.get::<Contents>(store).0.len() >= usize::from(self.rules.tuning.player.cargo_slots) {
            return Err(Refusal::ContainerFull);
        }
        let item = self.unload(me, slot)?;
        self.things.get_mut::<Contents>(store).0.push(item);
        Ok(Happening::Stored(item))
    }

    pub(super) fn give(&mut self, me: Figure, to: Id, slot: u8) -> Result<Happening, Refusal> {
        let mate =
            self.space.crowd.get(to).filter(|_| to.is_player() && to != me.id).ok_or(Refusal::NoTarget)?;
        if !self.reach(me).can_touch(mate.pos) {
            return Err(Refusal::OutOfReach);
        }
        let item = *self.things.get::<Pilot>(me.id).cargo.get(usize::from(slot)).ok_or(Refusal::EmptySlot)?;
        refit::stow(item, &mut self.things.get_mut::<Pilot>(to).cargo, self.rules)
            .or(Err(Refusal::TheirCargoFull))?;
        Ok(Happening::Gave { to, item: self.unload(me, slot)? })
    }

    pub(super) fn drop_item(&mut self, me: Figure, slot: u8) -> Result<Happening, Refusal> {
        let item = self.unload(me, slot)?;
        self.heap(me.pos, vec![item]);
        Ok(Happening::Dropped(item))
    }

    pub(super) fn heap(&mut self, pos: Vec2, items: Vec<Item>) {
        if !items.is_empty() {
            self.spawn(Thing::Wreck(
                Body::at_rest(pos, Angle(0)),
                Wreck { kind: None, is_unfound: false },
                Contents(items),
            ));
        }
    }

    fn unload(&mut self, me: Figure, slot: u8) -> Result<Item, Refusal> {
        let cargo = &mut self.things.get_mut::<Pilot>(me.id).cargo;
        (usize::from(slot) < cargo.len()).then(|| cargo.remove(slot.into())).ok_or(Refusal::EmptySlot)
    }

    fn open_store(&self, me: Figure, store: Id) -> Result<(), Refusal> {
        let usables = self.reach(me).usables();
        let excuse =
            if usables.contains(&Usable::LockedStore(store)) { Refusal::Locked } else { Refusal::OutOfReach };
        if usables.contains(&Usable::Store(store)) { Ok(()) } else { Err(excuse) }
    }
}
