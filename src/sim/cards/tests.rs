use std::collections::BTreeSet;

use crate::deck::Tile;
use crate::rules::CardEffect;
use crate::sim::tests::*;

const AHEAD: Command = Command::Deploy(0, Bearing::AHEAD);

#[test]
fn there_are_twenty_cards_with_ten_effects_and_all_but_the_weakest_can_be_found() {
    let rules = first_edition();
    let effect = |face: &CardEffect| match face {
        CardEffect::Duel(exploit) => {
            exploit.twist.map(|twist| format!("{:?}", std::mem::discriminant(&twist)))
        }
        CardEffect::Utility(utility) => Some(format!("{utility:?}")),
    };
    assert!(rules.cards.len() >= 20);
    assert!(rules.cards.iter().filter_map(|card| effect(&card.face)).collect::<BTreeSet<_>>().len() >= 10);
    assert!(
        rules
            .cards
            .iter()
            .all(|card| card.loot > 0 || card.exploit().is_some_and(|exploit| exploit.strength <= 2))
    );
}

#[test]
fn a_key_opens_a_locker() {
    let mut scenario = Scenario::row("%@U%", dormant_crew);
    let locker = scenario.id("locker");
    assert_eq!(scenario.command(Command::Take(locker, 0)).refused(Refusal::Locked), 1);
    assert_eq!(scenario.view().contact(locker).unwrap().contents, None);
    assert_eq!(
        scenario.deal(&["key"]).command(AHEAD).command(Command::Take(locker, 0)).count(PLAYER, is!(Took(_))),
        1
    );
}

#[test]
fn a_pulse_stuns_the_crew_over_several_tiles_and_a_stunned_droid_is_unaware() {
    let mut scenario = Scenario::row("%v#@*l...s%", |_| {});
    let [service, lancer, sentry] = ["service", "lancer", "sentry"].map(|name| scenario.id(name));
    scenario.change_mind(lancer, |mind| mind.note(PLAYER, Vec2::ZERO, Giveaway::Hurt).chase_ticks = 200);
    scenario.deal(&["pulse"]).command(AHEAD);
    assert_eq!([service, lancer, sentry].map(|id| scenario.count(id, is!(Stunned))), [1, 1, 0]);
    let (pos, (now, whole)) =
        (scenario.pos(lancer), scenario.view().contact(lancer).unwrap().firewall().unwrap());
    assert_eq!(
        (scenario.run(140, WAIT).pos(lancer), scenario.count(lancer, is!(Fired { .. })), now * 2),
        (pos, 0, whole)
    );
}

#[test]
fn a_hacked_terminal_obeys_once_and_gives_up_a_card() {
    let hacked = |card: &str| {
        let mut scenario = Scenario::row("%*@T%.L.%c%", dormant_crew);
        scenario.rebuild(|state, _| state.progress.alert.points = 70);
        assert_eq!(scenario.deal(&[card, card]).command(Command::Use).refused(Refusal::NeedsCard), 1);
        scenario.command(AHEAD);
        assert_eq!(scenario.count(PLAYER, is!(Took(Item::Card(_)))), 1);
        assert_eq!(scenario.command(AHEAD).sim.stats().cards_used, 1);
        let view = scenario.view();
        let door = scenario.sim.with_scenery(|scenery| scenery.square(Cell::new(6, 1)).tile);
        (view.chart[Cell::new(7, 1)].is_some(), door == Tile::Door, !view.is_lit, view.alert_level < 3)
    };
    assert_eq!(hacked("key"), (false, false, false, false));
    assert_eq!(hacked("survey"), (true, false, false, false));
    assert_eq!(hacked("override"), (false, true, false, false));
    assert_eq!(hacked("blackout"), (false, false, true, false));
    assert_eq!(hacked("all_clear"), (false, false, false, true));
}
