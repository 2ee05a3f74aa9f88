//! The warp screen. Nothing is recorded until the warp itself, or in co-op the vote.

use super::Action;
use crate::render::{Sheet, palette};
use crate::sim::{Command, Job, SeatState, Teammate, View, VoyageStatus};
use crate::story::card_words::full_description;
use crate::story::naming::{counted, player_name, station_name};
use crate::story::voyage_words::{aim_words, newcomers, station_number};

use super::deck::workshop_label;
use super::inventory::suit_cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WarpChoice {
    station: u8,
    card: u8,
}

pub fn warp(choice: WarpChoice, status: &VoyageStatus, view: &View) -> Sheet<Action> {
    let (rules, rig, offers) = (&view.rules, &view.rig, &status.offers);
    let level = status.station.level + 1;
    let mut sheet = Sheet::new(
        format!("WARP TO STATION {}", station_number(level, status, rules).to_uppercase()),
        palette::CYAN,
    );
    let bullet = |is_chosen| if is_chosen { '◉' } else { '○' };
    sheet.line(format!("You have {} Charge and {} chassis.", rig.charge_kj(), rig.chassis), palette::TEXT);
    if let Some(names) = newcomers(level, rules) {
        sheet.line(format!("New among the crew: {names}."), palette::YELLOW);
    }
    for (offer, station) in offers.stations.iter().zip(0..) {
        let (spec, toll) = (&rules[offer.kind], rig.warp_toll(offer.cost_kj, rules));
        let label = format!("{} {:20}", bullet(station == choice.station), station_name(offer));
        let decks = counted(offer.decks, "deck");
        let cost = match u32::from(offer.cost_kj) <= rig.charge_kj() {
            true => (format!("{} Charge", offer.cost_kj), palette::CYAN),
            false => (format!("{} Charge: all of yours, and {toll} chassis", offer.cost_kj), palette::RED),
        };
        sheet
            .row()
            .row()
            .button(0, label, Action::ChooseWarp(WarpChoice { station, ..choice }))
            .text(27, cost.0, cost.1);
        sheet.row().text(3, &*spec.id, palette::TEXT).text(27, &*spec.note, palette::TEXT);
        sheet.row().text(3, aim_words(offer.aim, rules), palette::DIM);
        sheet.text(
            27,
            format!("{decks}, {} m across, {} on each", offer.edge, counted(offer.crew_per_deck, "droid")),
            palette::DIM,
        );
        if let Some(voters) = names(view, |seat| seat.vote == Some(station)) {
            sheet.row().text(3, format!("Votes: {voters}"), palette::GREEN);
        }
    }
    sheet.row().line("Take one card", palette::TEXT);
    for (&kind, card) in offers.cards.iter().zip(0..) {
        sheet.row().button(
            0,
            format!("{} {:11}", bullet(card == choice.card), rules[kind].name),
            Action::ChooseWarp(WarpChoice { card, ..choice }),
        );
        suit_cell(&mut sheet, kind, rules).text(29, full_description(kind, rules), palette::DIM);
    }
    if let Some(label) = workshop_label(view) {
        let none = WarpChoice { card: offers.cards.len() as u8, ..choice };
        sheet.row().button(0, format!("{} {:11}", bullet(none == choice), "None"), Action::ChooseWarp(none));
        sheet.row().menu([(label, Action::Workshop(Job::Upgrade))]);
    }
    let awaited =
        names(view, |seat| seat.id != view.id && seat.state == SeatState::Standing && seat.vote.is_none());
    if let Some(awaited) = &awaited {
        sheet
            .row()
            .line(format!("Yet to vote: {awaited}. A tie goes to the cheaper station."), palette::YELLOW);
    }
    sheet.row().menu([
        (
            if awaited.is_some() { "Vote" } else { "Warp" },
            Action::Order(Command::Warp(choice.station, choice.card)),
        ),
        ("Not yet", Action::Close),
    ]);
    sheet
}

/// The names of the players who match, if any do.
pub(super) fn names(view: &View, is_meant: impl Fn(&Teammate) -> bool) -> Option<String> {
    let name = |seat: Teammate| if seat.id == view.id { "you".to_owned() } else { player_name(seat.id) };
    let names: Vec<_> = view.seats().filter(is_meant).map(name).collect();
    (!names.is_empty()).then(|| names.join(", "))
}
