//! The story that the teletype tells where the rules have a star map, from `assets/story.ron`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::assets;
use crate::noise::scramble;
use crate::rules::{DroidKind, Rules};
use crate::sim::{Id, Outcome, Usable, View, VoyageStatus};

type Fragment = Vec<String>;

#[derive(Deserialize)]
struct Tale {
    opening: Vec<String>,
    endless_opening: String,
    chapters: Vec<Vec<Fragment>>,
    strays: Vec<Fragment>,
    delivered: String,
    endings: HashMap<String, String>,
    other_ending: String,
}

static TALE: LazyLock<Tale> =
    LazyLock::new(|| assets::parse("story.ron", include_str!("../../assets/story.ron")));

/// How many fragments a station past the last chapter has.
const STRAYS_EACH: usize = 2;

fn told_in(view: &View) -> Option<&VoyageStatus> {
    view.voyage.as_ref().filter(|status| status.itinerary.is_some())
}

/// Why the player came. It is empty in a run that has no story.
pub fn opening(view: &View) -> Vec<&'static str> {
    let Some(status) = told_in(view) else { return Vec::new() };
    let mut lines: Vec<_> = TALE.opening.iter().map(String::as_str).collect();
    if status.is_endless {
        lines.pop();
        lines.push(&TALE.endless_opening);
    }
    lines
}

/// `None` until a run with a story is won.
pub fn ending(view: &View) -> Option<[&'static str; 2]> {
    told_in(view).filter(|_| view.outcome == Outcome::Won)?;
    Some([&TALE.delivered, ending_in(view.rig.kind, &view.rules)])
}

fn ending_in(body: DroidKind, rules: &Rules) -> &'static str {
    TALE.endings.get(&*rules[body].id).unwrap_or(&TALE.other_ending)
}

/// The terminals of this station that have given their fragments.
#[derive(Clone, Default)]
pub struct Reader {
    level: u16,
    /// Each with its deck.
    terminals: Vec<(u8, Id)>,
}

impl Reader {
    /// The next fragment, if the player has just come within reach of a new terminal and has the peace to read it.
    pub fn read(&mut self, view: &View) -> Option<&'static [String]> {
        let status = told_in(view).filter(|_| !view.is_hunted && view.duel.is_none())?;
        if self.level != status.station.level {
            *self = Self { level: status.station.level, terminals: Vec::new() };
        }
        let terminal = view.usables.iter().find_map(|&usable| match usable {
            Usable::Terminal(id) if !self.terminals.contains(&(status.deck, id)) => Some(id),
            _ => None,
        })?;
        let fragment = fragment(status, self.terminals.len())?;
        self.terminals.push((status.deck, terminal));
        Some(fragment)
    }
}

fn fragment(status: &VoyageStatus, number: usize) -> Option<&'static Fragment> {
    // The last chapter is the command core's, which an endless run never comes to.
    let chapters = &TALE.chapters[..TALE.chapters.len() - usize::from(status.is_endless)];
    match chapters.get(usize::from(status.station.level)) {
        Some(chapter) => chapter.get(number),
        None => {
            let first = scramble([status.station.callsign]) as usize % TALE.strays.len();
            (number < STRAYS_EACH).then(|| &TALE.strays[(first + number) % TALE.strays.len()])
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// What a row of the log holds at the usual size of text.
    const LOG_COLUMNS: usize = 57;

    #[test]
    fn every_body_has_an_ending_of_its_own() {
        let rules = Rules::newest();
        let endings: BTreeSet<_> = rules.droid_kinds().map(|kind| ending_in(kind, &rules)).collect();
        let lacking: Vec<_> = rules
            .droids
            .iter()
            .map(|droid| &droid.id)
            .filter(|id| !TALE.endings.contains_key(&***id))
            .collect();
        assert!(lacking.is_empty(), "{lacking:?}");
        assert_eq!(endings.len(), rules.droids.len());
    }

    #[test]
    fn each_station_has_a_chapter_and_a_fragment_takes_three_rows_at_most() {
        assert_eq!(TALE.chapters.len(), usize::from(Rules::newest().campaign.stations));
        for fragment in TALE.chapters.iter().flatten().chain(&TALE.strays).chain([&TALE.opening]) {
            let fits = fragment.len() <= 3 && fragment.iter().all(|line| line.chars().count() <= LOG_COLUMNS);
            assert!(fits, "{fragment:?}");
        }
    }
}
