//! Says which of the tutorial's lessons is current, in the words of `assets/lessons.ron`.
//!
//! The simulation decides the exercise, since the ★ follows it. The coach suits the words to how it is going.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::assets;
use crate::rules::{Exercise, Rules, TICKS_PER_SECOND, Utility};
use crate::sim::{Activity, DuelResult, Hand, Happening, Kind, Phase, Strain, View};

/// The text about being hunted stays up this long after the hunter is out of sight, so that it does not flicker.
const HUNT_TICKS: u32 = 4 * TICKS_PER_SECOND;

static LESSONS: LazyLock<LessonFile> =
    LazyLock::new(|| assets::parse("lessons.ron", include_str!("../../assets/lessons.ron")));

/// What the tutorial or a tip has to say now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lesson {
    pub place: LessonPlace,
    pub title: &'static str,
    /// A word in braces stands for the player's key or button.
    pub text: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LessonPlace {
    /// Counted from 1, out of `count`.
    InCourse {
        number: usize,
        count: usize,
    },
    AfterCourse,
    Tip,
}

impl Lesson {
    /// The extra lesson that the theatre shows with the replay of a tutorial that has just been played.
    pub fn on_replays() -> Self {
        Self { place: LessonPlace::AfterCourse, title: "Your replay", text: &LESSONS.replay }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    /// Texts that replace any lesson's own while their condition is met.
    asides: Vec<(Condition, String)>,
    courses: Vec<Vec<LessonTexts>>,
    replay: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonTexts {
    title: String,
    texts: Vec<(Exercise, Condition, String)>,
}

/// When a text applies.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
enum Condition {
    Always,
    Hunted,
    /// A droid that would have made a host has turned on the player.
    HostRoused,
    /// An open duel waits for its first card, and the player has or has not won one before.
    FirstOpenDuel,
    LaterOpenDuel,
    OpenAttacking,
    OpenCountering,
    CardsOffered,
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
    /// A door of the deck is above the player's class.
    Outranked,
    /// An attack is being wound up.
    WoundUp,
    Keyless,
    /// The player is at a job that takes time.
    AtChore,
    Meltdown,
}

#[derive(Clone, Default)]
pub struct Coach {
    lesson: Option<Lesson>,
    exercise: Option<Exercise>,
    /// What came of the last duel of this exercise.
    after_duel: Option<Condition>,
    hunted_until_tick: u32,
}

/// The first of the courses that have words for the most stops.
fn course_for(rules: &Rules) -> &'static [LessonTexts] {
    let stops_left_out = |course: &&Vec<LessonTexts>| {
        let texts = || course.iter().flat_map(|lesson| &lesson.texts);
        rules.tutorial.stops.iter().filter(|stop| !texts().any(|text| text.0 == stop.exercise)).count()
    };
    LESSONS.courses.iter().min_by_key(stops_left_out).expect("there is a course")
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
        if self.exercise != view.exercise() {
            self.exercise = view.exercise();
            self.after_duel = None;
        }
        let Some(exercise) = self.exercise else {
            self.lesson = None;
            return;
        };
        for event in &view.events {
            match event.what {
                Happening::TookHost { .. } => self.hunted_until_tick = 0,
                Happening::Recruited => self.after_duel = Some(Condition::Recruited),
                Happening::DuelEnded { result, .. } if event.subject == view.id => {
                    self.after_duel = (result != DuelResult::Won).then_some(Condition::DuelFailed);
                }
                _ => {}
            }
        }
        // A hunter that cannot be seen matters only to a player who has been told to hide from it.
        let is_hiding = (view.is_hunted || view.strain == Some(Strain::Hiding))
            && matches!(exercise, Exercise::Hide | Exercise::Skirt | Exercise::Creep);
        if is_hiding || view.contacts.iter().filter_map(|contact| contact.activity).any(is_hunting) {
            self.hunted_until_tick = view.tick + HUNT_TICKS;
        }
        // While an exchange of cards is resolved there is nothing to choose, so keep the last advice.
        if view.duel.as_ref().is_none_or(|duel| duel.board.phase != Phase::Resolving) {
            self.lesson = self.advise(exercise, view);
        }
    }

    fn advise(&self, exercise: Exercise, view: &View) -> Option<Lesson> {
        let (asides, lessons) = (&LESSONS.asides, course_for(&view.rules));
        let aside = asides.iter().find(|(condition, _)| self.is_met(*condition, view)).map(|(_, text)| text);
        lessons.iter().zip(1..).find_map(|(LessonTexts { title, texts }, number)| {
            let (.., text) = texts
                .iter()
                .find(|(about, condition, _)| *about == exercise && self.is_met(*condition, view))?;
            Some(Lesson {
                place: LessonPlace::InCourse { number, count: lessons.len() },
                title,
                text: aside.unwrap_or(text),
            })
        })
    }

    fn is_met(&self, condition: Condition, view: &View) -> bool {
        let turn = view.duel.as_ref().map(|duel| (duel.board.phase, duel.board.is_attacking));
        let is_open = view.rules.open_duels().is_some();
        let is_fresh = is_open
            && turn == Some((Phase::Choosing, true))
            && view.duel.as_ref().is_some_and(|duel| duel.board.exchanges.is_empty());
        match condition {
            Condition::Always => true,
            Condition::Hunted => view.tick < self.hunted_until_tick,
            Condition::HostRoused => view.contacts.iter().any(|contact| {
                matches!(contact.kind, Kind::Droid(kind) if view.rules[kind].civilian)
                    && contact.activity.is_some_and(is_hunting)
            }),
            Condition::FirstOpenDuel => is_fresh && view.stats.duels_won == 0,
            Condition::LaterOpenDuel => is_fresh && view.stats.duels_won > 0,
            Condition::OpenAttacking => is_open && self.is_met(Condition::Attacking, view),
            Condition::OpenCountering => is_open && self.is_met(Condition::Countering, view),
            Condition::CardsOffered => view.duel.as_ref().is_some_and(|duel| !duel.offer.is_empty()),
            Condition::Attacking => turn == Some((Phase::Choosing, true)),
            Condition::Countering => turn == Some((Phase::Choosing, false)),
            Condition::DuelWon => matches!(turn, Some((Phase::Won, _))),
            Condition::DuelFailed | Condition::Recruited => self.after_duel == Some(condition),
            Condition::Undisguised => !view.is_in_a_host() || view.rig.output.spoofer.is_none(),
            Condition::Outranked => view.rules.tutorial.doors.iter().any(|door| door.1 > view.class()),
            Condition::WoundUp => !view.warnings.is_empty(),
            Condition::Keyless => !view
                .cards
                .hand(Hand::Utility, &view.rules)
                .any(|card| matches!(view.rules[card].utility(), Some(Utility::Key))),
            Condition::AtChore => view.chore.is_some(),
            Condition::Meltdown => view.voyage.as_ref().is_some_and(|status| status.escape_ticks == Some(0)),
        }
    }
}

#[cfg(test)]
mod tests;
