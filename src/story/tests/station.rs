//! What a player is told and hears of fields, wires and machines.

use super::*;
use crate::math::Cell;
use crate::rules::{FixtureRole, Layer};
use crate::sim::{Axis, View};
use crate::story::station_words::{description, device_words, field_words, underfoot_words};

/// A hacked terminal with a sprinkler and an arc coil, and a blind Sentry between them.
const TRAP: &str = "put terminal 2,1; hacked; put sprinkler 7,2; put coil 9,2; wire 2,1 7,2; wire 2,1 9,2; \
                    put sentry 8,2; still; remove optics";

impl Staged {
    fn set_off(&mut self, kind: &str) -> &mut Self {
        let view = &self.story.view;
        let id = view.devices.iter().find(|remote| *view.rules[remote.kind].id == *kind).expect(kind).id;
        self.run(1, order(Command::Actuate(id)))
    }

    fn attack(&mut self, kind: &str) -> &mut Self {
        let view = &self.story.view;
        let id = view.contacts.iter().find(|thing| thing.kind.id(&view.rules) == kind).expect(kind).id;
        self.run(1, order(Command::Attack(id)))
    }

    fn times_told(&self, words: &str) -> usize {
        self.lines.iter().filter(|line| line.contains(words)).count()
    }
}

#[test]
fn a_shock_is_told_from_its_source_to_its_victim() {
    let mut staged = Staged::new(TRAP);
    staged.set_off("sprinkler").wait_s(1).set_off("coil").wait_s(1).assert_told(&[
        "On command, the sprinkler lets coolant out.",
        "Arc coil sends a shock through the coolant.",
        "Sentry is shocked through the coolant.",
    ]);
    staged.assert_heard(&["device/wind_up", "device/sprinkler", "field/coolant", "device/coil", "emp/pool"]);
}

#[test]
fn a_devices_reach_follows_the_pool_and_stops_at_walls() {
    let in_reach = |staged: &Staged| {
        let view = &staged.story.view;
        Vec::from_iter(view.devices.iter().map(|remote| DeviceReach::of(remote, view).crew(view).len()))
    };
    let mut staged = Staged::new(TRAP);
    assert_eq!(in_reach(staged.wait_s(1)), [1, 0], "the coil has no pool yet");
    assert_eq!(in_reach(staged.set_off("sprinkler").wait_s(1)), [1, 1]);
    let view = &staged.story.view;
    let covers = |x, y| {
        DeviceReach::of(&view.devices[0], view).covers(Cell::new(x, y).centre(), Default::default(), view)
    };
    assert_eq!([covers(4, 2), covers(3, 2), covers(7, 3), covers(7, 5)], [true, false, true, false]);
}

#[test]
fn a_chain_names_each_cause_and_a_spreading_fire_is_told_once() {
    let mut staged = Staged::new(
        "host fogger; field oil 5,1 10,3; spill fire 5,2 0; put gas_bottle 7,1; put planter 6,3; put drum 5,1",
    );
    staged
        .wait_s(9)
        .assert_told(&["Oil drum broken by the fire", "Gas bottle explodes, set off by the fire."]);
    staged.assert_told(&["Planter destroyed by the fire."]);
    assert!(staged.times_told("Fire has found fuel") == 1 && staged.lines.len() < 8, "{:#?}", staged.lines);
    staged.assert_heard(&["field/fire", "field/catch", "field/smoke"]);
}

#[test]
fn each_mishap_has_its_line() {
    let stages: [(&str, &[&str]); 4] = [
        (
            "spill vacuum 8,2 3; put prowler 6,2; still; remove optics; chassis 5",
            &[
                "Prowler is being dragged to the breach",
                "Prowler destroyed by the breach",
                "A shutter closes",
            ],
        ),
        (
            "put beam 6,1; facing south; put crusher 6,3; wire 6,1 6,3; put sentry 6,2; still; remove optics",
            &[
                "The trip beam catches the Sentry, and sets off the crusher",
                "Sentry destroyed by the crusher",
            ],
        ),
        ("spill oil 6,2 0; put cleaner 9,2", &["Cleaner has come to mop up the oil"]),
        ("spill fire 5,2 1; spill coolant 8,2 4", &["Coolant puts out the fire"]),
    ];
    for (stage, lines) in stages {
        Staged::new(stage).wait_s(8).assert_told(lines);
    }
    let forward = Input { forward: Axis::new(Axis::STEPS.into()), ..Input::default() };
    Staged::new("field oil 3,2; host lancer").run(30, forward).assert_told(&["You slip on the oil"]);
}

#[test]
fn a_death_out_of_sight_does_not_give_its_cause() {
    let mut staged = Staged::new("put shock_post 8,5; chassis 1; spill fire 8,5 0");
    staged.wait_s(2).assert_told(&["Shock post destroyed, somewhere out of sight."]);
}

#[test]
fn a_breach_roars_and_then_nothing_of_the_deck_is_heard_until_it_shuts() {
    let mut staged = Staged::new("host bulwark; put port 5,1; put power_core 10,3");
    let hears_the_deck = |staged: &Staged| !staged.story.view.sounds.is_empty();
    assert!(hears_the_deck(staged.wait_s(1)), "the core hums");
    staged.attack("port").wait_s(3).assert_heard(&["field/spill/vacuum"]);
    assert_eq!(underfoot_words(&staged.story.view), [("in vacuum: no sound".to_owned(), false)]);
    let firing = Input { fire: Some(Bearing::new(256)), ..WAIT };
    assert!((0..60).all(|_| !hears_the_deck(staged.run(1, firing))));
    assert!(hears_the_deck(staged.wait_s(5)));
    staged.assert_heard(&["force/shutter"]);
    staged.assert_told(&["Outer window broken: the air rushes out."]);
}

#[test]
fn a_body_is_warned_only_of_the_fields_that_act_on_it() {
    let warnings = |stage: &str| {
        Vec::from_iter(underfoot_words(&Staged::new(stage).story.view).into_iter().map(|line| line.0))
    };
    assert_eq!(
        warnings("host lancer; field oil 2,2; field fire 2,2"),
        ["in fire: taking damage", "in oil: it can catch, slippery"]
    );
    assert_eq!(warnings("host lancer; remove optics; field coolant 2,2"), ["in coolant: open to a shock"]);
    assert!(warnings("field oil 2,2").is_empty(), "the core hovers");
    assert!(warnings("host smelter; field fire 2,2").is_empty());
}

#[test]
fn a_set_piece_is_named_once() {
    let rules = Rules::newest();
    let piece = &rules[rules.piece_kinds().next().unwrap()];
    let mut setup = Setup { mode: Mode::Scenario, ..Setup::new("1") };
    setup.script.push(ScriptLine::new("piece", &[&piece.id], None).unwrap()).unwrap();
    let view = Sim::new(&setup).unwrap().view(0);
    assert_eq!(view.piece.map(|kind| &rules[kind].id), Some(&piece.id));
    let mut narrator = Narrator::new(&setup, &rules);
    let views = [view.clone(), View { piece: None, ..view.clone() }, view];
    let told = views.map(|view| narrator.narrate(&view).iter().any(|line| line.clean.contains(&*piece.note)));
    assert_eq!(told, [true, false, false]);
}

#[test]
fn every_field_and_machine_has_words_that_follow_the_rules_figures() {
    let rules = Rules::newest();
    for kind in rules.fixture_kinds().filter(|&kind| rules[kind].role == FixtureRole::Mounted) {
        let staged = Staged::new(&format!("put {} 4,1", rules[kind].id));
        let view = &staged.story.view;
        let words =
            description(view.contacts.iter().find(|thing| thing.kind == Kind::Fixture(kind)).unwrap(), view);
        assert!(words.is_some_and(|words| !words.starts_with("Only a locked")), "{}", rules[kind].id);
    }
    let turret = rules.fixture_named("turret").unwrap();
    assert!(device_words(turret, true, &rules).unwrap().contains("the nearest of the crew"));

    let acid = rules.edited(|values| {
        let row = values.fields.kinds.iter_mut().find(|row| row.layer == Layer::Floor).unwrap();
        row.attack = 7;
    });
    let words = |rules: &Rules| field_words(rules.field("coolant"), rules);
    assert_eq!(words(&acid.unwrap()), format!("7 damage every 0.4 s. {}", words(&rules)));
}
