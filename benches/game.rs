//! The cost of a tick and of a frame, over the golden win: `cargo bench`.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use stowaway::bench::{Frames, Ticks};
use stowaway::{PlayOptions, Replay};

fn golden_win() -> Replay {
    Replay::from_bytes(include_bytes!("../replays/golden/win.stow")).expect("a golden run is readable")
}

/// Times are for the whole run, and the throughput is in ticks.
fn ticks(criterion: &mut Criterion) {
    let replay = golden_win();
    let mut group = criterion.benchmark_group("tick");
    group.throughput(Throughput::Elements(replay.ticks().into()));
    group.bench_function("simulate", |bencher| {
        bencher.iter_batched_ref(
            || Ticks::new(&replay),
            |run| while run.step() {},
            criterion::BatchSize::LargeInput,
        );
    });
    group.bench_function("verify, with the deck's generation", |bencher| {
        bencher.iter(|| black_box(replay.verify(PlayOptions::default())));
    });
}

fn frames(criterion: &mut Criterion) {
    let replay = golden_win();
    let mut frames = Frames::new(&replay, 1920, 1080);
    criterion.bench_function("frame/1920x1080", |bencher| {
        bencher.iter(|| {
            if !frames.step() {
                frames = Frames::new(&replay, 1920, 1080);
            }
        });
    });
}

criterion_group!(benches, ticks, frames);
criterion_main!(benches);
