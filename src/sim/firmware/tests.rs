//! Traits, skills and the starting choices.

use crate::rules::Skill;
use crate::sim::tests::*;

fn starting(map: &str, loadout: Loadout, edit: impl FnOnce(&mut RuleValues)) -> Scenario {
    Scenario::voyaging(
        Aim::Drain,
        &[map],
        &Setup { mode: Mode::Campaign, loadouts: vec![loadout], ..Setup::new("1") },
        edit,
    )
}

/// With one skill at this level, and nothing else.
fn skilled(map: &str, skill: Skill, level: u8, edit: impl FnOnce(&mut RuleValues)) -> Scenario {
    let mut scenario = Scenario::station(Aim::Drain, &[map], edit);
    scenario.change_pilot(|pilot, _| pilot.firmware.levels[skill as usize] = level);
    scenario
}

/// Uses each skill a little.
fn practise(scenario: &mut Scenario) -> Firmware {
    let lancer = scenario.id("lancer");
    scenario
        .run(30, WAIT)
        .operate("debris")
        .command(Command::Hack(lancer))
        .command(Command::Play(5))
        .run(30, WAIT)
        .command(Command::Disconnect);
    scenario.until(firing(0), lancer, is!(Hit { .. }));
    scenario.view().firmware
}

#[test]
fn each_trait_sets_its_skills_and_the_one_that_improves_fastest() {
    let rules = first_edition();
    assert!(rules.firmware.traits.len() >= 8);
    for spec in &rules.firmware.traits {
        let gains = |favoured_pct| {
            let loadout = Loadout { traits: vec![spec.id.to_string()], ..Loadout::default() };
            let mut scenario = starting("%C&@.l%", loadout, |rules| {
                dormant_crew(rules);
                (rules.firmware.traits_each, rules.firmware.favoured_pct.0) = (1, favoured_pct);
                // Tinkering would change how long the practice takes.
                rules.firmware.tinkering_pct.0 = 0;
            });
            assert_eq!(scenario.view().firmware.levels, spec.levels);
            practise(&mut scenario).points
        };
        let (plain, favoured) = (gains(0), gains(100));
        assert!(plain.iter().all(|&points| points > 0), "{plain:?}");
        assert_eq!(
            favoured,
            Skill::ALL.map(|skill| plain[skill as usize] * if skill == spec.favours { 2 } else { 1 }),
            "{}",
            spec.id
        );
    }
}

#[test]
fn skills_rise_with_use_up_to_the_most_and_never_in_a_skirmish() {
    let quick = |rules: &mut RuleValues| {
        (dormant_crew(rules), (rules.firmware.points_per_level, rules.firmware.most_level) = (1, 4)).1
    };
    let mut scenario =
        starting("%C&@.l%", Loadout { skills: Some([4, 2, 0, 0]), ..Loadout::default() }, quick);
    let [gunnery, hacking, stealth, tinkering] = practise(&mut scenario).levels;
    assert_eq!((gunnery, hacking, stealth > 0, tinkering), (4, 3, true, 1));
    assert_eq!(scenario.count(PLAYER, is!(SkillRose { skill: Skill::Hacking, level: 3 })), 1);
    assert_eq!(practise(&mut Scenario::row("%C&@.l%", quick)), Firmware::default());
}

#[test]
fn gunnery_adds_attack() {
    let damage = |level| {
        let mut scenario = skilled("%C@.c%", Skill::Gunnery, level, dormant_crew);
        let cleaner = scenario.id("cleaner");
        scenario.until(firing(0), cleaner, is!(Hit { .. }));
        scenario.hits_on(cleaner)[0]
    };
    assert_eq!([0, 4, 8].map(damage), [10, 12, 14]);
}

#[test]
fn hacking_adds_firewall() {
    let firewall = |level| {
        let mut scenario = skilled("%C@.c%", Skill::Hacking, level, dormant_crew);
        scenario.command(Command::Hack(scenario.id("cleaner"))).view().duel.unwrap().board.mine.full
    };
    assert_eq!([0, 3].map(firewall), [8, 11]);
}

#[test]
fn stealth_slows_the_rise_of_threat() {
    let threat = |level| {
        let mut scenario = skilled("%C*@.....l%", Skill::Stealth, level, idle_crew);
        let lancer = scenario.id("lancer");
        scenario.run(45, WAIT).threat(lancer)
    };
    assert_eq!((threat(0) > 0, threat(8) * 100), (true, threat(0) * 60));
}

#[test]
fn tinkering_quickens_jobs_and_gets_more_from_cells() {
    let results = |level| {
        let mut scenario = skilled("%C@&%", Skill::Tinkering, level, |_| {});
        let ticks = scenario.operate("debris").sim.tick();
        (ticks, scenario.set_charge(0).load(&[Item::Cell]).command(Command::Equip(0)).view().rig.charge_kj())
    };
    assert_eq!([0, 5].map(results), [(75, 150), (60, 187)]);
}

#[test]
fn traits_follow_the_seed_unless_they_are_chosen_and_equipment_replaces_the_cell() {
    let traits = |seed: u32| {
        Sim::new(&Setup { mode: Mode::Endless, ..Setup::new(seed.to_string()) })
            .unwrap()
            .view(0)
            .firmware
            .traits
    };
    assert!((1..5).any(|seed| traits(seed) != traits(0)) && traits(0).len() == 2);

    let given =
        |item: &str| starting("%@C%", Loadout { item: Some(item.to_owned()), ..Loadout::default() }, |_| {});
    assert_eq!(starting("%@C%", Loadout::default(), |_| {}).view().cargo, [Item::Cell]);
    assert_eq!(given("battery").view().cargo, [Item::Module(given("cell").spare("battery"))]);
    assert_eq!((given("harpoon").cards()[0].as_str(), given("harpoon").view().cargo), ("harpoon", vec![]));
}

#[test]
fn a_loadout_that_would_give_power_is_refused_with_what_would_be_right() {
    let refusal = |mode, edit: fn(&mut Loadout)| {
        let mut loadouts = vec![Loadout::default()];
        edit(&mut loadouts[0]);
        Sim::new(&Setup { mode, loadouts, ..Setup::new("1") }).err().unwrap().to_string()
    };
    assert!(refusal(Mode::Campaign, |loadout| loadout.traits = vec!["giant".into()]).contains("marksman"));
    assert!(
        refusal(Mode::Campaign, |loadout| loadout.traits = vec!["mole".into(); 2]).contains("all different")
    );
    assert!(refusal(Mode::Campaign, |loadout| loadout.skills = Some([3, 3, 1, 0])).contains("add up to 6"));
    assert!(refusal(Mode::Campaign, |loadout| loadout.skills = Some([6, 0, 0, 0])).contains("at most 4"));
    assert!(refusal(Mode::Campaign, |loadout| loadout.item = Some("lance".into())).contains("battery"));
    assert!(refusal(Mode::Skirmish, |_| {}).contains("for a campaign"));
}
