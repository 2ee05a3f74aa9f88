//! The marks for the device that is selected in the menu of hacked machines.

use super::Mark;
use super::outlines::{Cut, KnownWalls, border};
use crate::math::{Cell, ratio};
use crate::render::paint::palette;
use crate::sim::Remote;
use crate::story::DeviceReach;

/// What it would reach, and a ring round the device itself.
pub fn marks(remote: &Remote, walls: KnownWalls<'_>) -> [Mark; 2] {
    let reach = match DeviceReach::of(remote, walls.view) {
        DeviceReach::Round { centre, radius, is_walled } => {
            walls.disc(centre, radius, if is_walled { Cut::ByWallsAndGlass } else { Cut::Never }).edges()
        }
        DeviceReach::Tiles(tiles) => {
            let corners = tiles.iter().fold([remote.pos.cell(); 2], |[least, most], tile| {
                [
                    Cell::new(least.x.min(tile.x), least.y.min(tile.y)),
                    Cell::new(most.x.max(tile.x), most.y.max(tile.y)),
                ]
            });
            border(corners, |cell| tiles.contains(&cell)).into_iter().map(|(edge, _)| edge).collect()
        }
    };
    let ring = walls.disc(remote.pos, ratio(4, 5), Cut::Never).edges();
    [Mark::new(reach, palette::GREEN).filled(46.0).dashed(1.2), Mark::new(ring, palette::WHITE).outlined(2.0)]
}
