//! What actions and variants do, in words that are made from the rules.

use super::station_words::spilt_name;
use super::units::{metres, seconds};
use crate::rules::{Action, Effect, Quirk, Rules, VariantKind};

/// One line, short enough for the body panel.
pub fn action_words(action: &Action, rules: &Rules) -> String {
    let range = metres(action.range_cm);
    let spilt = action.spill.as_ref().map(|spill| spilt_name(spill, rules));
    match (action.effect, spilt) {
        (Effect::Swallow { mends, .. }, Some(field)) => {
            format!("Sprays {field}. A wreck gives +{mends} chassis.")
        }
        (Effect::Fog { .. }, Some(field)) => format!("Lays {field} where you point."),
        (Effect::Lob { attack, .. }, Some(field)) => {
            format!("{attack} damage, and {field}, where you point.")
        }
        (effect, Some(field)) => format!("{} Spills {field}.", effect_words(effect, range, rules)),
        (effect, None) => effect_words(effect, range, rules),
    }
}

/// `range` is in metres.
fn effect_words(effect: Effect, range: f32, rules: &Rules) -> String {
    match effect {
        Effect::Swallow { mends, charge_kj } => {
            format!("Eats a wreck: +{mends} chassis, +{charge_kj} Charge.")
        }
        Effect::Report { .. } => "Sends one guard where you point.".to_owned(),
        Effect::Tend { cuts_class, .. } => format!("Mends, welds, or cuts doors to class {cuts_class}."),
        Effect::Shock { stun_ms, .. } => format!("Stuns all within {range} m for {} s.", seconds(stun_ms)),
        Effect::Pull { .. } => format!("Pulls loot and light droids from {range} m."),
        Effect::Charge { attack, .. } => format!("Rams {range} m through walls, for {attack} damage."),
        Effect::Link => format!("Hacks from {range} m, through glass too."),
        Effect::Pounce { stun_ms, .. } => format!("Springs {range} m, and stuns for {} s.", seconds(stun_ms)),
        Effect::Douse => format!("Kills the lamps within {range} m."),
        Effect::Fog { .. } => "Has nothing to lay.".to_owned(),
        Effect::Bolt { attack } => format!("{attack} damage to all in line, through glass."),
        Effect::DigIn { defence, .. } => format!("Keep still: +{defence} front armour, faster fire."),
        Effect::Lob { attack, .. } => format!("{attack} damage round the spot you point at."),
        Effect::Denounce { for_ms } => format!("Turns the crew on one droid for {} s.", seconds(for_ms)),
        Effect::Raise { .. } => match &rules.tuning.ladder {
            Some(ladder) => format!("Raises a wreck as an ally ({} at most).", ladder.most_recruits),
            None => "Raises a wreck as an ally.".to_owned(),
        },
        Effect::Leap { attack, .. } => format!("Leaps {range} m: {attack} damage round the landing."),
        Effect::Reflect { for_ms } => format!("Sends back shots from the front, {} s.", seconds(for_ms)),
        Effect::Track { for_ms } => format!("Shows every droid on the deck for {} s.", seconds(for_ms)),
        Effect::Command => "Recruits a lower class, with no duel.".to_owned(),
        Effect::Seal => format!("Welds every door within {range} m."),
        Effect::Pour { attack } => format!("{attack} damage along {range} m."),
        Effect::Swap => "Trades places with a droid, through glass.".to_owned(),
    }
}

/// One line, as for an action.
pub fn variant_words(variant: VariantKind, rules: &Rules) -> String {
    match rules[variant].quirk {
        Quirk::Defence(defence) => format!("{defence} more off each hit."),
        Quirk::Firewall(firewall) => format!("{firewall} more firewall."),
        Quirk::Blast(blast) => format!("Ends in a blast of {} m.", metres(blast.radius_cm)),
        Quirk::RechargePct(share) => format!("Its action recharges in {}% of the time.", share.0),
        Quirk::SpeedPct(share) => format!("Moves at {}% of the usual speed.", share.0),
        Quirk::StayPct(share) => format!("Lasts {}% of the usual time.", share.0),
    }
}

/// What `assets/text.ron` and `assets/lights.ron` file an action under.
pub fn effect_key(effect: Effect) -> &'static str {
    match effect {
        Effect::Swallow { .. } => "swallow",
        Effect::Report { .. } => "report",
        Effect::Tend { .. } => "tend",
        Effect::Shock { .. } => "shock",
        Effect::Pull { .. } => "pull",
        Effect::Charge { .. } => "charge",
        Effect::Link => "link",
        Effect::Pounce { .. } => "pounce",
        Effect::Douse => "douse",
        Effect::Fog { .. } => "fog",
        Effect::Bolt { .. } => "bolt",
        Effect::DigIn { .. } => "dig_in",
        Effect::Lob { .. } => "lob",
        Effect::Denounce { .. } => "denounce",
        Effect::Raise { .. } => "raise",
        Effect::Leap { .. } => "leap",
        Effect::Reflect { .. } => "reflect",
        Effect::Track { .. } => "track",
        Effect::Command => "command",
        Effect::Seal => "seal",
        Effect::Pour { .. } => "pour",
        Effect::Swap => "swap",
    }
}
