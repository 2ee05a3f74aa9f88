use crate::math::ratio;
use crate::sim::tests::*;

fn range(row: &str) -> Scenario {
    Scenario::row(row, |rules| {
        blind_crew(rules);
        true_aim(rules);
    })
}

#[test]
fn a_shot_takes_time_to_fly_and_deals_attack_minus_defence_to_chassis_and_a_module() {
    let mut scenario = range("%@.........s%");
    let sentry = scenario.id("sentry");
    let soundness = |rig: Rig| (rig.chassis, rig.modules.iter().map(|module| module.integrity).sum::<u16>());
    let before = soundness(scenario.rig(sentry));
    assert_eq!(scenario.run(1, firing(0)).view().tracers.len(), 1);
    assert_eq!(scenario.until(WAIT, sentry, is!(Hit { .. })), 14, "9.68 m at 22 m/s");
    assert_eq!(scenario.hits_on(sentry), [11 - 2]);
    assert_eq!(soundness(scenario.rig(sentry)), (before.0 - 5, before.1 - 4));
}

#[test]
fn the_least_damage_is_one() {
    let mut scenario = Scenario::with_rules("%%%%%\n%@.s%\n%%%%%", |rules| {
        rules.chassis.iter_mut().for_each(|chassis| chassis.defence = 99)
    });
    let sentry = scenario.id("sentry");
    scenario.until(firing(0), sentry, is!(Hit { .. }));
    assert_eq!((scenario.hits_on(sentry), scenario.rig(sentry).chassis), (vec![1], 39));
}

#[test]
fn shots_stray_within_the_weapons_accuracy() {
    let mut scenario = Scenario::new("%%%%%%%%%%%%%\n%@..........%\n%%%%%%%%%%%%%");
    scenario.run(1200, firing(0));
    let impacts = scenario.events.iter().filter(|(_, event)| matches!(event.what, Happening::Impact { .. }));
    let widest = impacts.map(|(_, event)| (event.at.y - ratio(3, 2)).abs()).max().unwrap();
    assert!(ratio(20, 100) < widest && widest < ratio(37, 100), "{widest} at 10.5 m, where 2° is 0.37");
}

#[test]
fn nothing_fires_through_a_wall_a_window_or_a_shut_door() {
    for barrier in ["%@.#.s%", "%@.=.s%", "%@.+.s%"] {
        let mut scenario = range(barrier);
        let sentry = scenario.id("sentry");
        scenario.run(40, firing(0));
        assert_eq!((scenario.hits_on(Id::NOBODY).len(), scenario.hits_on(sentry).len()), (4, 0), "{barrier}");
    }
}

#[test]
fn inner_walls_doors_and_terminals_break_and_the_hull_does_not() {
    for (row, breaks) in [("%@.#..%", true), ("%@.L..%", true), ("%@.T..%", true), ("%@.%..%", false)] {
        let mut scenario = range(row);
        scenario.run(300, firing(0)).run(60, moving(1, 0));
        assert_eq!(scenario.pos(PLAYER).x > 5, breaks, "{row}");
    }
}

#[test]
fn a_destroyed_core_explodes_and_a_wall_shelters() {
    let map = "
        %%%%%%%%%%%%
        %@.....Cs#s%
        %%%%%%%%%%%%";
    let mut scenario = Scenario::with_rules(map, |rules| {
        blind_crew(rules);
        rules.tuning.structure.wall.integrity = 500;
    });
    let (core, exposed) = (scenario.id("power_core"), scenario.id("sentry"));
    scenario.until(firing(0), core, is!(Exploded { .. }));
    assert_eq!(scenario.count(exposed, is!(Destroyed { .. })), 1);
    assert_eq!((scenario.sim.stats().kills, scenario.view().crew_left), (1, 1));
    assert_eq!(scenario.hits_on(scenario.id("sentry")).len() + scenario.hits_on(PLAYER).len(), 0);
}

#[test]
fn only_a_locked_attack_reaches_a_lamp() {
    let mut scenario = range("%@..*.%");
    let lamp = scenario.id("lamp");
    assert_eq!(scenario.run(30, firing(0)).hits_on(lamp).len(), 0);
    scenario.command(Command::Attack(lamp)).until(WAIT, lamp, is!(Destroyed { .. }));
}

#[test]
fn an_attack_fires_until_its_target_is_destroyed_and_then_drops_the_lock() {
    let mut scenario = range("%@..T.%");
    scenario.command(Command::Attack(scenario.id("terminal"))).until(
        WAIT,
        PLAYER,
        is!(LockEnded(LockEnd::Destroyed)),
    );
    assert_eq!(scenario.run(90, WAIT).count(PLAYER, is!(Fired { .. })), 3);
    assert_eq!(scenario.view().lock, None);
}

#[test]
fn an_attack_holds_fire_at_cover_and_can_be_cancelled_or_lost() {
    let mut scenario = range("%@.=.T#.%");
    let terminal = scenario.id("terminal");
    scenario.command(Command::Attack(terminal)).run(90, WAIT);
    assert!(scenario.view().lock.is_some_and(|lock| !lock.has_shot));
    assert_eq!(scenario.command(Command::CancelAttack).view().lock, None);

    scenario.command(Command::Attack(terminal)).teleport(PLAYER, 7, 1);
    scenario.until(WAIT, PLAYER, is!(LockEnded(LockEnd::Lost)));
    assert_eq!(
        scenario.command(Command::Attack(terminal)).count(PLAYER, is!(Refused(Refusal::NoTarget, _))),
        1
    );
    assert_eq!(scenario.count(PLAYER, is!(Fired { .. })), 0);
}

#[test]
fn smart_aim_takes_the_middle_of_the_exposed_part() {
    let map = "
        %%%%%%%%%
        %@......%
        %....%.C%
        %%%%%%%%%";
    let mut scenario = Scenario::with_rules(map, true_aim);
    let core = scenario.id("power_core");
    // The corner at (6, 2) hides the core's centre, and all but the top 13 cm of it.
    scenario.command(Command::Attack(core)).until(WAIT, core, is!(Hit { .. }));
    let (_, impact) =
        scenario.events.iter().find(|(_, event)| matches!(event.what, Happening::Impact { .. })).unwrap();
    assert!(ratio(212, 100) < impact.at.y && impact.at.y < ratio(216, 100), "{:?}", impact.at);
}

#[test]
fn contact_attacks_roll_to_hit() {
    let mut scenario = Scenario::with_rules("%%%%\n%@c%\n%%%%", |rules| rules.chassis[0].integrity = 9999);
    let cleaner = scenario.id("cleaner");
    scenario.until(firing(0), cleaner, is!(TurnedHostile));
    scenario.run(3000, WAIT);
    let (swings, misses) =
        (scenario.count(cleaner, is!(Fired { .. })), scenario.count(cleaner, is!(Missed { .. })));
    assert_eq!(swings, misses + scenario.hits_on(PLAYER).len());
    assert!((15..=35).contains(&(misses * 100 / swings)), "{misses} of {swings}");
}

#[test]
fn a_run_is_lost_with_the_core_and_harder_difficulties_hit_harder() {
    let first_hit = |difficulty: Difficulty| {
        let mut scenario = Scenario::new("%%%%%%\n%@..l%\n%%%%%%");
        scenario.rebuild(|state, rules| state.progress.handicap = difficulty.handicap(rules));
        scenario.until(WAIT, Id::NOBODY, is!(Ended(Outcome::Lost, _)));
        scenario.hits_on(PLAYER)[0]
    };
    assert_eq!(Difficulty::ALL.map(first_hit), [11, 19, 26]);
}

#[test]
fn a_turret_slews_and_a_fixed_weapon_turns_the_body() {
    let fired_behind = |weapon: &str| {
        let mut scenario = range("%T..@.%");
        let terminal = scenario.id("terminal");
        scenario.refit(&["pulse_gun"], &[weapon]).command(Command::Attack(terminal));
        (scenario.until(WAIT, PLAYER, is!(Fired { .. })), scenario.view().body.heading.degrees())
    };
    assert_eq!(["pulse_gun", "repeater", "lance"].map(fired_behind), [(6, 0), (49, 0), (26, 204)]);
}

#[test]
fn wheels_at_rest_cannot_bring_a_fixed_weapon_to_bear_and_say_so() {
    let mut scenario = range("%T..@.%");
    scenario.refit(&["pulse_gun", "hover"], &["lance", "wheels"]).run(10, firing(180));
    assert_eq!((scenario.refused(Refusal::OutOfArc), scenario.sim.stats().shots_fired), (1, 0));
    assert!(!scenario.command(Command::Attack(scenario.id("terminal"))).view().lock.unwrap().has_shot);
}

#[test]
fn a_scattergun_fires_six_pellets_at_once() {
    assert_eq!(
        range("%@......%").refit(&["pulse_gun"], &["scattergun"]).run(1, firing(0)).view().tracers.len(),
        6
    );
}
