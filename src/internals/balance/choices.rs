//! What each starting choice and each route adds to the bots' wins.
//!
//! Every campaign draws all of its choices at random, so one set of campaigns weighs them all.

use std::collections::BTreeMap;

use super::campaign::Campaign;
use crate::math::Rng;
use crate::rules::{Rules, Skill, StationKind};
use crate::sim::{Loadout, Outcome};

#[derive(Clone, Default)]
pub struct Choices {
    pub loadout: Loadout,
    /// The kind of station that the bot takes whenever it can.
    pub preferred: Option<StationKind>,
}

impl Choices {
    pub fn draw(seed: u64, purpose: &str, rules: &Rules) -> Self {
        let (mut rng, firmware) = (Rng::stream(seed, purpose), &rules.firmware);
        let mut traits = Vec::from_iter(firmware.traits.iter().map(|spec| spec.id.to_string()));
        rng.shuffle(&mut traits);
        traits.truncate(firmware.traits_each.into());
        // Half of the campaigns keep their traits' skills, and the rest put all that they may into one.
        let favourite = rng.below(2 * Skill::ALL.len() as u32) as usize;
        let skills = (favourite < Skill::ALL.len()).then(|| {
            let (mut levels, mut left) = ([0; 4], Loadout::levels_to_share(rules) as u8);
            for skill in (favourite..).take(levels.len()).map(|place| place % Skill::ALL.len()) {
                levels[skill] = left.min(firmware.most_chosen_level);
                left -= levels[skill];
            }
            levels
        });
        let item = rng.pick(firmware.kit.iter()).map(ToString::to_string);
        Self { loadout: Loadout { traits, skills, item }, preferred: rng.pick(rules.station_kinds()) }
    }

    fn names(&self, rules: &Rules) -> Vec<String> {
        let Loadout { traits, skills, item } = &self.loadout;
        let traits = traits.iter().map(|id| format!("trait {id}"));
        let skills = skills.map(|levels| format!("skills {levels:?}"));
        let item = item.iter().map(|id| format!("item {id}"));
        let route = self.preferred.map(|kind| format!("route {}", rules[kind].id));
        traits.chain(skills).chain(item).chain(route).collect()
    }
}

/// For each choice, the wins of the campaigns that made it, against those of the campaigns that did not.
pub fn table(campaigns: &[Campaign], rules: &Rules) -> String {
    let wins = |campaigns: &[&Campaign]| campaigns.iter().filter(|run| run.outcome == Outcome::Won).count();
    let pct = |wins: usize, runs: usize| ((100 * wins + runs / 2) / runs.max(1)) as i32;
    let mut takers: BTreeMap<String, Vec<&Campaign>> = BTreeMap::new();
    for campaign in campaigns {
        for name in campaign.choices.names(rules) {
            takers.entry(name).or_default().push(campaign);
        }
    }
    let all_wins = wins(&Vec::from_iter(campaigns));
    let row = |(name, takers): (String, Vec<&Campaign>)| {
        let with_pct = pct(wins(&takers), takers.len());
        let without_pct = pct(all_wins - wins(&takers), campaigns.len() - takers.len());
        format!("| {name} | {with_pct}% of {} | {:+} |\n", takers.len(), with_pct - without_pct)
    };
    "| Choice | Wins | Points added |\n| --- | --- | --- |\n".to_owned()
        + &String::from_iter(takers.into_iter().map(row))
}
