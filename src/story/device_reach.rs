//! The floor that a hacked device would act on, as far as the player can tell from the chart and from what is in sight.

use std::collections::BTreeSet;

use super::station_words::pool_on;
use crate::deck::Tile;
use crate::math::{Cell, Fx, Vec2, cells_between};
use crate::rules::DeviceWork;
use crate::sim::{Contact, Remote, View};

pub enum DeviceReach {
    /// A blow is stopped by walls, and a sound is not.
    Round {
        centre: Vec2,
        radius: Fx,
        is_walled: bool,
    },
    Tiles(BTreeSet<Cell>),
}

/// What is not charted stops nothing, and a door is taken to be shut.
fn is_open(cell: Cell, view: &View) -> bool {
    view.chart.get(cell).is_some_and(|charted| charted.is_none_or(|charted| charted.tile == Tile::Floor))
}

/// `tiles`, and those that `joins` within so many steps of them.
fn flood(mut tiles: BTreeSet<Cell>, steps: usize, joins: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let mut front = Vec::from_iter(tiles.iter().copied());
    for _ in 0..steps {
        front = front
            .iter()
            .flat_map(|cell| cell.sides())
            .filter(|&side| joins(side) && tiles.insert(side))
            .collect();
    }
    tiles
}

impl DeviceReach {
    pub fn of(remote: &Remote, view: &View) -> Self {
        let device = remote.device(&view.rules);
        let (centre, here) = (remote.pos, remote.pos.cell());
        match &device.work {
            DeviceWork::Shoot { range_cm: reach, .. } | DeviceWork::Crush { radius_cm: reach, .. } => {
                Self::Round { centre, radius: reach.tiles(), is_walled: true }
            }
            DeviceWork::Wail { .. } => {
                Self::Round { centre, radius: device.sound.range_cm.tiles(), is_walled: false }
            }
            DeviceWork::Pour(spill) => {
                Self::Tiles(flood([here].into(), spill.reach.into(), |cell| is_open(cell, view)))
            }
            DeviceWork::Arc => {
                let is_wet = |cell| pool_on(cell, view).is_some();
                Self::Tiles(flood(
                    here.around(1).filter(|&cell| is_wet(cell)).collect(),
                    view.fields.len(),
                    is_wet,
                ))
            }
            DeviceWork::Gate => {
                let is_door =
                    |&cell: &Cell| view.chart.get(cell).flatten().is_some_and(|door| door.tile.is_door());
                Self::Tiles(here.ring().into_iter().filter(is_door).collect())
            }
        }
    }

    pub fn covers(&self, pos: Vec2, body_radius: Fx, view: &View) -> bool {
        match *self {
            Self::Round { centre, radius, is_walled } => {
                let is_clear =
                    || cells_between(centre, pos).all(|cell| cell == pos.cell() || is_open(cell, view));
                centre.is_within(radius + body_radius, pos) && (!is_walled || is_clear())
            }
            Self::Tiles(ref tiles) => tiles.contains(&pos.cell()),
        }
    }

    /// Those of the crew in sight that it covers.
    pub fn crew<'v>(&self, view: &'v View) -> Vec<&'v Contact> {
        let is_covered =
            |droid: &&Contact| droid.is_crew() && self.covers(droid.body.pos, droid.radius, view);
        view.contacts.iter().filter(is_covered).collect()
    }
}
