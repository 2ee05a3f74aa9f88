//! Attaches rooms and corridors to the straight walls of those before them.
//!
//! Every wall lies on one lattice of square bays, so neighbours share walls and leave no slivers.

use std::collections::{BTreeMap, BTreeSet};

use super::{along, axis};
use crate::math::{Cell, Grid, Rng};
use crate::rules::Frontier;
use crate::work::{self, Task};

/// A small deck gets small rooms: it is at least this many of its largest across.
const ROOMS_ACROSS: i32 = 3;
const DIAGONAL: Cell = Cell::new(1, 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ChamberKind {
    Corridor,
    Room,
    Reactor,
    Vault,
    Hangar,
}

/// A rectangle of floor, with both corners inside it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chamber {
    pub first: Cell,
    pub last: Cell,
    pub kind: ChamberKind,
}

pub(super) struct Door {
    pub cell: Cell,
    /// The chambers on its two sides, the earlier first.
    pub joins: [usize; 2],
}

/// A straight wall tile, at which something could be attached.
#[derive(Clone, Copy)]
struct Site {
    cell: Cell,
    outward: Cell,
    owner: usize,
}

pub(super) struct Habitat {
    /// In the order in which they were attached.
    pub chambers: Vec<Chamber>,
    pub doors: Vec<Door>,
    is_built: Grid<bool>,
    bay_tiles: i32,
    /// Where the lattice's first line lies, on both axes.
    margin: i32,
}

impl Habitat {
    /// Returns `None` if the hangar fits nowhere. No floor is laid on `plots`, each of which is two corners.
    pub fn grow(edge: i32, plots: &[[Cell; 2]], figures: &Frontier, rng: &mut Rng) -> Option<Self> {
        let bay_tiles = i32::from(figures.bay_tiles);
        let (bays, margin) = ((edge - 1) / bay_tiles, (edge - 1) % bay_tiles / 2);
        let is_built = Grid::new(edge, edge, false);
        let mut habitat = Self { chambers: Vec::new(), doors: Vec::new(), is_built, bay_tiles, margin };
        let most_bays = (bays / ROOMS_ACROSS).max(figures.room_bays.0.into());
        let room_bays = |rng: &mut Rng| figures.room_bays.draw(rng).min(most_bays);
        let hangar_breadth = i32::from(figures.hangar_breadth_bays).min(most_bays + 1);
        let hangar_depth = i32::from(figures.hangar_depth_bays).min(most_bays);

        let size = Cell::new(room_bays(rng), room_bays(rng));
        let corner = Cell::new((bays - size.x) / 2, (bays - size.y) / 2) * bay_tiles + DIAGONAL * margin;
        let last = corner + size * bay_tiles - DIAGONAL;
        habitat.add(Chamber { first: corner + DIAGONAL, last, kind: ChamberKind::Room })?;

        let mut bays_left = figures.built_pct.of((bays * bays) as u32) as i32;
        bays_left -= size.x * size.y + hangar_breadth * hangar_depth;
        for cell in plots.iter().flat_map(|&[first, last]| first.through(last)) {
            habitat.is_built[cell] = true;
        }
        // Some of each plot would have been left empty anyway.
        let plot_tiles: i32 =
            plots.iter().map(|&[first, last]| (last.x - first.x) * (last.y - first.y)).sum();
        bays_left -= plot_tiles / bay_tiles.pow(2) / 2;
        let (mut on_rooms, mut on_corridors) = (habitat.sites(0).collect::<Vec<_>>(), Vec::new());
        // Each round uses a site up, and only a new chamber adds any, so this ends.
        while bays_left > 0 && on_rooms.len() + on_corridors.len() > 0 {
            let is_on_corridor =
                on_rooms.is_empty() || !on_corridors.is_empty() && rng.chance(figures.corridors_first_pct.0);
            let sites = if is_on_corridor { &mut on_corridors } else { &mut on_rooms };
            let site = sites.swap_remove(rng.below(sites.len() as u32) as usize);
            let corridor_pct = if is_on_corridor { figures.branch_pct } else { figures.corridor_pct };
            let (kind, breadth, depth) = if rng.chance(corridor_pct.0) {
                (ChamberKind::Corridor, 1, figures.corridor_bays.draw(rng))
            } else {
                (ChamberKind::Room, room_bays(rng), room_bays(rng))
            };
            if let Some(new) = habitat.attach(site, kind, breadth, depth, rng) {
                bays_left -= breadth * depth;
                let sites = if kind == ChamberKind::Corridor { &mut on_corridors } else { &mut on_rooms };
                sites.extend(habitat.sites(new));
            }
        }

        // Ships dock at the rim, so the hangar takes the outermost wall that has room for it.
        let mut sites: Vec<Site> = (0..habitat.chambers.len()).flat_map(|at| habitat.sites(at)).collect();
        rng.shuffle(&mut sites);
        sites.sort_by_key(|site| -along(site.cell - DIAGONAL * (edge / 2), site.outward));
        sites
            .into_iter()
            .find_map(|site| habitat.attach(site, ChamberKind::Hangar, hangar_breadth, hangar_depth, rng))?;
        habitat.drop_dead_end_corridors();
        Some(habitat)
    }

    pub fn door_counts(&self) -> Vec<u16> {
        let mut counts = vec![0; self.chambers.len()];
        for end in self.doors.iter().flat_map(|door| door.joins) {
            counts[end] += 1;
        }
        counts
    }

    /// Puts doors in some of the walls that neighbours share, so that there is more than one way round.
    pub fn add_loops(&mut self, figures: &Frontier, rng: &mut Rng) {
        let mut owners = self.is_built.like(None);
        for (at, chamber) in self.chambers.iter().enumerate().filter(|(_, it)| it.kind != ChamberKind::Vault)
        {
            for cell in chamber.floor() {
                owners[cell] = Some(at);
            }
        }
        let mut shared = BTreeMap::<[usize; 2], Vec<Cell>>::new();
        for site in (0..self.chambers.len()).flat_map(|at| self.sites(at)) {
            if let (Some(near), Some(Some(far))) =
                (owners[site.cell - site.outward], owners.get(site.cell + site.outward))
                && near < far
            {
                shared.entry([near, far]).or_default().push(site.cell);
            }
        }
        let joined: BTreeSet<_> = self.doors.iter().map(|door| door.joins).collect();
        for (joins, wall) in shared {
            if !joined.contains(&joins) && rng.chance(figures.loops_pct.0) {
                self.doors.push(Door { cell: wall[wall.len() / 2], joins });
            }
        }
    }

    /// The straight tiles of a chamber's walls. Those next to a corner are left out where there are others.
    fn sites(&self, owner: usize) -> impl Iterator<Item = Site> + use<> {
        let chamber = self.chambers[owner];
        Cell::SIDES.into_iter().flat_map(move |outward| {
            let row: Vec<Cell> = chamber.row_by_wall(outward).collect();
            let skipped = usize::from(row.len() > 2);
            (skipped..row.len() - skipped).map(move |at| Site { cell: row[at] + outward, outward, owner })
        })
    }

    /// Builds a chamber of so many bays beyond `site`, with a door there, if one fits. Returns its index.
    fn attach(
        &mut self,
        site: Site,
        kind: ChamberKind,
        breadth: i32,
        depth: i32,
        rng: &mut Rng,
    ) -> Option<usize> {
        if self.is_built.get(site.cell + site.outward) != Some(false) {
            return None;
        }
        let (sideways, span) = (axis(site.outward.right()), breadth * self.bay_tiles);
        let past_line = (along(site.cell, sideways) - self.margin) % self.bay_tiles;
        let clear_of_corner = if breadth > 1 { 2 } else { 1 };
        let mut offsets: Vec<i32> = (0..breadth).map(|bay| past_line + bay * self.bay_tiles).collect();
        offsets.retain(|offset| (clear_of_corner..=span - clear_of_corner).contains(offset));
        rng.shuffle(&mut offsets);
        let new = offsets.into_iter().find_map(|offset| {
            let near = site.cell + site.outward + sideways * (1 - offset);
            let far = near + site.outward * (depth * self.bay_tiles - 2) + sideways * (span - 2);
            let first = Cell::new(near.x.min(far.x), near.y.min(far.y));
            self.add(Chamber { first, last: near + far - first, kind })
        })?;
        self.doors.push(Door { cell: site.cell, joins: [site.owner, new] });
        Some(new)
    }

    fn add(&mut self, chamber: Chamber) -> Option<usize> {
        let corners = [chamber.first - DIAGONAL, chamber.last + DIAGONAL];
        let fits = corners.iter().all(|&corner| self.is_built.contains(corner))
            && chamber.floor().all(|cell| !self.is_built[cell]);
        fits.then(|| {
            for cell in chamber.walls_and_floor() {
                self.is_built[cell] = true;
            }
            self.chambers.push(chamber);
            self.chambers.len() - 1
        })
    }

    /// Takes away the corridors that lead to nothing.
    fn drop_dead_end_corridors(&mut self) {
        // Later ones go first, because that can make an earlier one a dead end.
        for at in (0..self.chambers.len()).rev() {
            work::count(Task::Scan, self.doors.len());
            if self.chambers[at].kind == ChamberKind::Corridor
                && self.doors.iter().all(|door| door.joins[0] != at)
            {
                self.chambers.remove(at);
                self.doors.retain(|door| door.joins[1] != at);
                let ends = self.doors.iter_mut().flat_map(|door| &mut door.joins).filter(|end| **end > at);
                for end in ends {
                    *end -= 1;
                }
            }
        }
    }
}

impl Chamber {
    pub fn floor(self) -> impl Iterator<Item = Cell> + Clone {
        self.first.through(self.last)
    }

    pub fn walls_and_floor(self) -> impl Iterator<Item = Cell> {
        (self.first - DIAGONAL).through(self.last + DIAGONAL)
    }

    pub fn size(self) -> Cell {
        self.last - self.first + DIAGONAL
    }

    pub fn area(self) -> i32 {
        self.size().x * self.size().y
    }

    pub fn centre(self) -> Cell {
        self.first + Cell::new(self.size().x / 2, self.size().y / 2)
    }

    /// The floor at the foot of one wall.
    pub fn row_by_wall(self, side: Cell) -> impl Iterator<Item = Cell> {
        let inwards = -side * (along(self.size(), axis(side)) - 1);
        if side == axis(side) {
            (self.first - inwards).through(self.last)
        } else {
            self.first.through(self.last - inwards)
        }
    }
}
