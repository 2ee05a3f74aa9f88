//! What takes more than one deck. `replays/scenarios/score` has the rest.

use jiff::civil::date;

use super::{Conduct, Term};
use crate::bot::Style;
use crate::sim::{Input, Mode, Outcome, Setup, Sim};

fn campaign(seed: &str) -> Setup {
    Setup { mode: Mode::Campaign, ..Setup::new(seed) }
}

fn conduct_of_the_day(setup: &Setup) -> Option<Conduct> {
    Sim::new(setup).unwrap().view(0).score.unwrap().conduct_of_the_day
}

#[test]
fn edition_1_has_no_score() {
    let sim = Sim::with_edition(&Setup::new("1"), 1).unwrap();
    assert_eq!((sim.score(), sim.conducts()), (None, Vec::new()));
}

#[test]
fn the_conducts_take_turns_and_only_a_daily_run_has_one() {
    let days = [date(2031, 12, 30), date(2031, 12, 31), date(2032, 1, 1), date(2032, 1, 2)];
    assert!(Conduct::ALL.iter().all(|conduct| days.map(Conduct::of_the_day).contains(conduct)));
    assert_eq!(conduct_of_the_day(&campaign("2031-12-30")), Some(Conduct::of_the_day(days[0])));
    assert_eq!(conduct_of_the_day(&campaign("20311230")), None);
    assert_eq!(conduct_of_the_day(&Setup::new("2031-12-30")), None);
}

#[test]
fn the_conduct_of_the_day_pays_more_and_is_hashed() {
    let mut sim = Sim::new(&campaign("2031-12-30")).unwrap();
    sim.progress.score.as_mut().unwrap().score.add(Term::Objectives, 1);
    let (daily_score, daily_hash) = (sim.score().unwrap(), sim.hash());
    let conduct = sim.progress.score.as_mut().unwrap().score.conduct_of_the_day.take().unwrap();
    let usual_bonus = sim.view(0).score.unwrap().bonus(conduct, sim.rules.tuning.score.as_ref().unwrap());
    assert_eq!(daily_score, sim.score().unwrap() + 2 * usual_bonus);
    assert!(usual_bonus > 0 && daily_hash != sim.hash());
}

#[test]
fn a_warp_pays_for_the_escape_and_the_time_saved_and_waiting_on_the_next_station_pays_nothing() {
    let warped = |seed: u32| {
        let (mut sim, mut bot) = (Sim::new(&campaign(&seed.to_string())).unwrap(), Style::Sneak.bot(0));
        while sim.stats().stations == 1 && sim.outcome() == Outcome::Playing && sim.tick() < 6000 {
            sim.step(&[bot.act(&sim.view(0))]);
        }
        (sim.stats().stations == 2).then_some(sim)
    };
    let mut sim = (1..20).find_map(warped).expect("the sneak leaves some first station under par");
    let (score, par_ticks) =
        (sim.view(0).score.unwrap(), sim.rules.tuning.score.as_ref().unwrap().par_s.ticks());
    assert_eq!([Term::Objectives, Term::Escapes].map(|term| score.count(term)), [1, 1]);
    assert_eq!(score.count(Term::Speed), (par_ticks - sim.tick()) / 30);
    let total = sim.score();
    for _ in 0..600 {
        sim.step(&[Input::default()]);
        assert!(sim.score() <= total);
    }
}
