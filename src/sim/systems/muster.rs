//! Tells the crowd where the droids now are.

use legion::world::SubWorld;
use legion::{Query, system};

use crate::sim::space::{Figure, Space};
use crate::sim::{Body, Id, Rig};

#[system]
pub fn muster(world: &SubWorld, droids: &mut Query<(&Id, &Body, &Rig)>, #[resource] space: &mut Space) {
    space.crowd.edit(|figures| {
        figures.clear();
        droids.for_each(world, |(&id, body, rig)| {
            if rig.stands() {
                figures.push(Figure::droid(id, body, rig));
            }
        });
    });
}
