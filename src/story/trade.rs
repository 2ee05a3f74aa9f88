//! What a player would gain and lose by moving into another body.

use std::cmp::Ordering;

use super::action_words::{action_words, variant_words};
use super::body_words::{cover_of, cover_words, sense_names, time_left};
use crate::rules::{Delivery, DroidKind, Rules, TICKS_PER_SECOND};
use crate::sim::{Contact, Rig, View};

/// One respect in which two bodies are compared.
pub struct Term {
    pub topic: &'static str,
    pub now: String,
    pub next: String,
    /// `Greater` is a gain. `None` if something is gained and something else lost.
    pub change: Option<Ordering>,
}

pub struct Trade {
    pub terms: Vec<Term>,
    /// What the new body's action and variant do.
    pub notes: Vec<String>,
}

impl Trade {
    /// What the sensors do not show of the body is taken to be as usual for its kind.
    pub fn for_body(kind: DroidKind, seen: Option<&Contact>, view: &View) -> Self {
        let rules = &view.rules;
        let (now, next) = (&view.rig, &likely_rig(kind, seen, rules));
        let stays = [
            view.stay.map(|stay| stay.ticks_left),
            seen.and_then(|seen| seen.stay_ticks).or(next.stay_ticks(rules)),
        ];
        let ladder = [
            ranked("Class", [now, next].map(class)),
            action_term(now, next, rules),
            ranked("Time", stays.map(stay)),
        ];
        let others = [
            chassis_term(now, next, seen.is_some_and(|seen| seen.integrity.is_some())),
            ranked("Weapon", [now, next].map(|rig| weapon(rig, rules))),
            ranked("Speed", [now, next].map(speed)),
            listed("Cover", [now, next].map(|rig| cover_of(rig, rules)), cover_words),
            listed("Senses", [&sense_names(now), &sense_names(next)], |names| names.join(", ")),
        ];
        let action =
            next.action(rules).map(|action| format!("{}: {}", action.name, action_words(action, rules)));
        let variant =
            next.variant.map(|variant| format!("{}: {}", rules[variant].name, variant_words(variant, rules)));
        Self {
            terms: ladder.into_iter().filter(|_| rules.tuning.ladder.is_some()).chain(others).collect(),
            notes: action.into_iter().chain(variant).collect(),
        }
    }
}

fn likely_rig(kind: DroidKind, seen: Option<&Contact>, rules: &Rules) -> Rig {
    // It has Charge, as it will with the player in it, so that no module counts as short of power.
    let mut rig = Rig::new(kind, 1, rules);
    if let Some(seen) = seen {
        rig.variant = seen.variant;
        rig.chassis = seen.integrity.map_or(rig.chassis, |(left, _)| left);
        rig.modules = seen.modules.clone().unwrap_or(rig.modules);
        rig.refresh(rules);
    }
    rig
}

/// A figure of which more is better, and its words.
type Merit = (u32, String);

fn ranked(topic: &'static str, [now, next]: [Merit; 2]) -> Term {
    Term { topic, change: Some(next.0.cmp(&now.0)), now: now.1, next: next.1 }
}

fn listed<T: PartialEq>(topic: &'static str, [now, next]: [&[T]; 2], words: impl Fn(&[T]) -> String) -> Term {
    let has_more = |list: &[T], other: &[T]| list.iter().any(|item| !other.contains(item));
    let (gains, loses) = (has_more(next, now), has_more(now, next));
    Term { topic, now: words(now), next: words(next), change: (!(gains && loses)).then(|| gains.cmp(&loses)) }
}

fn action_term(now: &Rig, next: &Rig, rules: &Rules) -> Term {
    let [now, next] = [now, next].map(|rig| Vec::from_iter(rig.action(rules).map(|action| &*action.name)));
    listed("Action", [&now, &next], |names| names.first().copied().unwrap_or("none").to_owned())
}

fn class(rig: &Rig) -> Merit {
    match rig.output.class {
        0 => (0, "0, which opens no class door".to_owned()),
        class => (class.into(), format!("{class}, with doors up to class {class}")),
    }
}

fn stay(ticks: Option<u32>) -> Merit {
    ticks.map_or((u32::MAX, "no clock".to_owned()), |ticks| (ticks, time_left(ticks)))
}

/// A guess at the chassis is marked as one, since a body that is out of sight may be nearly wrecked.
fn chassis_term(now: &Rig, next: &Rig, is_seen: bool) -> Term {
    let term = ranked("Chassis", [now, next].map(chassis));
    if is_seen {
        term
    } else {
        Term { next: format!("unseen; if whole, {}", term.next), change: None, ..term }
    }
}

fn chassis(rig: &Rig) -> Merit {
    let armour =
        if rig.output.defence > 0 { format!(", armour {}", rig.output.defence) } else { String::new() };
    (rig.chassis.into(), format!("{}{armour}", rig.chassis))
}

fn weapon(rig: &Rig, rules: &Rules) -> Merit {
    let Some((kind, weapon, attack)) = rig.weapon(rules) else { return (0, "none".to_owned()) };
    let (blows, reach) = match weapon.delivery {
        Delivery::Shot { pellets, .. } => (pellets, ""),
        Delivery::Contact { .. } => (1, ", by touch"),
    };
    let per_second =
        u32::from(attack) * u32::from(blows) * TICKS_PER_SECOND / u32::from(weapon.reload_ms.ticks());
    (per_second, format!("{}: {per_second} damage/s{reach}", rules[kind].name))
}

fn speed(rig: &Rig) -> Merit {
    let dm_per_s =
        (rig.output.handling.forward.to_num::<f32>() * TICKS_PER_SECOND as f32 * 10.0).round() as u32;
    let crawls = if rig.output.drive.is_none() { ": it has no drive" } else { "" };
    (dm_per_s, format!("{}.{} m/s{crawls}", dm_per_s / 10, dm_per_s % 10))
}
