//! What is said of a thing that is pointed at: what it knows of the player, and what a hack would meet.

use super::naming::{activity_words, exposure_words, giveaway_words};
use super::voyage_words::{boon_words, deck_name, up_or_down};
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{Activity, Contact, Kind, Odds, View};

/// The one wording of whether a droid is ready for the player.
pub fn readiness_words(odds: Odds) -> &'static str {
    if odds.is_unaware { "unaware" } else { "on its guard" }
}

/// What one of the crew knows of the player. It never gainsays [`readiness_words`].
pub fn knowledge_words(droid: &Contact, odds: Odds, view: &View) -> String {
    let cause = droid.suspicion.map(|suspicion| giveaway_words(suspicion.cause).1);
    let because = |words: &str| cause.map_or_else(|| words.to_owned(), |cause| format!("{words}: {cause}"));
    let exposure = droid.suspicion.and_then(|suspicion| suspicion.exposure);
    match (droid.activity, exposure) {
        (Some(Activity::Stunned), _) => "Stunned".to_owned(),
        (Some(Activity::Duelling), _) => "In a duel".to_owned(),
        (Some(Activity::RaisingAlarm), _) => because("Raising the alarm"),
        (Some(Activity::Feuding), _) => "After one of its own".to_owned(),
        (Some(Activity::Hunting), _) if odds.is_unaware => "After someone else".to_owned(),
        (Some(Activity::Hunting), _) => because("Hunting you"),
        (_, Some(exposure)) => {
            let per_second =
                f32::from(view.rules.tuning.threat.seen_per_s) * f32::from(exposure.total_pct()) / 100.0;
            let sees = if odds.is_unaware { "Making you out" } else { "Sees you" };
            format!("{sees}, +{per_second:.0}/s: {}", exposure_words(exposure))
        }
        _ if !odds.is_unaware => because("Searching for you"),
        (Some(Activity::Checking | Activity::Searching), _) => because("Going to check"),
        (Some(Activity::Fooled), _) => "Takes you for crew".to_owned(),
        _ if cause.is_some() => "Has lost sight of you".to_owned(),
        _ if droid.is_identified && droid.sight.is_none() => "Pays you no heed".to_owned(),
        _ => "Has not seen you".to_owned(),
    }
}

/// The firewall that a hack would meet, with the ladder's penalty apart.
pub fn firewall_words(odds: Odds) -> String {
    match odds.penalty {
        0 => format!("firewall {}", odds.firewall),
        penalty => format!("firewall {} + {penalty} for its class", odds.firewall - penalty),
    }
}

/// For a droid that blocks a link. One that is in another's duel has no time to give.
pub fn link_refusal_words(droid: &Contact) -> String {
    match u32::from(droid.relink_ticks).div_ceil(TICKS_PER_SECOND) {
        0 => "refuses a link for now".to_owned(),
        seconds => format!("refuses a link for {seconds} s more"),
    }
}

pub fn duel_words(droid: &Contact, odds: Odds, view: &View) -> String {
    if droid.blocks_link {
        format!("it {}", link_refusal_words(droid))
    } else if odds.falls {
        "none; a hack takes it at once".to_owned()
    } else {
        format!("{}; yours is {}", firewall_words(odds), view.firewall().left)
    }
}

/// The state of anything that is not one of the crew, if there is something to say.
pub fn state_words(thing: &Contact, view: &View) -> Option<String> {
    if let Some(activity) = thing.activity {
        return Some(activity_words(activity).to_owned());
    }
    match (thing.kind, thing.leads_to.zip(view.voyage.as_ref())) {
        _ if thing.is_locked => Some("locked".to_owned()),
        _ if thing.is_spent => Some("spent".to_owned()),
        (_, Some((deck, status))) => {
            Some(format!("{} to {}", up_or_down(status, deck), deck_name(status, deck, &view.rules)))
        }
        (Kind::Fixture(kind), _) => view.rules[kind].boon.map(boon_words),
        _ => None,
    }
}
