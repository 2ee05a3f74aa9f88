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
