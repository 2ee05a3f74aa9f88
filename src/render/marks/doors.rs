//! Whether this body may go through a door. The signs in the panorama and the doors on the map agree, since both ask here.

use crate::deck::Tile;
use crate::math::Cell;
use crate::render::paint::{Colour, palette};
use crate::rules::Area;
use crate::sim::{Scenery, View};
use crate::story::body_words::cover_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    Free,
    /// It opens, but the host has no business in the room beyond.
    Trespass(Area),
    Outclassed,
    Locked,
    Welded,
    Lockdown,
}

#[derive(Clone, Copy)]
pub struct Doorway {
    pub admission: Admission,
    /// Zero if it has none.
    pub class: u8,
    /// The step along which its leaves slide.
    pub span: Cell,
}

/// Whether the player has a cover, which this kind of room would blow.
pub fn is_off_limits(area: Area, view: &View) -> bool {
    let cover = cover_of(&view.rig, &view.rules);
    !cover.is_empty() && !cover.contains(&area)
}

impl Doorway {
    /// `None` unless the chart has a door there. A door bears the name of the room on its far side.
    pub fn at(cell: Cell, view: &View, scenery: &Scenery<'_>) -> Option<Self> {
        let door = view.chart.get(cell).flatten().filter(|charted| charted.tile.is_door())?;
        let (span, through) =
            if scenery.square(cell).spans_x { (Cell::EAST, Cell::SOUTH) } else { (Cell::SOUTH, Cell::EAST) };
        let is_ahead = (cell.centre() - view.body.pos).dot(through.corner()) > 0;
        let beyond = scenery.square(if is_ahead { cell + through } else { cell - through }).area;
        let admission = match door.tile {
            Tile::LockedDoor if door.is_barrier => Admission::Welded,
            Tile::LockedDoor => Admission::Locked,
            _ if door.class > view.rig.door_class() => Admission::Outclassed,
            _ if view.is_shut_out => Admission::Lockdown,
            _ if is_off_limits(beyond, view) => Admission::Trespass(beyond),
            _ => Admission::Free,
        };
        Some(Self { admission, class: door.class, span })
    }

    pub fn opens(self) -> bool {
        matches!(self.admission, Admission::Free | Admission::Trespass(_))
    }

    pub fn colour(self) -> Colour {
        match self.admission {
            Admission::Free => palette::GREEN,
            Admission::Trespass(_) => palette::YELLOW,
            _ => palette::RED,
        }
    }
}
