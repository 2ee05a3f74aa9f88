//! What is marked on the floor and on the map: where droids look, what is wound up, and what the player would do.
//!
//! Marks of different meaning differ in pattern as well as in colour, so that every palette tells them apart.

mod device;
mod doors;
mod mark;
mod outlines;
mod wires;

use self::doors::is_off_limits;
pub use self::doors::{Admission, Doorway};
pub use self::mark::{Edge, Mark};
use self::outlines::KnownWalls;
pub use self::outlines::{Cut, border, closed};
pub use self::wires::{BEAM, WireState};
use super::paint::{Colour, palette};
use super::panorama::camera::plane;
use crate::deck::Tile;
use crate::math::{Cell, Fx, ratio};
use crate::sim::{Contact, EscapeView, Footprint, Gait, Known, Remote, Scenery, Sight, View, Warning};
use crate::story::Way;

/// Rooms that are off limits are marked to this many tiles from the player, which is past the edge of the map's panel.
const ROOMS_REACH: i32 = 28;

/// What the player's action, or an armed card, would cover.
#[derive(Clone, Copy, Hash)]
pub struct Preview {
    pub footprint: Footprint,
    pub cut: Cut,
    pub colour: Colour,
}

/// What the marks depend on, besides the world.
pub struct Outlook<'a> {
    /// See [`Frame::planning`](super::Frame::planning).
    pub planning: f32,
    pub gait: Gait,
    pub preview: Option<Preview>,
    pub way: Option<&'a Way>,
    /// The one that is selected in the menu of hacked machines.
    pub device: Option<&'a Remote>,
}

/// In the order in which to draw them, with the most urgent last.
pub fn marks(view: &View, scenery: &Scenery<'_>, outlook: &Outlook<'_>) -> Vec<Mark> {
    let (walls, planning, pos) = (KnownWalls { view, scenery }, outlook.planning, view.body.pos);
    let mut marks = Vec::from(rooms_off_limits(view, planning));
    let watchers: Vec<_> = view.contacts.iter().filter_map(|droid| Some((droid, droid.sight?))).collect();
    // Cones overlap, so each is fainter in a crowd.
    let strength = (watchers.len() as f32).sqrt().recip();
    for (droid, sight) in watchers {
        marks.extend(cone(droid, sight, strength, planning, walls));
    }
    let is_free_to_move = view.duel.is_none();
    if let Some(way) = outlook.way.filter(|_| is_free_to_move) {
        let legs = way.legs(pos).map(|leg| leg.map(plane)).collect();
        marks.push(match view.escape {
            Some(_) => Mark::new(legs, palette::GREEN).dashed(2.0),
            None => Mark::new(legs, palette::VIOLET).dashed(1.4).faded_on_the_floor(planning),
        });
    }
    marks.extend(view.escape.iter().flat_map(cuts));
    if let Some(reach) = view.noise_reach(outlook.gait).filter(|_| is_free_to_move) {
        let ring = walls.disc(pos, reach, Cut::Never).edges();
        marks.push(Mark::new(ring, palette::TEXT).dashed(0.8).faded_on_the_floor(planning));
    }
    if view.last_chance.is_some() && is_free_to_move {
        let reach = walls.disc(pos, view.rig.hack_range(&view.rules), Cut::ByWallsAndGlass);
        marks.push(Mark::new(reach.edges(), palette::CYAN).filled(50.0).outlined(1.6));
    }
    if let Some(Preview { footprint, cut, colour }) = outlook.preview {
        let edges = walls.footprint(footprint, Fx::ONE, cut);
        // What spreads all round the player would tint the whole floor.
        let is_all_round = matches!(footprint, Footprint::Disc { centre, .. } if centre == pos);
        let opacity = if is_all_round { 16.0 } else { 30.0 };
        // It is dashed, or it would pass for a pool.
        marks.push(Mark::new(edges, colour).filled(opacity * planning).dashed(1.0));
    }
    marks.extend(outlook.device.into_iter().flat_map(|remote| device::marks(remote, walls)));
    let (on_me, others): (Vec<_>, Vec<_>) = view.warnings.iter().partition(|warning| warning.is_on_me);
    for warning in others.into_iter().chain(on_me) {
        marks.extend(wind_up(warning, walls));
    }
    marks.retain(|mark| !mark.edges.is_empty());
    marks
}

/// A crossed box round each sealed door, and stripes on each blaze, which show on the map before either is seen.
fn cuts(escape: &EscapeView) -> [Mark; 2] {
    let boxes = escape.seals.iter().flat_map(|door| {
        let middle = plane(door.centre());
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| middle + glam::Vec2::new(x, y) * 0.9);
        closed(&corners).into_iter().chain([[corners[0], corners[2]], [corners[1], corners[3]]])
    });
    let burns = |cell| escape.blazes.contains(&cell);
    let rims = escape.blazes.iter().flat_map(|&cell| {
        let corners =
            [(1, 0), (1, 1), (0, 1), (0, 0), (1, 0)].map(|(x, y)| plane((cell + Cell::new(x, y)).corner()));
        let open_sides = (0..4).filter(move |&side| !burns(cell + Cell::SIDES[side]));
        open_sides.map(move |side| [corners[side], corners[side + 1]])
    });
    [
        Mark::new(boxes.collect(), palette::RED).outlined(1.6),
        Mark::new(rims.collect(), palette::RED).hatched(120.0).outlined(1.0),
    ]
}

/// The floor on which the host's cover would not hold, and the thresholds that lead on to it.
fn rooms_off_limits(view: &View, planning: f32) -> [Mark; 2] {
    let charted =
        |cell: Cell| view.chart.get(cell).flatten().filter(|charted| charted.known == Known::Mapped);
    let is_out = |cell| {
        charted(cell).is_some_and(|floor| floor.tile == Tile::Floor && is_off_limits(floor.area, view))
    };
    let (here, reach) = (view.body.pos.cell(), Cell::new(ROOMS_REACH, ROOMS_REACH));
    let edges = if view.is_in_a_host() { border([here - reach, here + reach], is_out) } else { Vec::new() };
    let is_way_in = |cell| charted(cell).is_some_and(|charted| charted.tile.is_walkable()) && !is_out(cell);
    let thresholds = edges.iter().filter(|&&(_, beyond)| is_way_in(beyond)).map(|&(edge, _)| edge).collect();
    let floor = edges.into_iter().map(|(edge, _)| edge).collect();
    [
        Mark::new(floor, palette::YELLOW).hatched(46.0).faded_on_the_floor(planning),
        Mark::new(thresholds, palette::YELLOW).outlined(1.8),
    ]
}

/// The more layers that cover a spot, the more surely the droid sees it. They are pale while it would see no intruder.
fn cone(droid: &Contact, sight: Sight, strength: f32, planning: f32, walls: KnownWalls<'_>) -> Vec<Mark> {
    let (pos, heading) = (droid.body.pos, droid.body.heading);
    let is_checking =
        walls.view.is_in_the_cordon || pos.is_within(walls.view.checked_within, walls.view.body.pos);
    let is_fooled =
        walls.view.giveaway.is_none() && !is_checking && droid.odds.is_some_and(|odds| odds.is_unaware);
    let is_harmless = is_fooled || walls.view.is_hidden;
    let (colour, strength) =
        if is_harmless { (palette::TEXT, strength * 0.6) } else { (palette::YELLOW, strength) };
    let weight = if is_harmless { 0.4 } else { 0.8 };
    let layer = |edges, opacity: f32| Mark::new(edges, colour).filled(opacity * strength);
    let mut layers = Vec::new();
    if sight.range > sight.all_round {
        let whole = walls.fan(pos, heading, sight.side, sight.range, Cut::ByWalls);
        layers.push(layer(whole.edges(), 40.0).faded_on_the_floor(planning));
        if planning > 0.0 {
            let front = walls.fan(pos, heading, sight.front, sight.range, Cut::ByWalls);
            layers.push(layer(front.edges(), 26.0).faded(planning));
            layers.push(layer(whole.edges_within(sight.dark_range.to_num()), 40.0).faded(planning));
            layers.push(Mark::new(whole.edges(), colour).outlined(weight).faded(planning));
        }
    }
    if sight.all_round > 0 {
        let ring = walls.disc(pos, sight.all_round, Cut::ByWallsAndGlass);
        layers.push(layer(ring.edges(), 80.0).outlined(weight).faded_on_the_floor(planning));
    }
    layers
}

/// The footprint fills from its origin as it comes due. One that would strike the player is striped and edged in white.
fn wind_up(warning: &Warning, walls: KnownWalls<'_>) -> Vec<Mark> {
    let due = Fx::ONE - ratio(warning.ticks_left.into(), warning.ticks.max(1).into());
    let [whole, filled] =
        [Fx::ONE, due].map(|share| walls.footprint(warning.footprint, share, Cut::ByWallsAndGlass));
    match (warning.is_attack, warning.is_on_me) {
        (false, _) => vec![
            Mark::new(filled, palette::VIOLET).filled(30.0),
            Mark::new(whole, palette::VIOLET).outlined(0.7),
        ],
        (true, false) => vec![
            Mark::new(filled, palette::RED).filled(100.0),
            Mark::new(whole, palette::RED).filled(44.0).outlined(1.2),
        ],
        (true, true) => vec![
            Mark::new(filled, palette::RED).filled(170.0),
            Mark::new(whole.clone(), palette::RED).hatched(210.0),
            Mark::new(whole, palette::WHITE).outlined(1.3),
        ],
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::replay::{Recorder, Replay};

    /// Whether a cone covers the middle of each of these tiles. A Lancer looks east, at a pillar and a window.
    fn are_watched<const N: usize>(tiles: [(i32, i32); N]) -> [bool; N] {
        let text = r#"stowaway replay 1
            edition 2
            seed 1
            mode scenario
            row "%%%%%%%%%%%"
            row "%.*...#.*.%"
            row "%..l..=...%"
            row "%.*..@.*..%"
            row "%%%%%%%%%%%"
            the lancer
            still
            facing east
            1 wait
            end
        "#;
        let recorder = Recorder::branch(&Replay::from_bytes(text.as_bytes()).unwrap(), 1).unwrap();
        let outlook = Outlook { planning: 1.0, gait: Gait::Creep, preview: None, way: None, device: None };
        let marks = recorder.sim().with_scenery(|scenery| marks(&recorder.sim().view(0), scenery, &outlook));
        let is_inside = |mark: &Mark, point: Vec2| {
            let crosses = |[from, to]: &&Edge| {
                (from.y > point.y) != (to.y > point.y)
                    && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
            };
            mark.edges.iter().filter(crosses).count() % 2 == 1
        };
        tiles.map(|(x, y)| marks.iter().any(|mark| is_inside(mark, plane(Cell::new(x, y).centre()))))
    }

    #[test]
    fn a_cone_passes_through_glass_but_not_through_a_wall_and_leaves_the_rear_blind() {
        assert_eq!(are_watched([(5, 2), (8, 2), (7, 1), (1, 2)]), [true, true, false, false]);
    }
}
