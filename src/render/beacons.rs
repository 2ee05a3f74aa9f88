//! Markers for other players, pings and a chosen machine, which show through walls. The panorama, the tape and the map share them.

use super::paint::{Colour, palette};
use crate::render::badges::player_look;
use crate::sim::{Body, Id, Remote, SeatState, View};

pub struct Beacon {
    /// The player who is here. A ping has none.
    pub player: Option<Id>,
    pub body: Body,
    pub label: String,
    pub colour: Colour,
}

impl Beacon {
    pub fn pings(view: &View) -> impl Iterator<Item = Self> + '_ {
        view.pings.iter().map(|(by, ping)| Self {
            player: None,
            body: Body::at_rest(ping.pos, Default::default()),
            label: format!("◉ P{}", by.0 + 1),
            colour: palette::WHITE,
        })
    }

    pub fn device(remote: &Remote, view: &View) -> Self {
        let label = format!("◉ {}", view.rules[remote.kind].name.to_uppercase());
        Self {
            player: None,
            body: Body::at_rest(remote.pos, Default::default()),
            label,
            colour: palette::GREEN,
        }
    }

    /// The other players, standing or fallen.
    pub fn mates(view: &View) -> impl Iterator<Item = Self> + '_ {
        view.company.iter().filter(|mate| mate.state != SeatState::Departed).map(|mate| {
            let (symbol, colour) = player_look(mate.id, mate.state == SeatState::Fallen);
            Self { player: Some(mate.id), body: mate.body, label: symbol.to_owned(), colour }
        })
    }

    pub fn label_with_range(&self, view: &View) -> String {
        format!("{} {:.0} m", self.label, view.distance_to(self.body.pos))
    }
}
