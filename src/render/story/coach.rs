//! Says which of the tutorial's lessons is current, in the words of `assets/lessons.ron`.
//!
//! The simulation decides the exercise, since the ★ follows it. The coach suits the words to how it is going.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::assets;
use crate::rules::{Exercise, TICKS_PER_SECOND, Utility};
use crate::sim::{Activity, Hand, Happening, Kind, Phase, Strain, Verdict, View};

/// A hunter that slips out of sight is still spoken of for this long, so that the text does not flicker.
const HUNT_TICKS: u32 = 4 * TICKS_PER_SECOND;

static SYLLABUS: LazyLock<Syllabus> =
    LazyLock::new(|| assets::parse("lessons.ron", include_str!("../../../assets/lessons.ron")));

/// What the tutorial has to say now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lesson {
    /// From 1.
    pub number: usize,
    pub count: usize,
    pub title: &'static str,
    /// A word in braces stands for the player's key or button.
    pub text: &'static str,
}

impl Lesson {
    /// What the theatre says of a tutorial that has just been played. It comes after all that are counted.
    pub fn on_replays() -> Self {
        let count = SYLLABUS.lessons.len();
        Self { number: count + 1, count, title: "Your replay", text: &SYLLABUS.replay }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Syllabus {
    asides: Vec<(Cue, String)>,
    lessons: Vec<Topic>,
    replay: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Topic {
    title: String,
    texts: Vec<(Exercise, Cue, String)>,
}

/// When a text applies.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
enum Cue {
    Always,
    Hunted,
    /// A droid that would have made a host has turned on the player.
    HostRoused,
    Attacking,
    Countering,
    /// The beaten droid has yet to be claimed.
    DuelWon,
    /// The last duel of this exercise was lost or dropped.
    DuelFailed,
    /// The last duel of this exercise made a recruit.
    Recruited,
    /// The player has no host, or its spoofer does not work.
    Undisguised,
    Keyless,
    /// The player is at a job that takes time.
    Toiling,
    Meltdown,
}

#[derive(Clone, Default)]
pub struct Coach {
    lesson: Option<Lesson>,
    exercise: Option<Exercise>,
    /// What came of the last duel of this exercise.
    after_duel: Option<Cue>,
    hunted_until_tick: u32,
}

fn is_hunting(activity: Activity) -> bool {
    matches!(activity, Activity::Hunting | Activity::RaisingAlarm)
}

impl Coach {
    pub fn lesson(&self) -> Option<Lesson> {
        self.lesson
    }

    /// Call once for each tick's view.
    pub fn observe(&mut self, view: &View) {
        if std::mem::replace(&mut self.exercise, view.exercise()) != self.exercise {
            self.after_duel = None;
        }
        let Some(exercise) = self.exercise else {
            self.lesson = None;
            return;
        };
        for event in &view.events {
            match event.what {
                Happening::TookHost { .. } => self.hunted_until_tick = 0,
                Happening::Recruited => self.after_duel = Some(Cue::Recruited),
                Happening::DuelEnded { verdict, .. } if event.subject == view.id => {
                    self.after_duel = (verdict != Verdict::Won).then_some(Cue::DuelFailed);
                }
                _ => {}
            }
        }
        // A hunter that cannot be seen matters only to a player who has been told to hide from it.
        let is_hiding =
            view.strain == Some(Strain::Hiding) && matches!(exercise, Exercise::Hide | Exercise::Creep);
        if is_hiding || view.contacts.iter().filter_map(|contact| contact.activity).any(is_hunting) {
            self.hunted_until_tick = view.tick + HUNT_TICKS;
        }
        // While two cards meet there is nothing to choose, and the last advice stands.
        if view.duel.as_ref().is_none_or(|duel| duel.board.phase != Phase::Resolving) {
            self.lesson = self.advise(exercise, view);
        }
    }

    fn advise(&self, exercise: Exercise, view: &View) -> Option<Lesson> {
        let Syllabus { asides, lessons, .. } = &*SYLLABUS;
        let aside = asides.iter().find(|(cue, _)| self.holds(*cue, view)).map(|(_, text)| text);
        lessons.iter().zip(1..).find_map(|(Topic { title, texts }, number)| {
            let (.., text) =
                texts.iter().find(|(about, cue, _)| *about == exercise && self.holds(*cue, view))?;
            Some(Lesson { number, count: lessons.len(), title, text: aside.unwrap_or(text) })
        })
    }

    fn holds(&self, cue: Cue, view: &View) -> bool {
        let turn = view.duel.as_ref().map(|duel| (duel.board.phase, duel.board.is_attacking));
        match cue {
            Cue::Always => true,
            Cue::Hunted => view.tick < self.hunted_until_tick,
            Cue::HostRoused => view.contacts.iter().any(|contact| {
                matches!(contact.kind, Kind::Droid(kind) if view.rules[kind].civilian)
                    && contact.activity.is_some_and(is_hunting)
            }),
            Cue::Attacking => turn == Some((Phase::Choosing, true)),
            Cue::Countering => turn == Some((Phase::Choosing, false)),
            Cue::DuelWon => matches!(turn, Some((Phase::Won, _))),
            Cue::DuelFailed | Cue::Recruited => self.after_duel == Some(cue),
            Cue::Undisguised => !view.is_in_a_host() || view.rig.output.spoofer.is_none(),
            Cue::Keyless => !view
                .cards
                .hand(Hand::Utility, &view.rules)
                .any(|card| matches!(view.rules[card].utility(), Some(Utility::Key))),
            Cue::Toiling => view.chore.is_some(),
            Cue::Meltdown => view.voyage.as_ref().is_some_and(|standing| standing.escape_ticks == Some(0)),
        }
    }
}

#[cfg(test)]
mod tests;
