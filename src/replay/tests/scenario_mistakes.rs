//! A mistake in a scenario gets its line and its cause.

use super::scenarios::{corridor, text_of};
use crate::replay::{PlayOptions, Replay};

fn complaint(bytes: &[u8]) -> String {
    match Replay::from_bytes(bytes) {
        Ok(replay) => replay.verify(PlayOptions::default()).expect_err("it has a mistake").to_string(),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn check(text: &str, line: usize, cause: &str) {
    let complaint = complaint(text.as_bytes());
    assert!(complaint.starts_with(&format!("line {line}: ")) && complaint.contains(cause), "{complaint}");
}

#[test]
fn in_the_drawing() {
    for (row, line, cause) in [
        ("%@.?%", 5, "`?`, in column 4 of the row (at 3,1), is none of the map's characters"),
        ("%@\t.%", 5, "a tab, in column 3"),
        ("%@·.%", 5, "`·` (U+00B7)"),
        ("%...%", 4, "no row has an `@`"),
        ("", 4, "no row has an `@`"),
        ("%@.@%", 5, "a second `@` at 3,1"),
        ("%@..#", 5, "the hull has a hole at 4,1"),
        ("%@. %", 5, "the hull has a hole at 2,1"),
    ] {
        check(&text_of(&corridor(row)), line, cause);
    }
    check(&text_of("row %@#%"), 4, "a row is one quotation");
    check(&text_of("host sentry"), 3, "`row` lines, and this has none");
}

#[test]
fn in_the_last_of_these_lines() {
    let deck = corridor("%@.#lX+T%");
    for (lines, cause) in [
        ("hots sentry", "row, piece, alert, encounter"),
        ("host", "expected `host KIND`"),
        ("still 3", "expected `still`"),
        ("host sentri", "`sentri` is not a droid; choose from core, lancer"),
        ("host sentry\nhost lancer", "given twice"),
        ("put lancer 3,1", "3,1 is in a wall"),
        ("put lancer 6,1", "6,1 is in a door"),
        ("put lancer 30,1", "30,1 is outside the hull"),
        ("put lancer -1,1", "`-1` is not a whole number from 0 to 255"),
        ("put crate 4,1", "4,1 is taken by `l`"),
        ("put lance 2,1", "`lance` is not a droid or a fixture"),
        ("the sentry", "the deck has no `sentry`; it has crate, lancer, terminal"),
        ("the lancer 2,1", "2,1 has no `lancer`; it has nothing"),
        ("the lancer 4", "such as 3,1"),
        ("player 1", "from 0 to 0; `players` says how many"),
        ("at 5,1", "5,1 is filled by the crate"),
        ("at 0,0", "0,0 is in the hull"),
        ("still", "for player 0: `still` is for a droid that is no player"),
        ("the lancer\nhost sentry", "for the lancer at 4,1: `host` is for a player"),
        ("the crate\nchassis 3", "`chassis` is for a player or a droid"),
        ("the lancer\nholds cell", "`holds` is for a container"),
        ("the lancer\nintegrity 3", "`integrity` is for a fixture"),
        ("the terminal\nlocked", "only a container has a lock"),
        ("the crate\nintegrity 0", "from 1 to 28"),
        ("the crate\nholds cell:3", "`cell` is not a module"),
        ("facing up", "`up` is not a direction; choose from east"),
        ("facing 360", "from 0 to 359"),
        ("fit armour", "`armour` weighs 16 kg, and the chassis has 26 of its 38 kg in use"),
        ("fit iff iff iff", "all 11 slots are in use"),
        ("fit brain", "`brain` is not a spare module"),
        ("fit lance:41", "from 0 to 40"),
        ("remove brain", "a brain cannot be removed"),
        ("remove legs", "`legs` is not one of its modules; choose from brain, micro_cell"),
        ("damaged hover", "as in `hover:5`"),
        ("chassis 0", "from 1 to 80"),
        ("charge 601", "from 0 to 600"),
        ("coherence 101", "from 0 to 100"),
        ("cargo key", "`key` is a card, so it goes in `cards`"),
        (&format!("cargo{}", " cell".repeat(16)), "room for 15 items, not 16"),
        (&format!("cards{}", " key".repeat(41)), "room for 40 cards, not 41"),
        ("cards cell", "`cell` is not a card"),
        ("trait mole\ntrait mole", "all different"),
        ("skills 0 0 0 10", "from 0 to 9"),
        ("alert 6", "from 1 to 5"),
        ("encounter party", "choose from purge, nanites"),
        ("objective steal", "the deck has no archive"),
        ("size 30", "`size` is for a skirmish"),
        ("item cell", "a scenario has no `item`"),
        ("1 wait\nhost sentry", "comes before the inputs"),
        ("end\nhost sentry", "this comes after `end`"),
    ] {
        check(&text_of(&format!("{deck}\n{lines}")), 6 + lines.lines().count(), cause);
    }
}

#[test]
fn in_the_mode() {
    let text = text_of(&corridor("%@%"));
    check(
        &text.replace("scenario", "skirmish"),
        4,
        "`row` is for `mode scenario`, and this is `mode skirmish`",
    );
    check(&text.replace("mode", "trait mole\nmode"), 4, "`mode scenario` comes before any `trait`");
}

#[test]
fn a_binary_file_has_no_line_numbers_and_so_quotes_the_line() {
    let text = text_of(&format!("{}\nput lancer 0,1", corridor("%@%")));
    let complaint = complaint(&Replay::from_bytes(text.as_bytes()).unwrap().to_bytes());
    assert!(complaint.starts_with("the scenario's line `put lancer 0,1`: 0,1 is in the hull"), "{complaint}");
}

#[test]
fn past_a_limit() {
    let full_of = |glyph: &str, rows: usize| {
        let hull = format!("row \"{}\"\n", "%".repeat(252));
        let row = format!("row \"%{}%\"\n", glyph.repeat(250));
        format!("{hull}row \"%@{}%\"\n{}{hull}", ".".repeat(249), row.repeat(rows))
    };
    for (lines, line, cause) in [
        (corridor(&"%".repeat(257)), 4, "256 tiles for a row"),
        ("row \"%\"\n".repeat(257), 260, "256 rows"),
        ("still\n".repeat(1001), 1004, "1000 lines"),
        (format!("cards{}", " key".repeat(513)), 4, "2 KiB"),
        (full_of("c", 9), 14, "2000 droids"),
        (full_of("c", 8) + "put lancer 2,1", 15, "2000 droids"),
        (full_of("O", 41), 46, "10000 things"),
        (full_of("c", 8) + "the crew\n" + &"still\n".repeat(11), 26, "20000 changes"),
    ] {
        check(&text_of(&lines), line, cause);
    }
}
