//! What has cost a player chassis.

use super::naming::name_of;
use crate::rules::{DroidKind, FieldKind, Rules};
use crate::sim::{Blame, Happening, Kind, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Blow(Kind),
    /// The action of a droid of this kind.
    Action(DroidKind),
    /// A droid of this kind blew up.
    Blast(DroidKind),
    /// A shock came through a pool of this.
    Shock(FieldKind),
    /// This field drags, and has its victim at its source.
    Breach(FieldKind),
    Wasting,
}

impl Harm {
    /// For a blow that landed in this view's tick.
    pub(super) fn of(blame: Blame, view: &View) -> Self {
        if let Kind::Field(kind) = blame.cause {
            return Self::of_field(kind, view);
        }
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

    fn of_field(kind: FieldKind, view: &View) -> Self {
        let spec = &view.rules[kind];
        let bites = spec.attack > 0 || spec.drags.is_some();
        let has_conducted = view.events.iter().any(|event| event.what == Happening::Conducted);
        if spec.conducts.is_some() && (has_conducted || !bites) {
            Self::Shock(kind)
        } else if spec.drags.is_some() && spec.attack == 0 {
            Self::Breach(kind)
        } else {
            Self::Blow(Kind::Field(kind))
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
            Self::Shock(kind) | Self::Breach(kind) => rules[kind].name.to_string(),
            Self::Wasting => "Wasting".to_owned(),
        }
    }
}
