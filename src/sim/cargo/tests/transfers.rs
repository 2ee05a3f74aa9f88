use crate::sim::tests::*;

fn names(items: &[Item], scenario: &Scenario) -> Vec<String> {
    let name = |item: &Item| match item {
        Item::Module(module) => scenario.sim.rules[module.kind].id.to_string(),
        other => format!("{other:?}"),
    };
    items.iter().map(name).collect()
}

fn with_cells(row: &str, cells: usize) -> Scenario {
    let mut scenario = Scenario::row(row, |rules| {
        dormant_crew(rules);
        rules.fixtures.iter_mut().for_each(|fixture| fixture.stock = None);
    });
    scenario.change_pilot(|pilot, _| pilot.cargo = vec![Item::Cell; cells]);
    scenario
}

#[test]
fn a_wreck_is_stripped_and_its_parts_are_fitted() {
    let mut scenario = with_cells("%@l.%", 0);
    let lancer = scenario.id("lancer");
    scenario.change(lancer, |_, rig| rig.chassis = 1);
    scenario.until(firing(0), lancer, is!(Destroyed { .. }));
    let cargo = scenario.command(Command::Use).view().cargo;
    assert_eq!(
        names(&cargo, &scenario),
        ["fusion_cell", "legs", "lance", "plating", "optics", "iff", "spoofer"]
    );
    let armed = |scenario: &Scenario| scenario.rig(PLAYER).output.weapon;
    assert_eq!(armed(scenario.command(Command::Equip(2))), Some(scenario.slot(PLAYER, "lance")));
    assert_eq!(armed(scenario.command(Command::NextWeapon)), Some(scenario.slot(PLAYER, "pulse_gun")));
}

#[test]
fn the_cargo_holds_fifteen_and_what_does_not_fit_stays_behind() {
    let mut scenario = with_cells("%@l.%", 13);
    let lancer = scenario.id("lancer");
    scenario.change(lancer, |_, rig| rig.chassis = 1);
    scenario.until(firing(0), lancer, is!(Destroyed { .. }));
    let view = scenario.command(Command::Use).view();
    assert_eq!(
        (
            view.cargo.len(),
            view.contacts[0].contents.as_ref().unwrap().len(),
            scenario.refused(Refusal::CargoFull)
        ),
        (15, 5, 1)
    );
}

#[test]
fn dropped_cargo_lies_in_a_heap_until_it_is_taken_again() {
    let mut scenario = with_cells("%@..%", 1);
    let before = scenario.command(Command::Unequip(1)).view().cargo;
    assert_eq!(scenario.command(Command::Drop(0)).view().cargo, before[1..]);
    assert_eq!(scenario.view().contacts[0].contents.as_deref(), Some(&before[..1]));
    assert_eq!(scenario.command(Command::Use).view().cargo, [before[1], before[0]]);
    assert_eq!(scenario.view().contacts.len(), 0);
}

#[test]
fn a_container_works_both_ways_within_reach() {
    let mut scenario = with_cells("%..@X%", 1);
    let chest = scenario.id("crate");
    scenario.command(Command::Unequip(2)).command(Command::Put(chest, 1)).command(Command::Put(chest, 0));
    let contents = |scenario: &Scenario| {
        names(&scenario.view().contact(chest).unwrap().contents.clone().unwrap(), scenario)
    };
    assert_eq!(
        (contents(&scenario), scenario.view().cargo.len()),
        (vec!["hover".to_owned(), "Cell".to_owned()], 0)
    );
    assert_eq!(scenario.command(Command::Take(chest, 1)).view().cargo, [Item::Cell]);
    scenario.teleport(PLAYER, 1, 1);
    assert_eq!(
        scenario
            .command(Command::Take(chest, 0))
            .command(Command::Put(chest, 0))
            .refused(Refusal::OutOfReach),
        2
    );
}

#[test]
fn a_full_container_refuses_and_a_broken_one_spills() {
    let mut scenario = with_cells("%@X%", 15);
    let chest = scenario.id("crate");
    (0..15).for_each(|_| _ = scenario.command(Command::Put(chest, 0)));
    assert_eq!(
        scenario.command(Command::Unequip(2)).command(Command::Put(chest, 0)).refused(Refusal::ContainerFull),
        1
    );
    scenario.until(firing(0), chest, is!(Destroyed { .. }));
    assert_eq!(scenario.view().contacts[0].contents, Some(vec![Item::Cell; 15]));
}
