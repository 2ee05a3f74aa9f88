//! Which body to go for: the droids that a bot has seen on this deck, and what each would be worth to it.

use std::collections::BTreeMap;

use crate::math::{Fx, Vec2, ratio};
use crate::rules::{DroidKind, Rules, TICKS_PER_SECOND};
use crate::sim::{Activity, Contact, Hand, Happening, Id, Kind, View};

/// What each class adds to a body's worth. The other terms together are worth a little more than one.
const WORTH_PER_CLASS: i32 = 100;
/// Time beyond this adds nothing.
const AMPLE_S: u32 = 80;
const WORTH_OF_A_WHOLE_CHASSIS: i32 = 70;
/// A body with less time or chassis than this is as good as gone.
const FAILING_S: u32 = 35;
const FAILING_CHASSIS_PCT: u16 = 30;
/// One with less time than this is not worth its class.
const SOUND_S: u32 = 55;
/// A change of body must gain this much, and this much more for each metre to it.
const LEAST_GAIN: i32 = 40;
const COST_PER_M: i32 = 2;
/// What a counter is likely to take off each attack, all three together.
const LIKELY_BLOCKED: u8 = 3;
/// A droid that is not where it was last seen, from this near, is forgotten.
const IN_PLAIN_SIGHT: Fx = ratio(2, 1);
/// It gives up on a body after this long, and then leaves it alone for as long again.
const PATIENCE_TICKS: u32 = 25 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Wardrobe {
    place: Option<(u16, u8)>,
    seen: BTreeMap<Id, Candidate>,
    /// The one that it is after, and since which tick.
    chosen: Option<(Id, u32)>,
    /// Each with the tick until which it is left alone.
    given_up: BTreeMap<Id, u32>,
}

/// What a bot looks for in a body.
#[derive(Clone, Copy)]
pub struct Wants {
    /// Classes above this add nothing.
    pub class: u8,
    /// What a kind adds to its worth.
    pub taste: fn(DroidKind, &Rules) -> i32,
}

/// A droid as it was last seen.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub id: Id,
    pub pos: Vec2,
    kind: DroidKind,
    stay_ticks: u32,
    chassis_pct: u16,
    /// Its firewall when it is unaware, with no penalty; `None` if it is already turned.
    firewall: Option<u8>,
    /// It would not do just now: it is on its guard, or refuses a link.
    is_wary: bool,
}

/// Whether the body that it is in is about to be lost.
pub fn is_failing(view: &View) -> bool {
    view.stay.is_none_or(|stay| stay.ticks_left < FAILING_S * TICKS_PER_SECOND)
        || own_chassis_pct(view) < FAILING_CHASSIS_PCT
        || view.rig.output.drive.is_none()
}

fn own_chassis_pct(view: &View) -> u16 {
    percent(view.rig.chassis, view.rules.build(view.rig.kind).chassis.integrity)
}

fn percent(part: u16, whole: u16) -> u16 {
    (u32::from(part) * 100 / u32::from(whole)) as u16
}

/// The most firewall that the hand is likely to bring down. One with nothing to lose tries for more.
fn likely_damage(view: &View) -> u8 {
    let hand = view.cards.hand(Hand::Duel, &view.rules);
    let mut strengths: Vec<_> = hand.filter_map(|card| Some(view.rules[card].exploit()?.strength)).collect();
    strengths.sort_unstable();
    let attacks = strengths.iter().rev().take(view.rules.tuning.hacking.attacks_each.into());
    let blocked = if is_failing(view) && view.is_in_a_host() || view.last_chance.is_some() {
        LIKELY_BLOCKED / 2
    } else {
        LIKELY_BLOCKED
    };
    attacks.fold(0_u8, |sum, &strength| sum.saturating_add(strength)).saturating_sub(blocked)
}

/// Whether a hack now would probably win.
pub fn can_beat(droid: &Contact, view: &View) -> bool {
    !droid.blocks_link && droid.odds.is_some_and(|odds| odds.falls || odds.firewall <= likely_damage(view))
}

/// Classes above `aim_class` add nothing.
fn worth(class: u8, stay_ticks: u32, chassis_pct: u16, aim_class: u8) -> i32 {
    i32::from(class.min(aim_class)) * WORTH_PER_CLASS
        + (stay_ticks / TICKS_PER_SECOND).min(AMPLE_S) as i32
        + i32::from(chassis_pct) * WORTH_OF_A_WHOLE_CHASSIS / 100
}

impl Candidate {
    /// `None` unless it could be worn and walked about in.
    pub fn of(droid: &Contact, view: &View) -> Option<Self> {
        let Kind::Droid(kind) = droid.kind else { return None };
        if droid.is_raised || droid.activity.is_none() || !view.rules.can_move(kind) {
            return None;
        }
        Some(Self {
            id: droid.id,
            pos: droid.body.pos,
            kind,
            stay_ticks: droid.stay_ticks?,
            chassis_pct: droid.integrity.map_or(100, |(left, whole)| percent(left, whole)),
            firewall: droid.odds.map(|odds| (odds.aware_firewall - odds.penalty).div_ceil(2)),
            is_wary: droid.blocks_link
                || droid.odds.is_some_and(|odds| !odds.is_unaware)
                || droid.activity == Some(Activity::Fighting),
        })
    }

    /// What moving into it would add, less the least that makes that worth while.
    pub fn gain(&self, wants: Wants, view: &View) -> i32 {
        let present = view.stay.map_or(0, |stay| {
            // The class of a failing body counts only as far as it still has a use.
            let class = if is_failing(view) { 0 } else { view.class() };
            worth(class, stay.ticks_left, own_chassis_pct(view), wants.class)
                + if class > 0 { (wants.taste)(view.rig.kind, &view.rules) } else { 0 }
        });
        let is_sound =
            self.stay_ticks >= SOUND_S * TICKS_PER_SECOND && self.chassis_pct > FAILING_CHASSIS_PCT;
        let class = if is_sound { view.rules[self.kind].class } else { 0 };
        let taste = if is_sound { (wants.taste)(self.kind, &view.rules) } else { 0 };
        worth(class, self.stay_ticks, self.chassis_pct, wants.class) + taste - present - LEAST_GAIN
    }

    fn is_within_reach_of(&self, damage: u8, view: &View) -> bool {
        let (Some(firewall), Some(ladder)) = (self.firewall, &view.rules.tuning.ladder) else { return true };
        let (mine, theirs) =
            (view.last_chance.map_or(view.class(), |chance| chance.class), view.rules[self.kind].class);
        let penalty = ladder.firewall_per_class.saturating_mul(theirs.saturating_sub(mine + 1));
        theirs + ladder.falls_classes_below <= mine || firewall.saturating_add(penalty) <= damage
    }
}

impl Wardrobe {
    /// Call it with every view.
    pub fn remember(&mut self, view: &View) {
        if self.place != view.place() {
            *self = Self { place: view.place(), ..Self::default() };
        }
        self.seen.retain(|_, droid| !droid.pos.is_within(IN_PLAIN_SIGHT, view.body.pos));
        for event in &view.events {
            if let Happening::Destroyed { .. } | Happening::BurntOut = event.what {
                self.seen.remove(&event.subject);
            }
        }
        let droids = view.contacts.iter().filter_map(|contact| Candidate::of(contact, view));
        self.seen.extend(droids.map(|droid| (droid.id, droid)));
    }

    /// The best body that is worth the walk, if it is no further than `range`.
    pub fn choose(&mut self, wants: Wants, range: Fx, view: &View) -> Option<Candidate> {
        if let Some((id, since)) = self.chosen
            && view.tick > since + PATIENCE_TICKS
        {
            self.give_up_on(id, view);
        }
        let (damage, last) = (likely_damage(view), self.chosen.map(|(id, _)| id));
        let suits = |droid: &&Candidate| {
            (!droid.is_wary || view.contact(droid.id).is_none())
                && self.given_up.get(&droid.id).is_none_or(|&until| view.tick >= until)
                && droid.pos.is_within(range, view.body.pos)
                && droid.is_within_reach_of(damage, view)
        };
        let net_gain = |droid: &Candidate| {
            // It keeps to its choice, or it would dither between two.
            let loyalty = if last == Some(droid.id) { LEAST_GAIN / 2 } else { 0 };
            droid.gain(wants, view) + loyalty - COST_PER_M * view.distance_to(droid.pos).to_num::<i32>()
        };
        let best = self.seen.values().filter(suits).max_by_key(|droid| net_gain(droid)).copied();
        let best = best.filter(|droid| net_gain(droid) > 0);
        if best.map(|droid| droid.id) != last {
            self.chosen = best.map(|droid| (droid.id, view.tick));
        }
        best
    }

    pub fn give_up_on(&mut self, droid: Id, view: &View) {
        self.given_up.insert(droid, view.tick + PATIENCE_TICKS);
    }
}
