//! What has cost a player chassis.

use super::naming::name_of;
use crate::rules::{DroidKind, Rules};
use crate::sim::{Blame, Happening, Kind, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Blow(Kind),
    /// The action of a droid of this kind.
    Action(DroidKind),
    /// A droid of this kind blew up.
    Blast(DroidKind),
    Wasting,
}

impl Harm {
    /// For a blow that landed in this view's tick.
    pub(super) fn of(blame: Blame, view: &View) -> Self {
        let (Kind::Droid(kind), None) = (blame.cause, blame.weapon) else { return Self::Blow(blame.cause) };
        let is_the_blast =
            |what| matches!(what, Happening::Exploded { blame: of_blast, .. } if of_blast == blame);
        if view.events.iter().any(|event| is_the_blast(event.what)) {
            Self::Blast(kind)
        } else if view.rules[kind].action.as_ref().is_some_and(|action| action.effect.is_violent()) {
            Self::Action(kind)
        } else {
            Self::Blow(blame.cause)
        }
    }

    /// "Lancer", or "Lancer's piercing bolt".
    pub fn name(self, rules: &Rules) -> String {
        match self {
            Self::Blow(kind) => name_of(kind, rules),
            Self::Action(kind) => {
                let action = rules[kind].action.as_ref().expect("it has struck with it");
                format!("{}'s {}", rules[kind].name, action.name.to_lowercase())
            }
            Self::Blast(kind) => format!("{}'s blast", rules[kind].name),
            Self::Wasting => "Wasting".to_owned(),
        }
    }
}
