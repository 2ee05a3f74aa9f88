use crate::sim::tests::*;

fn at_alert(row: &str, points: u16) -> Scenario {
    let mut scenario = Scenario::row(row, |rules| {
        blind_crew(rules);
        rules.tuning.alert.quiet_ms.0 = u16::MAX;
    });
    scenario.rebuild(|state, _| state.progress.alert.points = points);
    scenario.run(1, WAIT);
    scenario
}

fn alert(scenario: &Scenario) -> (u8, AlertCause) {
    (scenario.view().alert_level, scenario.view().alert_cause)
}

#[test]
fn gunfire_that_is_heard_raises_it_and_quiet_lowers_it() {
    let mut unheard = Scenario::row(&format!("%%@{}c%", "%".repeat(20)), dormant_crew);
    assert_eq!(alert(unheard.run(300, firing(180))), (0, AlertCause::Quiet));
    let mut scenario = Scenario::row("%%@.%c%", dormant_crew);
    assert_eq!(alert(scenario.run(300, firing(180))), (1, AlertCause::Gunfire));
    scenario.until(WAIT, Id::NOBODY, is!(AlertChanged { level: 0, cause: AlertCause::Quiet, rose: false }));
}

#[test]
fn a_wreck_raises_it_once_when_it_is_found() {
    let mut scenario = Scenario::row("%@m.%c%", dormant_crew);
    let (messenger, cleaner) = (scenario.id("messenger"), scenario.id("cleaner"));
    scenario.change(messenger, |_, rig| rig.chassis = 1);
    scenario.until(firing(0), messenger, is!(Destroyed { .. }));
    assert_eq!(scenario.run(60, WAIT).count(cleaner, is!(FoundWreck)), 0);
    scenario.teleport(cleaner, 3, 1);
    assert_eq!(scenario.run(120, WAIT).count(cleaner, is!(FoundWreck)), 1);
    assert_eq!(
        scenario.sim.report()["alert"],
        serde_json::json!({ "level": 1, "points": 9, "cause": "wreck", "pursuer_ticks": null })
    );
}

#[test]
fn a_player_who_dawdles_feels_it_rise() {
    let mut scenario = Scenario::row("%@*%c%", dormant_crew);
    assert_eq!(alert(scenario.run(30 * 250, WAIT)), (1, AlertCause::Dawdling));
    assert_eq!(alert(scenario.run(30 * 250, WAIT)), (2, AlertCause::Dawdling));
}

#[test]
fn at_level_two_patrols_go_further_and_faster() {
    let walked = |points| {
        let mut scenario = at_alert(&format!("%@%l{}%", ".".repeat(60)), points);
        let lancer = scenario.id("lancer");
        (0..1500).map(|_| scenario.run(1, WAIT).part::<Body>(lancer).velocity().length()).max().unwrap()
            * 3000
    };
    assert_eq!([0, 20].map(|points| walked(points).round().to_num::<i32>()), [140, 210]);
}

#[test]
fn at_level_four_a_limited_number_of_reinforcements_come_by_lift() {
    let arrivals = |points| {
        let mut scenario = at_alert("%@%c%.......>%", points);
        scenario.rebuild(|state, _| state.progress.alert.waited_ticks = 0);
        for _ in 0..7 {
            scenario.run(760, WAIT).rebuild(|state, _| state.progress.alert.quiet_ticks = 0);
        }
        let lifts = scenario.events.iter().filter(|(_, event)| event.what == Happening::Reinforced);
        (lifts.map(|(_, event)| event.at.cell().x).collect::<Vec<_>>(), scenario.view().crew_left)
    };
    assert_eq!([arrivals(64), arrivals(65)], [(vec![], 1), (vec![12; 4], 5)]);
}

#[test]
fn at_level_five_doors_open_only_for_those_who_pass_as_crew() {
    let mut scenario = at_alert("%@+...%", 95);
    assert!(scenario.run(60, moving(1, 0)).pos(PLAYER).x > 3, "with no crew there is no alert");

    let mut scenario = at_alert("%.@+....%c%s%", 95);
    assert!(scenario.run(60, moving(1, 0)).pos(PLAYER).x < 3 && scenario.view().is_shut_out);
    scenario.teleport(scenario.id("cleaner"), 1, 1);
    scenario.inhabit("cleaner").face(PLAYER, 0);
    assert!(scenario.run(60, moving(1, 0)).pos(PLAYER).x > 4);
}
