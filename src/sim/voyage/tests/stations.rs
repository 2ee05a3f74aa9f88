//! Objectives, the escape, the warp and the shape of a whole run.

use crate::rules::FixtureRole;
use crate::sim::tests::*;
use crate::sim::voyage::Offers;

fn ready_to_warp() -> Scenario {
    let mut scenario = Scenario::station(Aim::Drain, &["%c#@C%"], |_| {});
    scenario.operate("power_core");
    scenario
}

#[test]
fn the_pad_is_dead_until_the_objective_is_met_however_much_charge_there_is() {
    let mut scenario = Scenario::station(Aim::Drain, &["%@C%"], |_| {});
    assert_eq!(scenario.set_charge(60_000).command(Command::Warp(0, 0)).refused(Refusal::ObjectiveOpen), 1);
    assert!(scenario.operate("power_core").status().is_met);
    assert_eq!(scenario.command(Command::Warp(9, 0)).refused(Refusal::NoDestination), 1);
    assert_eq!(scenario.command(Command::Warp(0, 0)).status().station.level, 1);
}

#[test]
fn a_warp_is_made_only_from_the_pad() {
    let mut scenario = Scenario::station(Aim::Drain, &["%@....C%"], |_| {});
    scenario.teleport(PLAYER, 5, 1);
    assert_eq!(scenario.operate("power_core").command(Command::Warp(0, 0)).refused(Refusal::OutOfReach), 1);
    assert_eq!(scenario.view().waypoint, Some(Cell::new(1, 1).centre()));
}

#[test]
fn a_warp_spends_charge_gives_the_chosen_card_and_calms_the_alert() {
    let mut scenario = ready_to_warp();
    let offers = scenario.run(30, WAIT).status().offers;
    let (station, rules) = (offers.stations[1], scenario.sim.rules.clone());
    assert_eq!((offers.cards.len(), scenario.view().alert_level), (3, 1));
    let view = scenario.set_charge(340).command(Command::Warp(1, 2)).view();
    assert_eq!(view.rig.charge_kj(), u32::from(340 - station.cost_kj + rules[station.kind].arrival_kj));
    assert_eq!((view.cards.0.last(), view.alert_level, view.stats.stations), (offers.cards.get(2), 0, 2));
    assert_eq!((scenario.status().station, scenario.status().escape_ticks), (station, None));
    scenario.sim.check_invariants();
}

#[test]
fn draining_the_core_kills_every_lamp_and_starts_a_countdown_to_meltdown() {
    let far_lamp = format!("%@C{}*%", ".".repeat(30));
    let mut scenario = Scenario::station(Aim::Steal, &[&far_lamp.replace("%@C", "%D@C")], |_| {});
    let figures = scenario.sim.rules.campaign.escape.clone();
    scenario.operate("power_core").teleport(PLAYER, 33, 1);
    assert!(!scenario.run(30, WAIT).view().is_lit && !scenario.status().is_met);
    assert_eq!(
        scenario.until(WAIT, Id::NOBODY, is!(Countdown { seconds: 30 })),
        figures.same_deck_s.ticks() - 900
    );
    scenario.until(WAIT, Id::NOBODY, is!(Countdown { seconds: 0 }));
    assert_eq!(scenario.hits_on(PLAYER), [0_u16; 0]);
    assert_eq!(
        scenario.run(90, WAIT).count(
            PLAYER,
            is!(Hit { blame: crate::sim::Blame { cause: Kind::Hazard(Hazard::Meltdown), .. }, .. })
        ),
        3
    );
}

#[test]
fn the_archive_is_stolen_by_keeping_still_beside_it() {
    let mut scenario = Scenario::station(Aim::Steal, &["%.@D%"], |_| {});
    scenario.command(Command::Operate(scenario.id("archive"))).run(60, WAIT).run(1, moving(-1, 0));
    assert_eq!(
        (scenario.count(PLAYER, is!(ChoreBroken)), scenario.run(200, WAIT).status().is_met),
        (1, false)
    );
    assert!(scenario.operate("archive").status().is_met);
}

#[test]
fn a_target_counts_whether_it_is_destroyed_or_turned() {
    let start = || Scenario::station(Aim::Destroy, &["%c@.B%"], dormant_crew);
    let (mut shot, mut hacked) = (start(), start());
    let target = shot.id("overseer");
    assert!(!shot.run(1, WAIT).status().is_met && shot.view().contact(target).unwrap().is_prize);
    shot.change(target, |_, rig| rig.chassis = 1);
    shot.command(Command::Attack(target)).until(WAIT, Id::NOBODY, is!(ObjectiveMet { .. }));
    assert!(hacked.beat(target).command(Command::Recruit).status().is_met);
}

#[test]
fn clearing_a_deck_reveals_its_last_few_and_no_other_aim_does() {
    let mut clearing = Scenario::station(Aim::Clear, &["%@.c%"], dormant_crew);
    assert_eq!(clearing.run(1, WAIT).view().revealed.len(), 1);
    assert!(clearing.inhabit("cleaner").status().is_met);
    assert_eq!(Scenario::station(Aim::Drain, &["%C@.c%"], dormant_crew).run(1, WAIT).view().revealed, []);
}

#[test]
fn the_command_core_wins_the_run_once_its_warden_is_beaten_by_force_or_by_hacking() {
    for by_force in [true, false] {
        let mut scenario = Scenario::station(Aim::Command, &["%K@.W%"], dormant_crew);
        let warden = scenario.id("warden");
        assert_eq!(scenario.operate("command_core").refused(Refusal::Guarded), 1);
        if by_force {
            scenario.change(warden, |_, rig| rig.chassis = 1);
            scenario.command(Command::Attack(warden)).until(WAIT, warden, is!(Destroyed { .. }));
        } else {
            scenario.beat(warden).command(Command::Recruit);
        }
        assert_eq!(scenario.sim.outcome(), Outcome::Playing);
        assert_eq!(scenario.operate("command_core").sim.outcome(), Outcome::Won);
    }
}

fn offers(level: u16, is_endless: bool, difficulty: Difficulty) -> impl Iterator<Item = Offers> {
    let rules = first_edition();
    (0..40).map(move |seed| Offers::for_level(level, is_endless, seed, difficulty.handicap(&rules), &rules))
}

#[test]
fn each_warp_offers_two_or_three_stations_and_only_a_campaigns_last_offers_the_command_core() {
    for (level, is_endless) in (1..=4).flat_map(|level| [(level, false), (level, true), (level + 20, true)]) {
        for Offers { stations, cards } in offers(level, is_endless, Difficulty::Normal) {
            assert!(
                (2..=3).contains(&stations.len()) && cards[0] != cards[1] && !cards[..2].contains(&cards[2])
            );
            assert!(
                stations.iter().all(|station| (station.aim == Aim::Command) == (level == 4 && !is_endless))
            );
        }
    }
}

#[test]
fn larger_stations_cost_more_and_crews_grow_with_level_and_difficulty() {
    let stations = |level, difficulty| offers(level, true, difficulty).flat_map(|offers| offers.stations);
    let area = |station: &Station| u32::from(station.edge).pow(2) * u32::from(station.decks);
    let all: Vec<_> = stations(3, Difficulty::Normal).collect();
    assert!(
        all.iter()
            .all(|a| all.iter().all(|b| a.kind != b.kind || area(a) < area(b) || a.cost_kj >= b.cost_kj))
    );
    let crew =
        |level, difficulty| stations(level, difficulty).map(|station| station.crew_per_deck).sum::<u16>();
    assert!(Difficulty::ALL.map(|difficulty| crew(3, difficulty)).is_sorted_by(|a, b| a < b));
    assert!([1, 7, 12].map(|level| crew(level, Difficulty::Normal)).is_sorted_by(|a, b| a < b));
    assert!(
        stations(500, Difficulty::Hard)
            .all(|station| station.crew_per_deck <= first_edition().campaign.most_crew)
    );
}

#[test]
fn every_station_has_its_objective_its_ways_one_core_and_the_loot_of_its_kind() {
    let rules = first_edition();
    let mut encounters = Vec::new();
    for station in [2, 4]
        .into_iter()
        .flat_map(|level| offers(level, false, Difficulty::Normal).take(10))
        .flat_map(|offers| offers.stations)
    {
        let stored_decks: Vec<_> =
            (0..station.decks).map(|deck| StoredDeck::of_station(&station, deck, &rules)).collect();
        let mut cores = 0;
        for (stored, deck) in stored_decks.iter().zip(0..) {
            assert_eq!(
                stored.state.prize.is_some(),
                deck == station.aim_deck && station.aim != Aim::Clear,
                "{station:?}"
            );
            assert_eq!(
                stored.state.ways.len(),
                2 * if deck == HANGAR { stored_decks.len() - 1 } else { 1 },
                "{station:?}"
            );
            let fixtures = stored.things.iter().filter_map(|(_, thing)| match thing {
                Thing::Fixture(_, fixture, contents) => Some((rules[fixture.kind].role, &contents.0)),
                _ => None,
            });
            cores += fixtures.clone().filter(|&(role, _)| role == FixtureRole::Core).count();
            let stores =
                fixtures.filter(|&(role, _)| role == FixtureRole::Container).flat_map(|(_, items)| items);
            let modules = stores.filter(|item| matches!(item, Item::Module(_))).count();
            assert!(&*rules[station.kind].id != "military" || modules >= 2);
            encounters.extend(stored.state.encounter.filter(|encounter| !encounters.contains(encounter)));
        }
        assert_eq!(cores, 1, "{station:?}");
    }
    assert_eq!(encounters.len(), 4);
}

#[test]
fn a_solar_station_gives_charge() {
    let mut scenario = ready_to_warp();
    let solar = offers(1, false, Difficulty::Normal)
        .flat_map(|offers| offers.stations)
        .find(|station| &*first_edition()[station.kind].id == "solar")
        .unwrap();
    scenario.rebuild(|state, _| {
        Arc::make_mut(&mut state.progress.voyage.as_mut().unwrap().status.offers).stations = vec![solar]
    });
    assert!(
        scenario.set_charge(solar.cost_kj.into()).command(Command::Warp(0, 0)).view().rig.charge_kj() >= 150
    );
}

#[test]
fn every_container_of_the_newest_edition_holds_something_worth_the_walk() {
    let (rules, mut containers) = (crate::rules::Rules::newest(), 0);
    for seed in 0..6 {
        let offers = Offers::for_level(1, false, seed, Difficulty::Normal.handicap(&rules), &rules);
        let stored = StoredDeck::of_station(&offers.stations[0], HANGAR, &rules);
        for (_, thing) in &stored.things {
            let Thing::Fixture(body, fixture, contents) = thing else { continue };
            let least = match (rules[fixture.kind].role, stored.terrain.square(body.pos.cell()).zone) {
                (FixtureRole::Treasure | FixtureRole::Safe, _) => 4,
                (FixtureRole::Container, crate::deck::Zone::Piece(..)) => 1,
                (FixtureRole::Container, _) => 2,
                _ => continue,
            };
            assert!(
                contents.0.iter().filter(|item| !matches!(item, Item::Scrap)).count() >= least,
                "seed {seed}"
            );
            containers += 1;
        }
    }
    assert!(containers >= 30, "{containers}");
}
