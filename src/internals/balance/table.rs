//! The table of figures, each beside what the design requires of it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::campaign::{Campaign, Duel};
use super::toll::Toll;
use crate::bot::Style;
use crate::replay::clock;
use crate::sim::Outcome;

const CAUSES_NAMED: usize = 6;

/// A row that names no bot pools all but the rusher.
pub fn table(campaigns: &[Campaign], styles: &[Style]) -> String {
    let mut rows = vec![["Figure", "Measured", "Required"].map(str::to_owned), ["---"; 3].map(str::to_owned)];
    let mut row = |figure: &str, measured: String, required: &str| {
        rows.push([figure.to_owned(), measured, required.to_owned()])
    };
    for &style in styles {
        let runs: Vec<_> = campaigns.iter().filter(|run| run.style == style.name()).collect();
        let unfinished = runs.iter().filter(|run| run.outcome == Outcome::Playing).count();
        let measured =
            format!("{}; {unfinished} unfinished", share_of(&runs, |run| run.outcome == Outcome::Won));
        row(
            &format!("Wins of `{}`", style.name()),
            measured,
            if style == Style::Rusher { "at most 8%" } else { "20 to 60%" },
        );
    }
    let pooled: Vec<_> = campaigns.iter().filter(|run| run.style != Style::Rusher.name()).collect();
    let wins = || pooled.iter().filter(|run| run.outcome == Outcome::Won);
    let hosts = median(wins().map(|run| run.hosts.len() as u32));
    let kinds = median(wins().map(|run| BTreeSet::from_iter(&run.hosts).len() as u32));
    row(
        "Hosts in a winning run, median",
        format!("{hosts}, of {kinds} kinds"),
        "6 or more, of 4 or more kinds",
    );
    row(
        "The most-taken kind's share of all takeovers",
        commonest(pooled.iter().flat_map(|run| &run.hosts)),
        "at most 25%",
    );
    let actors = BTreeSet::from_iter(pooled.iter().flat_map(|run| &run.actors));
    row("Kinds whose action a player uses", actors.len().to_string(), "15 or more");
    for &style in styles.iter().filter(|&&style| style != Style::Rusher) {
        let tolls =
            Vec::from_iter(campaigns.iter().filter(|run| run.style == style.name()).map(|run| &run.toll));
        row(
            &format!("Droids destroyed by the station or by their own crew, for `{}`", style.name()),
            station_share(&tolls),
            if style == Style::Saboteur { "30% or more" } else { "" },
        );
    }
    let stations: Vec<_> = pooled.iter().flat_map(|run| &run.stations).collect();
    row(
        "Stations on which the alert reaches 3",
        share_of(&stations, |station| station.reached_high_alert),
        "40% or more",
    );
    let deaths = pooled
        .iter()
        .filter(|run| run.outcome == Outcome::Lost)
        .map(|run| format!("station {}", run.stations.len()));
    row("The deadliest station's share of deaths", commonest(deaths), "at most 40%");
    let duels: Vec<&Duel> = pooled.iter().flat_map(|run| &run.duels).collect();
    row(
        "Duels that campaigns open: won by the bots",
        share_of(&duels, |duel| duel.by_the_bot),
        "70% or more",
    );
    row("The same, with cards chosen at random", share_of(&duels, |duel| duel.at_random), "at most 35%");
    row(
        "The same, attacking with the highest and countering with the lowest",
        share_of(&duels, |duel| duel.by_rule_of_thumb),
        "at most 55%",
    );
    let lull_s = median(stations.iter().map(|station| station.longest_lull_s));
    row(
        "A station's longest stretch with no droid, machine or container in sight, median",
        format!("{lull_s} s"),
        "at most 20 s",
    );
    row("The length of a winning run, median", clock(median(wins().map(|run| run.ticks))), "");
    rows.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}

/// With its chief causes.
fn station_share(tolls: &[&Toll]) -> String {
    let whole = tolls.iter().map(|toll| toll.destroyed as usize).sum();
    let mut counts = BTreeMap::new();
    for (cause, &count) in tolls.iter().flat_map(|toll| &toll.by_the_station) {
        *counts.entry(cause).or_insert(0) += count as usize;
    }
    let mut causes = Vec::from_iter(counts);
    causes.sort_by_key(|&(_, count)| Reverse(count));
    let chief = causes.iter().take(CAUSES_NAMED).map(|(cause, count)| format!("; {cause} {count}"));
    share(causes.iter().map(|(_, count)| count).sum(), whole) + &String::from_iter(chief)
}

fn share(part: usize, whole: usize) -> String {
    format!("{}% of {whole}", (part * 100 + whole / 2) / whole.max(1))
}

fn share_of<T>(items: &[T], counts: impl Fn(&T) -> bool) -> String {
    share(items.iter().filter(|item| counts(item)).count(), items.len())
}

/// The lower of the middle two, and zero of none.
fn median(values: impl Iterator<Item = u32>) -> u32 {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len().saturating_sub(1) / 2).copied().unwrap_or(0)
}

fn commonest<T: Ord + std::fmt::Display>(items: impl Iterator<Item = T>) -> String {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    let most = counts.iter().max_by_key(|&(_, count)| count);
    most.map_or_else(
        || "none".to_owned(),
        |(item, &count)| format!("{} ({item})", share(count, counts.values().sum())),
    )
}
