//! The real window, under an X server of its own, driven by real key and mouse events.

use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::process::{Process, eventually};
use crate::sandbox::{Ran, Sandbox};

struct Desktop {
    sandbox: Sandbox,
    display: String,
    _server: Process,
}

impl Desktop {
    /// The window fills this screen, so positions in one are positions in the other.
    fn new() -> Self {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 960x540x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("Xvfb is needed, and scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { sandbox: Sandbox::new(), display: format!(":{}", number.trim()), _server: server }
    }

    fn command(&self, words: &str) -> Command {
        let mut command = self.sandbox.command(words);
        command.env("DISPLAY", &self.display);
        command
    }

    fn open(&self, command: &mut Command) -> Process {
        let game = Process(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        eventually("a window", || {
            self.try_xdotool("search --onlyvisible --name Stowaway windowfocus --sync")
        });
        game
    }

    fn try_xdotool(&self, words: &str) -> bool {
        let output = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output();
        output.expect("xdotool is needed, and scripts/test installs it").status.success()
    }

    fn xdotool(&self, words: &str) {
        assert!(self.try_xdotool(words), "xdotool {words}");
    }

    /// The world at the end of what has been recorded so far.
    fn world(&self) -> Value {
        self.sandbox.run("state run.stow --json").objects().pop().unwrap_or_default()
    }

    fn hold_until(&self, key: &str, holds: impl Fn(&Value) -> bool) {
        self.xdotool(&format!("keydown {key}"));
        eventually(key, || holds(&self.world()));
        self.xdotool(&format!("keyup {key}"));
    }

    fn play(&self) -> Process {
        let game = self.open(
            &mut self.command("play --edition 1 --mode skirmish --seed 7 --droids 0 --record run.stow"),
        );
        eventually("a recording", || self.world()["tick"] == 0);
        game
    }
}

impl Process {
    /// Returns what it complained of.
    fn ends_well(self) -> String {
        self.finish().exits(0).stderr
    }
}

#[test]
fn keys_and_mouse_play_a_run_whose_recording_verifies() {
    let desktop = Desktop::new();
    let game = desktop.play();
    let start = desktop.world()["players"][0].clone();
    desktop.hold_until("w", |world| world["players"][0]["y_cm"] != start["y_cm"]);
    desktop.hold_until("e", |world| world["players"][0]["heading_deg"] != start["heading_deg"]);
    desktop.xdotool("mousemove 700 150 click 1");
    eventually("a shot", || desktop.world()["stats"]["shots_fired"] == 1);
    desktop.xdotool("key Escape key Up key Return");
    game.ends_well();
    assert_eq!(
        desktop.sandbox.run("verify run.stow --paranoid --json").exits(0).object()["outcome"],
        "playing"
    );
}

#[test]
fn sigterm_leaves_a_finished_file_and_sigkill_a_playable_one() {
    for (is_killed, status) in [(false, "ok"), (true, "unfinished")] {
        let desktop = Desktop::new();
        let game = desktop.play();
        desktop.xdotool("keydown space");
        eventually("a second of play", || desktop.world()["tick"].as_u64() >= Some(30));
        if is_killed {
            drop(game);
        } else {
            game.terminate();
            game.ends_well();
        }
        let summary = desktop.sandbox.run("verify run.stow --json").object();
        assert!(summary["status"] == status && summary["ticks"].as_u64() >= Some(30), "{summary}");
    }
}

#[test]
fn a_first_run_is_recorded_unasked_and_a_missing_sound_card_is_only_mentioned() {
    let desktop = Desktop::new();
    let game = desktop.open(desktop.command("").env("SDL_AUDIODRIVER", "absent"));
    eventually("a recording", || desktop.sandbox.path("home/recordings").exists());
    game.terminate();
    assert!(game.ends_well().contains("playing in silence"));
    assert_eq!(desktop.sandbox.run("verify home --json").exits(0).objects().len(), 1);
}

#[test]
fn from_the_first_launch_to_the_tutorial_a_quit_continue_and_the_replay() {
    let desktop = Desktop::new();
    let files = |folder: &str| {
        Vec::from_iter(
            std::fs::read_dir(desktop.sandbox.path(folder))
                .into_iter()
                .flatten()
                .flatten()
                .map(|file| file.path()),
        )
    };
    let summary = || desktop.sandbox.run("verify home/recordings --json").objects().pop().unwrap_or_default();
    let play_on = |key: &str, ticks: u64| {
        desktop.xdotool(&format!("keydown {key}"));
        eventually("some play", || summary()["ticks"].as_u64() >= Some(ticks));
        desktop.xdotool(&format!("keyup {key}"));
    };

    let game = desktop.open(&mut desktop.command(""));
    eventually("the tutorial", || summary()["mode"] == "tutorial");
    play_on("w", 30);
    desktop.xdotool("key Escape key Up key Return");
    game.ends_well();
    let suspended_at = summary()["ticks"].as_u64().unwrap();

    let game = desktop.open(&mut desktop.command(""));
    desktop.xdotool("key Return");
    play_on("e", suspended_at + 30);
    // Suspend the run. "Watch the last run" is then the fifth button from the end.
    desktop.xdotool("key Escape key Up key Up key Return key Up key Up key Up key Up key Up key Return");
    // Only the theatre shares a run that is not over.
    desktop.xdotool("key c");
    eventually("a card", || {
        files("home/cards").iter().any(|file| file.extension().is_some_and(|end| end == "png"))
    });
    game.terminate();
    game.ends_well();
    let [card, recording] = ["cards", "recordings"]
        .map(|folder| desktop.sandbox.run(&format!("verify home/{folder} --json")).exits(0).object());
    assert_eq!((&card["hash"], &card["mode"]), (&recording["hash"], &Value::from("tutorial")));
}

#[test]
fn timedemo_draws_a_frame_a_tick() {
    let report = Ran::of(&mut Desktop::new().command("timedemo win.stow --size 640x360 --frames 40 --json"))
        .exits(0)
        .object();
    assert_eq!(report["frames"], 40);
    assert!(
        report["frame_ms_median"].as_f64() > Some(0.0)
            && report["frame_ms_p99"].as_f64() >= report["frame_ms_median"].as_f64()
    );
}

/// The first tick of `walk.stow` at which the nearest core is this far off, and no terminal is in earshot.
fn tick_with_a_core_at(sandbox: &Sandbox, metres: Range<f64>) -> u32 {
    let suits = |tick: &u32| {
        let world = sandbox.run(&format!("state walk.stow --json --at {tick}")).exits(0).object();
        let offset =
            |thing: &Value, axis| thing[axis].as_f64().unwrap() - world["players"][0][axis].as_f64().unwrap();
        let nearest = |kind: &str| {
            let fixtures =
                world["fixtures"].as_array().unwrap().iter().filter(|fixture| fixture["kind"] == kind);
            fixtures
                .map(|fixture| offset(fixture, "x_cm").hypot(offset(fixture, "y_cm")) / 100.0)
                .fold(f64::MAX, f64::min)
        };
        metres.contains(&nearest("power_core")) && nearest("terminal") > 6.0
    };
    (0..).step_by(15).find(suits).unwrap()
}

#[test]
fn captured_audio_is_louder_near_a_core_than_far_from_it() {
    const BYTES_PER_SECOND: usize = 44_100 * 2 * 2;
    let loudness = |metres| {
        // A replay that has ended holds its last moment, in which the machines hum on.
        let desktop = Desktop::new();
        let walk = "bot --edition 1 --seed 7 --droids 0 --force --out walk.stow --max-ticks";
        desktop.sandbox.run(&format!("{walk} 9000")).exits(0);
        let tick = tick_with_a_core_at(&desktop.sandbox, metres);
        desktop.sandbox.run(&format!("{walk} {tick}")).exits(0);
        std::fs::create_dir(desktop.sandbox.path("home")).unwrap();
        desktop.sandbox.write("home/settings.ron", b"(format: 1, music_pct: 0)");
        let mut command = desktop.command(&format!("watch walk.stow --at {tick}"));
        let game = desktop.open(command.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", "sound.raw"));
        eventually("a capture", || desktop.sandbox.path("sound.raw").exists());
        eventually("some sound", || desktop.sandbox.read("sound.raw").len() > 4 * BYTES_PER_SECOND);
        drop(game);
        let sound = desktop.sandbox.read("sound.raw");
        let last_second = sound.as_chunks().0.iter().rev().take(BYTES_PER_SECOND / 2);
        (last_second.map(|&sample| f64::from(i16::from_ne_bytes(sample)).powi(2)).sum::<f64>() / 88_200.0)
            .sqrt()
    };
    let [near, far, beyond] = [0.0..2.5, 6.0..8.0, 12.0..99.0].map(loudness);
    assert!(near > 3.0 * far && far > 0.0 && beyond == 0.0, "root mean squares: {near}, {far}, {beyond}");
}
