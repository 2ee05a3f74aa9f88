//! Who is aboard a station, and how dangerous that makes it.

use crate::rules::{DroidKind, MAX_CLASS, Rules};
use crate::sim::voyage::{HANGAR, Station};

const MOST_DANGER: u32 = 5;

impl Station {
    /// The droids of each of its decks.
    pub fn crew_list(&self, rules: &Rules) -> Vec<DroidKind> {
        let listed = rules.campaign.level(self.level).crew.iter().filter_map(|id| rules.droid_named(id));
        let own = self.crew.map_or(&[][..], |row| &rules.route.crews[usize::from(row)].kinds);
        let own: Vec<_> = own.iter().filter_map(|id| rules.droid_named(id)).collect();
        let mut turns = [0; MAX_CLASS as usize + 1];
        let replace = |kind: DroidKind| {
            let class = rules[kind].class;
            let of_class = own.iter().copied().filter(|&other| rules[other].class == class);
            let turn = &mut turns[usize::from(class)];
            *turn += 1;
            of_class.clone().nth((*turn - 1) % of_class.count().max(1)).unwrap_or(kind)
        };
        listed.cycle().take(self.crew_per_deck.into()).map(replace).collect()
    }

    /// Each kind aboard, from the lowest class up.
    pub fn bodies(&self, rules: &Rules) -> Vec<DroidKind> {
        let mut kinds = self.crew_list(rules);
        kinds.sort_by_key(|&kind| (rules[kind].class, kind));
        kinds.dedup();
        kinds
    }

    /// The classes of the crew, added up over the decks that must be crossed.
    pub(super) fn strength(&self, rules: &Rules) -> u32 {
        let classes: u32 = self.crew_list(rules).into_iter().map(|kind| u32::from(rules[kind].class)).sum();
        if self.aim_deck == HANGAR { classes } else { 2 * classes }
    }

    /// From 1 to 5.
    pub fn danger(&self, rules: &Rules) -> u8 {
        (self.strength(rules) / u32::from(rules.route.classes_per_danger.max(1))).clamp(1, MOST_DANGER) as u8
    }
}
