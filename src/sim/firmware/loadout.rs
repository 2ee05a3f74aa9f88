//! What a player chooses before a campaign or an endless run. It is all in the set-up, so a replay needs no profile.

use super::Firmware;
use crate::math::Rng;
use crate::rules::Rules;
use crate::sim::Item;
use crate::sim::cargo::loot;

/// One player's starting choices, by their ids in the rules. The default leaves everything to the seed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loadout {
    /// Firmware traits. Any that are not given are drawn at random.
    pub traits: Vec<String>,
    /// Levels of gunnery, hacking, stealth and tinkering, in place of those that the traits give.
    pub skills: Option<[u8; 4]>,
    /// Equipment, in place of the first of the rules' kit.
    pub item: Option<String>,
}

impl Loadout {
    /// The error says what would be right.
    pub(in crate::sim) fn check(&self, rules: &Rules) -> Result<(), String> {
        let firmware = &rules.firmware;
        let one_of = |what: &str, id: &str, known: Vec<&str>| {
            if known.contains(&id) {
                Ok(())
            } else {
                Err(format!("`{id}` is not {what}; choose from {}", known.join(", ")))
            }
        };
        for id in &self.traits {
            one_of("a trait", id, firmware.traits.iter().map(|spec| &*spec.id).collect())?;
        }
        let is_repeated = |place: usize| self.traits[..place].contains(&self.traits[place]);
        if self.traits.len() > usize::from(firmware.traits_each) || (0..self.traits.len()).any(is_repeated) {
            return Err(format!("a core has {} traits, all different", firmware.traits_each));
        }
        let (total, most) = (Self::levels_to_share(rules), firmware.most_chosen_level);
        if let Some(skills) = self.skills
            && (skills.map(u32::from).iter().sum::<u32>() != total
                || skills.iter().any(|&level| level > most))
        {
            return Err(format!("the four skills must add up to {total}, with at most {most} in one"));
        }
        match &self.item {
            Some(id) => one_of("starting equipment", id, firmware.kit.iter().map(|id| &**id).collect()),
            None => Ok(()),
        }
    }

    pub(crate) fn levels_to_share(rules: &Rules) -> u32 {
        u32::from(rules.firmware.traits_each) * u32::from(rules.firmware.levels_per_trait)
    }

    pub(in crate::sim) fn firmware(&self, rules: &Rules, mut rng: Rng) -> Firmware {
        let mut traits: Vec<_> = rules.trait_kinds().collect();
        rng.shuffle(&mut traits);
        traits.sort_by_key(|&kind| !self.traits.iter().any(|id| **id == *rules[kind].id));
        traits.truncate(rules.firmware.traits_each.into());
        let given =
            |skill: usize| traits.iter().map(|&kind| rules[kind].levels[skill]).fold(0, u8::saturating_add);
        let levels = self.skills.unwrap_or_else(|| std::array::from_fn(given));
        Firmware {
            levels: levels.map(|level| level.min(rules.firmware.most_level)),
            traits,
            ..Firmware::default()
        }
    }

    pub(crate) fn equipment(&self, rules: &Rules) -> Option<Item> {
        let id = self.item.as_deref().or(rules.firmware.kit.first().map(|id| &**id))?;
        loot::named(id, rules)
    }
}
