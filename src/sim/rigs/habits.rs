//! What firmware lets a player keep of their last host. It goes with them from body to body.

use serde::{Deserialize, Serialize};

use super::Rig;
use crate::rules::{DroidKind, Rules};
use crate::sim::{Figure, Kind, Sink};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Habits {
    /// A body with no action of its own has this kind's.
    pub action_of: Option<DroidKind>,
    pub door_class: u8,
}

impl Habits {
    pub(super) fn project(self, sink: &mut impl Sink) {
        if self != Self::default() {
            sink.put("action_of", self.action_of.map_or(-1, i64::from)).put("door_class", self.door_class);
        }
    }
}

impl Rig {
    /// The kind whose action it has.
    pub fn acts_as(&self, rules: &Rules) -> DroidKind {
        self.habits.action_of.filter(|_| rules[self.kind].action.is_none()).unwrap_or(self.kind)
    }

    /// An action is planned, done and told of as that of the kind that it belongs to.
    pub(in crate::sim) fn actor(&self, me: Figure, rules: &Rules) -> Figure {
        Figure { kind: Kind::Droid(self.acts_as(rules)), ..me }
    }

    /// The highest class of door that opens for it.
    pub fn door_class(&self) -> u8 {
        self.output.class.max(self.habits.door_class)
    }
}
