//! Stations, and the choice of them at a warp. Each follows from the run's seed and its level alone.

use serde::{Deserialize, Serialize};

use super::HANGAR;
use crate::deck::{Deck, DeckOrder, Dressing, PieceOrder, StationOrder};
use crate::math::Rng;
use crate::rules::{Aim, CardKind, Encounter, GuardianKind, Handicap, Rules, StationKind};
use crate::sim::cargo::loot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Station {
    pub kind: StationKind,
    /// How many warps come before it.
    pub level: u16,
    /// The number that its name is made from.
    pub callsign: u32,
    pub edge: u16,
    pub decks: u8,
    pub crew_per_deck: u16,
    pub aim: Aim,
    pub aim_deck: u8,
    pub cost_kj: u16,
    seed: u64,
    /// Set pieces are dealt out over the whole run.
    run_seed: u64,
}

/// What a warp offers. The last station's offers are empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Offers {
    pub stations: Vec<Station>,
    pub cards: Vec<CardKind>,
}

impl Offers {
    pub(in crate::sim) fn for_level(
        level: u16,
        is_endless: bool,
        seed: u64,
        handicap: Handicap,
        rules: &Rules,
    ) -> Self {
        let (campaign, mut rng) = (&rules.campaign, Rng::stream(seed, &format!("warp {level}")));
        let is_last = !is_endless && level + 1 >= u16::from(campaign.stations);
        let mut kinds: Vec<_> =
            rules.station_kinds().filter(|&kind| rules[kind].is_finale() == is_last).collect();
        rng.shuffle(&mut kinds);
        kinds.truncate(campaign.offers.draw(&mut rng).max(1) as usize);
        let mut stations: Vec<_> = kinds
            .into_iter()
            .map(|kind| Station::draw(kind, level, seed, handicap, rules, &mut rng))
            .collect();
        stations.sort_by_key(|station| station.cost_kj);

        Self { stations, cards: loot::draw_choice(None, campaign.warp.cards.into(), rules, &mut rng) }
    }
}

impl Station {
    pub(in crate::sim) fn opening(seed: u64, handicap: Handicap, rules: &Rules) -> Self {
        let mut rng = Rng::stream(seed, "opening");
        let kind =
            rng.pick(rules.station_kinds().filter(|&kind| rules.campaign.opening.contains(&rules[kind].id)));
        let kind = kind.expect("validation found an opening");
        Self { aim: rules[kind].aims[0], cost_kj: 0, ..Self::draw(kind, 0, seed, handicap, rules, &mut rng) }
    }

    /// Its deck is drawn by hand, so it has none of a generator's figures.
    pub(in crate::sim) fn tutorial(rules: &Rules) -> Self {
        let kind = rules.station_kinds().find(|&kind| rules[kind].id == rules.tutorial.kind);
        Self {
            kind: kind.expect("validation found the tutorial's kind"),
            level: 0,
            callsign: 0,
            edge: 0,
            decks: 1,
            crew_per_deck: 0,
            aim: Aim::Drain,
            aim_deck: HANGAR,
            cost_kj: 0,
            seed: 0,
            run_seed: 0,
        }
    }

    pub(crate) fn draw(
        kind: StationKind,
        level: u16,
        run_seed: u64,
        handicap: Handicap,
        rules: &Rules,
        rng: &mut Rng,
    ) -> Self {
        let (spec, campaign) = (&rules[kind], &rules.campaign);
        let (edge, tuning) = (spec.edge.draw(rng) as u16, campaign.level(level));
        let decks = spec.decks.draw(rng).min(tuning.most_decks.into()).max(1) as u8;
        let area = u32::from(edge).pow(2);
        let levels_past = u32::from(level + 1).saturating_sub(campaign.levels.len() as u32).min(100);
        let crew = handicap.crew_pct.of(spec.crew_pct.of(area)) / u32::from(tuning.area_per_droid.max(1));
        let crew = crew.saturating_add(campaign.endless_crew_pct.of(crew.saturating_mul(levels_past)));
        let cost =
            u32::from(spec.cost_kj) + area * u32::from(decks) / u32::from(campaign.warp.area_per_kj.max(1));
        Self {
            kind,
            level,
            callsign: rng.below(u32::MAX),
            edge,
            decks,
            crew_per_deck: crew.min(campaign.most_crew.into()) as u16,
            aim: *rng.pick(spec.aims.iter()).expect("validation found an aim"),
            aim_deck: if decks > 1 { 1 + rng.below(u32::from(decks) - 1) as u8 } else { HANGAR },
            cost_kj: handicap.warp_cost_pct.of(cost).try_into().unwrap_or(u16::MAX),
            seed: u64::from(rng.below(u32::MAX)) << 32 | u64::from(rng.below(u32::MAX)),
            run_seed,
        }
    }

    /// The guardian that holds its objective, if it has one. `rules.guardian_droid` gives that as a kind of droid.
    pub fn guardian(&self, rules: &Rules) -> Option<GuardianKind> {
        rules.guardian_at(self.level, rules[self.kind].is_finale(), self.seed)
    }

    /// Each deck has its own, so the order of visits changes nothing.
    pub(in crate::sim) fn deck_seed(&self, deck: u8) -> u64 {
        self.seed.wrapping_add(deck.into())
    }

    pub(in crate::sim) fn build_deck(&self, deck: u8, rules: &Rules) -> (Deck, Option<Encounter>) {
        let order = self.order(deck, rules);
        (order.build(rules).deck, order.dressing.encounter)
    }

    pub(crate) fn order(&self, deck: u8, rules: &Rules) -> StationOrder {
        let (seed, encounters) = (self.deck_seed(deck), &rules.campaign.encounters);
        let (aim, exits) = ((deck == self.aim_deck).then_some(self.aim), u16::from(self.decks) - 1);
        let crew = rules.campaign.level(self.level).crew.iter().filter_map(|id| rules.droid_named(id));
        let order = DeckOrder {
            generator: rules[self.kind].generator,
            seed,
            edge: self.edge,
            crew: crew.cycle().take(self.crew_per_deck.into()).collect(),
            exits: Some(if deck == HANGAR { exits } else { 0 }),
            is_finale: aim == Some(Aim::Command),
            pieces: PieceOrder::dealt(
                self.run_seed,
                self.level,
                deck,
                self.edge,
                aim == Some(Aim::Clear),
                rules,
            ),
        };
        let mut rng = Rng::stream(seed, "dressing");
        let encounter =
            rng.pick_weighted(encounters.odds.iter().map(|&(encounter, odds)| (encounter, odds.into())));
        let encounter = encounter.filter(|_| self.level > 0 && rng.chance(encounters.chance_pct.0));
        let ducts = if deck == HANGAR { exits } else { 1 };
        let door_class = rules.campaign.level(self.level).security.door_class;
        StationOrder { deck: order, dressing: Dressing { aim, ducts, encounter }, door_class, rng }
    }
}
