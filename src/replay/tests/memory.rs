//! What playing asks of the allocator. The counts are this thread's, so other tests do not disturb them.

use allocation_counter::measure;

use super::*;

fn playback(name: &str) -> Playback {
    Playback::new(Replay::read(golden(name)).unwrap(), PlayOptions::default()).unwrap()
}

/// Spawning, a command, a checkpoint, a droid's new route and a list that outgrows its room still allocate.
#[test]
fn five_ticks_in_six_of_a_campaign_allocate_nothing() {
    let mut playback = playback("campaign_fighter.stow");
    let ticks = playback.replay().ticks() as usize;
    let allocating = (0..ticks).filter(|_| measure(|| assert!(playback.step())).count_total > 0).count();
    assert!(allocating * 6 < ticks, "{allocating} of {ticks}");
}

#[test]
fn ten_thousand_seeks_keep_no_memory() {
    let start = playback("brawl.stow");
    let keyframe = start.keyframe();
    let seek = |seeks| {
        let mut playback = playback("brawl.stow");
        for _ in 0..seeks {
            playback.restore(&keyframe);
            assert!(playback.step());
        }
    };
    seek(10);
    assert_eq!(measure(|| seek(10_000)).bytes_current, 0);
}

#[test]
fn a_thousand_runs_keep_no_memory() {
    let mut recorder =
        Recorder::new(&Setup { size: Some(24), droids: Some(8), ..Setup::new("3") }, "").unwrap();
    let mut bot = Style::Fighter.bot(3);
    for _ in 0..90 {
        recorder.step(&[bot.act(&recorder.sim().view(0))]);
    }
    let replay = recorder.replay();
    let run = |runs| (0..runs).for_each(|_| assert_eq!(verdict(&replay).status, Status::Ok));
    run(10);
    assert_eq!(measure(|| run(1000)).bytes_current, 0);
}
