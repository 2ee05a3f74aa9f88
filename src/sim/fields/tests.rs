//! What holds of any table and any deck. Each row of the built-in table has a scenario in `replays/scenarios/fields`.

use proptest::prelude::*;
use proptest::sample::select;

use crate::math::path_through;
use crate::properties::seeded;
use crate::rules::{ModFile, NEWEST_EDITION, RuleFiles};
use crate::sim::space::Patch;
use crate::sim::tests::*;

fn spill_at(field: &str, reach: u8, cell: Cell, state: &mut State, rules: &Rules) {
    let patch = Patch::fresh(rules.field(field), reach, Id::NOBODY, Side::Station, rules);
    let patch = Patch { is_source: true, ..patch };
    state.deck.terrain.set_patch(cell, rules[patch.kind].layer, Some(patch), rules);
}

fn patches(scenario: &Scenario) -> usize {
    scenario.sim.deck.space.terrain.patches.len()
}

const EDGE: usize = 9;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_chain_ends_and_a_restore_in_any_tick_changes_nothing(
        glyphs in prop::collection::vec(select(Vec::from_iter("........##O0GYY|)jClpc".chars())), EDGE * EDGE),
        spills in prop::collection::vec((select(vec!["fire", "fire", "oil", "coolant", "vacuum"]), 0..6_u8, 0..EDGE * EDGE), 1..6),
    ) {
        let hull = "%".repeat(EDGE + 4);
        let rows = glyphs.chunks(EDGE).zip(0..).map(|(row, y)| {
            format!("%{}%{}%\n", if y == 0 { '@' } else { '%' }, String::from_iter(row))
        });
        let map = format!("{hull}\n{}{hull}", String::from_iter(rows));
        let mut scenario = Scenario::set_up(&map, &Setup::new("fields"), Rules::newest());
        scenario.rebuild(|state, rules| {
            for &(field, reach, place) in spills.iter().filter(|&&(.., place)| glyphs[place] != '#') {
                spill_at(field, reach, Cell::new((place % EDGE) as i32 + 3, (place / EDGE) as i32 + 1), state, rules);
            }
        });
        let mut restored = scenario.sim.rebuilt();
        for _ in 0..10 * TICKS_PER_SECOND {
            scenario.sim.step(&[WAIT]);
            restored.step(&[WAIT]);
            restored = restored.rebuilt();
            restored.check_invariants();
        }
        prop_assert_eq!(restored.hash(), scenario.sim.hash());
        for _ in 0..150 * TICKS_PER_SECOND {
            scenario.sim.step(&[WAIT]);
        }
        prop_assert_eq!(patches(&scenario), 0);
    }
}

#[test]
fn growth_stops_at_the_cap() {
    let rules = Rules::newest()
        .edited(|rules| {
            rules.fields.most_patches = 5;
            rules.tutorial.pools.clear();
        })
        .unwrap();
    let mut scenario =
        Scenario::set_up("%%%%%%%%%%%%\n%@#........%\n%%%%%%%%%%%%", &Setup::new("cap"), rules);
    scenario.rebuild(|state, rules| spill_at("smoke", 12, Cell::new(3, 1), state, rules));
    assert_eq!(patches(scenario.run(90, WAIT)), 5);
}

#[test]
fn fields_and_wires_are_hashed_and_wait_on_a_deck_that_is_left() {
    let rules = Rules::newest().edited(|rules| rules.tuning.chores.ride_ms.0 = 1).unwrap();
    let setup = Setup { mode: Mode::Campaign, ..Setup::new("kept") };
    let mut scenario = Scenario::voyaging_under(rules, Aim::Drain, &["%@>#T.?..%", "%@..C%"], &setup);
    let mut hashes = vec![scenario.sim.hash()];
    scenario.rebuild(|state, rules| spill_at("smoke", 0, Cell::new(8, 1), state, rules));
    hashes.push(scenario.sim.hash());
    scenario.rebuild(|state, rules| {
        state.deck.add_wire(&path_through(&[Cell::new(4, 1), Cell::new(6, 1)]), rules).unwrap();
    });
    hashes.push(scenario.sim.hash());
    scenario.rebuild(|state, _| state.deck.state.wiring.wires[0].is_cut = true);
    assert!(!hashes.contains(&scenario.sim.hash()) && hashes[0] != hashes[1] && hashes[1] != hashes[2]);

    scenario.operate("lift");
    assert_eq!((scenario.status().deck, patches(&scenario)), (1, 0));
    let report = scenario.run(60 * TICKS_PER_SECOND, WAIT).operate("lift").sim.report();
    assert_eq!((&report["fields"][0]["kind"], &report["wires"][0]["live"]), (&"smoke".into(), &false.into()));
}

/// The newest rules, with one change to the text of a file.
fn modded(name: &str, from: &str, to: &str) -> Result<Rules, String> {
    let (_, text) = RuleFiles::newest().listed().into_iter().find(|&(file, _)| file == name).unwrap();
    assert!(text.contains(from), "{from}");
    let file = ModFile { name: name.into(), text: text.replacen(from, to, 1) };
    Rules::modded(NEWEST_EDITION, &[file]).map_err(|error| error.to_string())
}

#[test]
fn a_mod_adds_a_field_that_meets_the_others() {
    let acid = r#"kinds: [(id: "acid", name: "Acid", layer: Floor, lasts_s: 2, sound: (voice: "field", range_cm: 1),
        feeds_on: ["coolant"], leaves: (field: "smoke", reach: 0), attack: 9),"#;
    let rules = modded("fields.ron", "kinds: [", acid).unwrap();
    let mut scenario = Scenario::set_up("%%%%%%%%\n%@#...X%\n%%%%%%%%", &Setup::new("acid"), rules);
    scenario.rebuild(|state, rules| {
        spill_at("acid", 0, Cell::new(3, 1), state, rules);
        for x in 4..=6 {
            spill_at("coolant", 0, Cell::new(x, 1), state, rules);
        }
    });
    let report = scenario.run(90, WAIT).sim.report();
    let kinds =
        Vec::from_iter(report["fields"].as_array().unwrap().iter().map(|patch| patch["kind"].as_str()));
    assert_eq!((kinds, scenario.number_of("crate")), (vec![Some("smoke"); 4], 0));
}

#[test]
fn a_bad_table_or_machine_is_refused_with_its_place_and_cause() {
    for (file, right, wrong, words) in [
        ("fields.ron", r#"["fire", "oil"]"#, r#"["fyre"]"#, "quenches: `fyre` is not a field in fields.ron"),
        ("fields.ron", r#"["fire", "oil"]"#, r#"["coolant"]"#, "quenches: a field cannot quench itself"),
        ("fields.ron", r#"["fogger"]"#, r#"["foger"]"#, "spares: `foger` is not a droid"),
        (
            "fields.ron",
            r#""smoke", reach: 1"#,
            r#""smoke", reach: 99"#,
            "reach: expected a whole number from 0 to 12",
        ),
        (
            "fields.ron",
            "blinds: true",
            "conducts: (attack: 1, stun_ms: 1)",
            "conducts: only a field on the Floor",
        ),
        ("fields.ron", "steps_per_bite: 2", "steps_per_bite: 0", "steps_per_bite: expected 1 or more"),
        (
            "fields.ron",
            r#"id: "oil", name: "Oil","#,
            r#"id: "oil", name: "Oil", feeds_on: ["smoke"],"#,
            "id: `oil` leads back to itself",
        ),
        ("fixtures.ron", r#"Pour(field: "smoke""#, r#"Pour(field: "steam""#, "field: `steam` is not a field"),
        (
            "fixtures.ron",
            "work: Arc),",
            "work: Arc), trigger: Plate(least_kg: 1),",
            "device: a trigger cannot be a device too",
        ),
        ("droids.ron", r#"leaks: (field: "oil""#, r#"leaks: (field: "tar""#, "field: `tar` is not a field"),
    ] {
        let (_, text) = RuleFiles::newest().listed().into_iter().find(|&(name, _)| name == file).unwrap();
        let line = text[..text.find(right).unwrap()].matches('\n').count() + 1;
        let message = modded(file, right, wrong).unwrap_err();
        assert!(message.starts_with(&format!("{file}:{line}: {words}")), "{message}");
    }
    let late = ModFile { name: "fields.ron".into(), text: "()".into() };
    assert!(
        Rules::modded(1, &[late])
            .unwrap_err()
            .to_string()
            .starts_with("fields.ron: no rule file has this name")
    );
}
