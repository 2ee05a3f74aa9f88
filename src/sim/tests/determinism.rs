use proptest::prelude::*;

use super::*;
use crate::bot::Style;
use crate::math::ratio;
use crate::properties::{any_setup, any_ticks, seeded};

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn restoring_then_continuing_equals_running_on(setup in any_setup(), ticks in any_ticks(), every in 1..40_usize) {
        let (mut straight, mut restored) = (Sim::new(&setup)?, Sim::new(&setup)?);
        for (tick, inputs) in ticks.iter().enumerate() {
            if tick % every == 0 {
                restored = Sim::restore(&restored.snapshot());
            }
            straight.step(&inputs[..setup.players.into()]);
            restored.step(&inputs[..setup.players.into()]);
            prop_assert_eq!(straight.events(), restored.events());
        }
        prop_assert!(straight.snapshot() == restored.snapshot());
    }

    #[test]
    fn bodies_never_enter_walls_and_all_other_invariants_hold(setup in any_setup(), ticks in any_ticks()) {
        let mut sim = Sim::new(&setup)?;
        for inputs in ticks {
            sim.step(&inputs[..setup.players.into()]);
            sim.check_invariants();
        }
    }
}

#[test]
#[should_panic = "is in the wall"]
fn the_invariants_notice_a_body_in_a_wall() {
    let mut scenario = Scenario::new("%%%%\n%@.%\n%%%%");
    scenario.change(PLAYER, |body, _| body.pos.x = ratio(120, 100));
    scenario.sim.check_invariants();
}

#[test]
fn many_droids_dying_in_one_tick_match_after_a_restore_in_reversed_order() {
    let map = "
        %%%%%%%%%%%%%
        %.......sssC%
        %@......Csss%
        %.......sssC%
        %%%%%%%%%%%%%";
    let (mut straight, mut restored) =
        (Scenario::with_rules(map, blind_crew), Scenario::with_rules(map, blind_crew));
    straight.run(121, firing(0));
    for _ in 0..121 {
        restored.sim = Sim::restore(&restored.sim.snapshot());
        restored.run(1, firing(0));
    }
    let deaths =
        straight.events.iter().filter(|(_, event)| matches!(event.what, Happening::Destroyed { .. }));
    let ticks: Vec<u32> = deaths.map(|&(tick, _)| tick).collect();
    assert!(ticks.len() >= 7 && ticks[0] == ticks[6], "{ticks:?}");
    assert_eq!(straight.events, restored.events);
    assert!(straight.sim.snapshot() == restored.sim.snapshot());
}

#[test]
fn worlds_stepped_in_turn_and_a_second_playing_match_fresh_runs() {
    let start = |seed: u64| (Sim::new(&Setup::new(seed.to_string())).unwrap(), Style::Fighter.bot(seed));
    let step = |(sim, bot): &mut (Sim, Box<dyn crate::bot::Bot>)| sim.step(&[bot.act(&sim.view(0))]);
    let alone = |seed| {
        let mut run = start(seed);
        (0..900).for_each(|_| step(&mut run));
        run.0.hash()
    };
    let fresh = [alone(1), alone(2)];
    let mut runs = [start(1), start(2)];
    (0..900).for_each(|_| runs.iter_mut().for_each(step));
    assert_eq!(runs.map(|(sim, _)| sim.hash()), fresh);
    assert_eq!(alone(1), fresh[0]);
    assert_ne!(fresh[0], fresh[1]);
}
