//! Charge, light and coherence.

use super::parts::Coherence;
use super::*;

fn with_charge(row: &str, kj: u32, chassis: u16) -> Scenario {
    let mut scenario = Scenario::row(row, dormant_crew);
    scenario.change(PLAYER, |_, rig| (rig.charge, rig.chassis) = (kj * 30, chassis));
    scenario
}

fn set_coherence(scenario: &mut Scenario, points: u16) {
    scenario.change_pilot(|pilot, _| pilot.coherence.parts = Coherence::parts(points));
}

#[test]
fn charge_drains_with_time_and_at_zero_the_chassis_wastes_away() {
    let mut scenario = with_charge("%@*%", 10, 5);
    assert_eq!(scenario.until(WAIT, PLAYER, is!(ChargeSpent)), 300);
    assert_eq!(scenario.until(WAIT, Id::NOBODY, is!(Ended(Outcome::Lost))), 300 + 4 * 60);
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
    assert_eq!((view.rig.charge_kj(), view.is_lit, view.alert_cause), (500, false, Concern::DrainedCore));
    assert_eq!(scenario.command(Command::Use).refused(Refusal::NothingInReach), 1);
    assert!(scenario.view().sounds.iter().all(|heard| !heard.lasting), "it hums no more");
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
    scenario.command(Command::Attack(lamp)).until(WAIT, lamp, is!(Destroyed));
    assert!(!scenario.view().is_lit);
}

#[test]
fn coherence_follows_light_company_and_the_host() {
    let change_in_a_minute = |row: &str, prepare: fn(&mut Scenario)| {
        let mut scenario = Scenario::row(row, dormant_crew);
        prepare(&mut scenario);
        set_coherence(&mut scenario, 50);
        let view = scenario.run(360, WAIT).view();
        ((i32::from(view.coherence) - 50) * 5, view.strain)
    };
    assert_eq!(change_in_a_minute("%@*%", |_| {}), (30, None));
    assert_eq!(change_in_a_minute("%@.%", |_| {}), (-45, Some(Strain::Darkness)));
    assert_eq!(change_in_a_minute("%@*l%", |_| {}), (-10, Some(Strain::Hostiles)));
    assert_eq!(
        change_in_a_minute("%*@l%s%", |scenario| _ =
            scenario.beat(scenario.id("lancer")).command(Command::Recruit)),
        (60, None)
    );
    assert_eq!(
        change_in_a_minute("%*@r%s%", |scenario| _ = scenario.inhabit("reaver")),
        (-25, Some(Strain::Host))
    );
    let hide = |scenario: &mut Scenario| {
        scenario.change_mind(scenario.id("lancer"), |mind| {
            mind.note(PLAYER, Vec2::ZERO, Giveaway::Bare).chase_ticks = 999;
            mind.target = Some(PLAYER);
        });
    };
    assert_eq!(change_in_a_minute("%*@%l%", hide), (-10, Some(Strain::Hiding)));
}

#[test]
fn low_coherence_brings_phantoms_that_are_seen_and_heard_and_are_not_there() {
    let room = format!("{0}\n{1}%......@......%\n{1}{0}", "%".repeat(15), "%.............%\n".repeat(6));
    let mut scenario = Scenario::new(&room);
    assert!((0..600).all(|_| scenario.run(1, WAIT).view().contacts.is_empty()));
    set_coherence(&mut scenario, 30);
    let phantom = (0..600).find_map(|_| scenario.run(1, WAIT).view().contacts.pop()).expect("a phantom");
    assert_eq!(phantom.allegiance, Some(Allegiance::Hostile));
    assert!(scenario.view().sounds.iter().any(|heard| heard.source == phantom.id));
    assert_eq!(scenario.sim.report()["droids"], serde_json::json!([]));
    assert_eq!(scenario.command(Command::Attack(phantom.id)).count(PLAYER, is!(PhantomFaded)), 1);
    assert!(scenario.view().contacts.is_empty());
}

#[test]
fn at_zero_a_host_wakes_and_throws_you_out() {
    let mut scenario = Scenario::row("%..@l..%s%", dormant_crew);
    scenario.inhabit("lancer");
    set_coherence(&mut scenario, 1);
    scenario.until(WAIT, PLAYER, is!(LeftHost { how: Parting::Ejected, .. }));
    scenario.sim.check_invariants();
    let view = scenario.view();
    assert_eq!((view.is_in_a_host(), view.coherence, view.crew_left), (false, 25, 2));
    assert_eq!(
        view.contacts.iter().filter_map(|contact| contact.activity).collect::<Vec<_>>(),
        [Activity::Hunting]
    );
}
