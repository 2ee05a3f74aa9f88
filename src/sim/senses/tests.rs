use crate::math::{Fx, ratio};
use crate::sim::tests::*;

fn row(row: &str) -> Scenario {
    Scenario::row(row, blind_crew)
}

fn hum(scenario: &Scenario) -> Option<Heard> {
    scenario.view().sounds.into_iter().find(|heard| &*heard.voice == "hum")
}

#[test]
fn loudness_falls_steadily_to_silence_at_the_range() {
    let mut scenario = row("%C@............%");
    let loudness = (2..=14).map(|x| {
        scenario.teleport(PLAYER, x, 1);
        hum(&scenario).map_or(0, |heard| (heard.loudness * 11 + ratio(1, 2)).to_num())
    });
    assert_eq!(loudness.collect::<Vec<i32>>(), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0, 0]);
}

#[test]
fn walls_and_shut_doors_muffle_and_a_sound_has_its_bearing() {
    let loudness = |scenario: &Scenario| hum(scenario).unwrap().loudness;
    let (open, mut door) = (row("%C..@%"), row("%C.+@%"));
    assert!(
        loudness(&row("%C.#@%")) < loudness(&door)
            && loudness(&door) < loudness(&open) * Fx::from_bits(40_000)
    );
    assert_eq!(loudness(door.command(Command::Use).run(15, WAIT)), loudness(&open));
    assert_eq!(hum(&open).unwrap().bearing, Some(Angle::HALF));
}

/// Whether the sentry is a contact, and if so whether it is identified.
fn sighting(scenario: &Scenario) -> Option<bool> {
    scenario.view().contact(scenario.id("sentry")).map(|contact| contact.is_identified)
}

#[test]
fn a_view_holds_only_what_is_in_sight() {
    for (map, is_seen) in [("%@..*s%", true), ("%@.=*s%", true), ("%@.#*s%", false), ("%@.+*s%", false)] {
        let scenario = row(map);
        assert_eq!(
            (sighting(&scenario).is_some(), scenario.view().chart[Cell::new(5, 1)].is_some()),
            (is_seen, is_seen),
            "{map}"
        );
    }
}

#[test]
fn optics_see_far_in_the_light_and_not_in_the_dark_and_lidar_sees_bare_shapes() {
    let maps = ["%@.s%", "%@.....s%", "%@..........s%", "%@.........*s%", "%@...=*s%"];
    let with = |out: &[&str]| maps.map(|map| sighting(row(map).refit(out, &[])));
    assert_eq!(with(&[]), [Some(true), Some(false), None, Some(true), Some(true)]);
    assert_eq!(with(&["lidar"]), [Some(true), None, None, Some(true), Some(true)]);
    assert_eq!(with(&["optics"]), [Some(false), Some(false), None, None, None]);
    assert_eq!(with(&["optics", "lidar"]), [None; 5]);
    assert_eq!(sighting(row("%@s%").refit(&["optics", "lidar"], &[])), Some(false), "by touch");
    assert_eq!(row("%@.s%").refit(&["optics"], &[]).view().contacts[0].integrity, None);
}

#[test]
fn iff_adds_allegiance_a_scanner_insides_and_radar_contacts_through_walls() {
    let mut scenario = row("%s#@*.X.l%");
    let (lancer, chest) = (scenario.id("lancer"), scenario.id("crate"));
    let layers = |scenario: &Scenario| {
        let view = scenario.view();
        let droid = view.contact(lancer).unwrap();
        (
            droid.allegiance.unwrap(),
            droid.modules.is_some(),
            view.contact(chest).unwrap().contents.is_some(),
            view.blips.len(),
        )
    };
    assert_eq!(layers(&scenario), (Allegiance::Hostile, false, false, 0));
    assert_eq!(layers(scenario.refit(&["iff"], &["scanner"])), (Allegiance::Unknown, true, true, 0));
    assert_eq!(layers(scenario.refit(&["scanner"], &["radar"])), (Allegiance::Unknown, false, false, 1));
}

#[test]
fn damage_shortens_each_sense() {
    type Reading = fn(&View) -> bool;
    let cases: [(&str, &[&str], usize, Reading); 6] = [
        ("lidar", &["optics"], 7, |view| !view.contacts.is_empty()),
        ("optics", &[], 12, |view| view.contacts.iter().any(|contact| contact.is_crew())),
        ("iff", &[], 12, |view| {
            view.contacts.iter().any(|contact| contact.allegiance == Some(Allegiance::Hostile))
        }),
        ("mapper", &[], 12, |view| {
            view.chart[Cell::new(13, 1)].is_some_and(|charted| charted.known == Known::Mapped)
        }),
        ("scanner", &["scanner"], 7, |view| view.contacts.iter().any(|contact| contact.modules.is_some())),
        ("radar", &["radar", "optics"], 12, |view| !view.blips.is_empty()),
    ];
    for (sensor, swapped, distance, reads) in cases {
        let reading = |integrity| {
            let mut scenario = row(&format!("%@{}*s%", ".".repeat(distance - 2)));
            let (new, out): (Vec<&str>, Vec<&str>) = swapped.iter().partition(|&&id| id == sensor);
            scenario.refit(&out, &new).set_integrity(PLAYER, sensor, integrity);
            scenario.change_pilot(|pilot, _| {
                (pilot.chart, pilot.charted_from) = (pilot.chart.like(None).into(), None)
            });
            reads(&scenario.view())
        };
        assert_eq!([20, 1].map(reading), [true, false], "{sensor}");
    }
}

#[test]
fn a_mapper_maps_what_is_seen_and_hints_at_walls_and_doors_that_are_not() {
    let known = |scenario: &Scenario| {
        [2, 4, 5, 12].map(|x| scenario.view().chart[Cell::new(x, 1)].map(|charted| charted.known))
    };
    let mut scenario = row("%@.#.+......+.%");
    assert_eq!(known(&scenario), [Some(Known::Mapped), None, Some(Known::Hinted), None]);
    scenario.refit(&["mapper"], &[]).teleport(PLAYER, 11, 1);
    assert_eq!(known(&scenario)[3], Some(Known::Glimpsed));
}

#[test]
fn the_last_few_droids_are_revealed() {
    assert_eq!(row("%@#ssss%").run(1, WAIT).view().revealed.len(), 0);
    assert_eq!(row("%@#sss%").run(1, WAIT).view().revealed.len(), 3);
}

#[test]
fn a_lamp_wakes_when_a_player_comes_near_in_its_line_of_sight() {
    let wakes_at = |row: &str, gait| {
        let mut scenario = Scenario::row(row, |_| {});
        scenario.until(Input { gait, ..moving(1, 0) }, scenario.id("lamp"), is!(LampWoke));
        scenario.pos(PLAYER).cell().x
    };
    assert_eq!(wakes_at("%@..................*%", Gait::Walk), 7);
    assert_eq!(wakes_at("%@..................*%", Gait::Creep), 17);
    assert_eq!(wakes_at("%@..............+...*%", Gait::Walk), 15);
}

#[test]
fn light_shines_through_windows_and_open_doors_and_dies_with_its_lamp() {
    let is_lit = |scenario: &Scenario, x| {
        scenario.sim.with_scenery(|scenery| scenery.square(Cell::new(x, 1)).is_lit())
    };
    let mut scenario = Scenario::row("%.=*@+.....%", |_| {});
    assert_eq!([1, 6].map(|x| is_lit(&scenario, x)), [true, false]);
    scenario.command(Command::Use).run(15, WAIT);
    assert_eq!([6, 8, 9].map(|x| is_lit(&scenario, x)), [true, true, false]);
    assert!(!is_lit(scenario.run(90, WAIT), 6));
    let lamp = scenario.id("lamp");
    scenario.command(Command::Attack(lamp)).until(WAIT, lamp, is!(Destroyed { .. }));
    assert!(!scenario.view().is_lit);
}
