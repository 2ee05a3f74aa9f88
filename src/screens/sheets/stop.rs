//! The stop on the chosen route, and the warp's offer of a card.

use super::Action;
use super::deck::workshop_label;
use super::inventory::suit_cell;
use super::warp::names;
use crate::render::{Sheet, palette, wrapped};
use crate::rules::{Deal, StopSort};
use crate::sim::{Command, Item, Job, Layover, Refusal, SeatState, View, job_price};
use crate::story::body_words::time_left;
use crate::story::card_words::full_description;
use crate::story::naming::station_name;
use crate::story::refusal_words;
use crate::story::route_words::{deal_costs, deal_gains, deal_label, gains_detail, gains_words, need_words};

const COLUMNS: usize = 116;
const LABEL_COLUMNS: usize = 31;
const TERMS_COLUMN: i32 = LABEL_COLUMNS as i32 + 4;
const DETAIL_COLUMN: i32 = TERMS_COLUMN + 21;

/// `card` is the place among the offers of the one that is marked. `None` unless the player is at a stop.
pub fn stop(card: Option<u8>, view: &View) -> Option<Sheet<Action>> {
    let (rules, offers, layover) = (&view.rules, view.warp_offers()?, view.voyage.as_ref()?.layover()?);
    let (spec, bound_for) =
        (&rules[layover.stop], station_name(&offers.stations[usize::from(layover.course)]));
    let mut sheet =
        Sheet::new(format!("{}, ON THE WAY TO {bound_for}", spec.name.to_uppercase()), palette::CYAN);
    for line in &spec.text {
        sheet.line(&**line, palette::WHITE);
    }
    if !spec.gifts.is_empty() {
        sheet.line(format!("Free: {}.", gains_words(&spec.gifts, rules)), palette::GREEN);
    }
    sheet
        .row()
        .line(format!("{:COLUMNS$}", purse(view)), palette::CYAN)
        .line(custom(spec.sort, view), palette::DIM);
    for (slot, deal) in (0..).zip(layover.deals.iter()) {
        let refusal = view.deal_refusals.get(usize::from(slot)).copied().flatten();
        let action = if refusal.is_none() { Action::Order(Command::Deal(slot)) } else { Action::Stop };
        let label = format!("{:LABEL_COLUMNS$}", deal_label(deal, rules));
        sheet.row().muted_button(0, label, action, refusal.is_some());
        match spec.sort {
            StopSort::Market => ware(&mut sheet, deal, refusal, view),
            StopSort::Workshop | StopSort::Signal => choice(&mut sheet, slot, layover, refusal, view),
        }
    }
    sheet.row().line("The warp brings one card, if you want it", palette::TEXT);
    let bullet = |place| if card == place { '◉' } else { '○' };
    for (place, &kind) in (0..).zip(&offers.cards) {
        sheet.row().button(
            0,
            format!("{} {:12}", bullet(Some(place)), rules[kind].name),
            Action::MarkCard(Some(place)),
        );
        suit_cell(&mut sheet, kind, rules);
        beside(&mut sheet, TERMS_COLUMN, &full_description(kind, rules), 1);
    }
    sheet.row().button(0, format!("{} {:12}", bullet(None), "Take none"), Action::MarkCard(None));
    // It starts on the mark, so that one press too many changes nothing.
    sheet.content.selected = sheet.actions.iter().position(|&action| action == Action::MarkCard(card))?;
    if let Some(label) = workshop_label(view) {
        let column = label.chars().count() as i32 + 4;
        sheet.row().menu([(label, Action::Workshop(Job::Upgrade))]);
        if job_price(view.jobs_done, rules) == 0 {
            sheet.text(column, "◀ use it before you warp", palette::YELLOW);
        }
    }
    let awaited =
        names(view, |seat| seat.id != view.id && seat.state == SeatState::Standing && seat.vote.is_none());
    let warp = Command::Warp(layover.course, card.unwrap_or(offers.cards.len() as u8));
    sheet.row().bar([
        (if awaited.is_some() { "Ready to warp" } else { "Warp" }, Action::Order(warp)),
        ("Star map", Action::StarMap(Default::default())),
        ("Not yet", Action::Close),
    ]);
    offer_a_cell(&mut sheet, COLUMNS as i32, view);
    if let Some(awaited) = awaited {
        sheet.line(format!("Still at the stop: {awaited}."), palette::YELLOW);
    }
    Some(sheet)
}

/// Adds a button that ends at this column, if the player has a cell and room for its Charge.
pub(super) fn offer_a_cell(sheet: &mut Sheet<Action>, right: i32, view: &View) {
    let has_room = view.rig.charge_kj() < u32::from(view.rig.output.capacity_kj);
    if let Some(slot) = view.cargo.iter().position(|&item| item == Item::Cell).filter(|_| has_room) {
        let label = "Use a cell";
        sheet.button(right - label.len() as i32 - 2, label, Action::Order(Command::Equip(slot as u8)));
    }
}

fn purse(view: &View) -> String {
    let (rig, rules) = (&view.rig, &view.rules);
    let scrap = view.cargo.iter().filter(|&&item| item == Item::Scrap).count();
    let clock = rig.stay_ticks(rules).filter(|_| view.is_in_a_host());
    format!(
        "{}{}: {} of {} Charge, {scrap} scrap, {} chassis, brain {}%",
        rules[rig.kind].name,
        clock.map_or_else(String::new, |ticks| format!(", {} left", time_left(ticks))),
        rig.charge_kj(),
        rig.output.capacity_kj,
        rig.chassis,
        rig.brain_pct(rules)
    )
}

fn custom(sort: StopSort, view: &View) -> String {
    match sort {
        StopSort::Signal => "Choose one, or pass by.".to_owned(),
        StopSort::Market | StopSort::Workshop => format!(
            "Scrap is spent first, at {} Charge a piece. Keep some Charge: it drains each second, and with none you waste away.",
            view.rules.route.scrap_kj
        ),
    }
}

/// A market's ware is named by its button, so its row has the price and what it does.
fn ware(sheet: &mut Sheet<Action>, deal: &Deal, refusal: Option<Refusal>, view: &View) {
    let (price, colour) = match refusal {
        None => (deal_costs(deal, view), palette::YELLOW),
        Some(Refusal::CannotPay) => (deal_costs(deal, view), palette::RED),
        Some(Refusal::DealMade) => ("bought".to_owned(), palette::GREEN),
        Some(Refusal::AlreadyYours) => ("you have it".to_owned(), palette::DIM),
        Some(_) => ("no room for it".to_owned(), palette::RED),
    };
    sheet.text(TERMS_COLUMN, price, colour);
    beside(sheet, DETAIL_COLUMN, &gains_detail(&deal.gains, &view.rules).unwrap_or_default(), 2);
}

/// It takes three rows whatever happens, so that no button moves under the cursor.
fn choice(sheet: &mut Sheet<Action>, slot: u8, layover: &Layover, refusal: Option<Refusal>, view: &View) {
    let (rules, deal) = (&view.rules, &layover.deals[usize::from(slot)]);
    let ink = |colour| if refusal.is_none() { colour } else { palette::DIM };
    sheet.text(TERMS_COLUMN, format!("+ {}", deal_gains(deal, rules)), ink(palette::GREEN)).row();
    let costs = deal_costs(deal, view);
    let (note, colour) = match (refusal, &deal.result) {
        (Some(Refusal::DealMade), result) if layover.has_made(view.id, slot) => {
            sheet.text(1, "Done.", palette::GREEN).row();
            sheet.text(TERMS_COLUMN, result.as_deref().unwrap_or_default(), palette::WHITE);
            return;
        }
        (Some(Refusal::WrongBody), _) => (format!("Needs {}.", need_words(deal, rules)), palette::YELLOW),
        (None | Some(Refusal::DealMade), _) => {
            (gains_detail(&deal.gains, rules).unwrap_or_default(), palette::DIM)
        }
        (Some(refusal), _) => (refusal_words(refusal), palette::YELLOW),
    };
    sheet.text(
        TERMS_COLUMN,
        format!("− {}", if costs.is_empty() { "nothing" } else { &costs }),
        ink(palette::RED),
    );
    sheet.row().text(TERMS_COLUMN, note, colour);
}

/// Adds a note to this row, and goes on below for up to `most_rows` in all.
fn beside(sheet: &mut Sheet<Action>, column: i32, note: &str, most_rows: usize) {
    let columns = (COLUMNS - column as usize).max(note.chars().count().div_ceil(most_rows) + 8);
    for (row, text) in wrapped(note, columns).into_iter().enumerate() {
        if row > 0 {
            sheet.row();
        }
        sheet.text(column, text, palette::DIM);
    }
}
