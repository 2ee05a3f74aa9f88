//! Searches for inputs that make a condition hold or the simulation crash, as Go-Explore does.
//!
//! A niche is a class of moments that count as alike, such as all those on one spot. The [`Archive`] keeps one moment
//! for each. A sortie is a few seconds of play from one of those. A round plays many sorties at once, from the least
//! tried moments, and then files what they met in a fixed order. So the number of threads changes nothing.

mod archive;
mod meter;
mod moment;
mod moves;
mod niche;
mod sortie;
#[cfg(test)]
mod tests;
mod trail;

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use self::archive::Archive;
use self::meter::Meter;
use self::moment::Moment;
use self::moves::Manner;
use self::niche::Family;
pub use self::sortie::Find;
use self::sortie::{Order, Sortie};
use crate::bot::Style;
use crate::math::Rng;
use crate::replay::{Check, Gap};
use crate::sim::{Input, Sim};

/// Early rounds are small, since each has much to learn from the last. Later ones can keep many cores busy.
const FEWEST_SORTIES: u64 = 4;
const MOST_SORTIES: u64 = 128;
const SORTIES_PER_GROWTH: u64 = 24;
const SORTIE_TICKS: u32 = 240;
/// Short moves seldom finish a station, so bots get a share of the ticks, in longer stretches.
const BOT_TICKS: u32 = 2400;
const BOTS_ONE_TICK_IN: u64 = 4;
/// A campaign takes a dozen rounds of bots one after another, so those rounds are small.
const TINKERERS_PER_BOT: u64 = 16;
/// Five game minutes, after which the monkey starts again.
const MONKEY_TICKS: u32 = 9000;
/// The archive's limit, and the allowance of a round. The rest of a gigabyte is for the threads' worlds and the allocator.
const ARCHIVE_BYTES: usize = 256 << 20;
const ROUND_BYTES: usize = 96 << 20;

#[derive(Clone, Copy)]
pub struct Terms {
    pub most_ticks: u64,
    pub seed: u64,
    /// Whether to let `monkey` play from the start again and again, which is what the search is measured against.
    pub is_monkey: bool,
    pub is_cancelled: fn() -> bool,
}

pub struct Search {
    terms: Terms,
    archive: Archive,
    rng: Rng,
    ticks: u64,
    bots_ticks: u64,
    sorties: u64,
}

/// Who flies a round. Its sorties are all as long, so that no core waits for another.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shift {
    Tinkerers,
    Bots,
    Monkeys,
}

/// What was found, and each tick's inputs from the start of the search to there.
pub struct Discovery {
    pub find: Find,
    pub inputs: Vec<Vec<Input>>,
}

/// The moment that was nearest to the condition.
pub struct Nearest {
    pub tick: u32,
    pub gap: Gap,
    /// What the comparisons that were false came to.
    pub words: String,
}

impl Search {
    /// `check` has seen every tick so far. With none, only a crash will do.
    pub fn new(start: &Sim, check: Option<Check>, terms: Terms) -> Self {
        let meter = Meter::default();
        let archive = Archive::new(Moment::first(start, check, &meter), meter, ARCHIVE_BYTES);
        Self { terms, archive, rng: Rng::stream(terms.seed, "explore"), ticks: 0, bots_ticks: 0, sorties: 0 }
    }

    /// Goes on until it finds something, spends its ticks or is cancelled. It runs on the current rayon pool.
    pub fn run(&mut self, mut after_each_round: impl FnMut(&Self)) -> Option<Discovery> {
        if self.archive.start().gap.is_some_and(Gap::is_closed) {
            return Some(Discovery { find: Find::Met, inputs: Vec::new() });
        }
        while self.ticks < self.terms.most_ticks && !(self.terms.is_cancelled)() {
            let found = self.round();
            after_each_round(self);
            if found.is_some() {
                return found;
            }
        }
        None
    }

    fn round(&mut self) -> Option<Discovery> {
        let tinkerers = MOST_SORTIES.min(FEWEST_SORTIES + self.sorties / SORTIES_PER_GROWTH);
        let bots = (tinkerers / TINKERERS_PER_BOT).max(2);
        let (shift, count) = if self.terms.is_monkey {
            (Shift::Monkeys, FEWEST_SORTIES)
        } else if (self.bots_ticks + bots * u64::from(BOT_TICKS)) * BOTS_ONE_TICK_IN <= self.ticks {
            (Shift::Bots, bots)
        } else {
            (Shift::Tinkerers, tinkerers)
        };
        let (orders, archive) = (self.orders(shift, count), &self.archive);
        let is_cancelled = self.terms.is_cancelled;
        let returns: Vec<_> =
            orders.into_par_iter().map(|order| Sortie::fly(order, archive, is_cancelled)).collect();
        let mut found = None;
        for back in returns {
            self.ticks += u64::from(back.ticks);
            self.bots_ticks += u64::from(back.ticks) * u64::from(shift == Shift::Bots);
            found = found.or(back.find.map(|(find, trail)| Discovery { find, inputs: trail.inputs() }));
            for (moment, claims) in back.moments {
                self.archive.file(moment, &claims);
            }
        }
        self.archive.make_room();
        found
    }

    fn orders(&mut self, shift: Shift, count: u64) -> Vec<Order> {
        let (mut orders, mut ticks_left) = (Vec::new(), self.terms.most_ticks - self.ticks);
        let Self { archive, rng, .. } = self;
        while ticks_left > 0 && (orders.len() as u64) < count {
            let (from, manner, ticks) = match shift {
                Shift::Tinkerers => {
                    let (from, family) = archive.choose(rng);
                    let roams = rng.chance(if matches!(family, Family::Place | Family::Situation) {
                        75_u32
                    } else {
                        15
                    });
                    (from, if roams { Manner::Roaming } else { Manner::Tinkering }, SORTIE_TICKS)
                }
                Shift::Bots => {
                    let style = [Style::Fighter, Style::Sneak, Style::Saboteur][rng.below(3) as usize];
                    (archive.choose_for_a_bot(rng), Manner::Bot(style), BOT_TICKS)
                }
                Shift::Monkeys => (archive.start().clone(), Manner::Bot(Style::Monkey), MONKEY_TICKS),
            };
            let most_ticks = ticks_left.min(ticks.into()) as u32;
            ticks_left -= u64::from(most_ticks);
            orders.push(Order {
                from,
                manner,
                rng: rng.fork(),
                most_ticks,
                most_bytes: ROUND_BYTES / count as usize,
            });
        }
        self.sorties += orders.len() as u64;
        orders
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How many niches it has reached.
    pub fn niches(&self) -> usize {
        self.archive.niches()
    }

    /// `None` in a search for a crash.
    pub fn nearest(&self) -> Option<Nearest> {
        let moment = self.archive.nearest();
        let sim = Sim::restore(&moment.world);
        Some(Nearest { tick: moment.tick, gap: moment.gap?, words: moment.check.as_ref()?.findings(&sim) })
    }
}
