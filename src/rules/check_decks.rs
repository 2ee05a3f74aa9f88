//! What the generators' figures and the room templates must satisfy before a deck is built from them.

use super::catalogue::Rules;
use super::check::{require, unique};
use super::rooms::{PASSAGE_WIDTH, Plan, Purpose, RoomTemplate, SPAWN_GLYPH};
use super::{FixtureRole, Name};
use crate::math::Cell;

/// Any shorter, and passages from two edges would meet at the corner.
const SHORTEST_TEMPLATE_EDGE: i32 = PASSAGE_WIDTH + 2;

pub(super) fn check_decks(rules: &Rules) -> Result<(), String> {
    let (frontier, prefab, finale) = (&rules.decks.frontier, &rules.decks.prefab, &rules.decks.finale);
    let role = |id: &Name| rules.fixture_named(id).map(|kind| rules[kind].role);
    require(role(&finale.core) == Some(FixtureRole::Core), &finale.core, "is not a core in fixtures.ron")?;
    require(rules.droid_named(&finale.guard).is_some(), &finale.guard, "is not in droids.ron")?;

    let themes = frontier.themes.iter().chain([&frontier.reactor, &frontier.vault, &frontier.hangar]);
    themes.flat_map(|theme| theme.along_walls.iter().chain(&theme.in_rows)).try_for_each(|id| {
        use FixtureRole::*;
        let is_furniture = matches!(role(id), Some(Terminal | Container | Decoration));
        require(is_furniture, id, "is not a terminal, a container or a decoration in fixtures.ron")
    })?;
    require(!frontier.themes.is_empty(), "themes", "is empty")?;
    require(frontier.bay_tiles >= 3, "bay_tiles", "must be 3 or more")?;
    require(frontier.lamp_spacing > 0, "lamp_spacing", "must be 1 or more")?;
    for (name, bays) in [("room_bays", frontier.room_bays), ("corridor_bays", frontier.corridor_bays)] {
        require((2..=bays.1).contains(&bays.0), name, "must rise from 2 or more")?;
    }

    let (edges, pitch) = (prefab.slot_edge, prefab.slot_pitch);
    require(edges.0 <= edges.1 && edges.0 % 2 == 0, "slot_edge", "must rise from an even length")?;
    require(prefab.passage_length >= 3, "passage_length", "must be 3 or more, to hold a door")?;
    let tightest = u32::from(edges.0) + u32::from(prefab.passage_length);
    let has_room = tightest <= u32::from(pitch.0) && pitch.0 <= pitch.1;
    require(has_room, "slot_pitch", "must rise from at least a slot and a passage")
}

pub(super) fn check_rooms(rules: &Rules) -> Result<(), String> {
    unique(rules.rooms.iter().map(|room| &room.id))?;
    for room in &rules.rooms {
        let plan = room.plan();
        check_shape(room, &plan, rules)?;
        check_contents(room, &plan, rules)?;
        check_paths(room, &plan, rules)?;
    }
    // With these, every slot of every deck has a template that fits.
    let edge = i32::from(rules.decks.prefab.slot_edge.0);
    use Purpose::*;
    for (purpose, exits) in [(Start, 4), (Common, 4), (Reactor, 4), (Vault, 1), (End, 1), (Boss, 1)] {
        let mut plans = rules.rooms.iter().filter(|room| room.purpose == purpose).map(RoomTemplate::plan);
        require(
            plans.any(|plan| plan.size().x.max(plan.size().y) <= edge && exits_of(&plan).count() >= exits),
            format_args!("{purpose:?}"),
            format_args!("needs a room of at most {edge} by {edge} with exits on {exits} of its edges"),
        )?;
    }
    Ok(())
}

fn exits_of(plan: &Plan) -> impl Iterator<Item = Cell> {
    Cell::SIDES.into_iter().filter(|&side| plan.has_exit(side))
}

fn role_of(glyph: char, rules: &Rules) -> Option<FixtureRole> {
    rules.fixtures.iter().find(|fixture| fixture.glyph == glyph).map(|fixture| fixture.role)
}

fn check_shape(room: &RoomTemplate, plan: &Plan, rules: &Rules) -> Result<(), String> {
    let (size, longest) = (plan.size(), i32::from(rules.decks.prefab.slot_edge.1));
    let is_square_cut = room.rows.iter().all(|row| row.chars().count() as i32 == size.x);
    require(is_square_cut, &room.id, "has rows of different lengths")?;
    require(
        [size.x, size.y]
            .iter()
            .all(|edge| edge % 2 == 0 && (SHORTEST_TEMPLATE_EDGE..=longest).contains(edge)),
        &room.id,
        format_args!("needs edges of even length from {SHORTEST_TEMPLATE_EDGE} to {longest}"),
    )?;
    let need = format_args!("needs an exit: {PASSAGE_WIDTH} tiles of bare floor at the centre of an edge");
    require(exits_of(plan).next().is_some(), &room.id, need)
}

fn check_contents(room: &RoomTemplate, plan: &Plan, rules: &Rules) -> Result<(), String> {
    for (cell, glyph) in plan.glyphs.iter() {
        let is_allowed = glyph == SPAWN_GLYPH || " .#%=@>".contains(glyph) || role_of(glyph, rules).is_some();
        let place = format_args!("row {}, column {}", cell.y + 1, cell.x + 1);
        require(is_allowed, &room.id, format_args!("may not hold the `{glyph}` at {place}"))?;
    }
    let finale_core = rules[rules.finale_core()].glyph;
    let count = |is_it: &dyn Fn(char) -> bool| plan.glyphs.iter().filter(|&(_, glyph)| is_it(glyph)).count();
    let with_role = |role| count(&|glyph| glyph != finale_core && role_of(glyph, rules) == Some(role));
    for (what, purpose, found) in [
        ("entry", Purpose::Start, count(&|glyph| glyph == '@')),
        ("exit lift", Purpose::End, count(&|glyph| glyph == '>')),
        ("power core", Purpose::Reactor, with_role(FixtureRole::Core)),
        ("treasure", Purpose::Vault, with_role(FixtureRole::Treasure)),
        ("finale core", Purpose::Boss, count(&|glyph| glyph == finale_core)),
    ] {
        let (wanted, need) =
            if room.purpose == purpose { (1, "needs exactly one") } else { (0, "may hold no") };
        require(found == wanted, &room.id, format_args!("{need} {what}"))?;
    }
    Ok(())
}

/// All the floor joins up, and every fixture stands beside it.
fn check_paths(room: &RoomTemplate, plan: &Plan, rules: &Rules) -> Result<(), String> {
    let is_solid = |glyph| " #%=".contains(glyph);
    let blocks = |glyph| role_of(glyph, rules).is_some_and(FixtureRole::blocks);
    let open = plan.glyphs.map(|_, glyph| !is_solid(glyph) && !blocks(glyph));
    require(open.clone().into_pieces().len() == 1, &room.id, "has floor that is cut off from the rest")?;
    plan.glyphs.iter().filter(|&(_, glyph)| blocks(glyph)).try_for_each(|(cell, glyph)| {
        let is_in_reach = cell.sides().iter().any(|&side| open.get(side) == Some(true));
        require(is_in_reach, &room.id, format_args!("has a `{glyph}` that cannot be reached"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The complaint about the test room once these rows have replaced its first.
    fn refusal(rows: &[&str]) -> String {
        let edited = Rules::current().edited(|rules| {
            let room = rules.rooms.iter_mut().find(|room| room.purpose == Purpose::Test).unwrap();
            room.rows.splice(..rows.len(), rows.iter().map(|&row| row.to_owned()));
        });
        edited.unwrap_err().to_string().replace("rooms.ron: `proving_ground` ", "")
    }

    #[test]
    fn a_bad_template_is_named_with_its_fault() {
        assert_eq!(refusal(&["......."]), "has rows of different lengths");
        assert_eq!(refusal(&["......."; 8]), "needs edges of even length from 6 to 14");
        assert!(refusal(&["#..#...#"; 8]).starts_with("needs an exit"));
        assert_eq!(refusal(&["+......."]), "may not hold the `+` at row 1, column 1");
        assert_eq!(refusal(&[".l......"]), "may not hold the `l` at row 1, column 2");
        assert_eq!(refusal(&["@......."]), "may hold no entry");
        assert_eq!(refusal(&["C......."]), "may hold no power core");
        assert_eq!(refusal(&["K......."]), "may hold no finale core");
        assert_eq!(refusal(&[".X......", "#......."]), "has floor that is cut off from the rest");
        assert_eq!(refusal(&["T#......", "#......."]), "has a `T` that cannot be reached");
    }

    #[test]
    fn what_the_generators_need_must_exist() {
        let refusal =
            |edit: fn(&mut crate::rules::Written)| Rules::current().edited(edit).unwrap_err().to_string();
        assert_eq!(
            refusal(|rules| rules.rooms.retain(|room| room.purpose != Purpose::Boss)),
            "rooms.ron: `Boss` needs a room of at most 8 by 8 with exits on 1 of its edges"
        );
        assert_eq!(
            refusal(|rules| rules.decks.finale.core = "crate".into()),
            "decks.ron: `crate` is not a core in fixtures.ron"
        );
        let unknown = refusal(|rules| rules.decks.frontier.hangar.along_walls.push("sofa".into()));
        assert!(unknown.starts_with("decks.ron: `sofa` is not"), "{unknown}");
    }

    #[test]
    fn the_templates_count_towards_the_hash() {
        let edited = Rules::current().edited(|rules| rules.rooms[0].rows.reverse()).unwrap();
        assert_ne!(edited.hash(), Rules::current().hash());
    }
}
