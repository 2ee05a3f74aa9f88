//! The course of the newest edition.

use super::*;

fn at(exercise: Exercise) -> Run {
    let mut run = Run::under(NEWEST_EDITION, Style::Sneak, 1);
    run.play_until(|view| view.exercise() == Some(exercise), |input, _| input);
    run
}

#[test]
fn the_sneak_has_a_body_within_half_a_minute_and_is_taught_every_lesson_unhurt() {
    for seed in 0..3 {
        let mut run = Run::under(NEWEST_EDITION, Style::Sneak, seed);
        run.play_until(View::is_in_a_host, |input, _| input);
        assert!(run.sim.tick() < MINUTE_TICKS / 2, "seed {seed} took {} ticks", run.sim.tick());
        assert_eq!(run.finish(), Vec::from_iter(1..=run.course().len()));
        let (stats, score) = (run.sim.stats(), run.story.view.score.unwrap());
        assert_eq!((stats.hosts_taken, stats.locks_forced, stats.damage_taken), (2, 0, 0), "seed {seed}");
        assert!(
            score.count(crate::sim::Term::Traps) > 0 && run.was_told(Exercise::Dodge, Condition::WoundUp)
        );
    }
}

#[test]
fn with_no_body_left_the_class_door_is_forced() {
    let mut run = Run::under(NEWEST_EDITION, Style::Rusher, 1);
    run.finish();
    assert!(run.was_told(Exercise::Enter, Condition::Outranked));
    assert_eq!((run.sim.stats().hosts_taken, run.sim.stats().locks_forced), (0, 1));
}

#[test]
fn a_body_that_burns_out_at_any_lesson_strands_nobody() {
    for exercise in [Exercise::Act, Exercise::Knock, Exercise::Enter, Exercise::Shock] {
        let mut run = at(exercise);
        while run.sim.view(0).is_in_a_host() {
            for _ in 0..MINUTE_TICKS / 2 {
                run.sim.step(&[Input::default()]);
            }
        }
        run.step(Input::default());
        run.finish();
    }
}

#[test]
fn a_recruit_can_still_be_worn() {
    for exercise in [Exercise::Hack, Exercise::Climb] {
        let mut run = at(exercise);
        let recruit = |input: Input, _: &View| match input.command {
            Some(Command::MoveIn) => order(Command::Recruit),
            _ => input,
        };
        run.play_until(|view| view.stats.recruits > 0, recruit);
        run.finish();
        assert!(run.was_told(exercise, Condition::Recruited));
    }
}

#[test]
fn whatever_the_monkey_does_the_course_can_be_finished() {
    for (exercise, seed) in
        [Exercise::Walk, Exercise::Hack, Exercise::Act, Exercise::Dodge].into_iter().zip(0..)
    {
        let mut run = at(exercise);
        let end = run.sim.tick() + MINUTE_TICKS / 2;
        run.bot = Style::Monkey.bot(seed);
        run.play_until(|view| view.tick == end, |input, _| input);
        run.bot = Style::Sneak.bot(seed);
        run.finish();
    }
}

#[test]
fn any_cards_from_the_hand_win_the_first_duel_and_each_of_its_rules_is_told() {
    let mut run = at(Exercise::Hack);
    run.play_until(|view| view.duel.is_some(), |input, _| input);
    let (start, hand) = (run.sim.snapshot(), run.sim.rules().tuning.hacking.hand);
    for plays in 0..hand.pow(3) {
        let mut sim = Sim::restore(&start);
        for slot in [plays % hand, plays / hand % hand, plays / hand / hand] {
            sim.step(&[order(Command::Play(slot))]);
            for _ in 0..sim.rules().tuning.hacking.exchange_ms.ticks() {
                sim.step(&[Input::default()]);
            }
        }
        assert_eq!(sim.stats().duels_won, 1, "plays {plays}");
    }
    run.play_until(View::is_in_a_host, |input, _| input);
    for rule in ["two cards are face up", "blocks in full", "The chain", "or none", "move in"] {
        assert!(run.shown.iter().any(|lesson| lesson.text.contains(rule)), "{rule}");
    }
}
