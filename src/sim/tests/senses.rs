use super::*;
use crate::math::{Fx, ratio};

fn row(row: &str) -> Scenario {
    let hull = "%".repeat(row.len());
    Scenario::with_rules(&format!("{hull}\n{row}\n{hull}"), blind_crew)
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

#[test]
fn a_view_holds_only_what_is_in_sight() {
    for (map, is_seen) in [("%@...s%", true), ("%@.=.s%", true), ("%@.#.s%", false), ("%@.+.s%", false)] {
        let view = row(map).view();
        assert_eq!(
            (view.contacts.len(), view.chart[Cell::new(5, 1)].is_some()),
            (is_seen.into(), is_seen),
            "{map}"
        );
    }
    assert_eq!(row(&format!("%@{}s%", ".".repeat(21))).view().contacts.len(), 0);
}

#[test]
fn the_last_few_droids_are_revealed() {
    assert_eq!(row("%@#ssss%").run(1, WAIT).view().revealed.len(), 0);
    assert_eq!(row("%@#sss%").run(1, WAIT).view().revealed.len(), 3);
}
