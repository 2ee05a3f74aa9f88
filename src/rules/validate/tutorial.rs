//! What `tutorial.ron` must satisfy. Its deck is also validated, like any other, when a run starts on it.

use super::references::{check_each, known_card, known_droid, known_item, known_station, role_of};
use crate::rules::source::{Checked, require};
use crate::rules::tutorial::{Exercise, Site, Stop, Tutorial};
use crate::rules::{FixtureRole, Plan, Rules};

/// The map's own glyphs that stand for floor.
const FLOOR_GLYPHS: &str = ".@>k";
/// The map's own glyphs that stand for void, walls, windows and doors.
const BUILT_GLYPHS: &str = " #%=+L";

pub(super) fn check_tutorial(rules: &Rules) -> Checked {
    let tutorial = &rules.tutorial;
    known_station(rules, "tutorial.kind", &tutorial.kind)?;
    known_droid(rules, "tutorial.host", &tutorial.host)?;
    check_each(rules, "tutorial.cards", &tutorial.cards, known_card)?;
    check_each(rules, "tutorial.treasure", &tutorial.treasure, known_item)?;
    let plan = Plan::of(&tutorial.rows);
    check_glyphs(&plan, rules)
        .and_then(|()| check_course(&plan, rules))
        .map_err(|mistake| mistake.or_caused_by(&["fixtures.ron", "droids.ron"]))
}

fn is_droid(glyph: char, rules: &Rules) -> bool {
    rules.droids.iter().any(|droid| droid.glyph == glyph)
}

fn is_floor(glyph: char, rules: &Rules) -> bool {
    FLOOR_GLYPHS.contains(glyph) || is_droid(glyph, rules) || role_of(glyph, rules).is_some()
}

fn check_glyphs(plan: &Plan, rules: &Rules) -> Checked {
    for (cell, glyph) in plan.glyphs.iter() {
        require(
            BUILT_GLYPHS.contains(glyph) || is_floor(glyph, rules),
            format_args!("tutorial.rows.{}", cell.y),
            format_args!("the `{glyph}` at x {} is not a tile, a fixture or a droid", cell.x),
        )?;
    }
    Ok(())
}

fn check_course(plan: &Plan, rules: &Rules) -> Checked {
    let Tutorial { rooms, stops, .. } = &rules.tutorial;
    let expect = |path: String, site: Site, what: &str, suits: &dyn Fn(char) -> bool| {
        let need = format_args!("expected {what} at x {}, y {}", site.x, site.y);
        require(plan.glyphs.get(site.cell()).is_some_and(suits), path, need)
    };
    for (row, room) in rooms.iter().enumerate() {
        expect(format!("tutorial.rooms.{row}.at"), room.at, "floor", &|glyph| is_floor(glyph, rules))?;
    }
    for (row, &Stop { exercise, at, guard, .. }) in stops.iter().enumerate() {
        let role = |glyph| role_of(glyph, rules);
        let (what, suits): (_, &dyn Fn(char) -> bool) = match exercise {
            Exercise::Shoot => {
                ("a fixture that stops shots", &|glyph| role(glyph).is_some_and(FixtureRole::blocks))
            }
            Exercise::Fetch => ("a key", &|glyph| glyph == 'k'),
            Exercise::Unlock => ("a locked door", &|glyph| glyph == 'L'),
            Exercise::Loot => ("treasure", &|glyph| role(glyph) == Some(FixtureRole::Treasure)),
            Exercise::Drain => ("a core", &|glyph| role(glyph) == Some(FixtureRole::Core)),
            Exercise::Warp => ("the pad's `>`", &|glyph| glyph == '>'),
            _ => ("floor", &|glyph| is_floor(glyph, rules)),
        };
        expect(format!("tutorial.stops.{row}.at"), at, what, suits)?;
        let path = format!("tutorial.stops.{row}.guard");
        match guard {
            Some(post) => expect(path, post, "a droid", &|glyph| is_droid(glyph, rules))?,
            None => require(exercise != Exercise::Show, path, "a Show needs one")?,
        }
    }
    let count = |exercise| stops.iter().filter(|stop| stop.exercise == exercise).count();
    let ends_at_the_pad = stops.last().is_some_and(|stop| stop.exercise == Exercise::Warp);
    require(
        ends_at_the_pad && [Exercise::Drain, Exercise::Warp].map(count) == [1, 1],
        "tutorial.stops",
        "expected one Drain, and one Warp at the end",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_course_is_named_with_its_fault() {
        type Edit = fn(&mut Tutorial);
        let faults: [(Edit, _); 7] = [
            (|tutorial| tutorial.rows[1].insert(0, '§'), "rows: the `§` at x 0 is not a tile"),
            (|tutorial| tutorial.rooms[0].at.y = 900, "at: expected floor at x 27, y 900"),
            (|tutorial| tutorial.stops[2].at.x += 1, "at: expected a fixture that stops shots at x 26"),
            (|tutorial| tutorial.stops[3].guard = None, "guard: a Show needs one"),
            (|tutorial| tutorial.stops.reverse(), "stops: expected one Drain, and one Warp at the end"),
            (|tutorial| tutorial.host = "butler".into(), "host: `butler` is not a droid"),
            (|tutorial| tutorial.treasure.push("gold".into()), "treasure: `gold` is not"),
        ];
        for (edit, words) in faults {
            let refusal = Rules::newest().edited(|rules| edit(&mut rules.tutorial)).unwrap_err().to_string();
            assert!(refusal.starts_with("tutorial.ron:") && refusal.contains(words), "{refusal}");
        }
    }
}
