//! The co-op plates: the list of players, and the prompts for fallen ones.

use glam::IVec2;

use crate::render::Painter;
use crate::render::badges::player_look;
use crate::render::paint::{Align, Colour, Rect, palette};
use crate::sim::{Id, Item, MAX_PLAYERS, SeatState, Teammate, View};
use crate::story::Story;
use crate::story::naming::{player_name, station_name};

/// Draws a row for each seat from `top` down, and returns the area. A solo run has no such plate.
pub fn draw(
    painter: &mut Painter<'_>,
    top: i32,
    view: &View,
    acting: [bool; MAX_PLAYERS as usize],
) -> Option<Rect> {
    if view.company.is_empty() {
        return None;
    }
    let row = |seat: Teammate| {
        let (words, colour) = seat_words(&seat, view);
        let symbol = if acting[seat.id.0 as usize] { '▶' } else { ' ' };
        let style = painter.layout.tiny(colour);
        (format!("{symbol} {words}"), if seat.id == view.id { style.bold() } else { style })
    };
    let rows: Vec<_> = view.seats().map(row).collect();
    Some(painter.plate(IVec2::new(painter.layout.px(12), top), &rows))
}

fn seat_words(seat: &Teammate, view: &View) -> (String, Colour) {
    let (symbol, colour) = player_look(seat.id, seat.state == SeatState::Fallen);
    let rules = &view.rules;
    let own = if seat.id == view.id { " ◀" } else { "" };
    match seat.state {
        SeatState::Departed => (format!("{symbol} has left{own}"), palette::DIM),
        SeatState::Fallen => (format!("{symbol} fallen{own}"), colour),
        SeatState::Standing => {
            let chosen =
                seat.vote.and_then(|vote| view.voyage.as_ref()?.offers.stations.get(usize::from(vote)));
            let vote =
                chosen.map_or_else(String::new, |station| format!(" · votes {}", station_name(station)));
            let duel = if seat.is_duelling { " · in a duel" } else { "" };
            let name = &rules[seat.kind].name;
            let whole = rules.build(seat.kind).chassis.integrity;
            (format!("{symbol} {name} {}/{whole}{duel}{vote}{own}", seat.chassis), colour)
        }
    }
}

/// The prompt for a player who has fallen. Draws nothing for one who has not.
pub fn onlooker_prompt(painter: &mut Painter<'_>, story: &Story) -> Option<Rect> {
    let (view, area) = (&story.view, painter.layout.panorama);
    let has_fallen = view.seats().any(|seat| seat.id == story.owner && seat.state == SeatState::Fallen);
    if !has_fallen || view.company.is_empty() {
        return None;
    }
    let text = if view.id == story.owner {
        "You have fallen. {use} watch another player".to_owned()
    } else {
        format!("You have fallen, and are watching {}. {{use}} next player", player_name(view.id))
    };
    let text = painter.hints.spell(&text);
    let line = (text, painter.layout.small(palette::YELLOW).aligned(Align::Centre));
    Some(painter.plate(area.centre().with_y(area.bottom() - painter.layout.px(38)), &[line]))
}

pub(super) fn reboot_words(fallen: Id, view: &View) -> String {
    if view.cargo.contains(&Item::Injector) {
        format!("{{use}} reboot {} with your injector", player_name(fallen))
    } else {
        format!("{} has fallen: it takes a reboot injector", player_name(fallen))
    }
}
