//! Starting a mod, playing it, and getting it wrong.

use serde_json::Value;

use crate::sandbox::Sandbox;

const SHORT_RUN: &str = "bot --json --mode skirmish --seed 1 --max-ticks 200";

/// With edition 1's rules in the folder `mod`.
fn started() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("rules --edition 1 --out mod").exits(0);
    sandbox
}

fn text_of(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

/// Replaces the first `field` of a file, and its number, with `words`. Returns the line.
fn rewrite(sandbox: &Sandbox, name: &str, field: &str, words: &str) -> usize {
    let text = text_of(sandbox, name);
    let (before, after) = text.split_once(&format!(" {field}: ")).unwrap();
    let after = after.trim_start_matches(|glyph: char| glyph.is_ascii_digit());
    sandbox.write(name, format!("{before} {words}{after}").as_bytes());
    before.matches('\n').count() + 1
}

fn play_mod(sandbox: &Sandbox) -> Value {
    sandbox.run(&format!("{SHORT_RUN} --rules mod")).exits(0).object()
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, file: &str, words: &str) {
    let place = std::path::Path::new("mod").join(file);
    sandbox
        .run(&format!("{SHORT_RUN} --rules mod"))
        .exits(2)
        .complains(&format!("{}{words}", place.display()));
}

#[test]
fn the_files_that_rules_writes_are_no_mod_until_a_value_changes() {
    let sandbox = Sandbox::new();
    let written = sandbox.run("rules --json --out mod").exits(0).objects();
    assert_eq!(written.len(), sandbox.path("mod").read_dir().unwrap().count());
    let plain = sandbox.run(SHORT_RUN).exits(0).object();
    assert_eq!(play_mod(&sandbox), plain);

    let remarked = format!("// Mine.\n{}", text_of(&sandbox, "mod/tuning.ron"));
    sandbox.write("mod/tuning.ron", remarked.as_bytes());
    assert_eq!(play_mod(&sandbox), plain);
    sandbox.run("rules --out mod").exits(2).complains("--force");
    assert_eq!(text_of(&sandbox, "mod/tuning.ron"), remarked);
}

#[test]
fn a_modded_replay_verifies_without_the_mod() {
    let sandbox = started();
    rewrite(&sandbox, "mod/chassis.ron", "integrity", "integrity: 4321");
    let played = sandbox.run(&format!("{SHORT_RUN} --rules mod --out run.stow")).exits(0).object();
    std::fs::remove_dir_all(sandbox.path("mod")).unwrap();
    let verified = sandbox.run("verify --json --paranoid run.stow").exits(0).object();
    assert_eq!((&verified["modded"], &verified["status"]), (&true.into(), &"ok".into()));
    assert_eq!(verified["hash"], played["hash"]);
}

#[test]
fn a_mod_changes_the_result() {
    let sandbox = started();
    assert_eq!(play_mod(&sandbox)["outcome"], "playing");
    rewrite(&sandbox, "mod/tuning.ron", "upkeep_kw", "upkeep_kw: 60000");
    rewrite(&sandbox, "mod/tuning.ron", "waste_point_ms", "waste_point_ms: 1");
    rewrite(&sandbox, "mod/chassis.ron", "integrity", "integrity: 20");
    assert_eq!(play_mod(&sandbox)["outcome"], "lost");
}

#[test]
fn a_mistake_is_reported_with_file_line_and_field() {
    for (file, field, wrong, words) in [
        ("modules.ron", "attack", "attack: 70000", "attack: expected a whole number from 0 to 65535"),
        ("modules.ron", "attack", "atack: 7", "atack: no field here has this name"),
        ("chassis.ron", "radius_cm", "radius_cm: 60", "radius_cm: expected a whole number from 22 to 45"),
        ("tuning.ron", "after_ejection", "after_ejection: 60000", "after_ejection: it is above `full`"),
    ] {
        let sandbox = started();
        let line = rewrite(&sandbox, &format!("mod/{file}"), field, wrong);
        assert_refused(&sandbox, file, &format!(":{line}: {words}"));
    }
}

#[test]
fn removing_what_a_built_in_file_uses_blames_the_mod() {
    let sandbox = started();
    std::fs::remove_file(sandbox.path("mod/droids.ron")).unwrap();
    let modules = text_of(&sandbox, "mod/modules.ron").replace("\"legs\"", "\"stilts\"");
    sandbox.write("mod/modules.ron", modules.as_bytes());
    assert_refused(&sandbox, "modules.ron", ": it does not suit the built-in droids.ron");
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let sandbox = started();
    rewrite(&sandbox, "mod/chassis.ron", "integrity", "integrity: 4321");
    let (expected, text) = (play_mod(&sandbox), format!("// Café\n{}", text_of(&sandbox, "mod/chassis.ron")));
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', "\r").into_bytes(),
        text.replace(' ', "\t").into_bytes(),
    ] {
        sandbox.write("mod/chassis.ron", &bytes);
        assert_eq!(play_mod(&sandbox), expected);
    }
    let latin_1: Vec<u8> = text.chars().map(|glyph| glyph as u8).collect();
    sandbox.write("mod/chassis.ron", &latin_1);
    assert_refused(&sandbox, "chassis.ron", ":1: it is not UTF-8 text");
    sandbox.write("mod/chassis.ron", &vec![b' '; 2 << 20]);
    assert_refused(&sandbox, "chassis.ron", ": it is past the limit of 1 MiB");
}

#[test]
fn a_name_may_be_in_any_case_but_only_in_one() {
    let sandbox = started();
    let (standard, line) =
        (sandbox.read("mod/chassis.ron"), rewrite(&sandbox, "mod/chassis.ron", "slots", "slots: 0"));
    std::fs::rename(sandbox.path("mod/chassis.ron"), sandbox.path("mod/Chassis.RON")).unwrap();
    assert_refused(&sandbox, "Chassis.RON", &format!(":{line}: slots: "));
    // Some file systems cannot hold both.
    if !sandbox.path("mod/chassis.ron").exists() {
        sandbox.write("mod/chassis.ron", &standard);
        assert_refused(&sandbox, "chassis.ron", ": its name differs only by case from");
    }
}

#[test]
fn a_misnamed_file_is_not_passed_over() {
    for name in ["weapons.ron", "modules.ron.txt"] {
        let sandbox = started();
        sandbox.write(&format!("mod/{name}"), b"[]");
        assert_refused(&sandbox, name, ": no rule file has this name");
    }
}

#[test]
fn a_mod_is_played_with_a_warning_for_what_can_have_no_effect() {
    let sandbox = started();
    let modules = text_of(&sandbox, "mod/modules.ron");
    let line = modules.split_once("voice: \"pulse\"").unwrap().0.lines().count();
    sandbox.write("mod/modules.ron", modules.replacen("voice: \"pulse\"", "voice: \"plse\"", 1).as_bytes());
    std::fs::rename(sandbox.path("mod/cards.ron"), sandbox.path("mod/cards.txt")).unwrap();
    sandbox
        .run(&format!("{SHORT_RUN} --rules mod"))
        .exits(0)
        .complains(&format!("modules.ron:{line}: voice: `plse` is not a voice"))
        .complains("cards.txt: it is not read");
}

#[test]
fn verify_plays_a_replay_under_a_mod() {
    let sandbox = started();
    sandbox.run(&format!("{SHORT_RUN} --edition 1 --expect players[0].chassis<1000 --out run.stow")).exits(0);
    sandbox.run("verify run.stow --rules mod").exits(0);
    rewrite(&sandbox, "mod/chassis.ron", "integrity", "integrity: 4321");
    let summary = sandbox.run("verify run.stow --rules mod --json").exits(1).object();
    assert_eq!((&summary["status"], &summary["played_mod"]), (&"failed".into(), &"mod".into()));
    assert_eq!(summary["problems"].as_array().map(Vec::len), Some(1));
    sandbox.run("verify run.stow --rules curent").exits(2).complains("expected current, newest or");
}
