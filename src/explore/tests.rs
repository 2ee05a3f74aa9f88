use super::archive::Archive;
use super::meter::Meter;
use super::moment::Moment;
use super::niche::nearness;
use super::trail::Trail;
use super::*;
use crate::replay::{Condition, PlayOptions, Playback, Replay, Vocabulary};
use crate::sim::{Axis, Setup};

const MAZE: &str = include_str!("../../benches/explore/maze.txt");
const PAST_THE_DOOR: &str = "events.took[item=cell] > 0";

fn maze() -> Playback {
    Playback::new(Replay::from_bytes(MAZE.as_bytes()).unwrap(), PlayOptions::default()).unwrap()
}

fn search(sim: &Sim, condition: &str, most_ticks: u64) -> Search {
    let check = condition.parse::<Condition>().unwrap().bind(&Vocabulary::of(sim)).unwrap();
    Search::new(sim, Some(check), Terms { most_ticks, seed: 1, is_monkey: false, is_cancelled: || false })
}

#[test]
fn it_fetches_the_key_and_passes_the_mazes_door() {
    let start = maze();
    let found = search(start.sim(), PAST_THE_DOOR, 1_000_000).run(|_| {}).expect("it finds the cell");
    let mut sim = Sim::restore(&start.sim().snapshot());
    for inputs in &found.inputs {
        sim.step(inputs);
    }
    assert_eq!(found.find, Find::Met);
    assert!(
        sim.report()["players"][0]["cargo"].as_array().unwrap().iter().any(|item| item["kind"] == "cell")
    );
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let start = Sim::new(&Setup { players: 2, ..Setup::new("3") }).unwrap().snapshot();
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut search = search(&Sim::restore(&start), "stats.shots_fired > 9000", 6000);
            assert!(search.run(|_| {}).is_none());
            (search.ticks(), search.niches(), search.archive.nearest().trail.inputs())
        })
    };
    let alone = on(1);
    assert!(alone.0 == 6000 && !alone.2.is_empty());
    assert_eq!(alone, on(3));
}

#[test]
fn a_search_that_gives_up_says_how_near_it_came() {
    let mut search = search(maze().sim(), "players[0].x_cm > 90000 and outcome == playing", 3000);
    assert!(search.run(|_| {}).is_none());
    let nearest = search.nearest().unwrap();
    assert_eq!(nearest.gap.unmet, 1);
    assert!(nearest.gap.distance < 90_001 - 300, "it starts at 150, and has walked east");
    assert_eq!(nearest.words, format!("`players[0].x_cm` is {}", 90_001 - nearest.gap.distance));
}

#[test]
fn the_archive_lets_moments_go_to_stay_within_its_memory() {
    let (start, meter) = (maze(), Meter::default());
    let moment = || Moment::first(start.sim(), None, &meter);
    let first = moment();
    let most_bytes = 10 * meter.bytes();
    let mut archive = Archive::new(first, meter.clone(), most_bytes);
    for magnitude in 0..60 {
        archive.file(moment(), &[nearness(&[1 << magnitude])]);
        archive.make_room();
        assert!(meter.bytes() <= most_bytes);
    }
    assert_eq!(archive.niches(), 60);
    assert!(meter.bytes() > most_bytes / 2 && !archive.wants(nearness(&[1])));
}

#[test]
fn a_trail_of_many_legs_gives_its_inputs_in_order_and_frees_them() {
    let (meter, mut trail) = (Meter::default(), Trail::default());
    let input = |leg: i32| Input { turn: Axis::new(leg % 5), ..Input::default() };
    for leg in 0..100_000 {
        trail = trail.followed_by(vec![input(leg), input(-1)], 1, &meter).cut_to(1);
    }
    assert!(trail.inputs().into_iter().eq((0..100_000).map(|leg| vec![input(leg)])));
    drop(trail);
    assert_eq!(meter.bytes(), 0);
}
