//! What holds of every star map. `replays/scenarios/route` has the stops.

use std::collections::BTreeSet;

use super::{Site, StarMap};
use crate::rules::{DroidKind, Gain, Rules, StopSort};
use crate::sim::Difficulty;

fn map(level: u16, is_endless: bool, seed: u64) -> StarMap {
    let rules = Rules::newest();
    StarMap::around(level, is_endless, seed, Difficulty::Normal.handicap(&rules), &rules)
}

fn maps() -> impl Iterator<Item = StarMap> {
    (0..40).map(|seed| map(0, false, seed))
}

#[test]
fn a_campaign_is_five_levels_in_which_every_station_can_be_reached_and_has_a_choice_of_ways_on() {
    let rules = Rules::newest();
    for map in maps() {
        assert_eq!(Vec::from_iter(map.levels.iter().map(Vec::len)), [1, 3, 3, 3, 2]);
        for [sites, next] in map.levels.array_windows() {
            let ends: BTreeSet<_> =
                sites.iter().flat_map(|site| &site.routes).map(|route| route.to).collect();
            assert_eq!(ends.len(), next.len());
            for Site { routes, prize, .. } in sites {
                let sorts: BTreeSet<_> = routes.iter().map(|route| rules[route.stop].sort.name()).collect();
                assert!(routes.len() >= 2 && sorts.len() == routes.len() && prize.is_some());
                assert!(routes.is_sorted_by_key(|route| next[usize::from(route.to)].station.cost_kj));
            }
        }
        assert!(
            map.levels[4].iter().all(|site| rules[site.station.kind].is_finale() && site.prize.is_none())
        );
    }
}

#[test]
fn the_stations_of_a_level_have_different_bodies_and_the_ladder_that_the_level_gives() {
    let rules = Rules::newest();
    for sites in maps().flat_map(|map| map.levels) {
        let crews: BTreeSet<_> = sites.iter().map(|site| site.station.bodies(&rules)).collect();
        assert_eq!(crews.len(), sites.len());
        for Site { mut station, .. } in sites {
            let own = station.crew_list(&rules);
            station.crew = None;
            let classes = |crew: &[_]| Vec::from_iter(crew.iter().map(|&kind: &DroidKind| rules[kind].class));
            assert_eq!(classes(&own), classes(&station.crew_list(&rules)));
            assert!(own.iter().any(|&kind| rules[kind].class == 1 && rules.can_move(kind)));
        }
    }
}

#[test]
fn a_prize_is_usually_firmware_and_no_way_through_a_campaign_meets_a_piece_or_a_signal_twice() {
    let (rules, mut prizes, mut pieces_in_all) = (Rules::newest(), 0, 0);
    for map in maps() {
        let gains = Vec::from_iter(
            map.levels.iter().flatten().filter_map(|site| Some(&site.prize.as_ref()?.gains[0])),
        );
        let pieces = Vec::from_iter(
            gains.iter().filter_map(|gain| if let Gain::Firmware(id) = gain { Some(id) } else { None }),
        );
        assert_eq!(BTreeSet::from_iter(&pieces).len(), pieces.len());
        (prizes, pieces_in_all) = (prizes + gains.len(), pieces_in_all + pieces.len());
        let mut met = BTreeSet::new();
        for sites in &map.levels {
            let stops = sites.iter().flat_map(|site| &site.routes).map(|route| route.stop);
            let signals: BTreeSet<_> = stops.filter(|&stop| rules[stop].sort == StopSort::Signal).collect();
            assert!(signals.into_iter().all(|signal| met.insert(signal)));
        }
    }
    assert!((70..90).contains(&(100 * pieces_in_all / prizes)), "{pieces_in_all} of {prizes}");
}

#[test]
fn an_endless_map_moves_on_and_keeps_what_it_has_shown() {
    let told = |sites: &[Site]| format!("{sites:?}");
    for level in [0, 1, 4, 30] {
        let (now, next) = (map(level, true, 7), map(level + 1, true, 7));
        assert!(!now.sites(level + 3).is_empty());
        for ahead in level..level + 3 {
            assert_eq!(told(now.sites(ahead)), told(next.sites(ahead)));
        }
    }
}
