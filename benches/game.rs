//! The cost of a tick, a frame, a deck, a seek and the mixer: `cargo bench`.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use stowaway::internals::bench::{Frames, Seeks, Sounds, Ticks, generate, restaged};
use stowaway::{Generator, Input, PlayOptions, Recorder, Replay, Setup};

fn golden(name: &str) -> Replay {
    Replay::read(format!("{}/replays/golden/{name}.stow", env!("CARGO_MANIFEST_DIR"))).expect("a golden run")
}

fn large_deck(seed: u32) -> Setup {
    let mut setup = Setup::new(seed.to_string());
    setup.size = Some(100);
    setup
}

/// Twenty seconds of waiting among 150 droids.
fn crowd() -> Replay {
    let mut setup = large_deck(1);
    setup.droids = Some(150);
    let mut recorder = Recorder::new(&setup, "").expect("the deck has room");
    (0..600).for_each(|_| recorder.step(&[Input::default()]));
    recorder.replay()
}

/// Times are for a whole run, and the throughput is in ticks.
fn ticks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tick");
    for (name, replay) in [
        ("campaign", golden("campaign_fighter")),
        ("crowd", crowd()),
        ("deck at rest", restaged(&large_deck(1), false)),
        ("deck burning", restaged(&large_deck(1), true)),
    ] {
        group.throughput(Throughput::Elements(replay.ticks().into()));
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(
                || Ticks::new(&replay),
                |run| while run.step() {},
                BatchSize::LargeInput,
            );
        });
        group.bench_function(format!("{name}, verified from its file"), |bencher| {
            let bytes = replay.to_bytes();
            bencher.iter(|| Replay::from_bytes(&bytes).map(|replay| replay.verify(PlayOptions::default())));
        });
    }
}

fn frames(criterion: &mut Criterion) {
    let replay = golden("brawl");
    let (flowing, frozen) = (Frames::step as fn(&mut Frames) -> bool, Frames::step_frozen as _);
    for (width, height, remark, step) in
        [(1920, 1080, "", flowing), (1920, 1080, ", frozen", frozen), (3840, 2160, "", flowing)]
    {
        criterion.bench_function(&format!("frame/{width}x{height}{remark}"), |bencher| {
            let mut frames = Frames::new(&replay, width, height);
            frames.step();
            bencher.iter(|| {
                if !step(&mut frames) {
                    frames = Frames::new(&replay, width, height);
                }
            });
        });
    }
}

fn generators(criterion: &mut Criterion) {
    for generator in [Generator::Diggers, Generator::Frontier, Generator::Prefab, Generator::Scatter] {
        let mut setups = (0..16).cycle().map(large_deck);
        criterion.bench_function(&format!("generator/{}", generator.name()), |bencher| {
            bencher.iter(|| {
                let mut setup = setups.next().expect("they go round");
                setup.generator = generator;
                generate(&setup)
            });
        });
    }
}

/// On to a keyframe, and as far from one as a seek can land.
fn seeks(criterion: &mut Criterion) {
    let mut seeks = Seeks::new(&golden("campaign_fighter"), 12_000);
    for ticks in [0, 299] {
        criterion
            .bench_function(&format!("seek/{ticks} ticks"), |bencher| bencher.iter(|| seeks.seek(ticks)));
    }
}

fn mixer(criterion: &mut Criterion) {
    let replay = golden("brawl");
    let (mut sounds, mut group) = (Sounds::new(&replay), criterion.benchmark_group("mixer"));
    group.throughput(Throughput::Elements(replay.ticks().into()));
    group.bench_function("a heavy fight", |bencher| bencher.iter(|| sounds.mix()));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = ticks, frames, generators, seeks, mixer
}
criterion_main!(benches);
