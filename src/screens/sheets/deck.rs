//! The player's cards: the deck in its order, every card of the pouch, and the jobs that can be done at the warp pad.

use super::inventory::{add_refusal, suit_cell};
use super::{Action, action_at_the_pad};
use crate::render::{Sheet, palette};
use crate::rules::{CardKind, Rules};
use crate::sim::{Command, Hand, Item, Job, View, duel_deck, job_price};
use crate::story::card_words::{full_description, suit_symbol};
use crate::story::naming::counted;

const DESCRIPTION: i32 = 29;

fn describe(sheet: &mut Sheet<Action>, card: CardKind, rules: &Rules) {
    suit_cell(sheet, card, rules).text(DESCRIPTION, full_description(card, rules), palette::DIM);
}

pub fn cards(view: &View) -> Sheet<Action> {
    let rules = &view.rules;
    let mut sheet = Sheet::new("YOUR DECK, FROM THE TOP", palette::CYAN);
    let list = |sheet: &mut Sheet<Action>, hand| {
        for (card, place) in view.cards.all(hand, rules).zip(0..) {
            sheet.line(
                &*rules[card].name,
                if place < rules.tuning.hacking.hand { palette::TEXT } else { palette::DIM },
            );
            describe(sheet, card, rules);
        }
    };
    list(sheet.line("Duel cards: played ones go to the bottom.", palette::DIM), Hand::Duel);
    for resting in &view.fatigue.resting {
        sheet.line(&*rules[resting.card].name, palette::DIM);
        let words = format!("Resting for {} more.", counted(resting.duels_left, "duel"));
        suit_cell(&mut sheet, resting.card, rules).text(DESCRIPTION, words, palette::YELLOW);
    }
    sheet.row().line("Utility cards: each is used up.", palette::DIM);
    if rules.open_duels().is_some() {
        add_pouch(&mut sheet, view);
    } else {
        list(&mut sheet, Hand::Utility);
    }
    sheet.row().menu([("Close", Action::Close)]).select_last();
    sheet
}

/// The panel has room for only a few, so any can be played from here.
fn add_pouch(sheet: &mut Sheet<Action>, view: &View) {
    for (slot, card) in view.cards.hand(Hand::Utility, &view.rules).enumerate() {
        let label = format!("{:10} ×{}", view.rules[card].name, view.cards.count(card));
        if view.duel.is_none() {
            sheet.row().button(0, label, Action::PlayFromPouch(slot));
        } else {
            sheet.line(label, palette::DIM);
        }
        describe(sheet, card, &view.rules);
    }
}

/// The label of the warp screen's way in, if the rules have jobs.
pub fn workshop_label(view: &View) -> Option<String> {
    view.rules.open_duels().map(|_| format!("Upgrade or remove a card: {}", price_words(view)))
}

fn price_words(view: &View) -> String {
    match job_price(view.jobs_done, &view.rules) {
        0 if view.free_jobs > 0 => format!("free ({} left)", counted(view.free_jobs, "extra job")),
        0 => "free".to_owned(),
        price => format!("{price} scrap"),
    }
}

pub fn workshop(job: Job, view: &View) -> Sheet<Action> {
    let rules = &view.rules;
    let mut sheet = Sheet::new("YOUR DUEL CARDS", palette::CYAN);
    let tab =
        |label: &str, own| (format!("{} {label}", if own == job { '◉' } else { '○' }), Action::Workshop(own));
    sheet.bar([
        tab("Upgrade", Job::Upgrade),
        tab("Remove", Job::Remove),
        ("Back".to_owned(), action_at_the_pad(view)),
    ]);
    let scrap = view.cargo.iter().filter(|&&item| item == Item::Scrap).count();
    sheet.line(format!("The next job: {}. You have {scrap} scrap.", price_words(view)), palette::TEXT);
    add_refusal(&mut sheet, view);
    let face = |card: CardKind| {
        rules[card].exploit().map(|card| format!("{}{}", suit_symbol(card.suit), card.strength))
    };
    for (card, place) in duel_deck(&view.cards, &view.fatigue, rules).into_iter().zip(0..) {
        let label = format!("{:13}", rules[card].name);
        match (job, rules.upgrade_of(card)) {
            (Job::Remove, _) => {
                describe(sheet.row().button(0, label, Action::Order(Command::RemoveCard(place))), card, rules)
            }
            (Job::Upgrade, None) => describe(sheet.row().text(1, label, palette::DIM), card, rules),
            (Job::Upgrade, Some(better)) => {
                let change = [card, better].map(face).map(Option::unwrap_or_default).join(" → ");
                sheet.row().button(0, label, Action::Order(Command::Upgrade(place))).text(
                    17,
                    change,
                    palette::CYAN,
                );
                let (now, then) = (full_description(card, rules), full_description(better, rules));
                let colour = if now == then { palette::DIM } else { palette::GREEN };
                sheet.text(DESCRIPTION, then, colour);
            }
        }
    }
    sheet
}
