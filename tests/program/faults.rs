//! Bad files and wrong calls get a clear message and the right exit status, and lose nothing.

use crate::sandbox::Sandbox;

const READERS: &[&str] = &[
    "verify",
    "info",
    "state",
    "log",
    "bless",
    "trace",
    "events",
    "find --when tick>0",
    "coverage",
    "drive --from",
    "diff win.stow",
    "export --out clip.wav",
    "shrink --while crash --out small.txt",
    "shot --at 0 --size 320x180 --out shot.png",
    #[cfg(feature = "sdl")]
    "watch",
    #[cfg(feature = "sdl")]
    "timedemo",
];

#[test]
fn a_file_that_cannot_be_read_is_named_with_its_cause() {
    let sandbox = Sandbox::new();
    let mut damaged = sandbox.read("win.stow");
    damaged[200] ^= 0xff;
    sandbox.write("damaged.stow", &damaged);
    sandbox.write("empty.stow", b"");
    sandbox.write("garbage.stow", &[0xa7; 300]);
    sandbox.write("stub.stow", &damaged[..20]);
    let causes = [
        ("missing.stow", "there is no such file"),
        ("empty.stow", "the file is empty"),
        ("garbage.stow", "this is not a Stowaway replay"),
        ("stub.stow", "the file is cut short"),
        ("damaged.stow", "the file is damaged at byte"),
    ];
    for (command, (file, cause)) in READERS.iter().flat_map(|command| causes.map(|cause| (command, cause))) {
        let ran = sandbox.run(&format!("{command} {file}")).exits(2).complains(&format!("{file}: {cause}"));
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn a_cut_file_plays_its_whole_chunks_and_says_that_it_is_unfinished() {
    let sandbox = Sandbox::new();
    let whole = sandbox.read("win.stow");
    sandbox.write("cut.stow", &whole[..whole.len() / 2]);
    let summary = sandbox.run("verify cut.stow --json").exits(1).object();
    assert!(summary["status"] == "unfinished" && summary["ticks"].as_u64() > Some(0));
    assert_eq!(
        sandbox.run(&format!("state win.stow --json --at {}", summary["ticks"])).object()["hash"],
        summary["hash"]
    );
    sandbox.run("state cut.stow").exits(1).complains("it is unfinished");
    sandbox.run("bless cut.stow").exits(1);
    assert_eq!(sandbox.read("cut.stow"), whole[..whole.len() / 2]);
}

#[test]
fn no_file_is_overwritten_without_force() {
    let sandbox = Sandbox::new();
    let shot = "shot win.stow --at 0 --size 320x180 --out";
    for (command, kept) in
        [("bot --max-ticks 1 --out", "kept.stow"), ("map --out", "kept.png"), (shot, "kept.png")]
    {
        sandbox.write(kept, b"precious");
        sandbox.run(&format!("{command} {kept}")).exits(2).complains("--force");
        assert_eq!(sandbox.read(kept), b"precious");
        sandbox.run(&format!("{command} {kept} --force")).exits(0);
        assert_ne!(sandbox.read(kept), b"precious");
        sandbox.run(&format!("{command} nowhere/{kept}")).exits(2).complains("its folder does not exist");
    }
}

#[test]
fn a_wrong_call_says_what_would_be_right() {
    let calls = [
        ("bot --size 300", "from 24 to 256"),
        ("bot --droids 2001", "limit of 2000"),
        ("bot --size 24 --droids 1000", "has room for"),
        ("bot --style berserk", "fighter"),
        ("bot --mode campaign --size 40", "only a skirmish"),
        ("bot --edition 1 --trait giant", "marksman"),
        ("bot --skills 1,2", "four numbers"),
        ("bot --edition 1 --prefer castle", "habitat"),
        ("host --players 1 --bot sneak --record run.png", ".stow"),
        ("soak --seeds 5..5", "0..100"),
        ("map --generator caves", "diggers"),
        ("state win.stow --at soon", "1:30"),
        ("shot win.stow --at 0 --size 0x0 --out a.png", "320x180"),
        ("shot win.stow --at 0 --out a.jpg", ".png"),
        ("verfy win.stow", "--help"),
    ];
    for (call, hint) in calls {
        Sandbox::new().run(call).exits(2).complains(hint);
    }
}

#[cfg(all(feature = "sdl", target_os = "linux"))]
#[test]
fn a_missing_display_is_reported_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    for call in
        ["", "play --mode skirmish --record run.stow", "watch win.stow", "win.stow", "timedemo win.stow"]
    {
        sandbox.run(call).exits(2).complains("there is no display");
    }
    assert!(!sandbox.path("run.stow").exists() && !sandbox.path("home").exists());
}
