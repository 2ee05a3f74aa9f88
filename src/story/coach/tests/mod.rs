//! The tutorial from end to end: as the bots play it, and as a newcomer might fumble it.

mod newest;

use super::*;
use crate::bot::Style;
use crate::devices::Hints;
use crate::math::Cell;
use crate::rules::NEWEST_EDITION;
use crate::sim::{Bearing, Command, Input, Mode, Outcome, Setup, Sim, Usable};
use crate::story::Story;

const MINUTE_TICKS: u32 = 60 * TICKS_PER_SECOND;

struct Run {
    sim: Sim,
    story: Story,
    bot: Box<dyn crate::bot::Bot>,
    /// Each change of lesson or of text.
    shown: Vec<Lesson>,
}

impl Run {
    fn new(style: Style, seed: u64) -> Self {
        Self::under(1, style, seed)
    }

    fn under(edition: u32, style: Style, seed: u64) -> Self {
        let setup = Setup { mode: Mode::Tutorial, ..Setup::new(seed.to_string()) };
        let sim = Sim::with_edition(&setup, edition).unwrap();
        let story = Story::new(&setup, sim.view(0));
        Self { shown: Vec::from_iter(story.lesson()), sim, story, bot: style.bot(seed) }
    }

    /// The sneak, at the start of an exercise.
    fn at(exercise: Exercise) -> Self {
        let mut run = Self::new(Style::Sneak, 1);
        run.play_until(|view| view.exercise() == Some(exercise), |input, _| input);
        run
    }

    fn step(&mut self, input: Input) {
        self.sim.step(&[input]);
        self.sim.check_invariants();
        self.story.observe(self.sim.view(0));
        if let Some(lesson) = self.story.lesson()
            && self.shown.last() != Some(&lesson)
        {
            self.shown.push(lesson);
        }
    }

    /// The bot plays, with each of its inputs passed through `fumble`.
    fn play_until(&mut self, is_done: impl Fn(&View) -> bool, fumble: impl Fn(Input, &View) -> Input) {
        self.play_towards(None, is_done, fumble);
    }

    /// With a `detour`, the bot heads there instead of to the ★, and sees nothing on the way.
    fn play_towards(
        &mut self,
        detour: Option<Cell>,
        is_done: impl Fn(&View) -> bool,
        fumble: impl Fn(Input, &View) -> Input,
    ) {
        let deadline = self.sim.tick() + 3 * MINUTE_TICKS;
        while !is_done(&self.story.view) {
            let mut view = self.story.view.clone();
            assert!(view.tick < deadline, "stuck on {:?} at {:?}", view.exercise(), view.body.pos.cell());
            if let Some((cell, status)) = detour.zip(view.voyage.as_mut()) {
                view.waypoint = Some(cell.centre());
                status.stop_number = Some(0);
                view.contacts.clear();
            }
            let input = fumble(self.bot.act(&view), &view);
            self.step(input);
        }
    }

    /// Plays on to a win, and returns the numbers of the lessons that were shown.
    fn finish(&mut self) -> Vec<usize> {
        self.play_until(|view| view.outcome != Outcome::Playing, |input, _| input);
        assert_eq!((self.sim.outcome(), self.story.lesson()), (Outcome::Won, None));
        let mut numbers: Vec<_> = self.shown.iter().map(number_of).collect();
        numbers.dedup();
        assert!(numbers.is_sorted() && numbers.last() == Some(&self.course().len()), "{numbers:?}");
        numbers
    }

    fn course(&self) -> &'static [LessonTexts] {
        course_for(self.sim.rules())
    }

    fn was_told(&self, exercise: Exercise, condition: Condition) -> bool {
        let mut texts = self.course().iter().flat_map(|lesson| &lesson.texts);
        let (.., text) = texts.find(|text| (text.0, text.1) == (exercise, condition)).unwrap();
        self.shown.iter().any(|lesson| lesson.text == text)
    }
}

fn number_of(lesson: &Lesson) -> usize {
    let LessonPlace::InCourse { number, .. } = lesson.place else {
        panic!("{lesson:?} is not of the course")
    };
    number
}

fn order(command: Command) -> Input {
    Input { command: Some(command), ..Input::default() }
}

fn shoot_the_star(input: Input, view: &View) -> Input {
    let target = view.contacts.iter().find(|contact| contact.is_waypoint);
    let fire = target.map(|target| Bearing::nearest(view.body.bearing_of(target.body.pos)));
    Input { fire, command: None, ..input }
}

#[test]
fn every_exercise_has_a_text_and_every_text_fits() {
    for edition in 1..=NEWEST_EDITION {
        let rules = Rules::of_edition(edition).unwrap();
        let texts = || course_for(&rules).iter().flat_map(|lesson| &lesson.texts);
        for stop in &rules.tutorial.stops {
            assert!(texts().any(|text| (text.0, text.1) == (stop.exercise, Condition::Always)), "{stop:?}");
        }
        for text in texts().map(|text| &text.2).chain(LESSONS.asides.iter().map(|aside| &aside.1)) {
            assert!(text.chars().count() <= 170 && !Hints::default().spell(text).contains('{'), "{text}");
        }
    }
}

#[test]
fn the_sneak_is_taught_every_lesson_in_order_and_is_never_hit() {
    for seed in 0..3 {
        let mut run = Run::new(Style::Sneak, seed);
        assert_eq!(run.finish(), Vec::from_iter(1..=LESSONS.courses[0].len()));
        let stats = run.sim.stats();
        assert_eq!((stats.hosts_taken, stats.cards_used, stats.damage_taken), (1, 1, 0), "seed {seed}");
        assert!(stats.droids_fooled >= 2 && run.was_told(Exercise::Hide, Condition::Always), "seed {seed}");
    }
}

#[test]
fn the_fighter_wins_without_a_host() {
    for seed in 0..3 {
        let mut run = Run::new(Style::Fighter, seed);
        run.finish();
        assert!(run.sim.stats().hosts_taken == 0 && run.was_told(Exercise::Pass, Condition::Undisguised));
    }
}

#[test]
fn shooting_every_host_ends_the_takeover() {
    let mut run = Run::at(Exercise::Hack);
    run.play_until(|view| view.exercise() != Some(Exercise::Hack), shoot_the_star);
    assert_eq!((run.sim.stats().kills, run.sim.stats().hosts_taken), (2, 0));
    run.finish();
    assert!(run.was_told(Exercise::Hack, Condition::HostRoused));
}

#[test]
fn a_lost_duel_is_no_end() {
    let mut run = Run::at(Exercise::Hack);
    let feebly = |input: Input, view: &View| match (input.command, view.usables.first()) {
        (Some(Command::Play(_)), _) => order(Command::Play(view.rules.tuning.hacking.hand)),
        (_, Some(&Usable::Droid(droid))) if view.duel.is_none() => order(Command::Hack(droid)),
        _ => Input { command: None, ..input },
    };
    run.play_until(|view| view.stats.duels_lost > 0, feebly);
    run.finish();
    assert!(run.was_told(Exercise::Hack, Condition::DuelFailed));
}

#[test]
fn a_recruit_leaves_another_host_to_take() {
    let mut run = Run::at(Exercise::Hack);
    let recruit = |input: Input, _: &View| match input.command {
        Some(Command::MoveIn) => order(Command::Recruit),
        _ => input,
    };
    run.play_until(|view| view.stats.recruits > 0, recruit);
    run.finish();
    assert!(run.was_told(Exercise::Hack, Condition::Recruited) && run.sim.stats().hosts_taken == 1);
}

#[test]
fn with_the_key_wasted_the_vault_is_forced() {
    let mut run = Run::at(Exercise::Unlock);
    let waste = |input: Input, view: &View| {
        if view.usables.iter().any(|it| matches!(it, Usable::Terminal(_))) {
            order(Command::Deploy(0, Bearing::default()))
        } else {
            Input { command: None, ..input }
        }
    };
    run.play_towards(Some(Cell::new(9, 17)), |view| view.stats.cards_used > 0, waste);
    run.finish();
    assert!(run.was_told(Exercise::Unlock, Condition::Keyless) && run.sim.stats().locks_forced == 1);
}

#[test]
fn lessons_that_are_walked_past_are_dropped_but_not_the_core() {
    let mut run = Run::new(Style::Sneak, 1);
    let pad = run.sim.rules().tutorial.stops.last().unwrap().at.cell();
    let is_at_the_pad = |view: &View| matches!(view.usables.first(), Some(Usable::Pad(_)));
    run.play_towards(Some(pad), is_at_the_pad, |input, _| Input { command: None, ..input });
    run.step(order(Command::Use));
    assert_eq!((run.story.view.exercise(), run.sim.outcome()), (Some(Exercise::Drain), Outcome::Playing));
    run.finish();
}

#[test]
fn a_core_that_is_shot_starts_the_escape_too() {
    let mut run = Run::at(Exercise::Drain);
    run.play_until(|view| view.exercise() != Some(Exercise::Drain), shoot_the_star);
    assert!(run.sim.stats().fixtures_destroyed >= 2, "the crate and the core");
    assert!(run.story.view.voyage.as_ref().unwrap().escape_ticks.is_some());
    run.finish();
}

#[test]
fn dawdling_costs_nothing() {
    let mut run = Run::at(Exercise::Pass);
    for _ in 0..5 * MINUTE_TICKS {
        run.sim.step(&[Input::default()]);
    }
    let view = run.sim.view(0);
    assert_eq!((view.alert_level, view.rig.charge_kj()), (0, view.rules.tutorial.least_charge_kj.into()));
    run.finish();
    assert_eq!(run.sim.stats().damage_taken, 0);
}

#[test]
fn neither_a_sentry_nor_the_meltdown_can_end_the_run() {
    for (exercise, condition) in [(Exercise::Hide, Condition::Hunted), (Exercise::Flee, Condition::Meltdown)]
    {
        let mut run = Run::at(exercise);
        run.play_until(|view| view.rig.chassis == 1, |_, _| Input::default());
        for _ in 0..5 * TICKS_PER_SECOND {
            run.step(Input::default());
        }
        run.finish();
        assert!(run.was_told(exercise, condition));
    }
}

#[test]
fn the_monkey_breaks_nothing() {
    for (exercise, seed) in
        [Exercise::Walk, Exercise::Hack, Exercise::Fetch, Exercise::Drain].into_iter().zip(0..)
    {
        let mut run = Run::at(exercise);
        let end = run.sim.tick() + MINUTE_TICKS;
        run.bot = Style::Monkey.bot(seed);
        run.play_until(|view| view.tick == end, |input, _| input);
        assert_ne!(run.sim.outcome(), Outcome::Lost);
    }
}

#[test]
fn a_restored_story_gives_the_same_lesson() {
    let mut run = Run::at(Exercise::Hack);
    let is_resolving =
        |view: &View| view.duel.as_ref().is_some_and(|duel| duel.board.phase == Phase::Resolving);
    run.play_until(is_resolving, |input, _| input);
    let restored = Story::restored(&run.story.setup, run.sim.view(0), run.story.snapshot());
    assert_eq!(restored.lesson().unwrap(), run.story.lesson().unwrap());
}

#[test]
fn other_modes_have_no_lesson() {
    let setup = Setup { mode: Mode::Campaign, ..Setup::new("1") };
    assert_eq!(Story::new(&setup, Sim::new(&setup).unwrap().view(0)).lesson(), None);
}

#[test]
fn a_deck_that_fails_the_validator_is_refused() {
    let rules = Rules::newest().edited(|rules| rules.tutorial.rows[0] = " ".to_owned()).unwrap();
    let refusal = Sim::with_rules(&Setup { mode: Mode::Tutorial, ..Setup::new("1") }, rules).err().unwrap();
    assert!(refusal.to_string().contains("tutorial.ron is not fit to play: the hull is open"), "{refusal}");
}
