//! Scenarios in each form, and the world that they start. `replays/scenarios` has what happens in them.

use crate::replay::forms::binary::chunks::{ChunkReader, ChunkWriter, FORMAT};
use crate::replay::{PlayError, PlayOptions, Recorder, Replay, Status};
use crate::sim::{Input, Mode, Script, Setup, Sim};

const EVERY_LINE: &str = include_str!("../../../replays/scenarios/staging/every-line.txt");
const AN_ESCAPE: &str = include_str!("../../../replays/scenarios/escape/dawdling.txt");
const EVERY_BODY_LINE: &str = include_str!("../../../replays/scenarios/staging/every-body-line.txt");
const EVERY_ROUTE_LINE: &str = include_str!("../../../replays/scenarios/staging/every-route-line.txt");
const EVERY_STATION_LINE: &str = include_str!("../../../replays/scenarios/staging/every-station-line.txt");
const A_PIECE: &str = include_str!("../../../replays/scenarios/pieces/weighbridge-hover.txt");

/// Its first line is the fourth of the text.
pub fn text_of(lines: &str) -> String {
    format!("stowaway replay 1\nseed 1\nmode scenario\n{lines}\nend\n")
}

/// Three lines: this row between two of hull.
pub fn corridor(row: &str) -> String {
    let hull = "%".repeat(row.chars().count());
    format!("row \"{hull}\"\nrow \"{row}\"\nrow \"{hull}\"")
}

fn read(text: &str) -> Replay {
    Replay::from_bytes(text.as_bytes()).unwrap()
}

#[test]
fn each_kind_of_line_is_in_a_sample_and_in_the_manual() {
    let samples =
        [EVERY_LINE, EVERY_BODY_LINE, EVERY_STATION_LINE, A_PIECE, AN_ESCAPE, EVERY_ROUTE_LINE].map(read);
    let manual = include_str!("../../../docs/scenarios.md");
    for keyword in Script::keywords() {
        let mut lines = samples.iter().flat_map(|sample| sample.setup().script.lines());
        assert!(lines.any(|line| line.keyword() == keyword), "{keyword}");
        assert!([" ", "`"].iter().any(|next| manual.contains(&format!("\n| `{keyword}{next}"))), "{keyword}");
    }
}

#[test]
fn a_scenario_comes_back_from_each_form() {
    let wide = format!("%@{}#  \\\\%", ".".repeat(200));
    let odd = text_of(&format!("{}\nhost \"Odd one\"\nput lancer 3, 1\ncards \"\"", corridor(&wide)));
    for replay in [read(EVERY_LINE), read(EVERY_BODY_LINE), read(&odd)] {
        assert_eq!(replay.setup().mode, Mode::Scenario);
        for bytes in [replay.to_bytes(), replay.to_text().into_bytes(), replay.to_compact().into_bytes()] {
            assert_eq!(Replay::from_bytes(&bytes).unwrap(), replay);
        }
    }
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let plain =
        text_of("row \" %%%%%%\"\nrow \"%%@...%%\"\nrow \"%%%%%%%\"\nput lancer 4,1\nfacing north-east");
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 11] = [
        plain.replace("%\"", "%   \"").into(),
        plain.replace('\n', " \r\n").into(),
        plain.replace('\n', "\n> ").into(),
        plain.replace(" \"", " “").replace('"', "”").into(),
        plain.replace("\" %", "\"\u{a0}%").into(),
        plain.replace("row ", "\tRow\t").replace("lancer ", "LANCER\t").into(),
        plain.replace("...", "…").replace('-', "–").into(),
        format!("\u{feff}{plain}").into(),
        utf16(&plain),
        plain.replace("mode scenario\n", "").replace("end", "mode scenario\nend").into(),
        format!("Put simply:\n{plain}Still broken\nAt 9 today\nthe tester\n").into(),
    ];
    for bytes in saved {
        assert_eq!(Replay::from_bytes(&bytes).unwrap(), read(&plain), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_file_that_is_cut_is_never_read_as_another_run() {
    let whole = read(EVERY_LINE);
    let bytes = whole.to_bytes();
    for length in 0..bytes.len() {
        if let Ok(cut) = Replay::from_bytes(&bytes[..length]) {
            assert_eq!(cut.setup(), whole.setup());
        }
    }
}

#[test]
fn a_later_builds_line_is_refused_by_name() {
    let bytes = read(EVERY_LINE).to_bytes();
    let (mut chunks, mut later) = (ChunkReader::new(&bytes).unwrap(), ChunkWriter::new(FORMAT));
    while let Some((kind, payload)) = chunks.next().unwrap() {
        let more: &[u8] = if kind == 6 { b"\x04tide\x00" } else { b"" };
        later.chunk(kind, &[payload, more].concat());
    }
    let error = Replay::from_bytes(&later.bytes).unwrap_err().to_string();
    assert_eq!(error, "it uses the scenario line `tide`, which this build lacks; it needs a later Stowaway");
}

#[test]
fn ids_go_row_by_row_and_nothing_is_added() {
    let replay = read(&text_of(&format!("players 4\n{}\nput sentry 3,1", corridor("%T@..>k$l%"))));
    let world = Sim::with_edition(replay.setup(), 1).unwrap().report();
    let ids = ["/fixtures/0", "/droids/0", "/wrecks/0", "/fixtures/1", "/droids/1"]
        .map(|thing| world.pointer(thing).unwrap()["id"].as_u64().unwrap());
    assert_eq!(ids, [4, 5, 6, 7, 8]);
    assert_eq!(world["droids"][0]["kind"], "sentry");
    for fixture in world["fixtures"].as_array().unwrap() {
        assert_eq!(fixture["contents"], serde_json::json!([]));
    }
}

#[test]
fn a_run_goes_on_from_a_scenario_and_verifies() {
    let mut recorder = Recorder::branch(&read(EVERY_LINE), 1).unwrap();
    for _ in 0..60 {
        recorder.step(&[Input::default(); 2]);
    }
    let replay = Replay::from_bytes(&recorder.replay().to_bytes()).unwrap();
    let verdict = replay.verify(PlayOptions { paranoid: true, ..PlayOptions::default() }).unwrap();
    assert_eq!((verdict.status, verdict.ticks, verdict.hash), (Status::Ok, 61, recorder.sim().hash()));
}

#[test]
fn a_set_up_is_refused_if_its_mode_and_its_lines_disagree() {
    let error = |setup: Setup| Sim::with_edition(&setup, 1).err().unwrap().to_string();
    assert!(error(Setup { mode: Mode::Scenario, ..Setup::new("1") }).contains("this has none"));
    assert!(
        error(Setup { mode: Mode::Skirmish, ..read(EVERY_LINE).setup().clone() })
            .contains("must be `scenario`")
    );
}

#[test]
fn the_work_limit_counts_a_scenario() {
    let crowded = corridor(&format!("%@{}%", "c".repeat(250)));
    let long = read(&text_of(&format!("{crowded}\n900000 wait")));
    assert_eq!(long.verify(PlayOptions::default()), Err(PlayError::TooMuchWork(251 * 900_000)));
    let small = read(&text_of(&format!("{}\n9000 wait", corridor("%@%"))));
    let verdict = small.verify(PlayOptions { work_limit_ms: Some(1), ..PlayOptions::default() });
    assert!(matches!(verdict, Err(PlayError::OutOfWork(_))), "{verdict:?}");
}

#[test]
fn a_word_that_is_too_long_for_one_line_of_text_keeps_the_words_after_it() {
    let long = "É".repeat(40);
    let head = "stowaway replay 1\nseed 1\nmode scenario\nrow \"%@%\"";
    let replay = read(&format!("{head}\ncargo \"{long}\" cell \"{long}\" scrap\n1 wait\nend\n"));
    let text = replay.to_text();
    assert!(text.contains("\n+ "), "{text}");
    assert_eq!(read(&text), replay);

    let endless = format!("{head}\ncargo \"a\"\n{}1 wait\nend\n", "+ \"b\" c \"d\"\n".repeat(600));
    assert!(Replay::from_bytes(endless.as_bytes()).unwrap_err().to_string().contains("1024 words"));
}
