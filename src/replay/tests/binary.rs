//! The binary form, and verifying it.

use proptest::prelude::*;

use super::*;
use crate::properties::{any_setup, any_ticks, seeded};
use crate::replay::forms::binary::chunks::ChunkWriter;
use crate::replay::forms::binary::{END, FIRST_OPTIONAL, SETUP, TICKS, input_code, stored};
use crate::rules::{Part, RuleValues, Rules};
use crate::sim::tests::order;
use crate::sim::{Command, WorldPart};

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_inputs_recorded_then_replayed_give_the_same_hash(setup in any_setup(), ticks in any_ticks(), title: String) {
        let mut recorder = Recorder::new(&setup, &title)?;
        for inputs in &ticks { recorder.step(&inputs[..setup.players.into()]); }
        let read = Replay::from_bytes(&recorder.replay().to_bytes())?;
        prop_assert_eq!(&read, &recorder.replay());
        let verdict = verdict(&read);
        prop_assert_eq!((verdict.status, verdict.ticks as usize, verdict.hash), (Status::Ok, ticks.len(), recorder.sim().hash()));
    }
}

#[test]
fn ten_thousand_commands_in_a_row_come_back_whole() {
    let mut recorder = Recorder::new(&Setup { droids: Some(0), ..Setup::new("1") }, "").unwrap();
    for tick in 0..10_000 {
        recorder.step(&[order(Command::Switch((tick / 2 % 5) as u8))]);
    }
    assert_eq!(Replay::from_bytes(&recorder.replay().to_bytes()).unwrap(), recorder.replay());
}

#[test]
fn a_file_cut_at_any_length_is_a_true_prefix_or_a_clear_error() {
    let bytes = fought(3700).to_bytes();
    let mut prefixes = Vec::new();
    for length in 0..bytes.len() {
        match Replay::from_bytes(&bytes[..length]) {
            Ok(prefix) => prefixes.push(prefix),
            Err(error) => assert!(
                prefixes.is_empty()
                    && ["empty", "cut short"].iter().any(|why| error.to_string().contains(why))
            ),
        }
    }
    prefixes.dedup();
    assert_eq!(prefixes.iter().map(Replay::ticks).collect::<Vec<_>>(), [0, 1800, 3600, 3700]);
    for prefix in prefixes {
        assert_eq!(
            (verdict(&prefix).status, verdict(&prefix).hash),
            (Status::Unfinished, verdict(&fought(prefix.ticks())).hash)
        );
    }
}

#[test]
fn a_flipped_bit_anywhere_is_refused() {
    let bytes = fought(700).to_bytes();
    for (offset, bit) in (0..bytes.len()).flat_map(|offset| (0..8).map(move |bit| (offset, bit))) {
        let mut damaged = bytes.clone();
        damaged[offset] ^= 1 << bit;
        let expected = if offset < 8 { "not a Stowaway replay" } else { "damaged at byte" };
        assert!(refusal(&damaged).contains(expected), "byte {offset}: {}", refusal(&damaged));
    }
}

/// A file of a sound set-up chunk, after `edit`, and then `chunks`.
fn forged(format: u8, edit: impl FnOnce(&mut model::Header), chunks: &[(u8, &[u8])]) -> Vec<u8> {
    let (mut header, mut writer) = (fought(0).header, ChunkWriter::new(format));
    edit(&mut header);
    writer.chunk(SETUP, &postcard::to_stdvec(&stored::Header::from(&header)).unwrap());
    for &(kind, payload) in chunks {
        writer.chunk(kind, payload);
    }
    writer.bytes
}

/// The payload of a ticks chunk in which nothing is pressed.
fn idle(ticks: u32) -> Vec<u8> {
    let steps = input_code::encode(&[track::Stretch { inputs: Default::default(), ticks }]);
    postcard::to_stdvec(&stored::Ticks::new(steps, Vec::new())).unwrap()
}

#[test]
fn a_later_edition_is_refused_in_each_form() {
    let mut replay = Recorder::new(&Setup { droids: Some(0), ..Setup::new("1") }, "").unwrap().replay();
    replay.header.edition = 99;
    let blank = crate::render::Bitmap::new(crate::render::Size { width: 1, height: 1 }).to_png();
    let card = crate::replay::picture::embed(&blank, &replay.to_bytes());
    for bytes in [replay.to_bytes(), replay.to_text().into_bytes(), replay.to_compact().into_bytes(), card] {
        assert_eq!(
            Replay::from_bytes(&bytes).unwrap_err().to_string(),
            "it uses rules edition 99, which this build lacks; it needs a later Stowaway"
        );
    }
}

#[test]
fn a_newer_file_is_refused_with_the_version_that_it_needs() {
    let newer = |header: &mut model::Header| header.game_version = "9.1.0".to_owned();
    let needs =
        |what| format!("it uses {what}, which this build lacks; it needs Stowaway \"9.1.0\" or later");
    assert_eq!(refusal(&forged(2, newer, &[])), needs("file format 2"));
    assert_eq!(
        refusal(&forged(1, |header| (newer(header), header.edition = 99).1, &[])),
        needs("rules edition 99")
    );
    assert_eq!(refusal(&forged(1, newer, &[(99, b"")])), needs("chunk kind 99"));
}

#[test]
fn an_unknown_optional_chunk_is_passed_over_and_kept() {
    let replay = Replay { extras: vec![(FIRST_OPTIONAL + 5, b"later".to_vec())], ..fought(40) };
    let read = Replay::from_bytes(&replay.to_bytes()).unwrap();
    assert_eq!((verdict(&read).status, read.blessed(PlayOptions::default()).unwrap()), (Status::Ok, replay));
}

#[test]
fn each_limit_is_refused_by_name() {
    assert!(refusal(&[&chunks::MAGIC[..], &vec![0; 16 << 20]].concat()).contains("16 MiB"));
    assert!(refusal(&forged(1, |header| header.title = "x".repeat(4097), &[])).contains("4 KiB"));
    assert!(
        refusal(&forged(1, |_| {}, &[(TICKS, &idle(MAX_TICKS)), (TICKS, &idle(1))]))
            .contains("24 game hours")
    );
    assert!(refusal(&forged(1, |_| {}, &[(TICKS, &idle(u32::MAX))])).contains("24 game hours"));

    let unplayable = |size, droids, ticks| {
        let bytes = forged(
            1,
            |header| (header.setup.size, header.setup.droids) = (size, droids),
            &[(TICKS, &idle(ticks))],
        );
        Replay::from_bytes(&bytes).unwrap().verify(PlayOptions::default()).unwrap_err().to_string()
    };
    assert!(unplayable(Some(257), None, 1).contains("from 24 to 256"));
    assert!(unplayable(None, Some(2001), 1).contains("limit of 2000"));
    assert!(unplayable(Some(256), Some(2000), MAX_TICKS).contains("--no-work-limit"));
}

#[test]
fn values_that_no_game_writes_are_damage() {
    // Steps: a fifth player; a stick past its travel; a run of no ticks; a nudge to no aim; a change
    // that no tick follows; an unknown command. Then an end at the wrong tick.
    let steps: [&[u8]; 6] =
        [&[241, 4, 216], &[242, 200, 216], &[240, 0], &[248, 1], &[245], &[246, 200, 216]];
    let steps =
        steps.map(|code| postcard::to_stdvec(&stored::Ticks::new(code.to_vec(), Vec::new())).unwrap());
    for chunk in steps.iter().map(|payload| (TICKS, &payload[..])).chain([(END, &[5, 1][..])]) {
        assert!(refusal(&forged(1, |_| {}, &[chunk])).contains("damaged at byte"), "{chunk:?}");
    }
    assert!(refusal(&forged(1, |header| header.setup.players = 9, &[])).contains("damaged"));
}

#[test]
fn expectations_are_checked_at_their_ticks_and_outlive_a_blessing() {
    let expecting = |texts: &[&str]| {
        let replay =
            Replay { expectations: texts.iter().map(|text| text.parse().unwrap()).collect(), ..fought(90) };
        verdict(&Replay::from_bytes(&replay.to_bytes()).unwrap().blessed(PlayOptions::default()).unwrap())
    };
    assert_eq!(expecting(&["tick == 90", "tick == 30 at 0:01", "tick == 0 at 0"]).status, Status::Ok);
    let failed = expecting(&["outcome == won", "tick > 0 at 91"]);
    assert_eq!(failed.status, Status::Failed);
    assert_eq!(
        failed.failures,
        [
            "expected `tick > 0 at 91`, but the replay ends at tick 90",
            "expected `outcome == won`, but `outcome` is \"playing\" at tick 90 (0:03)",
        ]
    );
}

#[test]
fn a_desync_names_its_second_and_part_and_a_blessing_mends_it() {
    let mut replay = fought(100);
    replay.checkpoints[1].0[WorldPart::Minds as usize] ^= 1;
    assert_eq!(
        verdict(&replay).desync.unwrap().to_string(),
        "first differs in second 2 (0:02, by tick 60), in: minds"
    );
    assert_eq!(
        replay.verify(PlayOptions { current_rules: true, ..PlayOptions::default() }).unwrap().status,
        Status::Ok
    );
    assert_eq!(replay.blessed(PlayOptions::default()).unwrap(), fought(100));

    let ends_elsewhere = Replay { end: fought(101).end, ..fought(100) };
    assert_eq!(verdict(&ends_elsewhere).desync.map(|desync| desync.second), Some(4));
}

/// The parts that the golden runs' desyncs name under changed rules.
fn golden_desyncs(edit: impl FnOnce(&mut RuleValues)) -> impl Iterator<Item = WorldPart> {
    let rules = Rules::newest().edited(edit).unwrap();
    let runs = fs::read_dir(golden("")).unwrap();
    let desync = move |path| {
        Playback::with_rules(Replay::read(path).unwrap(), PlayOptions::default(), rules.clone())
            .unwrap()
            .verify()
            .unwrap()
            .desync
    };
    runs.map(|entry| entry.unwrap().path()).filter_map(desync).flat_map(|desync| desync.parts)
}

#[test]
fn the_golden_runs_notice_a_change_to_any_weapon_or_drive() {
    assert_eq!(golden_desyncs(|_| {}).next(), None);
    for (index, module) in Rules::newest().modules.iter().enumerate() {
        let expected: &[WorldPart] = match module.part {
            // Its first shot may strike a wall.
            Part::Weapon(_) => &[WorldPart::Modules, WorldPart::Things, WorldPart::Map],
            Part::Drive(_) => &[WorldPart::Bodies],
            _ => continue,
        };
        let mut parts = golden_desyncs(|rules| match &mut rules.modules[index].part {
            Part::Weapon(weapon) => weapon.attack += 4,
            // A droid's tweak rounds down, and could swallow a change of one.
            Part::Drive(drive) => drive.forward_cm_s.0 += 2,
            _ => {}
        });
        assert!(
            parts.any(|part| expected.contains(&part)),
            "no golden run notices a change to `{}`",
            module.id
        );
    }
}

#[test]
fn the_bots_campaigns_take_under_a_thousand_bytes_a_minute() {
    for name in ["campaign_fighter.stow", "campaign_sneak.stow"] {
        let replay = Replay::read(golden(name)).unwrap();
        let per_minute = replay.to_bytes().len() as u32 * 1800 / replay.ticks();
        assert!(per_minute <= 1000, "{name}: {per_minute}");
    }
}
