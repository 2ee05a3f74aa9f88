//! One bot's campaign, played and tallied.

use std::collections::BTreeSet;
use std::fmt;

use super::choices::Choices;
use super::toll::Toll;
use crate::bot::Style;
use crate::math::Rng;
use crate::replay::clock;
use crate::rules::{Name, Rules, TICKS_PER_SECOND};
use crate::sim::{Command, DuelResult, Hand, Happening, Input, Kind, Outcome, Phase, Setup, Side, Sim, View};

const LONGEST_TICKS: u32 = 45 * 60 * TICKS_PER_SECOND;
/// The alert's level that counts as the net closing, from zero.
const HIGH_ALERT: u8 = 2;

#[derive(Default)]
pub struct Campaign {
    pub style: &'static str,
    seed: String,
    pub choices: Choices,
    pub outcome: Outcome,
    pub ticks: u32,
    cause: Option<String>,
    /// The kind of each body taken, in order.
    pub hosts: Vec<Name>,
    /// The kinds whose action the player used.
    pub actors: BTreeSet<Name>,
    pub stations: Vec<Station>,
    pub duels: Vec<Duel>,
    pub toll: Toll,
}

#[derive(Clone, Copy, Default)]
pub struct Station {
    pub reached_high_alert: bool,
    /// The longest stretch with no droid, machine or prize in sight, and the present one.
    pub longest_lull_s: u32,
    lull_s: u32,
}

/// Whether each way of playing won the same duel.
pub struct Duel {
    /// The droid's class and kind.
    pub with: (u8, Name),
    pub by_the_bot: bool,
    pub at_random: bool,
    pub by_rule_of_thumb: bool,
}

impl Campaign {
    pub fn play(style: Style, setup: &Setup, choices: Choices, rules: &Rules) -> Self {
        let mut sim =
            Sim::with_rules(setup, rules.clone()).expect("a campaign's set-up is within the limits");
        let mut bot = style.driver(setup.seed_value(rules), choices.preferred);
        let mut campaign = Self { style: style.name(), seed: setup.seed.clone(), choices, ..Self::default() };
        campaign.observe(&sim);
        while sim.outcome() == Outcome::Playing && sim.tick() < LONGEST_TICKS {
            let input = bot.input(|| sim.view(0));
            sim.step(&[input]);
            campaign.observe(&sim);
        }
        Self {
            outcome: sim.outcome(),
            ticks: sim.tick(),
            cause: sim.loss_cause().map(str::to_owned),
            ..campaign
        }
    }

    fn observe(&mut self, sim: &Sim) {
        let rules = sim.rules();
        for event in sim.events() {
            self.toll.observe(event, sim.tick(), rules);
            match (event.what, event.kind) {
                (Happening::Boarded { .. }, _) => self.stations.push(Station::default()),
                (Happening::AlertChanged { level: HIGH_ALERT.., .. }, _) => {
                    self.station().reached_high_alert = true
                }
                (Happening::TookHost { host, is_new: true, .. }, _) => {
                    self.hosts.push(rules[host].id.clone())
                }
                (Happening::Acted { side: Side::Player, .. }, Kind::Droid(kind)) => {
                    self.actors.insert(rules[kind].id.clone());
                }
                (Happening::LinkOpened { with, .. }, _) => self.duels.push(Duel {
                    with: (rules[with].class, rules[with].id.clone()),
                    by_the_bot: false,
                    at_random: wins_duel(sim, pick_at_random),
                    by_rule_of_thumb: wins_duel(sim, pick_by_rule_of_thumb),
                }),
                (Happening::DuelEnded { result: DuelResult::Won, .. }, _) => {
                    self.duels.last_mut().expect("it was opened").by_the_bot = true;
                }
                _ => {}
            }
        }
        if sim.tick().is_multiple_of(TICKS_PER_SECOND) {
            let (is_dull, station) = (is_dull(&sim.view(0)), self.station());
            station.lull_s = if is_dull { station.lull_s + 1 } else { 0 };
            station.longest_lull_s = station.longest_lull_s.max(station.lull_s);
        }
    }

    fn station(&mut self) -> &mut Station {
        self.stations.last_mut().expect("a run begins by boarding one")
    }
}

fn is_dull(view: &View) -> bool {
    !view.contacts.iter().any(|contact| match contact.kind {
        Kind::Fixture(kind) => view.rules[kind].role.is_machine() || view.rules[kind].role.is_container(),
        _ => contact.is_crew(),
    })
}

/// Plays out the duel that has just opened, in a copy of the world.
fn wins_duel(sim: &Sim, pick: fn(&[u8], bool, &mut Rng) -> usize) -> bool {
    let (mut sim, mut rng) = (sim.rebuilt(), Rng::stream(sim.hash(), "cards"));
    loop {
        let view = sim.view(0);
        let Some(duel) = &view.duel else { return false };
        let (rules, mut input) = (&view.rules, Input::default());
        match duel.board.phase {
            Phase::Won => return true,
            Phase::Choosing => {
                let hand = view.cards.hand(Hand::Duel, rules).filter_map(|card| rules[card].exploit());
                let playable = view.position(duel).map_or(usize::MAX, |position| position.hand(rules).len());
                let strengths: Vec<_> = hand.take(playable).map(|exploit| exploit.strength).collect();
                let built_in = rules.tuning.hacking.hand;
                let slot = if strengths.is_empty() {
                    built_in
                } else {
                    pick(&strengths, duel.board.is_attacking, &mut rng) as u8
                };
                input.command = Some(Command::Play(slot));
                sim.step(&[input]);
            }
            Phase::Resolving => (0..duel.board.phase_ticks_left).for_each(|_| sim.step(&[input])),
        }
    }
}

fn pick_at_random(strengths: &[u8], _: bool, rng: &mut Rng) -> usize {
    rng.below(strengths.len() as u32) as usize
}

/// Attack with the highest, and counter with the lowest.
fn pick_by_rule_of_thumb(strengths: &[u8], is_attacking: bool, _: &mut Rng) -> usize {
    let rank = |&slot: &usize| if is_attacking { u8::MAX - strengths[slot] } else { strengths[slot] };
    (0..strengths.len()).min_by_key(rank).unwrap_or(0)
}

impl fmt::Display for Campaign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { style, seed, outcome, ticks, cause, hosts, stations, toll, .. } = self;
        let cause = cause.as_ref().map_or_else(String::new, |cause| format!(" to {cause}"));
        write!(
            f,
            "{style} {seed}: {}{cause} at {} on station {}; ",
            outcome.name(),
            clock(*ticks),
            stations.len()
        )?;
        write!(f, "{}; the station destroyed {} of {}", hosts.join(" "), toll.station_total(), toll.destroyed)
    }
}
