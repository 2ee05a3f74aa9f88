//! One stretch of play from a moment of the archive.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::archive::Archive;
use super::moment::Moment;
use super::moves::{Manner, Mover};
use super::niche::{Claim, Family, History, Niche, merit, nearness, progress, vigour};
use super::trail::Trail;
use crate::math::Rng;
use crate::replay::{Check, MAX_TICKS, catch_crash_quietly};
use crate::sim::{Id, Input, Outcome, Sim};

/// It asks this often whether it is anywhere new, since that takes a view, and a snapshot if it is.
const TICKS_PER_SURVEY: u32 = 8;
const TICKS_PER_BOTS_SURVEY: u32 = 60;

pub struct Order {
    pub from: Arc<Moment>,
    pub manner: Manner,
    pub rng: Rng,
    pub most_ticks: u32,
    /// Once its moments take this much, it keeps only those that mark progress, and at twice as much none.
    pub most_bytes: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Find {
    /// The condition holds.
    Met,
    /// The last tick panicked, or broke an invariant.
    Crash(String),
    /// A view of the last world panicked, or a bot did. Playing the inputs will not repeat that.
    CrashOutside(String),
}

pub struct Return {
    /// At least one, so that a search always ends.
    pub ticks: u32,
    pub find: Option<(Find, Trail)>,
    pub moments: Vec<(Moment, Vec<Claim>)>,
}

pub struct Sortie<'a> {
    archive: &'a Archive,
    sim: Sim,
    history: History,
    check: Option<Check>,
    inputs: Vec<Input>,
    ticks: u32,
    is_in_a_tick: bool,
    /// The niches of the events since the last survey.
    reached: Vec<Niche>,
    claimed: BTreeMap<Niche, u64>,
    /// Each with the ticks played before it.
    kept: Vec<(u32, Moment, Vec<Claim>)>,
    kept_bytes: usize,
}

impl<'a> Sortie<'a> {
    pub fn fly(mut order: Order, archive: &'a Archive, is_cancelled: fn() -> bool) -> Return {
        let sim = Sim::restore(&order.from.world);
        let mut movers: Vec<_> =
            (0..sim.players()).map(|seat| Mover::new(order.manner, seat, order.rng.fork())).collect();
        let mut sortie = Self {
            archive,
            sim,
            history: order.from.history.clone(),
            check: order.from.check.clone(),
            inputs: Vec::new(),
            ticks: 0,
            is_in_a_tick: false,
            reached: Vec::new(),
            claimed: BTreeMap::new(),
            kept: Vec::new(),
            kept_bytes: 0,
        };
        let find = match catch_crash_quietly(|| sortie.play(&mut movers, &order, is_cancelled)) {
            Ok(is_met) => is_met.then_some(Find::Met),
            Err(message) if sortie.is_in_a_tick => Some(Find::Crash(message)),
            Err(message) => Some(Find::CrashOutside(message)),
        };
        let trail = order.from.trail.followed_by(sortie.inputs, movers.len(), archive.meter());
        let moments = sortie.kept.into_iter().map(|(ticks, mut moment, claims)| {
            moment.trail = trail.cut_to(ticks);
            (moment, claims)
        });
        Return {
            ticks: sortie.ticks.max(1),
            moments: moments.collect(),
            find: find.map(|find| (find, trail)),
        }
    }

    /// Returns whether the condition holds.
    fn play(&mut self, movers: &mut [Mover], order: &Order, is_cancelled: fn() -> bool) -> bool {
        let interval =
            if matches!(order.manner, Manner::Bot(_)) { TICKS_PER_BOTS_SURVEY } else { TICKS_PER_SURVEY };
        while self.ticks < order.most_ticks && self.sim.tick() < MAX_TICKS && !is_cancelled() {
            let inputs: Vec<_> = movers.iter_mut().map(|mover| mover.input(&self.sim)).collect();
            self.step(&inputs);
            if self.check.as_ref().is_some_and(|check| check.holds(&self.sim)) {
                return true;
            }
            if self.sim.outcome() != Outcome::Playing || self.check.as_ref().is_some_and(Check::is_past_hope)
            {
                break;
            }
            if self.ticks.is_multiple_of(interval) {
                self.survey(order);
            }
        }
        false
    }

    fn step(&mut self, inputs: &[Input]) {
        self.inputs.extend(inputs);
        self.ticks += 1;
        self.is_in_a_tick = true;
        self.sim.step(inputs);
        self.sim.check_invariants();
        self.is_in_a_tick = false;
        self.history.observe(&self.sim, &mut self.reached);
        if let Some(check) = &mut self.check {
            check.observe(&self.sim);
        }
    }

    /// Keeps this moment if it is the best that is known in any of its niches.
    fn survey(&mut self, order: &Order) {
        let (sim, mut niches) = (&self.sim, std::mem::take(&mut self.reached));
        let mut all_vigour = 0;
        for seat in (0..sim.players()).filter(|&seat| sim.stands(Id(seat.into()))) {
            let view = sim.view(seat);
            all_vigour += vigour(&view);
            // A bot passes so many places that they would crowd out the rest.
            match order.manner {
                Manner::Bot(_) => niches.push(progress(&view)),
                Manner::Tinkering | Manner::Roaming => niches.extend(self.history.niches_of(&view)),
            }
        }
        let merit = merit(all_vigour, sim.tick() - self.archive.start().tick);
        let mut claims: Vec<_> = niches.into_iter().map(|niche| Claim { niche, merit }).collect();
        claims.extend(self.check.as_ref().map(|check| nearness(&check.distances(sim))));
        claims.retain(|&claim| {
            self.archive.wants(claim) && self.claimed.get(&claim.niche).is_none_or(|&best| claim.merit > best)
        });
        let marks_progress = claims.iter().any(|claim| claim.niche.0 == Family::Progress);
        if claims.is_empty() || self.kept_bytes >= order.most_bytes * (1 + usize::from(marks_progress)) {
            return;
        }
        self.claimed.extend(claims.iter().map(|claim| (claim.niche, claim.merit)));
        let moment = Moment::of(sim, self.history.clone(), self.check.clone(), self.archive.meter());
        self.kept_bytes += moment.world.bytes.len();
        self.kept.push((self.ticks, moment, claims));
    }
}
