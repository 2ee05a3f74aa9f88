//! Draws the cards, modules and firmware that a prize or a stop leaves open.

use crate::math::Rng;
use crate::rules::{Deal, Gain, MAX_LANES, Name, Rules, StopKind, StopSort};
use crate::sim::cargo::loot;

/// Each level has a piece of firmware set aside for the prize of each lane, and one for the stop after it.
const FIRMWARE_PER_LEVEL: usize = MAX_LANES as usize + 1;

pub(super) struct Wares<'r> {
    rng: Rng,
    /// The firmware is shuffled once and dealt out over the run, so that a campaign offers no piece twice.
    firmware: Vec<Name>,
    next_firmware: usize,
    drawn: Vec<Name>,
    rules: &'r Rules,
}

impl<'r> Wares<'r> {
    pub fn of_prize(level: u16, lane: u16, seed: u64, rules: &'r Rules) -> Self {
        let mut firmware: Vec<_> = rules.firmware_kinds().map(|kind| rules[kind].id.clone()).collect();
        Rng::stream(seed, "firmware finds").shuffle(&mut firmware);
        Self {
            rng: Rng::stream(seed, &format!("wares {level} {lane}")),
            firmware,
            next_firmware: usize::from(level) * FIRMWARE_PER_LEVEL + usize::from(lane),
            drawn: Vec::new(),
            rules,
        }
    }

    pub fn of_stop(level: u16, seed: u64, rules: &'r Rules) -> Self {
        Self::of_prize(level, MAX_LANES, seed, rules)
    }

    pub fn deals(&mut self, stop: StopKind) -> Vec<Deal> {
        let (spec, spread) = (&self.rules[stop], i32::from(self.rules.route.price_spread_pct.0));
        let draw = |deal: &Deal| {
            let share_pct =
                if spec.sort == StopSort::Market { 100 + self.rng.range(-spread..=spread) } else { 100 };
            let price_kj = (i32::from(deal.price_kj) * share_pct / 100) as u16;
            Deal { price_kj, gains: self.draw(&deal.gains), ..deal.clone() }
        };
        spec.deals.iter().map(draw).collect()
    }

    /// A gain of which the rules have nothing left to draw is left out.
    pub fn draw(&mut self, gains: &[Gain]) -> Vec<Gain> {
        gains.iter().filter_map(|gain| self.draw_one(gain)).collect()
    }

    fn draw_one(&mut self, gain: &Gain) -> Option<Gain> {
        let Self { rng, drawn, rules, .. } = self;
        let id = match gain {
            Gain::AnyDuelCard | Gain::AnyUtilityCard => {
                let is_for_duels = matches!(gain, Gain::AnyDuelCard);
                let card = loot::draw_card(rules, rng, |card| {
                    rules[card].utility().is_none() == is_for_duels && !drawn.contains(&rules[card].id)
                });
                rules[card?].id.clone()
            }
            Gain::AnyModule => {
                let fresh = rules.modules.iter().filter(|module| !drawn.contains(&module.id));
                rng.pick_weighted(fresh.map(|module| (&module.id, module.loot.into())))?.clone()
            }
            Gain::AnyFirmware => {
                let place = self.next_firmware.checked_rem(self.firmware.len())?;
                self.next_firmware += 1;
                return Some(Gain::Firmware(self.firmware[place].clone()));
            }
            settled => return Some(settled.clone()),
        };
        drawn.push(id.clone());
        Some(Gain::Item(id))
    }
}
