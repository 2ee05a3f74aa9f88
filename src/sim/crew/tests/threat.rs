use crate::sim::crew::{Task, Threat};
use crate::sim::tests::*;

/// A sentry facing west, six metres from a lit player, who can hide in the cell at the left.
fn watched() -> (Scenario, Id) {
    let mut scenario = Scenario::row("%.%..@*....s..*%", idle_crew);
    let sentry = scenario.id("sentry");
    scenario.face(sentry, 180);
    // Its first look falls on the first tick, so every span below starts with one.
    assert_eq!((sentry.0 + 1) % 5, 1);
    scenario.rebuild(|state, _| state.progress.tick = 4);
    (scenario, sentry)
}

fn exposure(scenario: &Scenario, id: Id) -> Option<Exposure> {
    scenario.part::<Mind>(id).threat(PLAYER)?.exposure
}

#[test]
fn the_worked_example_gives_exactly_25_15_and_35() {
    let (mut scenario, sentry) = watched();
    assert_eq!(scenario.run(75, WAIT).threat(sentry), Threat::parts(25));
    assert_eq!(scenario.view().contact(sentry).unwrap().suspicion.unwrap().points, 25);
    scenario.teleport(PLAYER, 1, 1);
    assert_eq!(scenario.run(150, WAIT).threat(sentry), Threat::parts(15));
    scenario.teleport(PLAYER, 5, 1);
    assert_eq!(scenario.until(WAIT, sentry, is!(GaveChase { why: Giveaway::Bare, .. })), 4 + 75 + 150 + 60);
    assert_eq!(scenario.threat(sentry), Threat::parts(35));
}

#[test]
fn distance_angle_speed_and_light_scale_the_base_rate() {
    let rate = |x: i32, degrees: i32, input: Input, lamps: bool| {
        let (mut scenario, sentry) = watched();
        if !lamps {
            scenario.rebuild(|state, _| state.deck.terrain.kill_lamps(Vec2::ZERO, 99_u8.into()));
        }
        scenario.teleport(PLAYER, x, 1);
        scenario.face(sentry, degrees);
        scenario.change_mind(sentry, |mind| mind.task = Task::Choosing);
        exposure(scenario.run(if input == WAIT { 1 } else { 6 }, input), sentry)
    };
    let base = Exposure { distance: 100, angle: 100, speed: 100, light: 100, stealth: 100 };
    assert_eq!(rate(5, 180, WAIT, true), Some(base));
    assert_eq!(rate(8, 180, WAIT, true), Some(Exposure { distance: 225, ..base }));
    assert_eq!(rate(3, 180, WAIT, true), Some(Exposure { distance: 87, ..base }));
    assert_eq!([90, 0].map(|degrees| rate(5, degrees, WAIT, true).unwrap().angle), [45, 8]);
    assert_eq!(rate(5, 180, moving(1, 0), true).unwrap().speed, 182);
    assert_eq!(rate(8, 180, WAIT, false), Some(Exposure { distance: 225, light: 35, ..base }));
    assert_eq!(rate(5, 180, WAIT, false), None, "its sight is short in the dark");
}

#[test]
fn a_chase_runs_on_a_timer_that_each_sighting_restarts_and_then_fades() {
    let (mut scenario, sentry) = watched();
    scenario.set_integrity(sentry, "repeater", 0);
    scenario.rebuild(|state, _| state.progress.alert.reinforcements = u8::MAX);
    let start = scenario.until(WAIT, sentry, is!(GaveChase { .. }));
    let timers: Vec<u16> =
        (0..120).map(|_| scenario.run(5, WAIT).part::<Mind>(sentry).threats[0].chase_ticks).collect();
    assert!(timers.iter().all(|ticks| (85..=270).contains(ticks)), "{timers:?}");
    assert!(timers.iter().any(|&ticks| ticks < 100) && timers.iter().any(|&ticks| ticks > 255));
    assert_eq!(
        scenario.threat(sentry),
        Threat::parts(35) + 100 * (scenario.sim.tick() - start),
        "a point a second"
    );
    assert_eq!(scenario.run(1800, WAIT).threat(sentry), Threat::parts(100));

    scenario.teleport(PLAYER, 1, 1);
    assert_eq!(scenario.run(60, WAIT).part::<Mind>(sentry).threats[0].last_known, scenario.pos(PLAYER));
    scenario.until(WAIT, sentry, is!(LostTrack { .. }));
    assert_eq!(scenario.run(300, WAIT).threat(sentry), Threat::parts(80));
    scenario.teleport(PLAYER, 7, 1);
    let back = scenario.sim.tick();
    assert!(scenario.until(WAIT, sentry, is!(GaveChase { .. })) <= back + 5, "it is chased at once");
}

#[test]
fn a_droid_that_has_lost_track_goes_to_the_last_known_position() {
    let mut scenario = Scenario::row("%.%@...........l%", dormant_crew);
    let lancer = scenario.id("lancer");
    let rules = scenario.sim.rules.clone();
    scenario.change_mind(lancer, |mind| {
        mind.convince(PLAYER, Cell::new(6, 1).centre(), Giveaway::Bare, &rules);
        (mind.target, mind.threats[0].chase_ticks) = (Some(PLAYER), 1);
    });
    scenario.teleport(PLAYER, 5, 1);
    scenario.run(1, WAIT).teleport(PLAYER, 1, 1);
    assert_eq!(scenario.run(150, WAIT).pos(lancer).cell(), Cell::new(5, 1));
}

#[test]
fn it_changes_target_for_more_than_110_percent() {
    let target_with_rival_at = |parts: u32| {
        let rules = first_edition().edited(dormant_crew).unwrap();
        let mut scenario =
            Scenario::set_up("%%%%%%\n%@.#l%\n%%%%%%", &Setup { players: 2, ..Setup::new("1") }, rules);
        let lancer = scenario.id("lancer");
        scenario.change_mind(lancer, |mind| {
            // The tick adds 100 parts to each before they are compared.
            for (intruder, score) in [(PLAYER, Threat::parts(50)), (Id(1), parts)] {
                let threat = mind.note(intruder, Vec2::ZERO, Giveaway::Bare);
                (threat.score, threat.chase_ticks) = (score - 100, 90);
            }
            mind.target = Some(PLAYER);
        });
        scenario.run(1, WAIT).part::<Mind>(lancer).target
    };
    assert_eq!(
        [0, 1].map(|more| target_with_rival_at(Threat::parts(55) + more)),
        [Some(PLAYER), Some(Id(1))]
    );
}

#[test]
fn footsteps_draw_a_droid_unless_the_player_creeps() {
    let is_drawn = |gait: Gait, gap: &str| {
        let mut scenario = Scenario::row(&format!("%.@={gap}l%"), |rules| {
            idle_crew(rules);
            rules.tuning.threat.sight_cm.0 = 1;
            rules.tuning.sounds.through_door_pct.0 = 100;
        });
        let lancer = scenario.id("lancer");
        scenario.run(150, Input { gait, ..moving(1, 0) }).count(lancer, is!(Drawn { .. })) > 0
    };
    let gaits = [Gait::Creep, Gait::Walk, Gait::Sprint];
    assert_eq!(gaits.map(|gait| is_drawn(gait, "")), [false, true, true]);
    assert_eq!(gaits.map(|gait| is_drawn(gait, "......")), [false, false, true]);
}

#[test]
fn noise_adds_threat_at_its_source_and_draws_a_droid_only_if_it_outweighs_its_target() {
    let after_a_decoy = |rival_points: u16| {
        let rules = first_edition().edited(dormant_crew).unwrap();
        let mut scenario = Scenario::set_up(
            "%%%%%%%%%%%%%%\n%@..........l%\n%%%%%%%%%%%%%%",
            &Setup { players: 2, ..Setup::new("1") },
            rules,
        );
        let lancer = scenario.id("lancer");
        scenario.teleport(PLAYER, 2, 1);
        scenario.change_mind(lancer, |mind| {
            mind.note(Id(1), Cell::new(12, 1).centre(), Giveaway::Bare).score = Threat::parts(rival_points);
            mind.target = Some(Id(1));
        });
        let mind =
            scenario.deal(&["decoy"]).command(Command::Deploy(0, Bearing::new(0))).part::<Mind>(lancer);
        assert_eq!(
            mind.threat(PLAYER).map(|threat| (threat.points(), threat.last_known.cell().x)),
            Some((36, 11))
        );
        mind.target
    };
    assert_eq!([30, 34].map(after_a_decoy), [Some(PLAYER), Some(Id(1))]);
}
