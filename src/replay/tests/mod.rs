mod binary;
mod coverage;
mod firmware;
mod forms;
mod live;
mod memory;
mod scenario_mistakes;
mod scenarios;
mod tools;
mod work;

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::bot::Style;
use crate::sim::Setup;

fn golden(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("replays/golden").join(name)
}

fn fought(ticks: u32) -> Replay {
    let (mut recorder, mut bot) =
        (Recorder::with_edition(&Setup::new("3"), "", 1).unwrap(), Style::Fighter.bot(3));
    for _ in 0..ticks {
        recorder.step(&[bot.act(&recorder.sim().view(0))]);
    }
    recorder.replay()
}

fn verdict(replay: &Replay) -> Verdict {
    replay.verify(PlayOptions::default()).unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    Replay::from_bytes(bytes).unwrap_err().to_string()
}
