//! The stations of a run and the routes between them. Each level follows from the run's seed alone.

use serde::{Deserialize, Serialize};

use super::wares::Wares;
use crate::math::Rng;
use crate::rules::{Gain, Handicap, MAX_LANES, Name, Rules, StopKind, StopSort};
use crate::sim::voyage::{Offers, Station};

/// A map holds this many levels. In a longer run it moves on with the players.
const LEVELS_SHOWN: u16 = 5;
/// So many routes leave a station, unless it is the only one of its level. Then one leads to each of the next.
const ROUTES_EACH: usize = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StarMap {
    pub first_level: u16,
    /// The sites of each level, by lane.
    pub levels: Vec<Vec<Site>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Site {
    pub station: Station,
    /// The last station has none.
    pub prize: Option<Prize>,
    /// The cheapest first. Those of the map's last level are not drawn up yet.
    pub routes: Vec<Route>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prize {
    /// `None` for a piece of firmware.
    pub name: Option<Name>,
    pub gains: Vec<Gain>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    /// A lane of the next level.
    pub to: u8,
    pub stop: StopKind,
}

impl StarMap {
    pub(in crate::sim) fn around(
        level: u16,
        is_endless: bool,
        seed: u64,
        handicap: Handicap,
        rules: &Rules,
    ) -> Self {
        let end = if is_endless { u16::MAX } else { rules.campaign.stations.into() };
        let first_level = level.saturating_sub(1).min(end.saturating_sub(LEVELS_SHOWN));
        let shown = first_level..end.min(first_level + LEVELS_SHOWN);
        let mut levels: Vec<_> = shown.map(|level| sites(level, is_endless, seed, handicap, rules)).collect();
        for column in 1..levels.len() {
            let (before, after) = levels.split_at_mut(column);
            join(&mut before[column - 1], &after[0], first_level + column as u16 - 1, seed, rules);
        }
        Self { first_level, levels }
    }

    /// Empty for a level that the map does not hold.
    pub fn sites(&self, level: u16) -> &[Site] {
        let column =
            level.checked_sub(self.first_level).and_then(|column| self.levels.get(usize::from(column)));
        column.map_or(&[], Vec::as_slice)
    }
}

fn sites(level: u16, is_endless: bool, seed: u64, handicap: Handicap, rules: &Rules) -> Vec<Site> {
    let (route, mut rng) = (&rules.route, Rng::stream(seed, &format!("sites {level}")));
    let mut stations = vec![Station::opening(seed, handicap, rules)];
    if level > 0 {
        stations = Offers::for_level(level, is_endless, seed, handicap, rules).stations;
        rng.shuffle(&mut stations);
        let mut crews: Vec<_> = (0..route.crews.len() as u8).collect();
        rng.shuffle(&mut crews);
        for (station, crew) in stations.iter_mut().zip(crews) {
            station.crew = Some(crew);
        }
    }
    let safest = (0..stations.len()).min_by_key(|&lane| stations[lane].strength(rules));
    let lesser_lane = safest.filter(|_| stations.len() > 1 && rng.chance(route.lesser_prize_pct.0));
    let mut lessers = Vec::from_iter(&route.lesser_prizes);
    Rng::stream(seed, "lesser prizes").shuffle(&mut lessers);
    let lesser = usize::from(level).checked_rem(lessers.len()).map(|turn| lessers[turn]);
    let site = |(lane, station): (usize, Station)| {
        let mut wares = Wares::of_prize(level, lane as u16, seed, rules);
        let prize = match lesser.filter(|_| lesser_lane == Some(lane)) {
            Some(lesser) => Prize { name: Some(lesser.name.clone()), gains: wares.draw(&lesser.gains) },
            None => Prize { name: None, gains: wares.draw(&[Gain::AnyFirmware]) },
        };
        let has_one = !rules[station.kind].is_finale() && !prize.gains.is_empty();
        Site { station, prize: has_one.then_some(prize), routes: Vec::new() }
    };
    stations.into_iter().enumerate().map(site).collect()
}

/// Gives each site of `level` its routes, to the nearest lanes of the next.
fn join(sites: &mut [Site], next: &[Site], level: u16, seed: u64, rules: &Rules) {
    let mut rng = Rng::stream(seed, &format!("routes {level}"));
    let (lanes, mut signals) = (sites.len(), 0);
    for (lane, site) in sites.iter_mut().enumerate() {
        let mut ends: Vec<_> = (0..next.len()).collect();
        rng.shuffle(&mut ends);
        // Lanes are compared by their middles, as shares of their level's height.
        ends.sort_by_key(|&end| ((2 * lane + 1) * next.len()).abs_diff((2 * end + 1) * lanes));
        ends.truncate(if lanes == 1 { next.len() } else { ROUTES_EACH });
        ends.sort_by_key(|&end| (next[end].station.cost_kj, end));
        let mut sorts = Vec::new();
        for end in ends {
            let sort = draw_sort(&sorts, rules, &mut rng);
            sorts.push(sort);
            let of_sort = rules.stop_kinds().filter(|&stop| rules[stop].sort == sort);
            let stop = if sort == StopSort::Signal {
                signals += 1;
                signal(of_sort.collect(), level, signals, seed)
            } else {
                rng.pick(of_sort).expect("validation found a stop of each sort that has odds")
            };
            site.routes.push(Route { to: end as u8, stop });
        }
        // The likeliest sort would otherwise favour the cheapest route.
        let mut stops: Vec<_> = site.routes.iter().map(|route| route.stop).collect();
        rng.shuffle(&mut stops);
        for (route, stop) in site.routes.iter_mut().zip(stops) {
            route.stop = stop;
        }
    }
}

fn draw_sort(taken: &[StopSort], rules: &Rules, rng: &mut Rng) -> StopSort {
    let odds = rules.route.stop_odds.iter().map(|&(sort, odds)| (sort, u32::from(odds)));
    let fresh = rng.pick_weighted(odds.clone().filter(|(sort, _)| !taken.contains(sort)));
    fresh.or_else(|| rng.pick_weighted(odds)).expect("validation found some odds")
}

/// The signals are shuffled once and dealt out over the run, so none comes twice until all have come.
fn signal(mut signals: Vec<StopKind>, level: u16, number: usize, seed: u64) -> StopKind {
    Rng::stream(seed, "signals").shuffle(&mut signals);
    signals[(usize::from(level) * usize::from(MAX_LANES) + number % usize::from(MAX_LANES)) % signals.len()]
}
