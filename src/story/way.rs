//! The way to the ★, as far as the chart shows one. Where the chart is blank, it hopes for floor.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use crate::deck::Tile;
use crate::math::{Cell, Vec2, cells_between};
use crate::sim::{Chart, Charted, EscapeView, Outcome, View};

/// What a tile costs, as so many tiles of known floor.
const UNCHARTED_TILES: u32 = 4;
const BARRIER_TILES: u32 = 10;
const BARRED_DOOR_TILES: u32 = 20;
/// The lengths of a step to a side and to a corner.
const STEP_LENGTHS: [u32; 2] = [10, 14];
/// One straight leg stands for at most this many tiles of the path.
const LONGEST_LEG: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    /// The end of each straight leg. The last is the goal.
    pub corners: Vec<Vec2>,
    /// The highest class of any charted door on it.
    pub door_class: u8,
    /// It crosses a blank, so it may prove longer.
    pub is_a_guess: bool,
}

/// Keeps the way until the player, the goal or the chart changes.
#[derive(Default)]
pub struct Wayfinder {
    last: Option<(Question, Arc<Chart>, Way)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Question {
    start: Cell,
    goal: Cell,
    class: u8,
}

impl Way {
    /// Where to head for now.
    pub fn next_corner(&self) -> Vec2 {
        self.corners[0]
    }

    pub fn legs(&self, start: Vec2) -> impl Iterator<Item = [Vec2; 2]> {
        let starts = [start].into_iter().chain(self.corners.iter().copied());
        starts.zip(&self.corners).map(|(from, &to)| [from, to])
    }

    /// What the objective's line says, if there is a class door on the way.
    pub fn door_words(&self, view: &View) -> Option<String> {
        let (needed, own) = (self.door_class, view.rig.door_class());
        match needed {
            _ if view.outcome != Outcome::Playing || view.fight_at_hand().is_some() => None,
            0 => None,
            _ if needed <= own => Some(format!("the ★ is through a class {needed} door, which you open")),
            _ => Some(format!("the ★ is behind a class {needed} door, and you are class {own}")),
        }
    }

    pub fn length_m(&self, start: Vec2) -> f32 {
        self.legs(start).map(|[from, to]| (to - from).length().to_num::<f32>()).sum()
    }
}

impl Wayfinder {
    /// `None` if there is no ★. If the chart rules out every way, it is a straight line.
    pub fn way(&mut self, view: &View) -> Option<Way> {
        let goal = view.waypoint?;
        let question =
            Question { start: view.body.pos.cell(), goal: goal.cell(), class: view.rig.door_class() };
        self.last.take_if(|(asked, chart, _)| *asked != question || !Arc::ptr_eq(chart, &view.chart));
        let (.., way) = self.last.get_or_insert_with(|| {
            let safe = view.escape.as_ref().map(|escape| sure_ground(&view.chart, escape));
            let safe = safe.filter(|chart| question.path(chart).is_some());
            (question, Arc::clone(&view.chart), question.way(safe.as_ref().unwrap_or(&view.chart)))
        });
        let mut way = way.clone();
        way.corners.push(goal);
        Some(way)
    }
}

/// The chart with walls in place of seals, blazes, doors that do not open for everyone, and blanks. An escape has no
/// time to hope for floor.
fn sure_ground(chart: &Chart, escape: &EscapeView) -> Chart {
    let any = chart.iter().find_map(|(_, charted)| charted);
    let wall = any.map(|any| Charted { tile: Tile::Wall, ..any });
    let mut ground =
        chart.map(|_, charted| charted.filter(|it| it.tile != Tile::LockedDoor && it.class == 0).or(wall));
    for &cell in escape.seals.iter().chain(&escape.blazes) {
        ground[cell] = wall;
    }
    ground
}

impl Question {
    /// It leaves out the last corner, since the goal may move within its tile.
    fn way(self, chart: &Chart) -> Way {
        let path = self.path(chart).unwrap_or_default();
        let classes = path.iter().skip(1).filter_map(|&cell| chart[cell]).map(|charted| charted.class);
        let mut corners = Vec::new();
        let mut rest = &path[..];
        while rest.len() > 1 {
            let ends = 2..rest.len().min(LONGEST_LEG);
            rest = &rest[ends.rev().find(|&end| self.is_straight(&rest[..=end], chart)).unwrap_or(1)..];
            corners.push(rest[0].centre());
        }
        corners.pop();
        Way {
            corners,
            door_class: classes.max().unwrap_or(0),
            is_a_guess: path.iter().any(|&cell| chart[cell].is_none()),
        }
    }

    /// `None` for a tile that there is no way through.
    fn cost(self, cell: Cell, chart: &Chart) -> Option<u32> {
        let Some(charted) = chart.get(cell)? else { return Some(UNCHARTED_TILES) };
        match charted.tile {
            _ if cell == self.goal || cell == self.start => Some(1),
            Tile::Floor if charted.is_barrier => Some(BARRIER_TILES),
            Tile::Floor => charted.obstacle.is_none().then_some(1),
            Tile::Door if charted.class <= self.class => Some(1),
            Tile::Door | Tile::LockedDoor => Some(BARRED_DOOR_TILES),
            Tile::Void | Tile::Wall | Tile::Hull | Tile::Window => None,
        }
    }

    /// The cheapest path, by A*, from the start's tile to the goal's.
    fn path(self, chart: &Chart) -> Option<Vec<Cell>> {
        chart.get(self.start)?;
        // For each tile, the least that it costs to reach and the tile before it.
        let mut best = chart.like((u32::MAX, self.start));
        best[self.start].0 = 0;
        let mut frontier = BinaryHeap::from([Reverse((0, 0, self.start))]);
        while let Some(Reverse((_, spent, cell))) = frontier.pop() {
            if cell == self.goal {
                let back =
                    std::iter::successors(Some(cell), |&cell| (cell != self.start).then(|| best[cell].1));
                let mut path: Vec<_> = back.collect();
                path.reverse();
                return Some(path);
            }
            if spent > best[cell].0 {
                continue;
            }
            let ring = cell.ring();
            let costs = ring.map(|next| self.cost(next, chart));
            for (turn, next) in ring.into_iter().enumerate() {
                let is_open = |turn: usize| costs[turn % 8].is_some_and(|cost| cost <= UNCHARTED_TILES);
                let cuts_a_corner = turn % 2 == 1 && !(is_open(turn - 1) && is_open(turn + 1));
                let Some(cost) = costs[turn].filter(|_| !cuts_a_corner) else { continue };
                let spent = spent + cost * STEP_LENGTHS[turn % 2];
                if spent < best[next].0 {
                    best[next] = (spent, cell);
                    let left = self.goal - next;
                    let least_left = left.x.unsigned_abs().max(left.y.unsigned_abs()) * STEP_LENGTHS[0];
                    frontier.push(Reverse((spent + least_left, spent, next)));
                }
            }
        }
        None
    }

    /// Whether a line can stand for this part of a path. It crosses a blank only if the path does.
    fn is_straight(self, part: &[Cell], chart: &Chart) -> bool {
        let most = if part.iter().any(|&cell| chart[cell].is_none()) { UNCHARTED_TILES } else { 1 };
        cells_between(part[0].centre(), part[part.len() - 1].centre())
            .all(|cell| part.contains(&cell) || self.cost(cell, chart).is_some_and(|cost| cost <= most))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Grid;
    use crate::rules::Area;
    use crate::sim::Known;

    /// From `@` to `*`. A digit is a door of that class, and a space is uncharted.
    fn way_on(rows: &[&str], class: u8) -> (Vec<(i32, i32)>, u8) {
        let glyphs = Grid::new(rows[0].len() as i32, rows.len() as i32, ())
            .map(|cell, ()| char::from(rows[cell.y as usize].as_bytes()[cell.x as usize]));
        let chart = glyphs.map(|_, glyph| {
            let tile = match glyph {
                ' ' => return None,
                '#' => Tile::Wall,
                '1'..='5' => Tile::Door,
                _ => Tile::Floor,
            };
            let class = glyph.to_digit(10).unwrap_or(0) as u8;
            Some(Charted {
                tile,
                area: Area::Corridor,
                class,
                obstacle: None,
                is_barrier: false,
                leads_off_the_deck: false,
                known: Known::Mapped,
            })
        });
        let place = |wanted| glyphs.iter().find(|&(_, glyph)| glyph == wanted).unwrap().0;
        let way = Question { start: place('@'), goal: place('*'), class }.way(&chart);
        (way.corners.iter().map(|corner| (corner.cell().x, corner.cell().y)).collect(), way.door_class)
    }

    #[test]
    fn it_takes_a_class_door_if_the_body_opens_it_or_there_is_no_other_way() {
        let rows = ["@3*", ".#.", ".#.", "..."];
        assert_eq!(way_on(&rows, 3), (vec![], 3));
        assert_eq!(way_on(&rows, 2), (vec![(0, 3), (2, 3)], 0));
        assert_eq!(way_on(&rows[..3], 2), (vec![], 3));
    }

    #[test]
    fn it_prefers_known_floor_to_a_blank_and_is_straight_when_walled_off() {
        assert_eq!(way_on(&["@     *", ".#####.", "......."], 0).0, [(0, 2), (6, 2)]);
        assert_eq!(way_on(&["@#*", ".# ", ".  "], 0).0, [(0, 2), (2, 2)]);
        assert_eq!(way_on(&["@#*"], 0), (vec![], 0));
    }
}
