//! `explore` and `report`.

use serde_json::json;

use crate::sandbox::{Ran, Sandbox};

const ROOM: &str =
    "stowaway replay 1\nseed 1\nmode scenario\nrow \"%%%%%%%%%\"\nrow \"%@*...v.%\"\nrow \"%%%%%%%%%\"\n";

fn explore(sandbox: &Sandbox, words: &str, condition: &str) -> Ran {
    Ran::of(sandbox.command(&format!("explore {words} --json --until")).arg(condition))
}

#[test]
fn a_find_is_a_small_regression_and_the_same_on_any_number_of_cores() {
    let sandbox = Sandbox::new();
    let condition = "events.host_taken >= 1 and events.host_left >= 1";
    for jobs in [1, 3] {
        let words = format!("--size 24 --droids 4 --max-tries 300 --jobs {jobs} --out {jobs}.stow");
        let found = explore(&sandbox, &words, condition).exits(0).object();
        assert!(found["found"] == true && found["changes"].as_u64() < Some(80), "{found}");
    }
    assert_eq!(sandbox.read("1.stow"), sandbox.read("3.stow"));
    let summary = sandbox.run("verify 1.stow --json --rules current").exits(0).object();
    assert_eq!((&summary["expectations"], &summary["by"]), (&json!([condition]), &json!("program")));
}

#[test]
fn a_search_from_a_moment_keeps_the_run_before_it_and_counts_its_events() {
    let sandbox = Sandbox::new();
    let counted = sandbox.run("state win.stow --at 600 --get events.fired").exits(0).stdout;
    let fired: u32 = counted.trim().parse().unwrap();
    let condition = format!("events.fired == {} and events.unequipped > 0", fired + 1);
    explore(&sandbox, "--from win.stow --at 600 --max-tries 200 --out found.txt", &condition).exits(0);
    assert_eq!(sandbox.run("verify found.txt --json").exits(0).object()["edition"], 1);
    let hash = |file: &str| sandbox.run(&format!("state {file} --at 600 --get hash")).exits(0).stdout;
    assert_eq!(hash("found.txt"), hash("win.stow"));
}

#[test]
fn a_search_that_finds_nothing_says_how_near_it_came_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("room.txt", format!("{ROOM}end\n").as_bytes());
    let words = "--from room.txt --max-ticks 2000 --out found.stow";
    let result = explore(&sandbox, words, "stats.kills >= 5").exits(1).object();
    assert_eq!((&result["searched_ticks"], &result["nearest"]["unmet"]), (&json!(2000), &json!(1)));
    assert_eq!(explore(&sandbox, words, "crash").exits(1).object()["found"], false);
    explore(&sandbox, words, "stats.kils > 0").exits(1).complains("`stats` has no `kils`");
    explore(&sandbox, "--from win.stow --out found.stow", "crash")
        .exits(2)
        .complains("give an earlier moment");
    explore(&sandbox, "--out win.stow", "crash").exits(2).complains("--force");
    assert_eq!(sandbox.names(), ["room.txt", "win.stow"]);
}

#[test]
fn a_report_groups_failures_by_cause_and_holds_the_shortest_of_each() {
    let sandbox = Sandbox::with_a_page();
    let walk = |ticks: u32, rest: &str| format!("{ROOM}{rest}\n{ticks} forward\nend\n");
    let stays = "expect always players[0].x_cm < 300";
    for (name, text) in [
        ("a.txt", walk(90, stays)),
        ("b <i>.txt", walk(60, stays)),
        ("c.txt", walk(9, "expect outcome == won")),
        ("d.txt", walk(9, "")),
        ("e.stow", "nothing".to_owned()),
    ] {
        sandbox.write(name, text.as_bytes());
    }
    assert_eq!(
        sandbox.run("report . --out report.html --json").exits(0).object(),
        json!({ "file": "report.html", "runs": 6, "failed": 3, "unreadable": 1, "causes": 3 })
    );
    let page = String::from_utf8(sandbox.read("report.html")).unwrap();
    let tick = &sandbox.run("verify a.txt --json").object()["unmet"][0]["tick"];
    assert!(page.contains(&format!("href=\"#run=1&amp;t={tick}\" title=\"./b &lt;i&gt;.txt\"")));
    assert!(!page.contains("<i>") && page.contains("scenario, seed 1</bdi>: 4 runs, 0 deaths"));
    assert_eq!(page.matches("application/x-stowaway").count(), 2);
    sandbox.run("report gone --out other.html").exits(2).complains("gone");
}
