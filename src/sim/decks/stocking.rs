//! What a new deck's containers hold.

use super::StoredDeck;
use super::stored::is_in_a_piece;
use crate::math::Rng;
use crate::rules::{Find, FixtureRole, Rules};
use crate::sim::Item;
use crate::sim::cargo::{Contents, loot};
use crate::sim::things::Thing;
use crate::sim::voyage::Station;

struct Container<'a> {
    is_locked: bool,
    items: &'a mut Vec<Item>,
}

impl StoredDeck {
    /// Those of set pieces keep their own stock.
    fn containers(&mut self, rules: &Rules) -> Vec<Container<'_>> {
        let outside = self.things.iter_mut().filter(|(_, thing)| !is_in_a_piece(thing, &self.terrain));
        let containers = outside.filter_map(|(_, thing)| match thing {
            Thing::Fixture(_, fixture, Contents(items))
                if rules[fixture.kind].role == FixtureRole::Container =>
            {
                Some(Container { is_locked: fixture.is_locked, items })
            }
            _ => None,
        });
        containers.collect()
    }

    /// Replaces what the containers hold with the loot of the station's kind.
    pub(super) fn restock(&mut self, station: &Station, rules: &Rules, rng: &mut Rng) {
        let mut containers = self.containers(rules);
        for container in &mut containers {
            container.items.clear();
        }
        rng.shuffle(&mut containers);
        // Lockers are filled first, so that few are opened for nothing.
        containers.sort_by_key(|container| !container.is_locked);

        let spec = &rules[station.kind];
        let mut finds: Vec<_> =
            spec.sure_finds.iter().filter_map(|&find| loot::draw_one(find, rules, rng)).collect();
        let count = spec.finds.draw(rng);
        finds.extend((0..count).filter_map(|_| loot::draw_from(&spec.loot, rules, rng)));
        rng.shuffle(&mut finds);
        let room = containers.len() * usize::from(rules.tuning.player.cargo_slots);
        for (find, place) in finds.into_iter().take(room).zip((0..containers.len()).cycle()) {
            containers[place].items.push(find);
        }

        let Some(density) = &rules.decks.density else { return };
        let worthy: Vec<_> = spec.loot.iter().copied().filter(|&(find, _)| find != Find::Scrap).collect();
        for Container { items, .. } in containers {
            let held = items.iter().filter(|item| !matches!(item, Item::Scrap)).count();
            let lacking = held..density.least_finds.into();
            items.extend(lacking.filter_map(|_| loot::draw_from(&worthy, rules, rng)));
            // Scrap gives way, if there is no room for both.
            items.sort_by_key(|item| matches!(item, Item::Scrap));
            items.truncate(rules.tuning.player.cargo_slots.into());
        }
    }

    /// In co-op, a container may hold an injector. It has its own stream, so the deck is otherwise a lone player's.
    pub fn hide_injector(&mut self, players: usize, seed: u64, rules: &Rules) {
        let mut rng = Rng::stream(seed, "injector");
        if !(1..players).any(|_| rng.chance(rules.tuning.company.injector_pct.0)) {
            return;
        }
        let mut containers = self.containers(rules);
        containers.retain(|container| container.items.len() < usize::from(rules.tuning.player.cargo_slots));
        if let Some(place) = rng.pick(0..containers.len()) {
            containers[place].items.push(Item::Injector);
        }
    }
}
