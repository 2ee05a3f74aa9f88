//! The four random encounters.

use crate::rules::Encounter;
use crate::sim::tests::*;

fn meeting(encounter: Encounter, map: &str, edit: impl FnOnce(&mut RuleValues)) -> Scenario {
    let mut scenario = Scenario::with_rules(map, edit);
    scenario.rebuild(|state, _| state.deck.state.encounter = Some(encounter));
    scenario
}

#[test]
fn debris_blocks_the_way_until_it_is_cleared_quietly_or_shot_and_leaves_something() {
    for by_hand in [true, false] {
        let mut scenario = Scenario::row("%@&...%", |_| {});
        let debris = scenario.id("debris");
        assert!(scenario.run(60, moving(1, 0)).pos(PLAYER).x < 2);
        if by_hand {
            assert_eq!(scenario.operate("debris").count(debris, is!(Cleared)), 1);
        } else {
            scenario.until(firing(0), debris, is!(Destroyed { .. }));
        }
        assert_eq!(scenario.sim.report()["wrecks"].as_array().unwrap().len(), 1);
        assert!(scenario.run(30, moving(1, 0)).pos(PLAYER).x > 4);
    }
}

#[test]
fn a_jammed_vault_takes_no_key_and_opens_after_three_pins_with_a_noise_for_each_slip() {
    let mut scenario =
        Scenario::row("%J@#l%", |rules| (idle_crew(rules), rules.tuning.chores.pin_pct.0 = 25).1);
    let (vault, lancer) = (scenario.id("safe"), scenario.id("lancer"));
    assert_eq!(
        scenario.deal(&["key"]).command(Command::Deploy(0, Bearing::AHEAD)).refused(Refusal::NothingToUnlock),
        1
    );
    assert!((0..60).any(|_| scenario.operate("safe").count(vault, is!(Unlocked(_))) == 1));
    assert_eq!(scenario.count(PLAYER, is!(PinSet { .. })), 2);
    assert!(scenario.count(PLAYER, is!(PinSlipped)) > 0 && scenario.threat(lancer) > 0);
    assert!(scenario.operate("safe").count(PLAYER, is!(Took(_))) >= 4);
}

#[test]
fn the_purge_sweeps_three_times_and_strikes_only_an_intruder_in_the_open() {
    let swept = |prepare: fn(&mut Scenario)| {
        let mut scenario = meeting(Encounter::Purge, "%%%%%%%%%%\n%@.c..+.l%\n%%%%%%%%%%", |rules| {
            (dormant_crew(rules), rules.campaign.encounters.purge_wait_s.0 = 1).1
        });
        prepare(&mut scenario);
        assert_eq!(scenario.run(900, WAIT).announced(is!(PurgeBegan)), 3);
        assert_eq!(scenario.hits_on(scenario.id("lancer")), [0_u16; 0]);
        (scenario.hits_on(PLAYER).len(), scenario.count(PLAYER, is!(Spared)))
    };
    assert_eq!(swept(|scenario| scenario.teleport(PLAYER, 5, 1)), (3, 0));
    assert_eq!(swept(|_| {}), (0, 3), "on a lift");
    assert_eq!(swept(|scenario| scenario.teleport(PLAYER, 6, 1)).0, 0, "in a doorway");
    assert_eq!(swept(|scenario| _ = scenario.inhabit("cleaner")).0, 0, "under cover");
}

#[test]
fn nanites_spread_up_to_their_cap_and_eat_whoever_stands_on_them() {
    let floor = "%..........%\n";
    let map = format!("%%%%%%%%%%%%\n%@.........%\n{floor}%....N.....%\n{floor}{floor}%%%%%%%%%%%%");
    let mut scenario =
        meeting(Encounter::Nanites, &map, |rules| rules.campaign.encounters.nanite_spread_ms.0 = 100);
    assert_eq!(scenario.run(9, WAIT).number_of("nanites"), 4);
    assert_eq!(
        scenario.run(900, WAIT).number_of("nanites"),
        usize::from(scenario.sim.rules.campaign.encounters.nanite_most)
    );
    assert_eq!(scenario.hits_on(PLAYER), [0_u16; 0]);
    scenario.teleport(PLAYER, 5, 3);
    assert_eq!(scenario.run(30, WAIT).hits_on(PLAYER).len(), 2);
}
