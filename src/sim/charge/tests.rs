use crate::sim::tests::*;

fn with_charge(row: &str, kj: u32, chassis: u16) -> Scenario {
    let mut scenario = Scenario::row(row, dormant_crew);
    scenario.change(PLAYER, |_, rig| (rig.charge, rig.chassis) = (kj * 30, chassis));
    scenario
}

#[test]
fn charge_drains_with_time_and_at_zero_the_chassis_wastes_away() {
    let mut scenario = with_charge("%@*%", 10, 5);
    assert_eq!(scenario.until(WAIT, PLAYER, is!(ChargeSpent)), 300);
    assert_eq!(scenario.until(WAIT, Id::NOBODY, is!(Ended(Outcome::Lost, _))), 300 + 4 * 60);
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
fn a_cell_refills_charge_up_to_what_the_batteries_hold() {
    let mut scenario = with_charge("%@*%", 500, 5);
    scenario.change_pilot(|pilot, _| pilot.cargo = vec![Item::Cell; 2]);
    assert_eq!(scenario.command(Command::Equip(0)).rig(PLAYER).charge_kj(), 600);
    assert_eq!(
        (scenario.command(Command::Equip(0)).refused(Refusal::ChargeFull), scenario.view().cargo.len()),
        (1, 1)
    );
    assert_eq!(scenario.refit(&[], &["battery"]).command(Command::Equip(0)).rig(PLAYER).charge_kj(), 750);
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
