//! Recording to a file while playing.

use std::sync::Arc;

use super::*;
use crate::sim::tests::{WAIT, moving};
use crate::storage::Disk;

fn live(folder: &Path) -> LiveRecording {
    let destination = Destination::Folder { folder: folder.to_owned(), stem: "run".to_owned() };
    LiveRecording::new(Recorder::new(&Setup::new("1"), "").unwrap(), Arc::new(Disk), destination)
}

#[test]
fn a_live_file_is_only_appended_to_and_is_compacted_at_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let (mut recording, path) = (live(folder.path()), folder.path().join("run.stow"));
    let mut before = Vec::new();
    for second in 1..=20 {
        for _ in 0..30 {
            recording.recorder.step(&[moving(1, 0)]);
        }
        recording.flush().unwrap();
        let now = fs::read(&path).unwrap();
        let so_far = verdict(&Replay::from_bytes(&now).unwrap());
        assert!(
            now.starts_with(&before) && (so_far.status, so_far.ticks) == (Status::Unfinished, second * 30)
        );
        before = now;
    }
    recording.close().unwrap();
    assert_eq!(Replay::read(&path).unwrap(), recording.replay());
    assert!(fs::read(&path).unwrap().len() < before.len());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn minutes_that_were_packed_on_the_way_give_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let setup = Setup { size: Some(24), droids: Some(0), ..Setup::new("1") };
    let mut recorder = Recorder::new(&setup, "").unwrap();
    for tick in 0..3599 {
        recorder.step(&[moving(tick / 7 % 3 - 1, 0)]);
    }
    let destination = Destination::Folder { folder: folder.path().to_owned(), stem: "run".to_owned() };
    let mut recording = LiveRecording::new(recorder, Arc::new(Disk), destination);
    recording.flush().unwrap();
    let path = recording.path().unwrap().to_owned();
    assert_eq!(fs::read(&path).unwrap(), recording.recorder.unfinished().to_bytes());
    // The second minute's last tick crashes, so it has no checkpoint.
    assert!(catch_crash_quietly(|| recording.recorder.step(&[WAIT, WAIT])).is_err());
    recording.close().unwrap();
    assert_eq!(fs::read(&path).unwrap(), recording.replay().to_bytes());
}

#[test]
fn two_recordings_of_one_name_leave_two_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut recordings = [live(folder.path()), live(folder.path())];
    for recording in &mut recordings {
        recording.flush().unwrap();
    }
    assert_eq!(
        recordings.each_ref().map(|recording| recording.path().unwrap().file_name().unwrap()),
        ["run.stow", "run-2.stow"]
    );
}

#[test]
fn a_recording_is_kept_in_memory_until_it_can_be_written() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("recordings");
    fs::write(&folder, "in the way").unwrap();
    let mut recording = live(&folder);
    recording.recorder.step(&[moving(1, 0)]);
    assert!(recording.flush().is_err() && recording.close().is_err());
    fs::remove_file(&folder).unwrap();
    recording.close().unwrap();
    assert_eq!(Replay::read(recording.path().unwrap()).unwrap().ticks(), 1);
}

#[test]
fn a_panic_leaves_a_closed_file_that_includes_its_tick() {
    let folder = tempfile::tempdir().unwrap();
    let crash = catch_crash(|| {
        let mut recording = live(folder.path());
        recording.flush().unwrap();
        for _ in 0..44 {
            recording.recorder.step(&[WAIT]);
        }
        // One input too many stands in for a bug, which playback then finds to be fixed.
        recording.recorder.step(&[WAIT, WAIT]);
    });
    assert!(crash.unwrap_err().contains("one input for each player"));
    let replay = Replay::read(folder.path().join("run.stow")).unwrap();
    assert_eq!(
        (replay.end, replay.ticks(), verdict(&replay).status),
        (Some(model::End::Crashed), 45, Status::Ok)
    );
}

#[test]
fn a_replay_that_panics_verifies_as_a_crash() {
    // Two players' inputs for a world of one stand in for a bug that is still there.
    let mut replay = Replay { track: track::Track::new(2), ..fought(0) };
    replay.track.push(&[WAIT; 2], 5);
    let verdict = verdict(&replay);
    assert_eq!((verdict.status, verdict.ticks), (Status::Crash, 1));
    assert!(verdict.crash.unwrap().contains("one input for each player"));
}
