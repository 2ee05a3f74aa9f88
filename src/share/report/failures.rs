//! The runs that fail, grouped by cause.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Exhibit, Run};
use crate::replay::{Status, without_figures};

#[derive(Default)]
pub struct Failures(BTreeMap<(Gravity, String), Group>);

/// Its place in the page, the gravest first.
type Gravity = u8;

pub struct Group {
    pub status: &'static str,
    /// What is wrong with its shortest run.
    pub words: String,
    /// `None` for files that cannot be played.
    pub shortest: Option<Exhibit>,
    /// Each, with what is wrong with it.
    pub files: Vec<(String, String)>,
}

impl Failures {
    pub fn add(&mut self, file: &str, Run { replay, verdict, .. }: &Run) {
        let (gravity, cause, tick) = match (&verdict.crash, &verdict.desync, verdict.unmet.first()) {
            // The tick that crashes has no world to show.
            (Some(message), ..) => (0, without_figures(message), verdict.ticks.saturating_sub(1)),
            (_, Some(desync), _) => (1, format!("{:?}", desync.parts), desync.tick),
            _ if verdict.status == Status::Unfinished => (3, String::new(), verdict.ticks),
            (.., Some((expectation, unmet))) => (2, expectation.clone(), unmet.tick),
            _ => (2, verdict.failures.concat(), 0),
        };
        let words = verdict.problems(replay).join("; ");
        let group = self.group(gravity, cause, verdict.status.name());
        group.files.push((file.to_owned(), words.clone()));
        let length = (replay.ticks(), tick);
        if group.shortest.as_ref().is_none_or(|shortest| length < (shortest.replay.ticks(), shortest.tick)) {
            group.shortest = Some(Exhibit { file: file.to_owned(), replay: replay.clone(), tick });
            group.words = words;
        }
    }

    pub fn add_unreadable(&mut self, file: String, why: String) {
        let group = self.group(4, without_figures(&why), "unreadable");
        group.words.clone_from(&why);
        group.files.push((file, why));
    }

    fn group(&mut self, gravity: Gravity, cause: String, status: &'static str) -> &mut Group {
        let empty = Group { status, words: String::new(), shortest: None, files: Vec::new() };
        self.0.entry((gravity, cause)).or_insert(empty)
    }

    /// The gravest first, and then the commonest.
    pub fn groups(&self) -> Vec<&Group> {
        let mut groups: Vec<_> = self.0.iter().collect();
        groups.sort_by_key(|((gravity, _), group)| (gravity, Reverse(group.files.len())));
        groups.into_iter().map(|(_, group)| group).collect()
    }
}
