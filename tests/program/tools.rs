//! convert, export, diff, shrink, and what verify offers CI.

use std::io::Cursor;

use serde_json::json;

use crate::sandbox::{RELEASED, Ran, Sandbox};

fn written(sandbox: &Sandbox, name: &str, lines: &str) {
    sandbox.write(
        name,
        format!("stowaway replay 1\nseed 3\nmode skirmish\n{}\n", lines.replace(", ", "\n")).as_bytes(),
    );
}

#[test]
fn a_replay_goes_round_every_form_and_each_command_reads_each() {
    let sandbox = Sandbox::new();
    sandbox.run("bot --seed 1 --max-ticks 400 --title Round --expect tick==400 --out a.stow").exits(0);
    for step in ["a.stow b.txt", "b.txt c.png", "c.png d.txt --compact", "d.txt e.stow"] {
        sandbox.run(&format!("convert {step}")).exits(0);
    }
    assert_eq!(sandbox.read("a.stow"), sandbox.read("e.stow"));
    assert_eq!(
        png::Decoder::new(Cursor::new(sandbox.read("c.png"))).read_info().unwrap().info().size(),
        (1200, 630)
    );
    // The content tells the form, whatever the name says.
    sandbox.write("misnamed.txt", &sandbox.read("c.png"));
    for command in ["verify", "info", "state", "log", "bless", "diff a.stow"] {
        for file in ["b.txt", "d.txt", "misnamed.txt"] {
            sandbox.run(&format!("{command} {file}")).exits(0);
        }
    }
    sandbox.run("shot a.stow --at 0 --size 320x180 --out plain.png").exits(0);
    sandbox.run("verify plain.png").exits(2).complains("holds no replay");
    sandbox.run("convert a.stow a.jpg").exits(2).complains(".stow, .txt, .png or .html");
    sandbox.run("convert a.stow b.txt").exits(2).complains("--force");
}

#[test]
fn ten_seconds_of_a_heavy_fight_export_to_a_gif_of_that_length_under_four_megabytes() {
    let sandbox = Sandbox::new();
    Ran::of(
        sandbox.command("export --from 0:05 --to 0:15 --out fight.gif").arg(format!("{RELEASED}/brawl.stow")),
    )
    .exits(0);
    let bytes = sandbox.read("fight.gif");
    let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let delays: Vec<u16> =
        std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|frame| frame.delay)).collect();
    assert!(
        bytes.len() < 4_000_000 && delays.len() >= 60,
        "{} bytes in {} frames",
        bytes.len(),
        delays.len()
    );
    assert_eq!((delays.iter().sum::<u16>(), decoder.width()), (1000, 800));
}

#[test]
fn a_wav_has_the_clips_length_and_its_sound() {
    let sandbox = Sandbox::new();
    sandbox.run("export win.stow --from 30 --to 0:04 --out clip.wav").exits(0);
    let mut reader = hound::WavReader::new(Cursor::new(sandbox.read("clip.wav"))).unwrap();
    assert_eq!((reader.duration(), reader.spec().channels), (3 * 44_100, 2));
    assert!(reader.samples::<i16>().any(|sample| sample.unwrap().abs() > 300));
    sandbox
        .run("export win.stow --from 90 --to 90 --out none.wav")
        .exits(2)
        .complains("there is nothing from tick 90");
}

#[test]
fn a_video_without_ffmpeg_says_what_is_missing_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    Ran::of(sandbox.command("export win.stow --to 9 --out clip.mp4").env("PATH", ""))
        .exits(2)
        .complains("needs ffmpeg");
    assert!(!sandbox.path("clip.mp4").exists());
}

/// ffmpeg is optional, so a script stands in for it and keeps its arguments.
#[cfg(unix)]
#[test]
fn a_video_is_converted_to_bt709_and_tagged_so() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.write("ffmpeg", b"#!/bin/sh\necho \"$@\" > arguments\n/bin/cat > /dev/null\n");
    std::fs::set_permissions(sandbox.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    Ran::of(
        sandbox.command("export win.stow --to 1 --size 640x360 --out clip.mp4").env("PATH", sandbox.path("")),
    )
    .exits(0);
    let arguments = String::from_utf8(sandbox.read("arguments")).unwrap();
    for wanted in
        ["out_color_matrix=bt709", "-colorspace bt709", "-color_primaries bt709", "-color_trc bt709"]
    {
        assert!(arguments.contains(wanted), "{arguments}");
    }
}

#[test]
fn diff_names_where_two_replays_part() {
    let sandbox = Sandbox::new();
    written(&sandbox, "a.txt", "20 wait, 9 wait, end");
    written(&sandbox, "b.txt", "20 wait, 9 switch:4, end");
    let expected = json!({ "tick": 21, "field": "players[0].modules[4].on", "entity": "core 0", "left": true, "right": false });
    assert_eq!(sandbox.run("diff a.txt b.txt --json").exits(1).object(), expected);
    assert_eq!(sandbox.run("diff a.txt a.txt --json").exits(0).object()["tick"], json!(null));
}

#[cfg(unix)]
#[test]
fn diff_questions_another_build() {
    use std::os::unix::fs::PermissionsExt;

    let (sandbox, this_build) = (Sandbox::new(), env!("CARGO_BIN_EXE_stowaway"));
    written(&sandbox, "a.txt", "20 wait, 9 wait, end");
    written(&sandbox, "b.txt", "20 wait, 9 switch:4, end");
    Ran::of(sandbox.command("diff a.txt --against").arg(this_build)).exits(0);
    // A build that plays one replay as if it were the other stands in for one with a bug.
    sandbox.write(
        "other",
        format!("#!/bin/sh\nexec '{this_build}' $(echo \"$*\" | sed s/a.txt/b.txt/)\n").as_bytes(),
    );
    std::fs::set_permissions(sandbox.path("other"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(
        sandbox.run("diff a.txt --against ./other --json").exits(1).object(),
        sandbox.run("diff a.txt b.txt --json").object()
    );
    sandbox.run("diff a.txt --against ./absent").exits(2).complains("cannot be run");
}

#[cfg(unix)]
#[test]
fn shrink_takes_a_condition_or_a_command() {
    let sandbox = Sandbox::new();
    written(
        &sandbox,
        "long.txt",
        "droids 0, 20 forward, 5 turn-left, 3 right next-weapon, 8 back switch:4, 30 fire:9, end",
    );
    let command = format!("'{}' log {{}} | grep -q 'LIDAR off'", env!("CARGO_BIN_EXE_stowaway"));
    for (flag, test) in [("--while", "players[0].modules[4].on == false"), ("--run", &command)] {
        let report =
            Ran::of(sandbox.command("shrink long.txt --force --json --out small.txt").args([flag, test]))
                .exits(0)
                .object();
        assert_eq!((&report["changes"], &report["ticks"]), (&json!(1), &json!(1)));
        assert!(String::from_utf8(sandbox.read("small.txt")).unwrap().contains("\n1 switch:4\n"));
    }
    sandbox.run("shrink long.txt --while crash --out none.txt").exits(1).complains("does not show that");
}

#[test]
fn verify_gives_ci_the_same_order_on_any_number_of_cores_and_a_junit_report() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("runs")).unwrap();
    sandbox.write("runs/a.stow", &sandbox.read("win.stow"));
    written(&sandbox, "runs/b <&\u{e9}>.txt", "expect outcome == won, 5 wait, end");
    written(&sandbox, "runs/c.txt", "40 wait, check 1 000000000000, end");
    written(&sandbox, "runs/d.txt", "40 wiat, end");
    sandbox.write("runs/notes.txt", b"Not a replay.");
    let ran = sandbox
        .run("verify runs --json --jobs 4 --junit report.xml")
        .exits(2)
        .complains("notes.txt: passed over");
    assert_eq!(ran.stdout, sandbox.run("verify runs --json --jobs 1").stdout);
    let summaries = ran.objects();
    assert_eq!(
        summaries.iter().map(|summary| &summary["status"]).collect::<Vec<_>>(),
        ["ok", "failed", "desync", "unreadable"]
    );
    assert!(summaries[2]["next"].as_str().unwrap().starts_with("stowaway diff runs/c.txt --against"));
    let xml = String::from_utf8(sandbox.read("report.xml")).unwrap();
    for part in [
        r#"tests="5" failures="2" errors="1" skipped="1""#,
        "b &lt;&amp;\u{e9}&gt;.txt",
        r#"<failure type="desync" message="it first differs in second 1"#,
    ] {
        assert!(xml.contains(part), "{xml}");
    }
}

#[test]
fn bisect_skips_a_build_that_cannot_read_the_file() {
    let sandbox = Sandbox::new();
    written(&sandbox, "later.txt", "edition 99, end");
    written(&sandbox, "bad.txt", "expect outcome == won, end");
    for (file, status) in [("win.stow", 0), ("bad.txt", 1), ("later.txt", 125)] {
        sandbox.run(&format!("verify --bisect {file}")).exits(status);
    }
}
