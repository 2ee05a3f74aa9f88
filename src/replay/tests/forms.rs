//! Text, cards and archives.

use std::io::{Cursor, Write};

use proptest::prelude::*;

use super::*;
use crate::properties::{any_setup, any_ticks, seeded};
use crate::render::{Bitmap, Size};
use crate::replay::model::{Bookmark, End};
use crate::rules::ModFile;
use crate::sim::spelling;

const BY_HAND: &str = "\
stowaway replay 1
# A walk, and a shot.
seed Tallow
mode skirmish
droids 0
title \"Two  words\"
expect stats.shots_fired == 1
mark 0:01 \"here\"

30 forward turn-left:2
1 fire:128 switch:4   # to the right
10 wait
end
";

fn read(text: &str) -> Result<Replay, String> {
    Replay::from_bytes(text.as_bytes()).map_err(|error| error.to_string())
}

fn png() -> Vec<u8> {
    Bitmap::new(Size::LEAST).to_png()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn tar(entries: &[&[u8]]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (entry, number) in entries.iter().zip(0..) {
        let mut header = tar::Header::new_gnu();
        header.set_size(entry.len() as u64);
        builder.append_data(&mut header, format!("{}/{number}", "long".repeat(30)), *entry).unwrap();
    }
    builder.into_inner().unwrap()
}

fn zip(entries: &[&[u8]]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (entry, number) in entries.iter().zip(0..) {
        writer.start_file(format!("folder/{number}"), zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(entry).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn all_forms_convert_into_each_other_without_loss(
        setup in any_setup(), ticks in any_ticks(), texts: [String; 4], extra: Vec<u8>, ending in 0..4_usize, branch_tick: Option<u32>,
    ) {
        let [title, seed, note, mod_text] = texts;
        let mut recorder = Recorder::new(&setup, &title)?;
        for inputs in &ticks { recorder.step(&inputs[..setup.players.into()]); }
        let mut replay = recorder.replay();
        (replay.header.setup.seed, replay.header.branch_tick) = (seed, branch_tick);
        replay.header.mod_files.push(ModFile { name: "cards.ron".to_owned(), text: mod_text.repeat(9) });
        replay.expectations.push("players[0].kind != Core at 3".parse().unwrap());
        replay.bookmarks = [false, true].map(|is_opening| Bookmark { tick: 7, note: note.clone(), is_opening }).into();
        replay.extras.push((200, extra));
        replay.end = [replay.end, None, Some(End::Crashed), Some(End::Unchecked)][ending];

        let text = replay.to_text();
        prop_assert!(text.is_ascii());
        for form in [text.into_bytes(), replay.to_compact().into_bytes(), picture::embed(&png(), &replay.to_bytes()), replay.to_bytes()] {
            prop_assert_eq!(&Replay::from_bytes(&form)?, &replay);
        }
    }
}

#[test]
fn every_command_has_one_name_that_reads_back() {
    for (place, &(name, arguments)) in spelling::COMMANDS.iter().enumerate() {
        let arguments: Vec<u32> = (1..).take(arguments.len()).collect();
        let command = spelling::read(place, &arguments).unwrap_or_else(|| panic!("{name}"));
        assert_eq!(spelling::spell(command), (place, arguments));
    }
}

#[test]
fn a_replay_written_by_hand_verifies_with_no_checkpoints() {
    let replay = read(BY_HAND).unwrap();
    assert_eq!(
        (replay.ticks(), &*replay.setup().seed, replay.title(), replay.bookmarks[0].tick),
        (41, "Tallow", "Two  words", 30)
    );
    assert_eq!(
        (verdict(&replay).status, verdict(&replay).rules_differ),
        (Status::Failed, false),
        "a turret takes a moment to slew"
    );
    assert_eq!(verdict(&read(&BY_HAND.replace("1 fire:128", "5 fire:128")).unwrap()).status, Status::Ok);
    assert_eq!(verdict(&read(&BY_HAND.replace("end\n", "")).unwrap()).status, Status::Unfinished);
}

#[test]
fn text_reads_the_same_however_editors_and_mail_programs_save_it() {
    let mut recorded =
        fought(200).opening_at(5, &"A long note, with “quotes”,  two spaces and é. ".repeat(4));
    recorded.header.title = "# not a comment".to_owned();
    assert!(recorded.to_text().lines().all(|line| line.len() <= 72), "{}", recorded.to_text());
    for (text, replay) in [
        (recorded.to_text(), recorded),
        (BY_HAND.replace("Two  words", "Two"), read(&BY_HAND.replace("Two  words", "Two")).unwrap()),
    ] {
        let per_line = |change: &dyn Fn(&str) -> String| {
            text.lines().map(|line| change(line) + "\n").collect::<String>()
        };
        let capitalised = |line: &str| {
            line.chars().take(1).flat_map(char::to_uppercase).chain(line.chars().skip(1)).collect()
        };
        let savings = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\n\n"),
            text.replace(' ', "\u{a0}"),
            text.replace(" \"", " “").replace("\"\n", "”\n"),
            format!("\u{feff}{}", text.trim_end()),
            format!("Hello,\nhere is the \"run.\n\n{text}\n-- \nSent from a phone\n"),
            per_line(&|line| format!("> > {line} ")),
            per_line(&|line| format!("\t{}", line.replacen(' ', "\t", 1))),
            per_line(&capitalised),
        ];
        for saved in savings {
            assert_eq!(read(&saved).as_ref(), Ok(&replay), "{saved}");
        }
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(Replay::from_bytes(&utf16).unwrap(), replay);
    }
}

#[test]
fn a_mistake_in_text_is_named_with_its_line() {
    let mistakes = [
        ("mode skirmish", "mode skirmsh", "line 4: `skirmsh` is not one of campaign, endless, skirmish"),
        ("droids 0", "droids 0\ndroids 1", "line 6: `droids` is given twice"),
        ("droids 0", "robots 0", "line 5: `robots` starts no kind of line"),
        ("droids 0", "// none", "line 5: a comment starts with `#`"),
        ("30 forward", "\u{1b}[32m30 forward", "line 10: it holds a terminal's colour codes"),
        ("Two  words\"", "Two\nwords\"", "line 6: a quotation is not closed"),
        ("== 1", "= 1", "line 7: expected a path, a comparison and a value"),
        ("30 forward", "30 forwards", "line 10: `forwards` is not an input"),
        ("30 forward", "30 forward back", "line 10: `back` contradicts"),
        ("30 forward", "0 forward", "line 10: `0` is not a whole number in range"),
        ("30 forward", "2592001 forward", "line 10: it is past the limit of 24 game hours"),
        ("fire:128", "fire:512", "line 11: `fire:512` should be written `fire:0` to `fire:511`"),
        ("switch:4", "switch", "line 11: `switch` should be written `switch:SLOT`"),
        ("10 wait", "10 wait | wait", "line 12: expected a number of ticks"),
        ("end", "end\nexpect outcome == won", "line 14: this comes after `end`"),
        (
            "end",
            "end 40 playing 0000000000000000 000000000000",
            "line 13: the inputs are not as long as they were recorded",
        ),
        ("seed Tallow\n", "", "line 1: this replay has no `seed` line"),
        ("mode skirmish", "mode campaign", "line 1: only a skirmish takes"),
        (
            "replay 1",
            "replay 2\nversion \"9.1\"",
            "it uses file format 2, which this build lacks; it needs Stowaway \"9.1\"",
        ),
    ];
    for (right, wrong, message) in mistakes {
        let error = read(&BY_HAND.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
    let latin1: Vec<u8> = BY_HAND.replace("here", "café").chars().map(|c| c as u8).collect();
    assert!(refusal(&latin1).starts_with("line 8: it is not UTF-8"));
}

#[test]
fn a_title_and_a_note_keep_their_case_without_quotation_marks() {
    let replay =
        read("stowaway replay 1\nseed 1\nmode tutorial\ntitle McCoy # his\nmark 0 Boss\nend").unwrap();
    assert_eq!((replay.title(), &*replay.bookmarks[0].note), ("McCoy", "Boss"));
}

#[test]
fn an_expectation_above_the_title_counts() {
    let text = "Expect trouble.\nexpect outcome == won\nstowaway replay 1\nseed 1\nmode tutorial\nend";
    assert_eq!(verdict(&read(text).unwrap()).status, Status::Failed);
}

#[test]
fn blessing_text_leaves_the_letter_round_it_alone() {
    let (greeting, signature) = ("Stowaway bug\nCheck this\n", "End of message\n");
    let text =
        format!("{greeting}stowaway replay 1\nedition 2\nseed 1\nmode tutorial\n1 wait\nend\n{signature}");
    let blessed = read(&text).unwrap().blessed(PlayOptions::default()).unwrap();
    let text = text::with_new_checks(&text, &blessed);
    assert!(text.starts_with(greeting) && text.ends_with(signature), "{text}");
    assert_eq!(read(&text), Ok(blessed));
}

#[test]
fn blessing_text_keeps_its_comments() {
    let blessed = read(BY_HAND).unwrap().blessed(PlayOptions::default()).unwrap();
    let text = text::with_new_checks(BY_HAND, &blessed);
    assert!(text.contains("# to the right") && text.contains("check 1 "), "{text}");
    assert_eq!((read(&text), text::with_new_checks(&text, &blessed)), (Ok(blessed), text));
}

#[test]
fn the_compact_spelling_is_found_in_a_chat_and_says_if_it_was_cut() {
    let (replay, block) = (fought(100), fought(100).to_compact());
    let wrapped: Vec<_> = block.as_bytes()[12..].chunks(40).map(|row| String::from_utf8_lossy(row)).collect();
    assert_eq!(read(&format!("look: `{}{}` nice", &block[..12], wrapped.join("\r\n> "))), Ok(replay));
    assert!(read(&block[..block.len() - 9]).unwrap_err().contains("cut short"));
}

#[test]
fn a_card_is_still_a_picture_and_one_that_was_re_encoded_says_so() {
    let card = picture::embed(&picture::embed(&png(), b"older"), &fought(30).to_bytes());
    let mut decoder = png::Decoder::new(Cursor::new(&card)).read_info().unwrap();
    decoder.next_frame(&mut vec![0; decoder.output_buffer_size().unwrap()]).unwrap();
    assert_eq!(Replay::from_bytes(&card).unwrap(), fought(30));
    for picture in [png(), b"\xff\xd8\xff\xe0 a JPEG".to_vec()] {
        assert!(refusal(&picture).contains("re-encodes"));
    }
    assert!(refusal(&card[..50]).contains("cut short"));
}

#[test]
fn any_form_is_read_from_inside_a_gz_or_a_zip() {
    let replay = fought(60);
    for form in [replay.to_bytes(), replay.to_text().into_bytes(), picture::embed(&png(), &replay.to_bytes())]
    {
        for packed in [gzip(&form), zip(&[b"notes", &png(), &form, b""]), zip(&[&gzip(&form)])] {
            assert_eq!(Replay::from_bytes(&packed).unwrap(), replay);
        }
    }
    let bytes = replay.to_bytes();
    assert!(refusal(&zip(&[&bytes, &bytes])).contains("holds 2 replays"));
    assert!(refusal(&zip(&[b"notes"])).contains("not a Stowaway replay"));
    assert!(refusal(&gzip(&bytes)[..40]).contains("cannot be unpacked"));
}

/// Bare text has no checksum but its checkpoints, so there a change may be another replay, which then desyncs.
#[test]
fn every_form_cut_or_flipped_is_a_true_prefix_or_an_error() {
    let replay = fought(100);
    let (bytes, text, hash) = (replay.to_bytes(), replay.to_text().into_bytes(), verdict(&replay).hash);
    let card = picture::embed(&Bitmap::new(Size { width: 1, height: 1 }).to_png(), &bytes);
    let prefixes: Vec<u64> = (0..=100).map(|ticks| verdict(&fought(ticks)).hash).collect();
    for form in [gzip(&text), zip(&[&bytes]), replay.to_compact().into_bytes(), card, text] {
        for prefix in (0..form.len()).filter_map(|length| Replay::from_bytes(&form[..length]).ok()) {
            let Verdict { status, hash, ticks, .. } = verdict(&prefix);
            assert!(hash == prefixes[ticks as usize], "{}", prefix.to_text());
            assert!(status == Status::Unfinished || ticks == 100, "{}", prefix.to_text());
        }
        for (offset, bit) in (0..form.len()).flat_map(|offset| [1, 4, 128].map(|bit| (offset, bit))) {
            let mut damaged = form.clone();
            damaged[offset] ^= bit;
            let read = Replay::from_bytes(&damaged).ok().filter(|read| *read != replay);
            if let Some(verdict) = read.and_then(|read| read.verify(PlayOptions::default()).ok()) {
                assert!(verdict.status != Status::Ok || verdict.hash == hash, "{}", damaged.escape_ascii());
            }
        }
    }
}

#[test]
fn a_tar_is_read_and_other_wrappers_are_named() {
    let replay = fought(40);
    let (bytes, xz) = (replay.to_bytes(), b"\xfd7zXZ\0\0");
    let archive = tar(&[b"\0\x05\x16\x07 AppleDouble", xz, &bytes, b""]);
    for packed in [gzip(&archive), zip(&[&gzip(&archive)]), gzip(&tar(&[&gzip(&bytes)])), archive] {
        assert_eq!(Replay::from_bytes(&packed).unwrap(), replay);
    }
    assert!(refusal(&tar(&[&bytes, &bytes])).contains("holds 2 replays"));
    assert!(refusal(&tar(&[&b""[..]; 1001])).contains("1,000 entries"));
    assert!(refusal(&tar(&[&tar(&[&tar(&[&bytes])])])).contains("two wrappings"));
    for packed in [xz.to_vec(), zip(&[xz])] {
        assert!(refusal(&packed).contains("compressed with xz, which Stowaway does not read; unpack it"));
    }
    for (start, name) in [
        (&b"7z\xbc\xaf\x27\x1c\0\x04"[..], "a 7z archive"),
        (b"Rar!\x1a\x07\0", "a RAR archive"),
        (b"Rar!\x1a\x07\x01\0", "a RAR archive"),
        (b"\x28\xb5\x2f\xfd\x64", "compressed with zstd"),
    ] {
        assert!(refusal(start).contains(name), "{name}");
    }
}

#[test]
fn text_is_read_up_to_each_limit_on_its_lines_and_refused_past_it() {
    let (head, tail) = ("stowaway replay 1\nseed 1\nmode skirmish\n", "1 wait\nend\n");
    let with_comment = |bytes| format!("{head}{}\n{tail}", "#".repeat(bytes));
    assert!(read(&with_comment(limits::MAX_LINE_BYTES)).is_ok());
    let refused = read(&with_comment(limits::MAX_LINE_BYTES + 1)).unwrap_err();
    assert!(refused.contains("line 4: it is past the limit of 2 MiB"), "{refused}");

    let with_signature = |lines| format!("{head}{tail}{}", "x\n".repeat(lines));
    assert!(read(&with_signature(limits::MAX_LINES_AFTER_THE_END)).is_ok());
    let refused = read(&with_signature(limits::MAX_LINES_AFTER_THE_END + 1)).unwrap_err();
    assert!(refused.contains("100,000 lines after `end`"), "{refused}");

    let with_greeting = |lines| format!("{}{head}{tail}", "x\n".repeat(lines));
    assert!(read(&with_greeting(limits::MAX_LINES - 5)).is_ok());
    let refused = read(&with_greeting(limits::MAX_LINES - 4)).unwrap_err();
    assert!(refused.contains("4 million lines"), "{refused}");
}
