//! All that is on the deck, whatever any player can see. It is for the theatre and reports, and never for a bot.

use serde_json::Value;

use super::Allegiance;
use crate::deck::Tile;
use crate::math::{Cell, Fx, Grid};
use crate::sim::crew::{Loyalty, Mind};
use crate::sim::{Body, Id, Kind, Sim};

pub struct Spot {
    pub id: Id,
    pub kind: Kind,
    pub body: Body,
    pub radius: Fx,
    /// `None` unless it is a droid.
    pub allegiance: Option<Allegiance>,
    pub is_hunting: bool,
}

impl Sim {
    pub(crate) fn tiles(&self) -> Grid<Tile> {
        self.deck.space.terrain.squares().map(|_, square| square.tile)
    }

    /// The tile of each player who stands.
    pub(crate) fn players_cells(&self) -> impl Iterator<Item = (Id, Cell)> {
        self.deck.space.crowd.players().map(|player| (player.id, player.pos.cell()))
    }

    /// The droids come last, to be drawn on top.
    pub(crate) fn overview(&self) -> Vec<Spot> {
        let (space, things) = (&self.deck.space, &self.deck.things);
        let spots = space.furniture.all().iter().chain(space.crowd.all()).filter_map(|figure| {
            let mind = things.find::<Mind>(figure.id);
            let allegiance =
                matches!(figure.kind, Kind::Droid(_)).then(|| match mind.map(|mind| mind.loyalty) {
                    Some(Loyalty::Hostile) => Allegiance::Hostile,
                    Some(Loyalty::Neutral) => Allegiance::Neutral,
                    _ => Allegiance::Allied,
                });
            let (body, is_hunting) = (*things.find(figure.id)?, mind.is_some_and(Mind::is_hunting));
            Some(Spot {
                id: figure.id,
                kind: figure.kind,
                body,
                radius: figure.radius,
                allegiance,
                is_hunting,
            })
        });
        spots.collect()
    }

    /// A thing's path in the report, which is how an expectation names it, and its fields there.
    pub(crate) fn inspect(&self, id: Id) -> Option<(String, Value)> {
        let mut report = self.report();
        ["players", "droids", "fixtures", "wrecks"].into_iter().find_map(|list| {
            let place = report[list].as_array()?.iter().position(|thing| thing["id"] == id.0)?;
            Some((format!("{list}[{place}]"), report[list][place].take()))
        })
    }
}
