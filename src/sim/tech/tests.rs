//! The four Tech modules.

use crate::sim::tests::*;

/// Returns the Charge that it cost.
fn fire(scenario: &mut Scenario, module: &str) -> u32 {
    scenario.refit(&[], &[module]).set_charge(400).command(Command::Tech);
    400 - scenario.view().rig.charge_kj()
}

fn cost(module: &str) -> u32 {
    Scenario::row("%@%", |_| {}).refit(&[], &[module]).view().rig.tech(&first_edition()).unwrap().2.into()
}

#[test]
fn recall_goes_to_the_hangar_from_any_deck_and_nobody_follows() {
    let mut scenario = Scenario::station(Aim::Drain, &["%@.....>%", "%@.l.C%"], |_| {});
    scenario.teleport(PLAYER, 7, 1);
    assert_eq!(
        (fire(&mut scenario, "recall"), scenario.pos(PLAYER)),
        (cost("recall"), Cell::new(1, 1).centre())
    );
    scenario.teleport(PLAYER, 7, 1);
    scenario.operate("lift").until(WAIT, Id(4), is!(GaveChase { .. }));
    scenario.command(Command::Tech).run(300, WAIT);
    assert_eq!(
        (scenario.status().deck, scenario.pos(PLAYER), scenario.number_of("lancer")),
        (HANGAR, Cell::new(1, 1).centre(), 0)
    );
}

#[test]
fn a_surveyor_maps_the_whole_deck() {
    let mut scenario = Scenario::row("%@#.........#.%", |_| {});
    assert_eq!(scenario.view().chart[Cell::new(13, 1)], None);
    assert_eq!(fire(&mut scenario, "surveyor"), cost("surveyor"));
    assert!(
        scenario
            .view()
            .chart
            .iter()
            .all(|(_, charted)| charted.is_some_and(|charted| charted.known == Known::Mapped))
    );
}

#[test]
fn tech_that_cannot_be_paid_for_or_would_do_nothing_costs_nothing() {
    let mut scenario = Scenario::row("%@.c%", dormant_crew);
    assert_eq!(scenario.command(Command::Tech).refused(Refusal::NoTech), 1);
    assert_eq!((fire(&mut scenario, "smart_bomb"), scenario.refused(Refusal::NoTarget)), (0, 1));
    assert_eq!(
        scenario.set_charge(cost("smart_bomb") - 1).command(Command::Tech).refused(Refusal::NeedsCharge),
        1
    );
}
