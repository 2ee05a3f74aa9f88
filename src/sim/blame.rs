//! Who and what is behind a blow.

use serde::{Deserialize, Serialize};

use super::{Figure, Id, Kind};
use crate::rules::ModuleKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Player,
    Recruit,
    Crew,
    Station,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blame {
    /// Who answers for it: for a blast, whoever set it off.
    pub instigator: Id,
    /// The instigator's side when it attacked. It may be gone by the time that the blow lands.
    pub side: Side,
    /// What struck: for a blast, what blew up.
    pub cause: Kind,
    pub weapon: Option<ModuleKind>,
}

impl Blame {
    pub fn on_player(me: Figure) -> Self {
        Self::on_droid(me, Side::Player)
    }

    pub fn on_droid(droid: Figure, side: Side) -> Self {
        Self { instigator: droid.id, side, cause: droid.kind, weapon: None }
    }

    /// For what no droid answers for.
    pub fn on_the_station(cause: Kind) -> Self {
        Self { instigator: Id::NOBODY, side: Side::Station, cause, weapon: None }
    }

    /// For the harm done by something that this has set off.
    pub fn passed_to(self, cause: Kind) -> Self {
        Self { cause, weapon: None, ..self }
    }

    /// A weapon's or a card's harm is its owner's. A machine's or a field's is the station's, whoever set it off.
    pub fn by(self) -> Side {
        match self.cause {
            Kind::Droid(_) | Kind::Card(_) => self.side,
            Kind::Fixture(_)
            | Kind::Hazard(_)
            | Kind::Structure(_)
            | Kind::Wreck(_)
            | Kind::Field(_)
            | Kind::Wire => Side::Station,
        }
    }
}
