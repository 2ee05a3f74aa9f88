//! No run becomes unwinnable while the player lives.

use crate::sim::tests::*;

#[test]
fn a_lock_can_be_forced_with_no_key_and_no_weapon_but_loudly() {
    let mut scenario = Scenario::row("%@L......l%", idle_crew);
    scenario.deal(&[]).refit(&["pulse_gun"], &[]).command(Command::Use);
    assert_eq!(scenario.run(100, WAIT).announced(is!(Unlocked(_))), 0);
    assert_eq!(scenario.count(scenario.id("lancer"), is!(Drawn { .. })), 1);
    assert_eq!(
        (scenario.finish_chore().announced(is!(Unlocked(_))), scenario.view().alert_cause),
        (1, AlertCause::ForcedLock)
    );
    assert!(scenario.run(30, moving(1, 0)).pos(PLAYER).x > 3);
}

#[test]
fn a_locker_and_a_door_in_lockdown_can_be_forced_too() {
    let mut locker = Scenario::row("%@U%", |_| {});
    let id = locker.id("locker");
    assert_eq!(locker.operate("locker").command(Command::Take(id, 0)).count(PLAYER, is!(Took(_))), 1);

    let mut door = Scenario::row("%@+..#c%", dormant_crew);
    door.rebuild(|state, _| state.progress.alert.points = 100);
    assert!(door.run(1, WAIT).run(30, moving(1, 0)).view().is_shut_out && door.pos(PLAYER).x < 2);
    assert!(door.command(Command::Use).finish_chore().run(30, moving(1, 0)).pos(PLAYER).x > 3);
}

#[test]
fn a_ruined_objective_gives_way_to_clearing_the_deck() {
    for (aim, map, prize) in [
        (Aim::Drain, "%c@.......C%", "power_core"),
        (Aim::Steal, "%c@.......D%", "archive"),
        (Aim::Command, "%c@.......K%", "command_core"),
    ] {
        let mut scenario = Scenario::station(aim, &[map], dormant_crew);
        scenario.command(Command::Attack(scenario.id(prize))).until(WAIT, Id::NOBODY, is!(ObjectiveRuined));
        assert_eq!((scenario.status().aim, scenario.status().is_met), (Aim::Clear, false));
        assert!(scenario.inhabit("cleaner").status().is_met);
        assert_eq!(scenario.sim.outcome(), if aim == Aim::Command { Outcome::Won } else { Outcome::Playing });
    }
}

#[test]
fn a_warp_that_cannot_be_afforded_is_paid_in_chassis_but_never_with_the_last_point() {
    for (chassis, toll) in [(80, 10), (4, 3)] {
        let mut scenario =
            Scenario::station(Aim::Drain, &["%@C%"], |rules| rules.campaign.warp.kj_per_chassis = 8);
        let cost_kj = scenario.operate("power_core").status().offers.stations[0].cost_kj;
        scenario.set_charge(u32::from(cost_kj) - 80).change(PLAYER, |_, rig| rig.chassis = chassis);
        let view = scenario.command(Command::Warp(0, 0)).view();
        assert_eq!(
            (view.rig.chassis, view.stats.stations, view.outcome),
            (chassis - toll, 2, Outcome::Playing)
        );
    }
}

#[test]
fn the_pad_survives_a_bomb_and_works_in_a_meltdown() {
    let mut scenario =
        Scenario::station(Aim::Drain, &["%@C%"], |rules| rules.campaign.escape.same_deck_s.0 = 1);
    scenario.operate("power_core").deal(&["bomb"]).refit(&[], &["armour"]);
    scenario.command(Command::Deploy(0, Bearing::AHEAD)).until(
        WAIT,
        PLAYER,
        is!(Hit { blame: crate::sim::Blame { cause: Kind::Hazard(_), .. }, .. }),
    );
    assert_eq!(scenario.command(Command::Warp(0, 0)).sim.stats().stations, 2);
}

#[test]
fn a_wrecked_droid_with_no_charge_still_finishes_a_station() {
    let mut scenario = Scenario::station(Aim::Drain, &["%@......C%"], |_| {});
    scenario
        .set_charge(0)
        .change(PLAYER, |_, rig| rig.modules.iter_mut().for_each(|module| module.integrity = 0));
    scenario.run(260, moving(1, 0)).operate("power_core").run(260, moving(-1, 0));
    assert_eq!(scenario.command(Command::Warp(0, 0)).sim.stats().stations, 2);
}

#[test]
fn a_station_that_its_generator_cannot_build_still_has_its_ways_and_its_core() {
    let rules = first_edition().edited(|rules| rules.decks.lift_gap_steps = 200).unwrap();
    let mut station = Station::opening(1, Difficulty::Normal.handicap(&rules), &rules);
    (station.decks, station.aim) = (3, Aim::Drain);
    let hangar = StoredDeck::of_station(&station, HANGAR, &rules).state;
    assert_eq!(
        (hangar.ways.len(), hangar.prize.is_some(), hangar.crew_left),
        (4, true, station.crew_per_deck)
    );
}
