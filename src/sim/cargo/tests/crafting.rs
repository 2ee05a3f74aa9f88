//! Merging, scrap, welding and barricades.

use crate::sim::tests::*;

fn worn(scenario: &Scenario, id: &str, integrity: u16) -> Item {
    Item::Module(Module { integrity, ..scenario.spare(id) })
}

#[test]
fn two_modules_of_a_kind_merge_into_a_sounder_one_leaving_scrap() {
    let mut scenario = Scenario::row("%@%", |_| {});
    let cargo = [
        worn(&scenario, "lance", 10),
        worn(&scenario, "lance", 20),
        worn(&scenario, "hover", 40),
        Item::Cell,
    ];
    let merged = worn(&scenario, "lance", 27);
    assert_eq!(scenario.load(&cargo).command(Command::Merge(0)).view().cargo[..2], [Item::Scrap, merged]);
    assert_eq!(scenario.command(Command::Merge(2)).refused(Refusal::NoTwin), 1, "the fitted one is whole");
    scenario.set_integrity(PLAYER, "hover", 30);
    assert_eq!(scenario.command(Command::Merge(2)).module(PLAYER, "hover").integrity, 40);
    assert_eq!(
        scenario.command(Command::Merge(3)).command(Command::Scrap(3)).refused(Refusal::NotAModule),
        2
    );
    assert_eq!(
        scenario.command(Command::Scrap(1)).view().cargo,
        [Item::Scrap, Item::Scrap, Item::Scrap, Item::Cell]
    );
}

fn welder(row: &str) -> Scenario {
    let mut scenario = Scenario::row(row, |rules| (idle_crew(rules), true_aim(rules)).1);
    scenario.load(&[Item::Scrap]).refit(&[], &["torch"]);
    scenario
}

#[test]
fn welding_takes_a_torch_and_room_and_a_refusal_keeps_the_scrap() {
    let mut scenario = welder("%@#%");
    assert_eq!(scenario.command(Command::Equip(0)).refused(Refusal::NoRoom), 1);
    assert_eq!(scenario.refit(&["torch"], &[]).command(Command::Equip(0)).refused(Refusal::NoTorch), 1);
    assert_eq!(scenario.view().cargo, [Item::Scrap]);
}

#[test]
fn droids_must_break_a_weld_or_a_barricade_and_they_do() {
    for (row, droid) in
        [("%@+....l%", "lancer"), ("%@.....l%", "lancer"), ("%@+....p%", "prowler"), ("%@.....p%", "prowler")]
    {
        let mut scenario = welder(row);
        let (droid, rules) = (scenario.id(droid), scenario.sim.rules.clone());
        scenario.command(Command::Equip(0)).change_mind(droid, |mind| {
            mind.note(PLAYER, Cell::new(1, 1).centre(), Giveaway::Hurt).chase_ticks = 1500;
            mind.convince(PLAYER, Cell::new(1, 1).centre(), Giveaway::Hurt, &rules);
            mind.target = Some(PLAYER);
        });
        scenario.until(WAIT, PLAYER, is!(Hit { .. }));
        let broken =
            scenario.events.iter().filter(|(_, event)| matches!(event.what, Happening::Destroyed { .. }));
        assert_eq!(broken.map(|(_, event)| event.at.cell()).collect::<Vec<_>>(), [Cell::new(2, 1)], "{row}");
    }
}
