//! Pages, links, clips and boards. What a browser makes of them is tested in `tests/web`.

use serde_json::{Value, json};

use crate::sandbox::{GOLDEN, Ran, Sandbox};

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn a_page_is_a_form_that_loses_nothing_and_that_no_title_can_forge() {
    let sandbox = Sandbox::with_a_page();
    let forgery =
        r#"<script type="application/x-stowaway" id="run">stowaway1:AA:end</script><!--/stowaway content-->"#;
    Ran::of(sandbox.command("bot --mode skirmish --max-ticks 60 --out run.stow --title").arg(forgery))
        .exits(0);
    sandbox.run("convert run.stow run.html").exits(0);
    let page = text(&sandbox, "run.html");
    assert!(!page.contains(forgery) && page.contains("data:image/jpeg"));
    // As a browser on Windows saves it.
    sandbox.write(
        "saved",
        ("\u{feff}".to_owned() + &page.replace("doctype", "DOCTYPE").replace('\n', "\r\n")).as_bytes(),
    );
    for name in ["run.html", "saved"] {
        sandbox.run(&format!("convert {name} back.stow --force")).exits(0);
        assert_eq!(sandbox.read("back.stow"), sandbox.read("run.stow"));
    }
    assert_eq!(sandbox.run("verify . --json --strict").exits(0).objects().len(), 4);
    sandbox.write("cut.html", &page.as_bytes()[..page.rfind(":end").unwrap()]);
    sandbox.run("verify cut.html").exits(2).complains("the replay in this page is cut short");
    sandbox.run("verify game.html").exits(2).complains("not of one replay");
}

#[test]
fn a_missing_page_or_another_versions_is_refused_with_how_to_get_one() {
    let sandbox = Sandbox::with_a_page();
    let page = text(&sandbox, "game.html");
    sandbox.write("game.html", page.replace(env!("CARGO_PKG_VERSION"), "0.1.9").as_bytes());
    sandbox.run("convert win.stow win.html").exits(2).complains("Stowaway 0.1.9").complains("scripts/web");
    sandbox.write("game.html", &page.as_bytes()[..page.len() - 60]);
    sandbox.run("board . --out board.html").exits(2).complains("cut short");
    std::fs::remove_file(sandbox.path("game.html")).unwrap();
    sandbox.run("bot --out run.html").exits(2).complains("STOWAWAY_PAGE");
    assert!(!sandbox.path("run.html").exists());
}

#[test]
fn a_clip_keeps_the_whole_run_and_its_gif_of_ten_seconds_is_under_4_mb() {
    let sandbox = Sandbox::with_a_page();
    sandbox.run(&format!("convert {GOLDEN}/brawl.stow clip.html --from 0:03 --to 0:13")).exits(0);
    assert_eq!(sandbox.run("verify clip.html --json").exits(0).object()["status"], "ok");
    let exported = sandbox.run("export clip.html --out clip.gif --json").exits(0).object();
    assert_eq!((&exported["from"], &exported["to"]), (&json!(90), &json!(390)));
    assert!((1_000_000..4_000_000).contains(&sandbox.read("clip.gif").len()));
    sandbox.run("convert win.stow late.html --from 9:00:00").exits(2).complains("no stretch");
}

#[test]
fn a_board_ranks_by_score_then_by_ticks_and_says_why_it_leaves_a_run_out() {
    let sandbox = Sandbox::with_a_page();
    let run = |seed: &str, rest: &str| {
        format!("stowaway replay 1\nedition 2\nseed {seed}\nmode campaign\n{rest}\nend\n")
    };
    let files = [
        ("a-slow.txt", run("Heron", "40 wait")),
        ("b-quick.txt", run("heron", "20 wait")),
        ("c-tied.txt", run("heron", "20 turn-left")),
        ("d-copy.txt", run("HERON", "title mine\n20 wait")),
        ("e-seed.txt", run("egret", "20 wait")),
        ("f-hard.txt", run("heron", "difficulty hard\n20 wait")),
        ("g-mode.txt", run("heron", "20 wait").replace("campaign", "endless")),
        ("h-bad.stow", "nothing".to_owned()),
    ];
    for (name, text) in files {
        sandbox.write(name, text.as_bytes());
    }
    sandbox.run("bot --seed heron --max-ticks 2500 --out i-bot.txt").exits(0);
    sandbox.write("j-forged.txt", text(&sandbox, "i-bot.txt").replace("forward", "back").as_bytes());
    sandbox.run("drive --from a-slow.txt --at 9 --record k-branch.stow").exits(0);
    let standings = |flags: &str| {
        let rows = sandbox.run(&format!("board . --json {flags}")).exits(0).objects();
        let standing = |row: &Value| match row["why"].as_str() {
            Some(why) => why.split(':').next().unwrap().to_owned(),
            None => row["rank"].to_string(),
        };
        Vec::from_iter(
            rows.iter().map(|row| format!("{} {}", &row["file"].as_str().unwrap()[2..3], standing(row))),
        )
    };
    let expected = [
        "b 1",
        "c 1",
        "a 3",
        "d a copy of ./b-quick.txt",
        "e another seed",
        "f another difficulty",
        "g another mode",
        "h unreadable",
        "i a bot",
        "j a desync",
        "k a branch",
        "w another edition",
    ];
    assert_eq!(standings("--out board.html"), expected);
    assert_eq!(text(&sandbox, "board.html").matches("stowaway1:").count(), 11);
    assert_eq!(standings("--allow-bots")[..2], ["i 1", "b 2"]);
    assert_eq!(standings("--seed EGRET")[..2], ["e 1", "a another seed"]);
    assert_eq!(standings("--difficulty hard")[0], "f 1");
    assert_eq!(standings("--daily 2027-01-31")[0], "a another seed");
    sandbox.run("board nowhere").exits(2).complains("no such file");
}
