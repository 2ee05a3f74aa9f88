//! The longest that the game leaves its window unanswered: `cargo bench --bench waits [-- FILE]`.
//! Without a file, it makes a run of 150 minutes.

#![allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

use std::time::Duration;

use stowaway::internals::waits::{Stopwatch, Timing, long_run, measure};
use stowaway::{PlayOptions, Replay};

const LONG_RUN_TICKS: u32 = 150 * 60 * 30;

fn main() {
    let run = match std::env::args().skip(1).find(|word| !word.starts_with("--")) {
        Some(file) => Replay::read(file).expect("a replay"),
        None => long_run(LONG_RUN_TICKS),
    };
    println!("{} ticks in {} bytes", run.ticks(), run.to_bytes().len());
    println!("{:16} {:^19} {:^29}", "ms", "the whole step", "the window's longest wait");
    print_row("", ["clock", "its CPU", "clock", "unqueued", "CPU"].map(String::from));

    let mut options = PlayOptions::default();
    options.no_work_limit = true;
    let stopwatch = Stopwatch::start();
    run.verify(options).expect("a playable replay");
    let lap = stopwatch.lap();
    print_row("verify", [Some(lap.clock), lap.cpu, None, None, None].map(ms));

    let home = tempfile::tempdir().expect("a temporary folder");
    measure(&run, home.path(), |Timing { name, whole, work, longest_wait: wait }| {
        print_row(name, [Some(whole), work, Some(wait.clock), wait.unqueued, wait.cpu].map(ms));
    });
}

fn ms(time: Option<Duration>) -> String {
    time.map(|time| time.as_millis().to_string()).unwrap_or_default()
}

fn print_row(name: &str, cells: [String; 5]) {
    println!("{name:16}{}", cells.map(|cell| format!("{cell:>10}")).concat());
}
