//! What `guardians.ron` must satisfy.

use std::fmt::Display;

use super::fields::known_field;
use super::references::{known, known_droid, role_of, unique_ids};
use crate::math::{Cell, Grid};
use crate::rules::fixture::FixtureSpec;
use crate::rules::source::{Checked, require};
use crate::rules::{Aim, FixtureRole, GuardianSpec, LONGEST_ROOM_EDGE, Rules};

pub(super) fn check_guardians(rules: &Rules) -> Checked {
    let kinds = &rules.guardians.kinds;
    unique_ids("guardians.kinds", kinds.iter().map(|guardian| &*guardian.id))?;
    for (row, guardian) in kinds.iter().enumerate() {
        let path = format!("guardians.kinds.{row}");
        known_droid(rules, &format!("{path}.id"), &guardian.id)?;
        let draft = Draft { path, guardian, glyphs: guardian.plan().glyphs, rules };
        draft.check_shape()?;
        draft
            .check_contents()
            .and_then(|()| draft.check_wires())
            .map_err(|mistake| mistake.or_caused_by(&["fixtures.ron", "droids.ron", "decks.ron"]))?;
        draft.check_phases()?;
    }
    Ok(())
}

struct Draft<'a> {
    path: String,
    guardian: &'a GuardianSpec,
    glyphs: Grid<char>,
    rules: &'a Rules,
}

impl Draft<'_> {
    /// `field` is a path within the guardian, and `fault` follows its id.
    fn require(&self, holds: bool, field: impl Display, fault: impl Display) -> Checked {
        require(holds, format_args!("{}.{field}", self.path), format_args!("`{}` {fault}", self.guardian.id))
    }

    fn fixture(&self, cell: Cell) -> Option<&FixtureSpec> {
        self.rules.fixtures.iter().find(|fixture| Some(fixture.glyph) == self.glyphs.get(cell))
    }

    fn is_floor(&self, cell: Cell) -> bool {
        self.glyphs.get(cell).is_some_and(|glyph| !"#%=+".contains(glyph))
    }

    fn check_shape(&self) -> Checked {
        let size = self.guardian.size();
        for (y, row) in self.guardian.rows.iter().enumerate() {
            let is_even = row.chars().count() as i32 == size.x;
            self.require(is_even, format_args!("rows.{y}"), "has rows of different lengths")?;
        }
        self.require(
            [size.x, size.y].iter().all(|edge| (5..=LONGEST_ROOM_EDGE).contains(edge)),
            "rows",
            format_args!(
                "has a room of {} by {}; each side must be from 5 to {LONGEST_ROOM_EDGE}",
                size.x, size.y
            ),
        )?;
        let door = self.guardian.door_row().map(|row| Cell::new(0, row));
        let opens = door.is_some_and(|door| self.glyphs[door + Cell::EAST] == '.');
        self.require(opens, "rows", "needs a `+` in its west side, with bare floor inside it")?;
        for (cell, glyph) in self.glyphs.iter().filter(|&(cell, _)| Some(cell) != door) {
            let is_rim = cell.sides().iter().any(|&side| !self.glyphs.contains(side));
            let fault = format_args!("has a `{glyph}` at ({}, {}), where there must be hull", cell.x, cell.y);
            self.require(!is_rim || glyph == '%', format_args!("rows.{}", cell.y), fault)?;
        }
        Ok(())
    }

    fn check_contents(&self) -> Checked {
        let (rules, guardian) = (self.rules, self.guardian);
        let door = Cell::new(0, guardian.door_row().expect("its shape was checked"));
        let mut reached = self.glyphs.like(false);
        reached.flood(door + Cell::EAST, |cell, reached| {
            let is_new = self.is_floor(cell) && !std::mem::replace(reached, true);
            is_new && self.fixture(cell).is_none_or(|fixture| !fixture.role.blocks())
        });
        for (cell, glyph) in
            self.glyphs.iter().filter(|&(cell, glyph)| cell != door && !".#%=".contains(glyph))
        {
            let is_known = role_of(glyph, rules).is_some_and(|role| !role.leads_off_the_deck())
                || rules.droids.iter().any(|droid| droid.glyph == glyph);
            let (field, place) =
                (format!("rows.{}", cell.y), format!("`{glyph}` at ({}, {})", cell.x, cell.y));
            self.require(is_known, &field, format_args!("has a {place}, which its room may not hold"))?;
            self.require(reached[cell], &field, format_args!("has a {place}, which cannot be reached"))?;
        }
        let droid = rules.droid_named(&guardian.id).expect("it was checked first");
        let objective = match guardian.aim {
            Aim::Drain => Some(rules.fixture_for(FixtureRole::Core)),
            Aim::Steal => Some(rules.fixture_for(FixtureRole::Archive)),
            Aim::Command => Some(rules.finale_core()),
            Aim::Destroy | Aim::Clear => None,
        };
        self.require(objective.is_some(), "aim", "must guard a machine: Drain, Steal or Command")?;
        for wanted in objective.map(|kind| rules[kind].glyph).into_iter().chain([rules[droid].glyph]) {
            let count = self.glyphs.iter().filter(|&(_, glyph)| glyph == wanted).count();
            self.require(count == 1, "rows", format_args!("needs exactly one `{wanted}`, and has {count}"))?;
        }
        Ok(())
    }

    fn check_wires(&self) -> Checked {
        for (place, wire) in self.guardian.wires.iter().enumerate() {
            let (field, corners) =
                (format!("wires.{place}"), Vec::from_iter(wire.0.iter().map(|spot| spot.cell())));
            let stays_in = corners.iter().all(|&corner| self.glyphs.contains(corner));
            self.require(stays_in, &field, "has a wire that leaves its room")?;
            let is_trigger =
                |start: &FixtureSpec| start.trigger.is_some() || start.role == FixtureRole::Terminal;
            self.require(
                self.fixture(corners[0]).is_some_and(is_trigger),
                &field,
                "has a wire with no trigger",
            )?;
            let is_device = self.fixture(corners[corners.len() - 1]).is_some_and(|end| end.device.is_some());
            self.require(is_device, &field, "has a wire with no device")?;
        }
        Ok(())
    }

    fn check_phases(&self) -> Checked {
        let (rules, phases) = (self.rules, &self.guardian.phases);
        if let Some(mending) = &self.guardian.mends {
            known_field(rules, &format!("{}.mends.field", self.path), &mending.field)?;
        }
        unique_ids(&format!("{}.phases", self.path), phases.iter().map(|phase| &*phase.id))?;
        for (place, phase) in phases.iter().enumerate() {
            let path = format!("{}.phases.{place}", self.path);
            let is_in_order = match place.checked_sub(1) {
                Some(before) => phase.from_pct.0 < phases[before].from_pct.0,
                None => phase.from_pct.0 == 100,
            };
            let need = "must have its first phase from 100, and each other from less than the one before";
            self.require(is_in_order, format_args!("phases.{place}.from_pct"), need)?;
            for (row, pool) in phase.lays.iter().enumerate() {
                known_field(rules, &format!("{path}.lays.{row}.field"), &pool.field)?;
                let is_on_the_floor =
                    pool.cells().next().is_some() && pool.cells().all(|cell| self.is_floor(cell));
                let need = "must lay each field on floor, from its top left corner to its bottom right";
                self.require(is_on_the_floor, format_args!("phases.{place}.lays.{row}"), need)?;
            }
            for (row, id) in phase.works.iter().enumerate() {
                let is_device = rules.fixture_named(id).is_some_and(|kind| rules[kind].device.is_some());
                known(is_device, format_args!("{path}.works.{row}"), id, "a device", "fixtures.ron")?;
            }
            if let Some(spill) = &phase.barrage.spill {
                known_field(rules, &format!("{path}.barrage.spill.field"), &spill.field)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::{ModFile, NEWEST_EDITION, Rules};

    const SOUND: &str = r##"(first_level: 1, every_levels: 0, kinds: [(
        id: "lancer", aim: Steal, look: Works,
        rows: [
            "%%%%%%",
            "%T.M.%",
            "+..l.%",
            "%...D%",
            "%%%%%%",
        ],
        wires: [[(1, 1), (3, 1)]],
        phases: [(
            id: "one", name: "One", advice: "Move.", from_pct: 100, works_ms: 900, warning_ms: 900,
            lays: [(field: "oil", from: (1, 3), to: (2, 3))], works: ["crusher"],
            barrage: (every_ms: 3000, radius_cm: 100, attack: 9, stun_ms: 0),
        )],
    )])"##;

    #[test]
    fn a_bad_guardian_is_refused_with_its_cause() {
        let read = |text| Rules::modded(NEWEST_EDITION, &[ModFile { name: "guardians.ron".into(), text }]);
        assert_eq!(read(SOUND.to_owned()).unwrap().guardians.kinds.len(), 1);
        for (sound, bad, cause) in [
            ("lancer", "dancer", "`dancer` is not a droid"),
            ("Steal", "Clear", "must guard a machine"),
            ("+..l.%", "%..l.%", "needs a `+` in its west side"),
            ("+..l.%", "+..l..", "has a `.` at (5, 2), where there must be hull"),
            ("+..l.%", "+..l%", "has rows of different lengths"),
            ("+..l.%", "+....%", "needs exactly one `l`, and has 0"),
            ("%...D%", "%..@D%", "which its room may not hold"),
            (
                "l.%\",\n            \"%...D",
                "l%%\",\n            \"%..%D",
                "`D` at (4, 3), which cannot be reached",
            ),
            ("(3, 1)]", "(4, 1)]", "has a wire with no device"),
            ("from_pct: 100", "from_pct: 90", "must have its first phase from 100"),
            ("to: (2, 3)", "to: (2, 4)", "must lay each field on floor"),
            ("\"crusher\"", "\"crate\"", "`crate` is not a device"),
            ("warning_ms: 900", "warning_ms: 100", "warning_ms: expected"),
        ] {
            let message = read(SOUND.replace(sound, bad)).unwrap_err().to_string();
            assert!(message.starts_with("guardians.ron:") && message.contains(cause), "{message}");
        }
    }
}
