//! Tells the crowd where the droids now are.

use legion::world::SubWorld;
use legion::{Query, system};

use crate::sim::space::{Figure, Space};
use crate::sim::{Body, Id, Rig};

#[system]
pub fn muster(world: &SubWorld, droids: &mut Query<(&Id, &Body, &Rig)>, #[resource] space: &mut Space) {
    space.crowd.edit(|figures| {
        // Query order is mostly `Id` order, so the next figure is tried before any search.
        let mut next = 0;
        droids.for_each(world, |(&id, body, rig)| {
            let found = match figures.get(next) {
                Some(figure) if figure.id == id => Ok(next),
                _ => figures.binary_search_by_key(&id, |figure| figure.id),
            };
            match (found, rig.stands()) {
                (Ok(place), true) => (figures[place], next) = (Figure::droid(id, body, rig), place + 1),
                (Ok(place), false) => _ = figures.remove(place),
                (Err(place), true) => figures.insert(place, Figure::droid(id, body, rig)),
                (Err(_), false) => {}
            }
        });
    });
}
