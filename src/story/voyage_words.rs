//! The words for stations, objectives, skills and pickups.

use super::climax_words::how_words;
use super::naming::{counted, station_name};
use crate::rules::{Aim, Boon, Exercise, Rules, Skill, TICKS_PER_SECOND, TraitKind};
use crate::sim::{HANGAR, Outcome, View, VoyageStatus};

/// `level` counts from zero.
pub fn station_number(level: u16, status: &VoyageStatus, rules: &Rules) -> String {
    if status.is_endless {
        (level + 1).to_string()
    } else {
        format!("{} of {}", level + 1, rules.campaign.stations)
    }
}

pub fn deck_name<'r>(status: &VoyageStatus, deck: u8, rules: &'r Rules) -> &'r str {
    if status.is_tutorial() {
        &rules.tutorial.deck_name
    } else {
        &rules[status.station.kind].deck_names[usize::from(deck)]
    }
}

/// What the players' station is called.
pub fn station_title(status: &VoyageStatus, rules: &Rules) -> String {
    if status.is_tutorial() { rules.tutorial.name.to_string() } else { station_name(&status.station) }
}

/// Which way another deck lies from the player's.
pub fn up_or_down(status: &VoyageStatus, deck: u8) -> &'static str {
    let height = |deck: u8| [0, 1, -1][usize::from(deck)];
    if height(deck) > height(status.deck) { "up" } else { "down" }
}

pub fn aim_words(aim: Aim, rules: &Rules) -> String {
    match aim {
        Aim::Drain => "Drain the power core".to_owned(),
        Aim::Steal => "Steal the archive".to_owned(),
        Aim::Destroy => format!(
            "Stop the {}",
            rules.droid_named(&rules.campaign.target).map_or("", |kind| &rules[kind].name)
        ),
        Aim::Clear => "Clear the deck".to_owned(),
        Aim::Command => "Drain the command core".to_owned(),
    }
}

fn exercise_words(exercise: Exercise) -> &'static str {
    match exercise {
        Exercise::Walk => "Walk down the gallery",
        Exercise::Wait => "Let time pass",
        Exercise::Shoot => "Shoot the crate",
        Exercise::Show => "Let the guard glimpse you",
        Exercise::Hide => "Get out of sight",
        Exercise::Creep => "Creep past the guard",
        Exercise::Hack => "Take over a droid",
        Exercise::Pass => "Get through the checkpoint",
        Exercise::Fetch => "Pick up the Key",
        Exercise::Unlock => "Open the vault",
        Exercise::Loot => "Empty the cache",
        Exercise::Fit => "Fit what you found",
        Exercise::Go => "Go through the door",
        Exercise::Skirt => "Keep out of the cone",
        Exercise::Wear => "Try the body out",
        Exercise::Act => "Send the guard away",
        Exercise::Knock => "Go to the numbered door",
        Exercise::Climb => "Take a higher class",
        Exercise::Enter => "Open the numbered door",
        Exercise::Dodge => "Step off the red floor",
        Exercise::Shock => "Shoot the junction box",
        Exercise::Drain => "Drain the power core",
        Exercise::Flee | Exercise::Warp => "Get to the warp pad",
    }
}

/// The objective or the outcome, in any mode. The second line may be empty.
pub fn top_bar_words(view: &View) -> [String; 2] {
    let what = match (view.outcome, &view.voyage) {
        (Outcome::Won, Some(status)) if status.is_tutorial() => "You got away".to_owned(),
        (Outcome::Won, Some(_)) => "The command core is yours".to_owned(),
        (Outcome::Won, None) => "The deck is yours".to_owned(),
        (Outcome::Lost, _) => "You are destroyed".to_owned(),
        (_, Some(status)) => return objective_words(status, view),
        _ if !view.is_clearing() => {
            let aim = view.deck_aim.map(|aim| aim_words(aim, &view.rules));
            aim.unwrap_or_else(|| "This scenario has no objective".to_owned())
        }
        _ if view.crew_in_all == 0 => "An empty deck: look round".to_owned(),
        _ => format!("Destroy or turn every droid: {} of {} left", view.crew_left, view.crew_in_all),
    };
    let how = how_words(view).filter(|_| view.outcome == Outcome::Playing);
    [what, how.unwrap_or_default()]
}

/// What to do now, and where or how.
pub fn objective_words(status: &VoyageStatus, view: &View) -> [String; 2] {
    let rules = &view.rules;
    let goal = status.goal_deck();
    let what = match status.stop(rules) {
        Some(stop) => exercise_words(stop.exercise).to_owned(),
        None if status.is_met => "Get back to the warp pad".to_owned(),
        None => aim_words(status.aim, rules),
    };
    let what = match status.escape_ticks.map(|ticks| ticks.div_ceil(TICKS_PER_SECOND)) {
        None => what,
        Some(0) => format!("MELTDOWN · {what}"),
        Some(seconds) => format!("{}:{:02} · {what}", seconds / 60, seconds % 60),
    };
    let how = match status.aim {
        _ if goal != status.deck => {
            let next = if status.deck == HANGAR { goal } else { HANGAR };
            format!(
                "on {}: go {} by the lift at the ★, or a duct",
                deck_name(status, goal, rules),
                up_or_down(status, next)
            )
        }
        Aim::Clear if !status.is_met && status.station.aim != Aim::Clear => {
            format!("the objective is ruined, so destroy or turn every droid: {} left", view.crew_left)
        }
        Aim::Clear if !status.is_met => format!("destroy or turn every droid: {} left", view.crew_left),
        Aim::Destroy if !status.is_met => "destroy it or turn it; follow the ★".to_owned(),
        // A guardian has words of its own for as long as it stands.
        Aim::Command if status.station.guardian(rules).is_none() => {
            format!("at the ★, once its {} is destroyed or turned", rules[rules.finale_guard()].name)
        }
        _ => "on this deck: follow the ★".to_owned(),
    };
    [what, how_words(view).unwrap_or(how)]
}

/// The names of the kinds of droid that first appear on this level, if any do.
pub fn newcomers(level: u16, rules: &Rules) -> Option<String> {
    let (earlier, rest) = rules.campaign.levels.split_at_checked(level.into())?;
    let is_new = |id| {
        rest.first().is_some_and(|level| level.crew.contains(id))
            && !earlier.iter().any(|level| level.crew.contains(id))
    };
    let names: Vec<&str> =
        rules.droids.iter().filter(|droid| is_new(&droid.id)).map(|droid| &*droid.name).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

pub fn skill_name(skill: Skill) -> &'static str {
    match skill {
        Skill::Gunnery => "Gunnery",
        Skill::Hacking => "Hacking",
        Skill::Stealth => "Stealth",
        Skill::Tinkering => "Tinkering",
    }
}

pub fn skill_effect(skill: Skill, level: u8, rules: &Rules) -> String {
    let figures = &rules.firmware;
    let times = |per_level: u16| u32::from(per_level) * u32::from(level);
    match skill {
        Skill::Gunnery => format!("+{}% attack", times(figures.attack_pct.0)),
        Skill::Hacking => format!("+{} firewall", times(figures.firewall.into())),
        Skill::Stealth => format!("noticed {}% more slowly", times(figures.stealth_pct.0)),
        Skill::Tinkering => format!("+{}% to jobs, cells and merges", times(figures.tinkering_pct.0)),
    }
}

pub fn trait_words(kind: TraitKind, rules: &Rules) -> String {
    let levels = Skill::ALL.into_iter().zip(rules[kind].levels).filter(|&(_, level)| level > 0);
    let levels: Vec<_> = levels.map(|(skill, level)| format!("{} +{level}", skill_name(skill))).collect();
    format!("{}; learns {}", levels.join(", "), skill_name(rules[kind].favours)).to_lowercase()
}

pub fn boon_words(boon: Boon) -> String {
    match boon {
        Boon::Plating { hits, .. } => format!("softens the next {}", counted(hits, "hit")),
        Boon::Rapid { for_s, .. } => format!("faster shots for {} s", for_s.0),
        Boon::FullRepair => "mends the chassis and every module".to_owned(),
        Boon::Repair { points } => format!("mends {points} chassis"),
        Boon::Haste { for_s, .. } => format!("more speed for {} s", for_s.0),
    }
}
