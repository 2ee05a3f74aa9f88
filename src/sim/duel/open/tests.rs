use std::collections::BTreeSet;

use super::*;
use crate::math::Rng;
use crate::rules::{DroidKind, RuleValues};
use crate::sim::duel::{DuelResult, Fatigue, Firewall, Phase};
use crate::sim::tests::{Scenario, WAIT};
use crate::sim::{Cards, Command, Rig, Setup};
use crate::story::card_words::{full_description, short_description};

fn crew(rules: &Rules) -> impl Iterator<Item = DroidKind> {
    rules.droid_kinds().filter(|&kind| kind != rules.player_droid())
}

fn orders(cards: &[CardKind]) -> BTreeSet<Vec<CardKind>> {
    if cards.is_empty() {
        return BTreeSet::from([Vec::new()]);
    }
    let starting_with = |first: usize| {
        let rest = [&cards[..first], &cards[first + 1..]].concat();
        orders(&rest).into_iter().map(move |order| [vec![cards[first]], order].concat())
    };
    (0..cards.len()).flat_map(starting_with).collect()
}

#[test]
fn with_no_cards_and_the_least_firewall_any_unaware_droid_of_class_1_is_beaten() {
    let rules = Rules::newest();
    let open = rules.open_duels().unwrap();
    let mine = Fatigue { worn: u8::MAX, ..Fatigue::default() }.firewall(1, &rules);
    let mut duels = 0;
    for kind in crew(&rules).filter(|&kind| rules[kind].class == 1) {
        let theirs = Firewall::new(open.unaware_pct.of(Rig::new(kind, 0, &rules).output.firewall) as u8);
        let cards: Vec<_> = rules[kind].cards.iter().map(|id| rules.card(id)).collect();
        for order in orders(&cards) {
            let mut board = Board::new(kind, [mine, theirs], true, &rules);
            bend_opening(&mut board);
            let mut position = Position::of(&board, &order, &Cards::default(), 0, &rules);
            while position.board.result().is_none() {
                position.play(rules.tuning.hacking.hand, &rules, &mut |_| {}).unwrap();
            }
            assert_eq!(
                position.board.result(),
                Some(DuelResult::Won),
                "{}: {:?}",
                rules[kind].id,
                position.board
            );
            duels += 1;
        }
    }
    assert!(duels > 100, "{duels}");
}

#[test]
fn a_preview_from_the_cards_that_show_is_what_happens() {
    let rules = Rules::newest();
    let cards: Vec<_> = rules.cards_and_upgrades().filter(|&card| rules[card].exploit().is_some()).collect();
    let (mut rng, mut played) = (Rng::stream(1, "previews"), BTreeSet::new());
    for (kind, round) in crew(&rules).flat_map(|kind| (0..10).map(move |round| (kind, round))) {
        let map = format!("%%%%\n%@{}%\n%%%%", rules[kind].glyph);
        let mut scenario = Scenario::set_up(&map, &Setup::new(round.to_string()), rules.clone());
        let deck: Vec<_> = (0..9).map(|_| *rng.pick(cards.iter()).unwrap()).collect();
        scenario.change_pilot(|pilot, _| pilot.cards.0 = deck.clone());
        scenario.command(Command::Use);
        while let Some(duel) = scenario.view().duel.filter(|duel| duel.board.phase == Phase::Choosing) {
            let mut position = scenario.view().position(&duel).unwrap();
            let (slot, card) = *rng.pick(position.choices(&rules).collect::<Vec<_>>().iter()).unwrap();
            let foreseen = position.play(slot, &rules, &mut |_| {});
            let Some(after) = scenario.command(Command::Play(slot)).view().duel else { break };
            assert_eq!(after.board.exchanges.last().copied(), foreseen);
            assert_eq!(
                (after.board.firewalls(), after.board.effects),
                (position.board.firewalls(), position.board.effects)
            );
            played.insert(rules.plain_card(card));
            scenario.run(29, WAIT);
        }
        let view = scenario.view();
        let held =
            view.cards.0.len() + view.fatigue.resting.len() + view.duel.map_or(0, |duel| duel.spent.len());
        assert_eq!(held, deck.len(), "a card was lost or made");
    }
    assert_eq!(played.len(), rules.card_kinds().filter(|&card| rules[card].exploit().is_some()).count());
}

#[test]
fn there_are_48_cards_that_differ_in_more_than_suit_and_strength_and_each_has_an_upgrade() {
    let rules = Rules::newest();
    let built_in = rules.card(&rules.tuning.hacking.built_in);
    let cards = rules.card_kinds().filter(|&card| rules[card].exploit().is_some() && card != built_in);
    let without_figures =
        |card| short_description(card, &rules).replace(|letter: char| letter.is_ascii_digit(), "");
    assert!(cards.clone().map(without_figures).collect::<BTreeSet<_>>().len() >= 48);
    for card in cards {
        let better = rules.upgrade_of(card).unwrap_or_else(|| panic!("{} has no upgrade", rules[card].id));
        let face = |card| (printed(card, &rules), full_description(card, &rules));
        assert!(face(better) != face(card) && rules.plain_card(better) == card, "{}", rules[card].id);
    }
}

#[test]
fn each_kind_of_droid_has_a_rule_of_its_own() {
    let rules = Rules::newest();
    let sort = |kind: DroidKind| std::mem::discriminant(&rules[kind].duel_rule.unwrap());
    for kind in crew(&rules) {
        assert_eq!(crew(&rules).filter(|&other| sort(other) == sort(kind)).count(), 1, "{}", rules[kind].id);
    }
}

#[test]
fn a_mods_bad_card_is_refused_with_its_cause() {
    let rules = Rules::newest();
    let row = |id: &str| rules.card_kinds().position(|card| *rules[card].id == *id).unwrap();
    let (needle, key, nail) = (row("needle"), row("key"), row("nail"));
    type Edit<'a> = &'a dyn Fn(&mut RuleValues);
    let cases: [(Edit, &str); 5] = [
        (
            &|rules| rules.cards[needle].does[0].when = crate::rules::When::Wins,
            "cannot depend on how they did",
        ),
        (&|rules| rules.cards[key].rests = 1, "only a duel card has it"),
        (&|rules| rules.cards[key].id = "nail_plus".into(), "`nail_plus`, which another card has"),
        (&|rules| rules.cards[nail].does = rules.cards[needle].does.clone(), "only a player's cards have"),
        (&|rules| rules.tuning.hacking.open = None, "it needs `open`"),
    ];
    for (edit, words) in cases {
        let refusal = rules.edited(edit).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}
