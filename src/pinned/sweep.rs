//! `scripts/sweep`: changes every figure of an edition's rules, and sees whether a frozen run breaks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::changes::{Edit, valid_groups};
use super::trial::Trial;
use super::{listed_in, pinned_folder, released_folder, runs_in};
use crate::rules::mutants::{Figure, figures_of};

/// The least change to a figure that has broken a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Unreached,
    LargeChange,
    LeastChange,
}

struct Sweep<'a> {
    edition: u32,
    /// Only the figures whose names start with this are swept.
    prefix: &'a str,
    figures: &'a [Figure],
    /// One for each figure.
    holds: Vec<Hold>,
}

impl Sweep<'_> {
    /// Tries on these runs each change that could show a figure to be held more tightly than is known.
    fn try_runs_in(&mut self, folder: &Path) {
        let trials: Vec<_> = runs_in(folder).into_iter().map(|(_, replay)| Trial::new(replay)).collect();
        for edit in Edit::LEAST {
            self.try_edit(edit, Hold::LeastChange, &trials);
        }
        for edit in Edit::LARGE {
            self.try_edit(edit, Hold::LargeChange, &trials);
        }
    }

    fn try_edit(&mut self, edit: Edit, shows: Hold, trials: &[Trial]) {
        let open = self.figures.iter().zip(&self.holds).filter(|&(_, &hold)| hold < shows);
        let changes: Vec<_> = open.filter_map(|(figure, _)| edit.of(figure, self.edition)).collect();
        let figures = self.figures;
        let place = |figure| figures.iter().position(|known| std::ptr::eq(known, figure)).unwrap();
        for mut group in valid_groups(&changes, self.edition) {
            for trial in trials {
                for ((figure, _), _) in trial.broken_by(&group) {
                    self.holds[place(figure)] = shows;
                }
                group.retain(|&(figure, _)| self.holds[place(figure)] < shows);
            }
        }
        self.print(&format!("After {edit:?}"));
    }

    /// The figures of a tuple share a path, so each has its place added: `campaign.offers/2`.
    fn names_of(&self, wanted: Hold) -> BTreeSet<String> {
        let mut tuples = BTreeMap::<&str, Vec<Hold>>::new();
        for (figure, &hold) in self.figures.iter().zip(&self.holds) {
            tuples.entry(&figure.path).or_default().push(hold);
        }
        let mut names = BTreeSet::new();
        for (path, holds) in tuples {
            for (place, _) in (1..).zip(&holds).filter(|&(_, &hold)| hold == wanted) {
                names.insert(if holds.len() == 1 { path.to_owned() } else { format!("{path}/{place}") });
            }
        }
        names
    }

    fn print(&self, runs: &str) {
        let count = |hold| self.names_of(hold).len();
        println!(
            "{runs}: of {} figures, {} break a run by the least change, {} by a large one, and {} by none",
            self.figures.len(),
            count(Hold::LeastChange),
            count(Hold::LargeChange),
            count(Hold::Unreached)
        );
    }

    /// Prints how the file differs from what was found.
    fn agrees_with(&self, file: &str, hold: Hold) -> bool {
        let found = self.names_of(hold);
        let mut listed = BTreeSet::from_iter(listed_in(self.edition, file));
        listed.retain(|name| name.starts_with(self.prefix));
        for name in found.difference(&listed) {
            println!("{file} lacks {name}");
        }
        for name in listed.difference(&found) {
            println!("{file} should not list {name}");
        }
        found == listed
    }
}

#[test]
#[ignore = "it takes minutes; scripts/sweep runs it"]
fn a_change_to_any_figure_that_is_not_listed_breaks_a_run() {
    let edition = std::env::var("STOWAWAY_SWEPT_EDITION").ok().and_then(|edition| edition.parse().ok());
    let edition = edition.expect("scripts/sweep takes the number of an edition");
    let prefix = std::env::var("STOWAWAY_SWEPT_PREFIX").unwrap_or_default();
    let mut figures = figures_of(edition);
    figures.retain(|figure| figure.path.starts_with(&prefix));
    assert!(!figures.is_empty(), "no figure's name starts with `{prefix}`");
    let mut sweep =
        Sweep { edition, prefix: &prefix, figures: &figures, holds: vec![Hold::Unreached; figures.len()] };
    sweep.try_runs_in(&released_folder(edition));
    sweep.print("The released runs");
    sweep.try_runs_in(&pinned_folder(edition));
    sweep.print("With the pinned runs");
    let agreements = [
        sweep.agrees_with("unreached.txt", Hold::Unreached),
        sweep.agrees_with("large-changes-only.txt", Hold::LargeChange),
    ];
    assert_eq!(agreements, [true; 2], "the lists are not what the sweep found");
}

/// The sweep is worth something only if it can tell these apart.
#[test]
fn a_trial_finds_the_changes_that_break_a_run_and_no_others() {
    let replay = crate::Replay::read(released_folder(1).join("runs/takeover.stow")).unwrap();
    let figures = figures_of(1);
    let doubled =
        |path: &str| Edit::Double.of(figures.iter().find(|figure| figure.path == path).unwrap(), 1).unwrap();
    let changes = [
        "tuning.sounds.door.range_cm",
        "tuning.charge.upkeep_kw",
        "tuning.company.ping_ms",
        "tuning.hacking.exchange_ms",
    ];
    let breaks = Trial::new(replay).broken_by(&changes.map(doubled));
    let causes = BTreeSet::from_iter(breaks.iter().map(|((figure, _), _)| &*figure.path));
    assert_eq!(causes, BTreeSet::from(["tuning.charge.upkeep_kw", "tuning.hacking.exchange_ms"]));
}
