//! The words for a guardian's fight and for an escape: the log's lines, the top bar and the banners.

use super::lines::{fill, say};
use super::naming::{counted, name_of, with_article};
use super::teletype::Tone;
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{Event, Fight, HANGAR, Happening, View};

/// How long a banner tells of a new phase or of a deck's part of an escape, and from when of the meltdown.
const NEWS_TICKS: u32 = 6 * TICKS_PER_SECOND;
const LAST_TICKS: u32 = 15 * TICKS_PER_SECOND;

/// What a banner says, and the time that it has left out of the whole.
pub struct Bulletin {
    pub headline: String,
    pub advice: String,
    pub level: (u32, u32),
}

/// Whether this is the end of a link that a guardian broke because it lost, at the cost of its phase.
pub(super) fn is_a_won_phase(what: Happening, view: &View) -> bool {
    matches!(what, Happening::DuelEnded { was_won: true, .. })
        && view.events.iter().any(|event| matches!(event.what, Happening::PhaseBegan { .. }))
}

pub(super) fn line_for(event: &Event, view: &View) -> Option<(Tone, String)> {
    let rules = &view.rules;
    let alike = || view.events.iter().filter(|other| other.what == event.what);
    let is_the_first = || alike().next() == Some(event);
    Some(match event.what {
        Happening::EscapeBegan { seconds } => say!(Danger, "escape_began", time = counted(seconds, "second")),
        Happening::Sealed if is_the_first() => {
            say!(Danger, "sealed", doors = counted(alike().count() as u16, "door"))
        }
        Happening::BlewOut if is_the_first() => say!(Warning, "blew_out"),
        Happening::DroppedIn => say!(Danger, "dropped_in", name = with_article(&name_of(event.kind, rules))),
        Happening::PhaseBegan { guardian, phase } => {
            let (name, phase) = (name_of(event.kind, rules), &rules[guardian].phases[usize::from(phase)]);
            say!(Danger, "phase_began", name = name, phase = phase.name, advice = phase.advice)
        }
        Happening::Shielded if is_the_first() => say!(Plain, "shielded", name = name_of(event.kind, rules)),
        Happening::GuardianBeaten(kind) => {
            say!(Good, "guardian_beaten", name = rules[rules.guardian_droid(kind)].name)
        }
        _ => return None,
    })
}

/// Such as `Warden 2/3: Flood`. `None` until the fight begins.
fn phase_title(fight: Fight, view: &View) -> Option<String> {
    let rules = &view.rules;
    let (name, phase) = (&rules[view.guardian()?].name, &fight.phase_spec(rules)?.name);
    Some(match rules[fight.kind].phases.len() {
        1 => format!("{name}: {phase}"),
        count => format!("{name} {}/{count}: {phase}", fight.phase? + 1),
    })
}

/// The top bar's second line, while a guardian or an escape is what matters on this deck.
pub fn how_words(view: &View) -> Option<String> {
    if view.escape.is_some() {
        let is_last = view.voyage.as_ref()?.deck == HANGAR;
        return Some(format!(
            "the new way to the {} is marked: follow the ★",
            if is_last { "pad" } else { "lift" }
        ));
    }
    let (fight, name) = (view.fight?, &view.rules[view.guardian()?].name);
    Some(match phase_title(fight, view) {
        Some(title) if fight.shield_ticks > 0 => format!("{title} · shielded"),
        Some(title) => format!("{title} · destroy it or turn it"),
        None => format!("at the ★, once its {name} is destroyed or turned"),
    })
}

pub fn bulletin(view: &View) -> Option<Bulletin> {
    if let Some(fight) = view.fight_at_hand().filter(|fight| fight.phase_ticks < NEWS_TICKS) {
        return Some(Bulletin {
            headline: phase_title(fight, view)?.to_uppercase(),
            advice: fight.phase_spec(&view.rules)?.advice.to_string(),
            level: (NEWS_TICKS - fight.phase_ticks, NEWS_TICKS),
        });
    }
    let ticks = view.voyage.as_ref().filter(|status| status.is_collapsing)?.escape_ticks?;
    let seconds = ticks.div_ceil(TICKS_PER_SECOND);
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    if let Some(leg) = view.escape.as_ref().filter(|leg| leg.ticks < NEWS_TICKS) {
        let key =
            if leg.seals.is_empty() && leg.blazes.is_empty() { "escape_advice" } else { "escape_cut_advice" };
        return Some(Bulletin {
            headline: format!("ESCAPE · {time}"),
            advice: fill(key, &[]),
            level: (NEWS_TICKS - leg.ticks, NEWS_TICKS),
        });
    }
    (ticks <= LAST_TICKS).then(|| Bulletin {
        headline: if ticks == 0 { "MELTDOWN".to_owned() } else { format!("MELTDOWN IN {time}") },
        advice: fill("meltdown_advice", &[]),
        level: (ticks, LAST_TICKS),
    })
}
