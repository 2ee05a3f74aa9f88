//! The golden runs. If these fail after a deliberate change, see docs/replays.md.

use crate::sandbox::{GOLDEN, Ran, Sandbox};

fn verify(flags: &str) {
    let summaries = Ran::of(Sandbox::new().command(flags).arg(GOLDEN)).exits(0).objects();
    assert!(summaries.len() >= 4);
    for outcome in ["won", "lost"] {
        assert!(summaries.iter().any(|summary| summary["outcome"] == outcome), "no golden run is {outcome}");
    }
    // A change of rules that no golden run happens to show is still a change.
    assert!(summaries.iter().all(|summary| summary.get("problems").is_none()), "{summaries:#?}");
}

#[test]
fn they_verify() {
    verify("verify --json");
}

#[test]
fn they_verify_when_restored_at_every_tick() {
    verify("verify --json --paranoid");
}

/// Any replay dropped into the folder is a test. Its checkpoints are ignored, so that it outlives changes of rules.
#[test]
fn the_regressions_meet_their_expectations() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/replays/regressions");
    let summaries = Ran::of(Sandbox::new().command("verify --json --paranoid --rules current").arg(folder))
        .exits(0)
        .objects();
    assert_eq!(summaries.len(), std::fs::read_dir(folder).unwrap().count(), "a file there is not a replay");
    for file in summaries.iter().filter_map(|summary| summary["file"].as_str()) {
        let text = stowaway::Replay::read(file).unwrap().to_text();
        assert!(
            text.contains("\nexpect ") || text.contains("\nend crashed"),
            "{file} has no expectation, and is not a crash"
        );
    }
}
