use crate::math::ratio;
use crate::sim::tests::*;

fn kind(scenario: &Scenario) -> String {
    scenario.sim.rules[scenario.rig(PLAYER).kind].id.to_string()
}

fn vacant(scenario: &Scenario) -> Id {
    scenario.view().contacts.iter().find(|contact| contact.activity == Some(Activity::Vacant)).unwrap().id
}

#[test]
fn a_hosts_modules_become_yours_and_brain_cards_cargo_and_charge_travel_with_you() {
    let mut scenario = Scenario::row("%.@l.%s%", dormant_crew);
    scenario.set_integrity(PLAYER, "brain", 30);
    scenario.command(Command::Unequip(scenario.slot(PLAYER, "mapper")));
    scenario.beat(scenario.id("lancer"));
    let before = scenario.view();
    let after = scenario.command(Command::MoveIn).view();
    assert_eq!(
        (kind(&scenario).as_str(), after.body.pos.cell(), after.crew_left),
        ("lancer", Cell::new(3, 1), 1)
    );
    assert_eq!(
        (after.rig.brain_pct(&after.rules), &after.cargo, after.rig.charge),
        (75, &before.cargo, before.rig.charge - 1)
    );
    assert_eq!(scenario.cards().len(), 2, "its own card, and one from the lancer");
    assert!(
        !after.has(crate::rules::Sense::Lidar)
            && after.rig.drive(&after.rules).sound.voice.as_ref() == "tramp"
    );
    assert_eq!(scenario.sim.stats().hosts_taken, 1);
}

#[test]
fn a_host_is_left_at_will_and_waits_to_be_entered_again() {
    let mut scenario = Scenario::row("%..@l...%s%", dormant_crew);
    assert_eq!(scenario.command(Command::Leave).refused(Refusal::NoHost), 1);
    scenario.inhabit("lancer").set_integrity(PLAYER, "brain", 10);
    scenario.command(Command::Leave).sim.check_invariants();
    assert_eq!((kind(&scenario).as_str(), scenario.module(PLAYER, "brain").integrity), ("core", 10));
    let husk = vacant(&scenario);
    assert_eq!(
        (scenario.run(60, WAIT).pos(husk).cell(), scenario.module(husk, "brain").integrity),
        (Cell::new(4, 1), 30)
    );
    scenario.command(Command::Use);
    assert_eq!(
        (kind(&scenario).as_str(), scenario.sim.stats().hosts_taken, scenario.view().crew_left),
        ("lancer", 1, 1)
    );
}

#[test]
fn moving_from_host_to_host_leaves_the_first_standing() {
    let mut scenario = Scenario::row("%@lv%s%", dormant_crew);
    scenario.inhabit("lancer").inhabit("service").sim.check_invariants();
    assert_eq!(
        (kind(&scenario).as_str(), scenario.pos(vacant(&scenario)).cell()),
        ("service", Cell::new(2, 1))
    );
    assert_eq!(kind(scenario.command(Command::Leave)), "core");
}

#[test]
fn the_core_is_thrown_clear_of_a_destroyed_host_and_the_run_ends_with_the_core() {
    let mut scenario = Scenario::row("%...@m*..%s%", idle_crew);
    scenario.inhabit("messenger").change(PLAYER, |_, rig| rig.chassis = 1);
    let sentry = scenario.id("sentry");
    scenario.teleport(sentry, 8, 1);
    scenario.face(sentry, 180);
    scenario.command(Command::Switch(scenario.slot(PLAYER, "spoofer")));
    scenario.until(WAIT, PLAYER, is!(LeftHost { how: HostExit::ThrownClear, .. }));
    let view = scenario.view();
    assert_eq!(
        (view.outcome, view.rig.chassis + 6),
        (Outcome::Playing, view.rules.build(view.rig.kind).chassis.integrity)
    );
    assert!(view.body.pos.x < ratio(43, 10), "away from the blow");
    assert!(view.contacts.iter().any(|contact| matches!(contact.kind, Kind::Wreck(Some(_)))));
    scenario.until(WAIT, Id::NOBODY, is!(Ended(Outcome::Lost, _)));
}

#[test]
fn a_recruit_follows_or_holds_a_spot() {
    let mut scenario = Scenario::row("%l@.............%s%", dormant_crew);
    let lancer = scenario.id("lancer");
    scenario.beat(lancer).command(Command::Recruit).run(60, moving(1, 0)).run(90, WAIT);
    assert!(scenario.pos(lancer).is_within(ratio(26, 10), scenario.pos(PLAYER)));
    let spot = scenario.command(Command::Order(lancer)).pos(lancer).cell();
    assert_eq!(scenario.run(60, moving(1, 0)).run(90, WAIT).pos(lancer).cell(), spot);
    assert!(scenario.command(Command::Order(lancer)).run(150, WAIT).pos(lancer).x > 12);
    assert_eq!(scenario.view().contact(lancer).unwrap().allegiance, Some(Allegiance::Allied));
}

#[test]
fn a_recruit_fights_what_hunts_you_and_leaves_the_rest_alone() {
    let mut scenario =
        Scenario::with_rules("%%%%%%%%%%%\n%@l.*...v.%\n%.........%\n%%%%%%%%%s%\n%%%%%%%%%%%", dormant_crew);
    let (lancer, service) = (scenario.id("lancer"), scenario.id("service"));
    scenario.beat(lancer).command(Command::Recruit);
    let mut state = scenario.sim.state();
    state.events.clear();
    scenario.sim = Sim::from_state(state, first_edition().edited(idle_crew).unwrap());
    scenario.change(scenario.id("sentry"), |_, rig| rig.stun_ticks = u16::MAX);
    scenario.teleport(PLAYER, 1, 2);
    assert_eq!(scenario.run(150, WAIT).count(lancer, is!(Fired { .. })), 0);
    scenario.command(Command::Attack(service)).until(WAIT, service, is!(TurnedHostile));
    scenario.command(Command::CancelAttack).until(
        WAIT,
        service,
        |what| matches!(what, Happening::Hit { blame, .. } if blame.instigator == lancer),
    );
}

#[test]
fn turning_the_last_droid_wins_a_skirmish() {
    for prize in [Command::MoveIn, Command::Recruit] {
        let mut scenario = Scenario::row("%@l%", dormant_crew);
        assert_eq!(scenario.beat(scenario.id("lancer")).sim.outcome(), Outcome::Playing);
        assert_eq!(scenario.command(prize).sim.outcome(), Outcome::Won);
    }
}
