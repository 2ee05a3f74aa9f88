//! What the fuzzer feeds: each parser of ours, and then whatever it accepts. A panic is a finding.

use std::cell::Cell;
use std::io::Write;
use std::sync::LazyLock;

use crate::bot::Style;
use crate::drive::Session;
use crate::net;
use crate::render::{Bitmap, Size};
use crate::replay::chunks::{ChunkReader, ChunkWriter, FORMAT};
use crate::replay::{Expectation, PlayOptions, Recorder, Replay, Status, page, picture};
use crate::rules::mutants::{Figure, figures, mutant};
use crate::rules::{Generator, ModFile, NEWEST_EDITION, RuleFiles, Rules};
use crate::screens::{Profile, RonFile, Settings};
use crate::share::{Template, stored_replay};
use crate::sim::{Mode, Setup, Sim};

/// Larger runs are read and not played, or the fuzzer would spend its time on them.
const MOST_TICKS: u32 = 200;
const MOST_DROIDS: u16 = 40;
const MOST_LINES: usize = 20;
const MOST_DRAWN_TILES: usize = 1000;
/// It has every kind of line.
const SCENARIO: &str = include_str!("../../replays/scenarios/staging/every-line.txt");
const CONDITIONS: [&str; 6] = [
    "outcome != won at 0:00.1",
    "always players[0].chassis > 0 until 1",
    "never events.refused[command=leave,why=no_host] > 0",
    "eventually droids[kind=lancer,threat>=0].length == 1",
    "droids[id=5].chassis < players[1].chassis and station == null",
    "players[0].cards[id=needle].length >= 1 and events.host_left == 1",
];
const DRIVEN_LINES: [&str; 3] = [
    "9 forward turn-left:2 sprint\n1 hack:4\nlook\n5 fire:128 deploy:1,64",
    "save a\nbot sneak 20\nsave \"b c\"\nload a # Back.\nstate",
    "1 attack:5\nbot monkey 30\n\n1 take:4,0",
];

pub struct Target {
    pub name: &'static str,
    /// Returns whether the input was accepted.
    pub feed: fn(&[u8]) -> bool,
    /// Inputs to start from, each of which is accepted.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [Target; 11] = [
    Target { name: "forms", feed: replay, seeds: every_form },
    Target {
        name: "chunks",
        feed: |bytes| replay(&framed(bytes)),
        seeds: || samples().iter().map(unframed).collect(),
    },
    Target { name: "pages", feed: |bytes| template(bytes) | replay(bytes), seeds: pages_and_links },
    Target { name: "conditions", feed: condition, seeds: || CONDITIONS.map(Vec::from).into() },
    Target { name: "scenarios", feed: replay, seeds: || vec![SCENARIO.into()] },
    Target { name: "lines", feed: driven_lines, seeds: || DRIVEN_LINES.map(Vec::from).into() },
    Target { name: "rules", feed: rule_file, seeds: rule_files },
    Target {
        name: "figures",
        feed: changed_figures,
        seeds: || (0..3).map(|run| vec![run, 40, 0, 9, 0]).collect(),
    },
    Target { name: "map", feed: map, seeds: || vec![Rules::newest().tutorial.rows.join("\n").into()] },
    Target {
        name: "settings",
        feed: |bytes| kept::<Settings>(bytes) | kept::<Profile>(bytes),
        seeds: kept_files,
    },
    Target { name: "packets", feed: |bytes| net::fuzz::feed(records(bytes)), seeds: conversations },
];

/// Whatever is read must convert without loss, and play without a panic.
fn replay(bytes: &[u8]) -> bool {
    let Ok(replay) = Replay::from_bytes(bytes) else { return false };
    let setup = replay.setup();
    if replay.ticks() <= MOST_TICKS {
        for form in [replay.to_bytes(), replay.to_text().into_bytes()] {
            assert_eq!(Replay::from_bytes(&form).expect("what was written can be read"), replay);
        }
        let drawn_tiles: usize =
            setup.script.lines().iter().flat_map(|line| line.words()).map(String::len).sum();
        if setup.size <= Some(MOST_DROIDS)
            && setup.droids <= Some(MOST_DROIDS)
            && drawn_tiles <= MOST_DRAWN_TILES
        {
            // A scenario's lines must not make a world that play could not.
            let options = PlayOptions { paranoid: setup.mode == Mode::Scenario, ..PlayOptions::default() };
            assert_eq!(replay.verify(options).ok().and_then(|verdict| verdict.crash), None);
        }
    }
    true
}

/// Whatever is read must be written so that it reads the same, and be judged without a panic.
fn condition(bytes: &[u8]) -> bool {
    let Ok(expectation) = String::from_utf8_lossy(bytes).parse::<Expectation>() else { return false };
    assert_eq!(expectation.to_string().parse().as_ref(), Ok(&expectation));
    let mut scenario = scenario();
    scenario.expectations = vec![expectation];
    assert_eq!(scenario.verify(PlayOptions::default()).ok().and_then(|verdict| verdict.crash), None);
    true
}

/// Whatever `drive` is told, its recording must verify.
fn driven_lines(bytes: &[u8]) -> bool {
    let setup = Setup { size: Some(24), droids: Some(6), ..Setup::new("7") };
    let mut session = Session::new(Recorder::new(&setup, "").expect("the set-up is sound"));
    let (ticks, mut is_accepted) = (Cell::new(0), true);
    for line in bytes.split(|&byte| byte == b'\n').take(MOST_LINES) {
        let reply = session.obey(line, || ticks.replace(ticks.get() + 1) >= MOST_TICKS);
        is_accepted &= serde_json::to_value(reply).expect("it is plain data").get("error").is_none();
    }
    assert_eq!(session.replay().verify(PlayOptions::default()).map(|verdict| verdict.status), Ok(Status::Ok));
    is_accepted
}

fn scenario() -> Replay {
    Replay::from_bytes(SCENARIO.as_bytes()).expect("it is well formed")
}

fn samples() -> [Replay; 4] {
    let skirmish = Setup { size: Some(24), droids: Some(6), players: 2, ..Setup::new("7") };
    let chassis =
        ModFile { name: "chassis.ron".into(), text: format!("{}// Changed.\n", RuleFiles::newest().chassis) };
    let modded = Rules::modded(NEWEST_EDITION, &[chassis]).expect("a comment does no harm");
    let campaign = Setup { mode: Mode::Campaign, loadouts: vec![Default::default()], ..Setup::new("word") };
    let tutorial = Setup { mode: Mode::Tutorial, ..Setup::new("1") };
    let scenario = scenario();
    let runs = [
        (skirmish, Rules::newest()),
        (campaign, Rules::newest()),
        (tutorial, modded),
        (scenario.setup().clone(), scenario.rules().expect("its edition is compiled in")),
    ];
    runs.map(|(setup, rules)| {
        let mut recorder = Recorder::with_rules(&setup, "A “title”", rules).expect("the set-up is sound");
        let mut monkey = Style::Monkey.driver(1, None);
        for _ in 0..70 {
            recorder.step(&vec![monkey.input(|| recorder.sim().view(0)); setup.players.into()]);
        }
        let mut replay = recorder.replay().opening_at(9, "A note");
        replay.expectations.push("players[0].chassis > 0 at 0:01".parse().expect("it is well formed"));
        replay
    })
}

/// Whatever is taken for the page must still be one when it has been filled.
fn template(bytes: &[u8]) -> bool {
    let Ok(template) = Template::parse(&String::from_utf8_lossy(bytes)) else { return false };
    Template::parse(&template.fill("<!--", "-->", &maud::html! {})).expect("it keeps its marks");
    true
}

fn pages_and_links() -> Vec<Vec<u8>> {
    let forms = |replay: &Replay| {
        let page = Template::hollow().fill(replay.title(), "", &stored_replay(page::OWN_RUN_ID, replay));
        [page, replay.to_link("https://example.org/") + "&t=0:01"].map(String::into_bytes)
    };
    samples().iter().flat_map(forms).collect()
}

fn every_form() -> Vec<Vec<u8>> {
    let png = Bitmap::new(Size { width: 1, height: 1 }).to_png();
    let forms = |replay: &Replay| {
        let (binary, text) = (replay.to_bytes(), replay.to_text().into_bytes());
        let mut gz = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        zip.start_file("run", zip::write::SimpleFileOptions::default())?;
        gz.write_all(&text).and(zip.write_all(&binary))?;
        let card = picture::embed(&png, &binary);
        std::io::Result::Ok([
            binary,
            text,
            replay.to_compact().into_bytes(),
            card,
            gz.finish()?,
            zip.finish()?.into_inner(),
        ])
    };
    samples().iter().flat_map(|replay| forms(replay).expect("memory takes any write")).collect()
}

/// Splits bytes into records, each a tag, a 16-bit length and that many bytes.
fn records(mut bytes: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    std::iter::from_fn(move || {
        let &[tag, low, high] = bytes.split_off(..3)?.first_chunk()?;
        Some((tag, bytes.split_off(..usize::from(u16::from_le_bytes([low, high])).min(bytes.len()))?))
    })
}

fn record(tag: u8, bytes: &[u8]) -> Vec<u8> {
    [&[tag], &(bytes.len() as u16).to_le_bytes()[..], bytes].concat()
}

/// Makes each record a chunk of a replay file, since no fuzzer would guess a chunk's checksum.
fn framed(bytes: &[u8]) -> Vec<u8> {
    let mut file = ChunkWriter::new(FORMAT);
    for (kind, payload) in records(bytes) {
        file.chunk(kind, payload);
    }
    file.bytes
}

fn unframed(replay: &Replay) -> Vec<u8> {
    let bytes = replay.to_bytes();
    let mut chunks = ChunkReader::new(&bytes).expect("this build wrote it");
    std::iter::from_fn(|| chunks.next().ok()?).flat_map(|(kind, payload)| record(kind, payload)).collect()
}

/// Valid rules must be safe to play. `choice` picks the mode, the generator and the bot.
fn play(rules: Rules, choice: u8) {
    let (choice, plain) = (usize::from(choice), Setup::new(choice.to_string()));
    let setup = match choice % 3 {
        0 => Setup { generator: Generator::ALL[choice / 3 % 4], size: Some(30), droids: Some(20), ..plain },
        1 => Setup { mode: Mode::Campaign, ..plain },
        _ => Setup { mode: Mode::Tutorial, ..plain },
    };
    let Ok(mut sim) = Sim::with_rules(&setup, rules) else { return };
    let mut bot = Style::ALL[choice / 12 % Style::ALL.len()].driver(choice as u64, None);
    for _ in 0..MOST_TICKS {
        sim.step(&[bot.input(|| sim.view(0))]);
        sim.check_invariants();
    }
}

fn play_mod(name: &str, text: String, choice: u8) -> bool {
    Rules::modded(NEWEST_EDITION, &[ModFile { name: name.into(), text }])
        .map(|rules| play(rules, choice))
        .is_ok()
}

/// The first byte says which file the rest is, and the second what to play.
fn rule_file(bytes: &[u8]) -> bool {
    let ([file, choice, text @ ..], files) = (bytes, RuleFiles::newest().listed()) else { return false };
    play_mod(files[usize::from(*file) % files.len()].0, String::from_utf8_lossy(text).into_owned(), *choice)
}

fn rule_files() -> Vec<Vec<u8>> {
    let bare = |text: &str| {
        text.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    (0..)
        .zip(RuleFiles::newest().listed())
        .map(|(file, (_, text))| [&[file, file + 1], bare(text).as_bytes()].concat())
        .collect()
}

/// After a byte that says what to play, each four are a figure's place in the rules and its new value.
fn changed_figures(bytes: &[u8]) -> bool {
    static FIGURES: LazyLock<Vec<Figure>> = LazyLock::new(figures);
    let Some((&choice, changes)) = bytes.split_first() else { return false };
    let changes = changes.as_chunks().0.iter().map(|&[a, b, c, d]| {
        (usize::from(u16::from_le_bytes([a, b])) % FIGURES.len(), u16::from_le_bytes([c, d]))
    });
    let changes: std::collections::BTreeMap<_, _> = changes.collect();
    let changes: Vec<_> = changes.into_iter().map(|(place, value)| (&FIGURES[place], value)).collect();
    mutant(&changes).map(|rules| play(rules, choice)).is_ok()
}

/// The map's text form, as the tutorial's deck.
fn map(bytes: &[u8]) -> bool {
    let (before, rest) = RuleFiles::newest().tutorial.split_once("rows: [").expect("the tutorial has a deck");
    let (_, after) = rest.split_once("\n    ],").expect("its rows end");
    let rows = ron::to_string(&Vec::from_iter(String::from_utf8_lossy(bytes).lines())).expect("plain text");
    play_mod("tutorial.ron", format!("{before}rows: {rows},{after}"), 14)
}

fn conversations() -> Vec<Vec<u8>> {
    net::fuzz::seeds()
        .iter()
        .map(|packets| packets.iter().flat_map(|(tag, body)| record(*tag, body)).collect())
        .collect()
}

fn kept<T: RonFile + PartialEq>(bytes: &[u8]) -> bool {
    let Ok(kept) = T::parse(bytes) else { return false };
    let written = ron::to_string(&kept).expect("what was read can be written");
    assert!(T::parse(written.as_bytes()).is_ok_and(|again| again == kept), "{written}");
    true
}

fn kept_files() -> Vec<Vec<u8>> {
    let profile =
        Profile::parse(br#"(format: 2, suspended: ["recordings/a.stow", [47, 255]])"#).expect("a profile");
    [ron::to_string(&Settings::default()), ron::to_string(&profile)]
        .map(|text| text.expect("plain data").into())
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    /// One change to a copy, of the kinds that a fuzzer makes.
    fn mutated(seed: &[u8], rng: &mut Rng) -> Vec<u8> {
        let mut bytes = seed.to_vec();
        let [at, from] = [(); 2].map(|()| rng.below(seed.len() as u32) as usize);
        let run = from..seed.len().min(from + 1 + rng.below(12) as usize);
        match rng.below(6) {
            0 => bytes.truncate(at),
            1 => _ = bytes.drain(run),
            2 => _ = bytes.splice(at..at, seed[run].iter().copied()),
            3 => bytes[at] = seed[from],
            4 => bytes[at] = rng.below(256) as u8,
            _ => bytes[at] ^= 1 << rng.below(3),
        }
        bytes
    }

    #[test]
    fn each_parser_accepts_its_seeds_and_survives_changes_to_them() {
        for Target { name, feed, seeds } in TARGETS {
            let (seeds, mut rng) = (seeds(), Rng::stream(0, name));
            assert!(seeds.iter().all(|seed| feed(seed)), "{name} refuses a seed");
            let tries = seeds.iter().cycle().take(300);
            let accepted = tries.filter(|seed| feed(&mutated(seed, &mut rng))).count();
            assert!((1..300).contains(&accepted), "{name} accepted {accepted} of 300");
        }
    }
}
