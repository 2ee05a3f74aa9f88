//! The best moment of each niche, and how often it has been gone back to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::meter::Meter;
use super::moment::Moment;
use super::niche::{Claim, Family, Niche};
use crate::math::Rng;

/// A niche is remembered after its moment has been let go, so their number needs a limit of its own.
const MOST_NICHES: usize = 2_000_000;
/// The least tried is looked for among so many of a family's entries, and then so many of its newest.
const SAMPLED: usize = 16;
const NEWEST: usize = 2;
/// The share of sorties that start from the moment nearest to the condition, while it is fresh.
const LEAD_PCT: u32 = 30;
const LEAD_FRESH_TRIES: u32 = 24;
/// A moment that bots have tried so often counts as a milestone less far on, in case it is doomed.
const TRIES_PER_MILESTONE: u32 = 4;
const FRESH_START_PCT: u32 = 5;

struct Entry {
    moment: Arc<Moment>,
    tries: u32,
}

struct Record {
    merit: u64,
    /// Its place among its family's entries, until its moment is let go.
    place: Option<usize>,
}

pub struct Archive {
    start: Arc<Moment>,
    lead: Entry,
    records: BTreeMap<Niche, Record>,
    families: [Vec<(Niche, Entry)>; Family::ALL.len()],
    meter: Meter,
    most_bytes: usize,
}

impl Archive {
    pub fn new(start: Moment, meter: Meter, most_bytes: usize) -> Self {
        let start = Arc::new(start);
        let lead = Entry { moment: start.clone(), tries: 0 };
        Self { start, lead, records: BTreeMap::new(), families: Default::default(), meter, most_bytes }
    }

    pub fn start(&self) -> &Arc<Moment> {
        &self.start
    }

    pub fn nearest(&self) -> &Moment {
        &self.lead.moment
    }

    pub fn niches(&self) -> usize {
        self.records.len()
    }

    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    pub fn wants(&self, claim: Claim) -> bool {
        match self.records.get(&claim.niche) {
            Some(record) => claim.merit > record.merit,
            None => self.records.len() < MOST_NICHES,
        }
    }

    pub fn file(&mut self, moment: Moment, claims: &[Claim]) {
        let moment = Arc::new(moment);
        if moment.gap < self.lead.moment.gap {
            self.lead = Entry { moment: moment.clone(), tries: 0 };
        }
        for &claim @ Claim { niche, merit } in claims {
            if !self.wants(claim) {
                continue;
            }
            let (entries, entry) =
                (&mut self.families[niche.0 as usize], Entry { moment: moment.clone(), tries: 0 });
            let place = self.records.get(&niche).and_then(|record| record.place).unwrap_or(entries.len());
            if place == entries.len() {
                entries.push((niche, entry));
            } else {
                entries[place].1.moment = entry.moment;
            }
            self.records.insert(niche, Record { merit, place: Some(place) });
        }
    }

    /// A moment to go on from. It counts as tried. The family is the one that it was chosen for.
    pub fn choose(&mut self, rng: &mut Rng) -> (Arc<Moment>, Family) {
        let follows_the_lead = self.lead.moment.gap.is_some()
            && rng.chance(LEAD_PCT * LEAD_FRESH_TRIES / self.lead.tries.max(LEAD_FRESH_TRIES));
        // Two families vie, so one that has nothing new left gives way to one that has.
        let candidates = [self.candidate(rng), self.candidate(rng)].into_iter().flatten();
        let (entry, family) =
            match candidates.min_by_key(|&(family, place)| self.families[family][place].1.tries) {
                Some((family, place)) if !follows_the_lead => {
                    (&mut self.families[family][place].1, Family::ALL[family])
                }
                _ => (&mut self.lead, Family::Nearness),
            };
        entry.tries += 1;
        (entry.moment.clone(), family)
    }

    /// A moment for a bot to go on from. It is mostly one that has got far.
    pub fn choose_for_a_bot(&mut self, rng: &mut Rng) -> Arc<Moment> {
        let entries = &mut self.families[Family::Progress as usize];
        let worth = |entry: &&mut Entry| {
            let milestones = entry.moment.milestones.saturating_sub(entry.tries / TRIES_PER_MILESTONE);
            (milestones, Reverse(entry.tries))
        };
        // Of equals this takes the newest, which is often where the last bot left off.
        let best = entries
            .iter_mut()
            .map(|(_, entry)| entry)
            .max_by_key(worth)
            .filter(|_| !rng.chance(FRESH_START_PCT));
        let Some(entry) = best else { return self.start.clone() };
        entry.tries += 1;
        entry.moment.clone()
    }

    /// A family, and the place of one of its least tried entries.
    fn candidate(&self, rng: &mut Rng) -> Option<(usize, usize)> {
        let families =
            self.families.iter().enumerate().filter(|&(family, _)| family != Family::Progress as usize);
        let (family, entries) = rng.pick(families.filter(|(_, entries)| !entries.is_empty()))?;
        let sampled = (0..SAMPLED).map(|_| rng.below(entries.len() as u32) as usize);
        let newest = (0..entries.len()).rev().take(NEWEST);
        // Of those that were tried as little, the newest is the likeliest to be at the edge of what is known.
        let place = sampled.chain(newest).min_by_key(|&place| (entries[place].1.tries, Reverse(place)))?;
        Some((family, place))
    }

    /// Lets go of the most tried moments of the largest family, and of the oldest among equals, until the rest fit.
    pub fn make_room(&mut self) {
        while self.meter.bytes() > self.most_bytes {
            let largest = self.families.iter_mut().max_by_key(|entries| entries.len());
            let Some(entries) = largest.filter(|entries| !entries.is_empty()) else { return };
            let mut order: Vec<_> = (0..entries.len()).collect();
            order.sort_by_key(|&place| Reverse(entries[place].1.tries));
            order.truncate(entries.len().div_ceil(8));
            order.sort_unstable();
            for (place, (niche, entry)) in std::mem::take(entries).into_iter().enumerate() {
                let is_kept = order.binary_search(&place).is_err();
                self.records.get_mut(&niche).expect("it was filed").place = is_kept.then_some(entries.len());
                if is_kept {
                    entries.push((niche, entry));
                }
            }
        }
    }
}
