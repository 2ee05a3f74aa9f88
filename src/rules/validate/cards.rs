//! What the cards must satisfy. Each kind of duel refuses what only the other would heed.

use super::references::{known, known_duel_card, unique_ids};
use crate::rules::source::{Checked, require};
use crate::rules::{Amount, CardDeed, Clause, Rules, SideEffect};

const NEEDS_OPEN_DUELS: &str = "it needs `open` in the `hacking` of tuning.ron";

pub(super) fn check_cards(rules: &Rules) -> Checked {
    unique_ids("cards", rules.cards.iter().map(|card| &*card.id))?;
    let is_open = rules.open_duels().is_some();
    for (row, kind) in rules.card_kinds().enumerate() {
        let (card, path) = (&rules[kind], format!("cards.{row}"));
        let fields =
            [("does", !card.does.is_empty()), ("rests", card.rests > 0), ("upgrade", card.upgrade.is_some())];
        for (field, _) in fields.into_iter().filter(|&(_, is_given)| is_given) {
            require(card.exploit().is_some(), format_args!("{path}.{field}"), "only a duel card has it")?;
            require(is_open, format_args!("{path}.{field}"), NEEDS_OPEN_DUELS)
                .map_err(|mistake| mistake.or_caused_by(&["tuning.ron"]))?;
        }
        let has_twist = card.exploit().is_some_and(|exploit| exploit.twist.is_some());
        require(
            !is_open || !has_twist,
            format_args!("{path}.face.twist"),
            "an open duel has no twists; use `does`",
        )
        .map_err(|mistake| mistake.or_caused_by(&["tuning.ron"]))?;
        check_clauses(&format!("{path}.does"), &card.does, rules)?;
        if let Some(upgraded) = rules.upgrade_of(kind) {
            let id = &rules[upgraded].id;
            let clash = format_args!("the upgrade's id would be `{id}`, which another card has");
            require(rules.card_named(id) == Some(upgraded), format_args!("{path}.upgrade"), clash)?;
            check_clauses(&format!("{path}.upgrade.does"), &rules[upgraded].does, rules)?;
        }
    }
    Ok(())
}

fn check_clauses(path: &str, clauses: &[Clause], rules: &Rules) -> Checked {
    for (place, Clause { when, then }) in clauses.iter().enumerate() {
        let adds_the_result = matches!(then, CardDeed::Add(Amount::Stopped | Amount::Through));
        require(
            !then.comes_first() || !when.needs_the_result() && !adds_the_result,
            format_args!("{path}.{place}"),
            "it changes the card before the cards meet, so it cannot depend on how they did",
        )?;
        if let CardDeed::Outside(SideEffect::Spill(spill)) = then {
            let is_known = rules.field_named(&spill.field).is_some();
            known(
                is_known,
                format_args!("{path}.{place}.then.field"),
                &spill.field,
                "a field",
                "fields.ron",
            )?;
        }
    }
    Ok(())
}

/// The droids' cards are known to be duel cards.
pub(super) fn check_opponents(rules: &Rules) -> Checked {
    for (row, droid) in rules.droids.iter().enumerate() {
        for (place, id) in droid.cards.iter().enumerate() {
            require(
                rules[rules.card(id)].does.is_empty(),
                format_args!("droids.{row}.cards.{place}"),
                format_args!(
                    "`{id}` has `does`, which only a player's cards have; a droid has its `duel_rule`"
                ),
            )
            .map_err(|mistake| mistake.or_caused_by(&["cards.ron"]))?;
        }
        let fields = [("duel_rule", droid.duel_rule.is_some()), ("teaches", droid.teaches.is_some())];
        for (field, _) in fields.into_iter().filter(|&(_, is_given)| is_given) {
            require(rules.open_duels().is_some(), format_args!("droids.{row}.{field}"), NEEDS_OPEN_DUELS)
                .map_err(|mistake| mistake.or_caused_by(&["tuning.ron"]))?;
        }
        if let Some(id) = &droid.teaches {
            known_duel_card(rules, &format!("droids.{row}.teaches"), id)?;
        }
    }
    Ok(())
}
