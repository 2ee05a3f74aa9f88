//! Decides which slots of the grid hold rooms, what each is for, and which are joined.

use crate::math::{Cell, Grid, Rng};
use crate::rules::{Prefab, Purpose};

/// The fewest rooms that make a deck: the start, the reactor, a vault and the end.
const FEWEST_ROOMS: usize = 4;

pub(super) struct Room {
    pub purpose: Purpose,
    /// The slot's north-west tile, and its size in tiles.
    pub corner: Cell,
    pub size: Cell,
    /// The sides that have a passage.
    pub exits: Vec<Cell>,
    slot: Cell,
    /// How many passages lay between it and the start when it was placed.
    depth: i32,
}

/// A passage from one room to a later one.
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
    pub step: Cell,
}

pub(super) struct Layout {
    /// In the order in which they were placed.
    pub rooms: Vec<Room>,
    pub links: Vec<Link>,
    columns: Vec<Band>,
    rows: Vec<Band>,
    occupants: Grid<Option<usize>>,
}

/// A column or a row of the grid, in tiles.
#[derive(Clone, Copy)]
struct Band {
    start: i32,
    length: i32,
}

impl Layout {
    /// Returns `None` if no slot is left for the end room. A slot is left empty for each of `pieces`.
    pub fn draw(edge: i32, is_finale: bool, pieces: usize, figures: &Prefab, rng: &mut Rng) -> Option<Self> {
        let (columns, rows) = (bands(edge, figures, rng)?, bands(edge, figures, rng)?);
        let (across, down) = (columns.len() as i32, rows.len() as i32);
        let occupants = Grid::new(across, down, None);
        let mut layout = Self { rooms: Vec::new(), links: Vec::new(), columns, rows, occupants };
        let slots = (across * down) as usize;
        let count = (figures.filled_pct.of(slots as u32) as usize)
            .min(slots.saturating_sub(pieces))
            .max(FEWEST_ROOMS);
        let vaults = (count / usize::from(figures.rooms_per_vault.max(1))).max(1);

        layout.place(Purpose::Start, Cell::new(rng.range(0..=across - 1), down - 1), 0);
        let commons = count.saturating_sub(vaults + 2);
        for purpose in [(Purpose::Common, commons), (Purpose::Vault, vaults)]
            .into_iter()
            .flat_map(|(purpose, count)| std::iter::repeat_n(purpose, count))
        {
            let (from, step) = rng.pick(layout.openings().into_iter())?;
            layout.attach(purpose, from, step);
        }
        // The last room is as many passages from the start as it can be. For a boss, a large slot counts too.
        let (from, step) = layout.openings().into_iter().max_by_key(|&(from, step)| {
            let size = layout.bounds(layout.rooms[from].slot + step).1;
            layout.rooms[from].depth + if is_finale { size.x.min(size.y) / 2 } else { 0 }
        })?;
        layout.attach(if is_finale { Purpose::Boss } else { Purpose::End }, from, step);
        if !is_finale {
            let commons = layout.rooms.iter_mut().filter(|room| room.purpose == Purpose::Common);
            commons.max_by_key(|room| room.depth)?.purpose = Purpose::Reactor;
        }
        layout.add_loops(figures, rng);
        Some(layout)
    }

    /// Each room that may have another exit, with each step from it to a free slot.
    fn openings(&self) -> Vec<(usize, Cell)> {
        let rooms = self.rooms.iter().enumerate().filter(|(_, room)| !room.is_dead_end());
        let steps = rooms.flat_map(|(at, _)| Cell::SIDES.map(|step| (at, step)));
        steps.filter(|&(at, step)| self.occupants.get(self.rooms[at].slot + step) == Some(None)).collect()
    }

    fn bounds(&self, slot: Cell) -> (Cell, Cell) {
        let (column, row) = (self.columns[slot.x as usize], self.rows[slot.y as usize]);
        (Cell::new(column.start, row.start), Cell::new(column.length, row.length))
    }

    fn place(&mut self, purpose: Purpose, slot: Cell, depth: i32) {
        let (corner, size) = self.bounds(slot);
        self.occupants[slot] = Some(self.rooms.len());
        self.rooms.push(Room { purpose, corner, size, exits: Vec::new(), slot, depth });
    }

    fn attach(&mut self, purpose: Purpose, from: usize, step: Cell) {
        self.place(purpose, self.rooms[from].slot + step, self.rooms[from].depth + 1);
        self.join(from, self.rooms.len() - 1, step);
    }

    fn join(&mut self, from: usize, to: usize, step: Cell) {
        self.rooms[from].exits.push(step);
        self.rooms[to].exits.push(-step);
        self.links.push(Link { from, to, step });
    }

    fn add_loops(&mut self, figures: &Prefab, rng: &mut Rng) {
        for (from, step) in (0..self.rooms.len()).flat_map(|at| Cell::SIDES.map(|step| (at, step))) {
            if let Some(Some(to)) = self.occupants.get(self.rooms[from].slot + step)
                && from < to
                && !self.rooms[from].exits.contains(&step)
                && [from, to].iter().all(|&end| !self.rooms[end].is_dead_end())
                && rng.chance(figures.loops_pct.0)
            {
                self.join(from, to, step);
            }
        }
    }
}

impl Room {
    fn is_dead_end(&self) -> bool {
        matches!(self.purpose, Purpose::Vault | Purpose::End | Purpose::Boss)
    }
}

/// Divides one edge of the deck. Lengths stay even, so that the centres of facing edges line up.
fn bands(edge: i32, figures: &Prefab, rng: &mut Rng) -> Option<Vec<Band>> {
    let (least, most) = (i32::from(figures.slot_edge.0), i32::from(figures.slot_edge.1));
    let gap = i32::from(figures.passage_length);
    // The hull takes a tile at each end, and the last slot needs no passage after it.
    let room = edge - 2 + gap;
    let count = (room / figures.slot_pitch.draw(rng)).max(2);
    let mut lengths = vec![least; count as usize];
    let mut spare = Some(room - count * (least + gap)).filter(|&spare| spare >= 0)?;
    while spare >= 2
        && let Some(at) = rng.pick((0..lengths.len()).filter(|&at| lengths[at] + 2 <= most))
    {
        lengths[at] += 2;
        spare -= 2;
    }
    let mut next = 1 + spare / 2;
    let bands = lengths.into_iter().map(|length| {
        next += length + gap;
        Band { start: next - length - gap, length }
    });
    Some(bands.collect())
}
