//! A stranger's file that is past a limit is refused by the limit's name, within 512 MB.

use std::io::{Cursor, Write};

use crate::sandbox::{Ran, Sandbox};

const MIB: usize = 1 << 20;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zip(entry: &[u8], copies: usize) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..copies {
        writer.start_file(number.to_string(), zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(entry).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn text(lines: &str) -> Vec<u8> {
    format!("stowaway replay 1\nseed 1\nmode skirmish\n{lines}\nend\n").into()
}

#[track_caller]
fn is_refused(bytes: &[u8], limit: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("file", bytes);
    Ran::of(&mut sandbox.limited("-v 524288", "verify --jobs 1 file")).exits(2).complains(limit);
}

#[test]
fn large_files_and_packed_bombs() {
    is_refused(&[Sandbox::new().read("win.stow"), vec![0; 16 * MIB]].concat(), "16 MiB");
    is_refused(&text(&"\n".repeat(64 * MIB)), "64 MiB");
    let megabyte = gzip(&vec![b' '; MIB]);
    is_refused(&megabyte.repeat(2000), "64 MiB");
    is_refused(&gzip(&megabyte.repeat(2000)), "64 MiB");
    is_refused(&zip(&megabyte, 1000), "64 MiB");
    is_refused(&zip(b"", 1001), "1,000 entries");
    is_refused(&gzip(&gzip(&megabyte)), "two wrappings");
}

#[test]
fn runs_that_ask_too_much() {
    let long = "x".repeat(4097);
    for line in
        [format!("title \"{long}\""), format!("mark 0 \"{long}\""), format!("expect outcome == {long}")]
    {
        is_refused(&text(&line), "4 KiB");
    }
    is_refused(&text("2592001 wait"), "24 game hours");
    is_refused(&text("size 257"), "from 24 to 256");
    is_refused(&text("droids 2001"), "limit of 2000");
    is_refused(&text("size 256\ndroids 2000\n2592000 wait"), "--no-work-limit");
    let nested = format!("+ \"{}\"\n", "(a:[".repeat(1000)).repeat(200);
    is_refused(&text(&format!("mod \"tuning.ron\"\ntext \"\"\n{nested}")), "tuning.ron");
}

/// Each of these takes more memory than it does text, and the text is just under its own limit.
#[test]
fn a_great_many_small_things() {
    let floods = [
        ("", "expect tick > 0\n", "limit of 256"),
        ("", "mark 0 \"\"\n", "limit of 256"),
        ("", "loadout\n", "limit of 4"),
        ("", "mod \"a\"\n", "255"),
        ("", "chunk 200 00\n", "limit of 65536"),
        ("", "a ", "2 MiB"),
        ("", "1 left\n1 back\n", "24 game hours"),
        ("players 4\n", "1 left|left|left|left\n1 back|back|back|back\n", "4 million"),
    ];
    for (start, line, limit) in floods {
        is_refused(&text(&(start.to_owned() + &line.repeat(63 * MIB / line.len()))), limit);
    }
}

#[test]
fn lines_without_words_are_passed_over_and_those_after_the_end_are_limited() {
    let sandbox = Sandbox::new();
    let padding = ["\n", "\r\n", " \t\n", "# a comment\n", ">\n"].map(|line| line.repeat(MIB)).concat();
    sandbox.write("padded.txt", &text(&format!("{padding}1 wiat")));
    sandbox.run("verify padded.txt").exits(2).complains(&format!("line {}: `wiat`", 5 * MIB + 4));
    is_refused(&[text(""), b"1 a\n".repeat(100_001)].concat(), "100,000 lines after `end`");
}

#[test]
fn every_command_that_plays_a_file_stops_at_the_work_limit_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("crowd.txt", &text("size 32\ndroids 100\n90000 wait"));
    let against = format!("diff crowd.txt --against {}", env!("CARGO_BIN_EXE_stowaway"));
    for words in [
        "verify crowd.txt",
        "verify crowd.txt --paranoid",
        "info crowd.txt",
        "state crowd.txt",
        "log crowd.txt",
        "trace crowd.txt",
        "trace crowd.txt --at 90000",
        "bless crowd.txt",
        "events crowd.txt",
        "find crowd.txt --when tick<0",
        "coverage crowd.txt",
        "drive --from crowd.txt --record out.stow",
        "diff crowd.txt crowd.txt",
        &against,
        "shot crowd.txt --at 90000 --out out.png",
        "convert crowd.txt out.png",
        "export crowd.txt --out out.gif",
        "export crowd.txt --from 89999 --out out.wav",
        "shrink crowd.txt --while crash --out out.txt",
        "shrink crowd.txt --run true#{} --out out.txt",
        "host --resume crowd.txt --bot sneak --bind 127.0.0.1:0",
    ] {
        let ran = sandbox.run(&format!("{words} --work-limit-ms 10"));
        ran.exits(2).complains("reached the work limit").complains("--no-work-limit");
        assert_eq!(sandbox.names(), ["crowd.txt", "win.stow"], "{words}");
    }
}
