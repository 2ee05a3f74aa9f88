//! Bots on drawn decks. Each file of `tests/bots` is a scenario with no inputs, and a line that says who plays it.

use std::fs::{self, File};

use crate::sandbox::{Ran, Sandbox};

#[test]
fn bots_meet_the_expectations_of_each_drawn_deck() {
    let (sandbox, mut runs) = (Sandbox::new(), 0);
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bots")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let players = text.lines().find_map(|line| line.strip_prefix("# bots: "));
        let (styles, ticks) = players.and_then(|line| line.split_once("; ticks: ")).unwrap();
        let (expectations, stage): (Vec<_>, Vec<_>) =
            text.lines().partition(|line| line.starts_with("expect "));
        assert!(!expectations.is_empty(), "{} expects nothing", path.display());
        sandbox.write("stage.txt", stage.join("\n").as_bytes());
        for style in styles.split(' ') {
            let run = format!("{style}-{}", path.file_name().unwrap().display());
            sandbox.write("lines", format!("bot {style} {ticks}\n").as_bytes());
            let mut drive = sandbox.command(&format!("drive --from stage.txt --record {run}"));
            Ran::of(drive.stdin(File::open(sandbox.path("lines")).unwrap())).exits(0);
            let recorded = String::from_utf8(sandbox.read(&run)).unwrap();
            let judged = recorded.replacen("\nrow ", &format!("\n{}\nrow ", expectations.join("\n")), 1);
            assert_ne!(judged, recorded);
            sandbox.write(&run, judged.as_bytes());
            sandbox.run(&format!("verify {run}")).exits(0);
            runs += 1;
        }
    }
    assert!(runs > 20);
}
