//! Each kind of mistake is reported with its file, line and field.

use crate::rules::{ModFile, NEWEST_EDITION, Part, Perk, RuleFiles, RuleValues, Rules, Span};

fn refusal(files: &[(&str, &str)]) -> String {
    let files: Vec<_> =
        files.iter().map(|&(name, text)| ModFile { name: name.into(), text: text.into() }).collect();
    Rules::modded(NEWEST_EDITION, &files).unwrap_err().to_string()
}

/// A built-in list with one more row, and the line on which that starts.
fn with_row(list: &str, row: &str) -> (String, usize) {
    let start = list.trim_end().strip_suffix(']').unwrap();
    (format!("{start}{row}\n]"), start.lines().count() + 1)
}

#[test]
fn a_mistake_in_a_module_is_placed() {
    let gun = r#"(id: "gun", name: "Gun", integrity: 9, mass_kg: 1,
        part: Weapon(
            attack: 5, reload_ms: 500,
            range_cm: 900, mount: Hull(arc_deg: 20), welds: false,
            delivery: Shot(speed_cm_s: 1000, stray_deg: 1, pellets: 1),
            sound: (voice: "pulse", range_cm: 100)))"#;
    let any_number = "attack: expected a whole number from 0 to 65535";
    for (right, wrong, lines_down, words) in [
        ("attack: 5", "attack: 70000", 2, any_number),
        ("attack: 5", "attack: -5", 2, any_number),
        ("attack: 5", "attack: 5.5", 2, any_number),
        ("attack: 5", "attack: \"5\"", 2, any_number),
        ("attack: 5", "attack: lots", 2, any_number),
        ("attack: 5", "atack: 5", 2, "atack: no field here has this name; expected one of attack, "),
        ("attack: 5", "attack = 5", 2, "attack: expected a colon"),
        ("reload_ms: 500,", "reload_ms: 500, # slow", 2, "`#` does not start a comment here; write `//`"),
        ("attack: 5", "; slow\nattack: 5", 2, "`;` does not start a comment"),
        ("reload_ms: 500,", "reload_ms: 500 -- slow", 2, "`--` does not start a comment"),
        ("attack: 5", "\u{a0}attack: 5", 2, "it holds a no-break space"),
        (
            "attack: 5",
            "attack:\u{200b}5",
            2,
            "it holds a no-break space or another unseen character (U+200B)",
        ),
        ("attack: 5,", "attack: 5\u{ff0c}", 2, "`\u{ff0c}` is a full-width mark"),
        ("(voice", "{voice", 5, "this is RON and not JSON"),
        ("attack: 5,", "", 1, "attack: it is missing"),
        (", pellets: 1", "", 4, "pellets: it is missing"),
        ("mass_kg: 1,", "", 0, "mass_kg: it is missing"),
        ("welds: false", "attack: 1", 3, "attack: it is given twice"),
        ("welds: false", "welds: 0", 3, "welds: expected true or false"),
        ("reload_ms: 500,", "reload_ms: 500", 2, "reload_ms: expected a comma"),
        ("Hull", "Hul", 3, "mount: `Hul` is unknown; expected one of Hull, Turret"),
        ("\"Gun\"", "“Gun”", 0, "name: expected text in"),
        ("\"Gun\"", "\"\\u{1b}[2J\"", 0, "name: expected 1 to 100 printable characters"),
        ("pellets: 1", "pellets: 200", 4, "pellets: expected a whole number from 1 to 32"),
        ("pellets: 1", "pellets: 300", 4, "pellets: expected a whole number from 1 to 32"),
        ("range_cm: 100)", "range_cm: 60000)", 5, "range_cm: expected a whole number from 0 to 20000"),
        ("\"gun\"", "\"brain\"", 0, "id: `brain` is used twice"),
    ] {
        let (text, line) = with_row(RuleFiles::newest().modules, &gun.replace(right, wrong));
        let refusal = refusal(&[("modules.ron", &text)]);
        assert!(
            refusal.starts_with(&format!("modules.ron:{}: {words}", line + lines_down)),
            "{wrong}: {refusal}"
        );
    }
}

#[test]
fn a_mistake_in_a_droid_is_placed() {
    let droid = r#"(id: "new", name: "New", glyph: 'ñ', chassis: "war_frame",
        modules: [(module: "brain"),
            (module: "legs")],
        duty: Patrol, roused: (), cover: [], strain_per_min: 0, cards: ["ping",
            "nail"])"#;
    for (right, wrong, lines_down, words) in [
        ("war_frame", "pram", 0, "chassis: `pram` is not a chassis in chassis.ron"),
        ("ñ", "#", 0, "glyph: `#` is already the glyph of the map itself"),
        ("legs", "brain", 1, "modules: `new` needs one brain, not 2"),
        ("legs", "wings", 2, "module: `wings` is not a module in modules.ron"),
        (
            "\"legs\"",
            "\"legs\", strength_pct: 1000",
            2,
            "strength_pct: it takes `forward_cm_s` of `legs` too far",
        ),
        ("nail", "key", 4, "cards: `key` is not a duel card in cards.ron"),
    ] {
        let (text, line) = with_row(RuleFiles::newest().droids, &droid.replace(right, wrong));
        let refusal = refusal(&[("droids.ron", &text)]);
        assert!(
            refusal.starts_with(&format!("droids.ron:{}: {words}", line + lines_down)),
            "{wrong}: {refusal}"
        );
    }
}

#[test]
fn figures_that_contradict_each_other_are_refused() {
    let check = |edit: fn(&mut RuleValues), words: &str| {
        let refusal = Rules::newest().edited(edit).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    };
    check(|rules| rules.campaign.kinds[0].edge = Span(60, 50), "edge: the least, 60, is above the most, 50");
    check(|rules| rules.campaign.levels[0].crew.clear(), "crew: expected 1 to 250 entries, not 0");
    check(|rules| rules.chassis[0].capacity_kg = 1, "and its chassis carries 1");
    check(|rules| rules.tuning.threat.most = 1, "chase_at: it is above `most`");
    check(|rules| rules.tuning.coherence.after_ejection = 101, "after_ejection: it is above `full`");
    check(|rules| rules.firmware.most_chosen_level = 0, "cannot be shared out");
    check(|rules| rules.firmware.pieces[0].id = "mole".into(), "id: `mole` is already a trait");
    check(|rules| rules.firmware.pieces[1].id = rules.firmware.pieces[0].id.clone(), "is used twice");
    check(
        |rules| rules.firmware.pieces[0].perk = Perk::FieldMends { field: "lava".into(), mends: 1 },
        "`lava`",
    );
    check(
        |rules| (rules.firmware.traits[0].perk, rules.firmware.pieces) = (Some(Perk::CoreLurks), Vec::new()),
        "rest_s: this perk holds all the time",
    );
    check(|rules| rules.firmware.traits[0].perk = None, "rest_s: there is no `perk` to rest");
    check(
        |rules| (rules.decks.diggers.corridor_width.1, rules.decks.diggers.corridor_gap) = (4, 2),
        "corridor_gap: expected 3 or more",
    );
    check(
        |rules| (rules.modules[0].part, rules.modules[0].mass_kg) = (Part::Brain { firewall: 1 }, 999),
        "every brain must weigh the same",
    );
    check(
        |rules| {
            for module in &mut rules.modules {
                if let Part::Weapon(weapon) = &mut module.part {
                    (weapon.reload_ms.0, weapon.range_cm.0) = (0, 10_000);
                }
            }
        },
        "shots in flight",
    );
}

#[test]
fn a_built_in_file_that_a_mod_makes_wrong_is_not_blamed() {
    let modules = RuleFiles::newest().modules.replace("\"legs\"", "\"stilts\"");
    let refusal = refusal(&[("cards.ron", RuleFiles::newest().cards), ("modules.ron", &modules)]);
    assert!(refusal.starts_with("modules.ron: it does not suit the built-in droids.ron (line "), "{refusal}");
    assert!(refusal.contains("module: `legs` is not a module in modules.ron"), "{refusal}");
}

#[test]
fn a_file_cut_short_anywhere_is_refused_by_name() {
    let text = RuleFiles::newest().chassis.trim_end();
    for (length, _) in text.char_indices() {
        let refusal = refusal(&[("chassis.ron", &text[..length])]);
        assert!(refusal.starts_with("chassis.ron:"), "{refusal}");
    }
}

#[test]
fn the_files_in_a_replay_are_held_to_their_names_and_size() {
    let cards = ("cards.ron", RuleFiles::newest().cards);
    assert!(refusal(&[("../\u{1b}x.ron", "")]).starts_with("../\u{fffd}x.ron: no rule file has this name"));
    assert!(refusal(&[("Cards.ron", cards.1)]).starts_with("Cards.ron: no rule file has this name"));
    assert_eq!(refusal(&[cards, cards]), "cards.ron: the mod has it twice");
    let padded = format!("{}{}", cards.1, " ".repeat(ModFile::MAX_BYTES));
    assert_eq!(refusal(&[("cards.ron", &padded)]), format!("cards.ron: {}", ModFile::TOO_LARGE));
}

#[test]
fn what_comes_before_the_first_bracket_is_named() {
    for (start, words) in
        [("# Mine\n", "`#` does not"), ("```ron\n", "a line of backticks"), ("> ", "`>` is a mail")]
    {
        let refusal = refusal(&[("cards.ron", &format!("{start}{}", RuleFiles::newest().cards))]);
        assert!(refusal.starts_with(&format!("cards.ron:1: {words}")), "{refusal}");
    }
    assert!(refusal(&[("cards.ron", "// Soon.\n")]).starts_with("cards.ron:1: it holds no rules"));
}

#[test]
fn what_can_have_no_effect_is_warned_of_and_the_built_in_files_have_none() {
    let warnings = |edition: u32, files: &[(&str, &str)]| {
        let files: Vec<_> =
            files.iter().map(|&(name, text)| ModFile { name: name.into(), text: text.into() }).collect();
        Rules::modded(edition, &files).unwrap().warnings(&crate::audio::voice_names())
    };
    for edition in 1..=NEWEST_EDITION {
        assert_eq!(warnings(edition, &RuleFiles::of(edition).unwrap().listed()), [""; 0]);
    }
    let built_in = RuleFiles::newest();
    let droid = r#"(id: "new", name: "New", glyph: 'ñ', chassis: "war_frame", modules: [(module: "brain")],
        duty: Patrol, roused: (), cover: [], strain_per_min: 0, cards: ["ping"])"#;
    let chassis =
        r#"(id: "new", integrity: 9, defence: 0, radius_cm: 24, mass_kg: 9, slots: 9, capacity_kg: 9)"#;
    let module = r#"(id: "new", name: "New", integrity: 9, mass_kg: 1, part: Generator(supply_kw: 1))"#;
    let fixture = r#"(id: "new", name: "New", glyph: 'ñ', role: Decoration, odds: 0, integrity: 9, defence: 0, radius_cm: 24)"#;
    for (file, list, row, words) in [
        ("droids.ron", built_in.droids, droid, "is in no crew"),
        ("chassis.ron", built_in.chassis, chassis, "is no droid's chassis"),
        ("modules.ron", built_in.modules, module, "is in no droid or kit"),
        ("cards.ron", built_in.cards, r#"(id: "new", name: "New", face: Utility(Key))"#, "is in no hand"),
        ("fixtures.ron", built_in.fixtures, fixture, "is in no theme"),
    ] {
        let (text, line) = with_row(list, row);
        let [warning] = warnings(NEWEST_EDITION, &[(file, &text)]).try_into().unwrap();
        assert!(warning.starts_with(&format!("{file}:{line}: id: `new` {words}")), "{warning}");
    }
}
