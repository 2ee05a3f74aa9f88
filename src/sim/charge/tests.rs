use crate::sim::tests::*;

fn with_charge(row: &str, kj: u32, chassis: u16) -> Scenario {
    let mut scenario = Scenario::row(row, dormant_crew);
    scenario.change(PLAYER, |_, rig| (rig.charge, rig.chassis) = (kj * 30, chassis));
    scenario
}

#[test]
fn with_charge_to_spare_the_bare_core_heals_and_a_host_does_not() {
    let after = |scenario: &mut Scenario| {
        (scenario.run(300, WAIT).rig(PLAYER).chassis, scenario.rig(PLAYER).charge_kj())
    };
    assert_eq!(after(&mut with_charge("%@*%", 500, 5)), (15, 470));
    assert_eq!(after(&mut with_charge("%@*%", 200, 5)), (5, 190));
    let mut hosted = with_charge("%@m%s%", 500, 5);
    hosted.inhabit("messenger").change(PLAYER, |_, rig| rig.chassis = 5);
    assert_eq!(after(&mut hosted).0, 5);
}

#[test]
fn draining_a_core_gives_charge_once_kills_its_lamps_and_raises_the_alert() {
    let mut scenario = with_charge("%*@C%c%", 100, 5);
    assert!(scenario.view().is_lit);
    let view = scenario.command(Command::Use).view();
    assert_eq!((view.rig.charge_kj(), view.is_lit, view.alert_cause), (500, false, AlertCause::DrainedCore));
    assert_eq!(scenario.command(Command::Use).refused(Refusal::NothingInReach), 1);
    assert!(scenario.view().sounds.iter().all(|heard| !heard.lasting), "it hums no more");
}
