use crate::math::ratio;
use crate::sim::tests::*;

const HALL: &str = "%%%%%%%%%%%%\n%@.........%\n%%%%%%%%%%%%";

fn switch(scenario: &mut Scenario, module: &str) {
    scenario.command(Command::Switch(scenario.slot(PLAYER, module)));
}

fn a_second_ahead(scenario: &mut Scenario) -> i32 {
    let start = scenario.pos(PLAYER).x;
    ((scenario.run(30, moving(1, 0)).pos(PLAYER).x - start) * 100 + ratio(1, 2)).to_num()
}

#[test]
fn a_drive_works_worse_as_it_is_damaged_and_a_dead_one_crawls() {
    let speed_at = |integrity| {
        let mut scenario = Scenario::new(HALL);
        scenario.set_integrity(PLAYER, "hover", integrity);
        a_second_ahead(&mut scenario)
    };
    assert_eq!([40, 20, 0].map(speed_at), [330, 239, 70]);
}

#[test]
fn a_module_that_is_off_neither_draws_nor_works() {
    let mut scenario = Scenario::new(HALL);
    let draw_kw = scenario.rig(PLAYER).output.draw_kw;
    switch(&mut scenario, "pulse_gun");
    assert_eq!(scenario.rig(PLAYER).output.draw_kw, draw_kw - 3);
    assert_eq!(scenario.run(30, firing(0)).count(PLAYER, is!(Fired { .. })), 0);
    switch(&mut scenario, "pulse_gun");
    assert_eq!(scenario.run(30, firing(0)).count(PLAYER, is!(Fired { .. })), 3);
}

#[test]
fn self_repair_is_off_at_first_and_mends_modules_to_half_but_never_the_chassis() {
    let mut scenario = Scenario::new(HALL);
    scenario.set_integrity(PLAYER, "pulse_gun", 0);
    scenario.change(PLAYER, |_, rig| (rig.chassis, rig.charge) = (10, 200 * 30));
    assert_eq!(scenario.run(300, WAIT).module(PLAYER, "pulse_gun").integrity, 0);
    switch(&mut scenario, "self_repair");
    scenario.until(WAIT, PLAYER, is!(Repaired { .. }));
    assert_eq!(scenario.run(300, WAIT).module(PLAYER, "pulse_gun").integrity, 20);
    assert_eq!(scenario.rig(PLAYER).chassis, 10);
}

#[test]
fn charge_covers_a_shortfall_and_then_modules_brown_out_in_order() {
    let browned_out = |scenario: &Scenario| {
        ["self_repair", "hover", "pulse_gun"].map(|id| scenario.module(PLAYER, id).browned_out)
    };
    let mut scenario = Scenario::new(HALL);
    scenario.change(PLAYER, |_, rig| rig.charge = 60);
    switch(&mut scenario, "self_repair");
    assert_eq!(browned_out(&scenario), [false; 3]);
    assert_eq!(
        scenario.until(WAIT, PLAYER, is!(ChargeSpent)),
        10,
        "15 kW drawn, 10 supplied and 1 of upkeep"
    );
    assert_eq!(browned_out(&scenario), [true, false, false]);
    scenario.set_integrity(PLAYER, "micro_cell", 5);
    assert_eq!(browned_out(&scenario), [true, true, false]);
    scenario.set_integrity(PLAYER, "micro_cell", 0);
    assert_eq!(browned_out(&scenario), [true, true, true]);
}

#[test]
fn a_wrecked_droid_recovers_enough_to_finish() {
    let mut scenario = Scenario::with_rules("%%%%%%%%\n%@....s%\n%%%%%%%%", blind_crew);
    let sentry = scenario.id("sentry");
    scenario.change(sentry, |_, rig| rig.chassis = 1);
    scenario.change(PLAYER, |_, rig| {
        rig.charge = 0;
        rig.modules.iter_mut().for_each(|module| module.integrity = 0);
    });
    assert_eq!(a_second_ahead(&mut scenario), 70);
    switch(&mut scenario, "self_repair");
    scenario.run(30 * 60, WAIT).command(Command::Attack(sentry));
    scenario.until(WAIT, Id::NOBODY, is!(Ended(Outcome::Won, _)));
}

#[test]
fn a_module_goes_to_the_cargo_and_back_with_its_damage() {
    let mut scenario = Scenario::new(HALL);
    scenario.set_integrity(PLAYER, "hover", 20);
    scenario.command(Command::Unequip(scenario.slot(PLAYER, "hover")));
    assert_eq!((scenario.view().cargo.len(), a_second_ahead(&mut scenario)), (1, 70));
    scenario.command(Command::Equip(0));
    assert_eq!((scenario.view().cargo.len(), a_second_ahead(&mut scenario)), (0, 239));
}

#[test]
fn impossible_refits_are_refused_and_lose_nothing() {
    let mut scenario = Scenario::with_rules(HALL, |rules| rules.tuning.player.cargo_slots = 1);
    let brain = scenario.slot(PLAYER, "brain");
    let commands = [
        Command::Switch(brain),
        Command::Unequip(brain),
        Command::Equip(0),
        Command::Unequip(2),
        Command::Unequip(2),
    ];
    commands.into_iter().for_each(|command| _ = scenario.command(command));
    let refused =
        |why| scenario.count(PLAYER, |what| matches!(what, Happening::Refused(found, _) if found == why));
    assert_eq!([Refusal::OwnBrain, Refusal::EmptySlot, Refusal::CargoFull].map(refused), [2, 1, 1]);
    assert_eq!(scenario.rig(PLAYER).modules.len() + scenario.view().cargo.len(), 9);
}

#[test]
fn armour_takes_its_defence_off_each_hit() {
    let first_hit = |armour: &[&str]| {
        let mut scenario = Scenario::row("%@*.l%", |_| {});
        scenario.refit(&[], armour).until(WAIT, PLAYER, is!(Hit { .. }));
        scenario.hits_on(PLAYER)[0]
    };
    assert_eq!([&[][..], &["plating"], &["armour"]].map(first_hit), [19, 18, 16]);
}

#[test]
fn a_module_needs_a_free_slot_and_spare_capacity() {
    let mut scenario = Scenario::new(HALL);
    let spares = ["armour", "optics", "optics", "optics"].map(|id| Item::Module(scenario.spare(id)));
    scenario.change_pilot(|pilot, _| pilot.cargo.extend(spares));
    for slot in [0, 1, 1, 1] {
        scenario.command(Command::Equip(slot));
    }
    assert_eq!([Refusal::TooHeavy, Refusal::NoFreeSlot].map(|why| scenario.refused(why)), [1, 1]);
    assert_eq!((scenario.rig(PLAYER).modules.len(), scenario.view().cargo), (11, vec![spares[0], spares[3]]));
}
