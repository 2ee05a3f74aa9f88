//! What a mod holds that can have no effect. Such a mod is valid, so its author is only warned.

use serde_json::Value;

use super::source::{Mistake, RuleFiles, overlay};
use super::{Name, Rules};

/// Finding a warning's line takes a pass over its file.
const MOST_WARNINGS: usize = 20;

impl Rules {
    /// A warning for each such thing that is the mod's doing. It starts with the file's name, as an error does.
    pub fn warnings(&self, voices: &[String]) -> Vec<String> {
        let built_in = RuleFiles::of(self.edition()).expect("these rules were made from it");
        let files = overlay(built_in, self.mod_files()).expect("these rules were made from them");
        let mut idle = idle_entries(self);
        let values = serde_json::to_value(&**self).expect("rules are plain data");
        for (stem, value) in values.as_object().into_iter().flatten() {
            find_unknown_voices(stem, value, voices, &mut idle);
        }
        // A mod can also idle an entry of a file that it leaves alone, by taking away every use of it.
        let inherited =
            idle_entries(&Self::of_edition(self.edition()).expect("these rules were made from it"));
        idle.retain(|mistake| {
            self.mod_files().iter().any(|file| file.name == mistake.file())
                || !mistake.path.ends_with(".voice") && inherited.iter().all(|old| old.path != mistake.path)
        });
        let more = idle.split_off(idle.len().min(MOST_WARNINGS)).len();
        let mut warnings: Vec<_> =
            idle.into_iter().map(|mistake| mistake.report(files, self.mod_files()).to_string()).collect();
        if more > 0 {
            warnings.push(format!("{more} more of its entries can have no effect"));
        }
        warnings
    }
}

fn idle_entries(rules: &Rules) -> Vec<Mistake> {
    [idle_droids(rules), idle_parts(rules), idle_cards(rules), idle_fixtures(rules), idle_pieces(rules)]
        .into_iter()
        .flatten()
        .collect()
}

/// A mistake for each row of the file `stem` that is not in use. A row is its id, and whether it is.
fn unused<'a>(stem: &str, rows: impl Iterator<Item = (&'a Name, bool)>, why: &str) -> Vec<Mistake> {
    let idle = rows.enumerate().filter(|(_, (_, is_used))| !is_used);
    idle.map(|(row, (id, _))| Mistake::new(format_args!("{stem}.{row}.id"), format_args!("`{id}` {why}")))
        .collect()
}

fn is_drawn(glyph: char, rows: &[String]) -> bool {
    rows.iter().any(|row| row.contains(glyph))
}

fn idle_droids(rules: &Rules) -> Vec<Mistake> {
    let (campaign, tuning) = (&rules.campaign, &rules.tuning);
    let crews = campaign.levels.iter().flat_map(|level| &level.crew).chain(&rules.decks.skirmish.crew);
    let named: Vec<_> = crews
        .chain(&tuning.alert.reinforcements)
        .chain(tuning.alert.pursuer.iter().map(|pursuer| &pursuer.droid))
        .chain(tuning.ladder.iter().map(|ladder| &ladder.relief))
        .chain(rules.decks.density.iter().map(|density| &density.guard))
        .chain([&tuning.player.droid, &campaign.target, &rules.decks.finale.guard])
        .collect();
    let is_on_a_map =
        |glyph| is_drawn(glyph, &rules.tutorial.rows) || rules.pieces.iter().any(|piece| piece.has(glyph));
    let rows =
        rules.droids.iter().map(|droid| (&droid.id, named.contains(&&droid.id) || is_on_a_map(droid.glyph)));
    unused(
        "droids",
        rows,
        "is in no crew, so it never appears; name it in a `crew` of campaign.ron or decks.ron",
    )
}

fn is_handed_out(id: &Name, rules: &Rules) -> bool {
    rules.firmware.kit.contains(id) || rules.tutorial.treasure.contains(id)
}

/// Chassis and modules.
fn idle_parts(rules: &Rules) -> Vec<Mistake> {
    let frames = rules
        .chassis
        .iter()
        .map(|frame| (&frame.id, rules.droids.iter().any(|droid| droid.chassis == frame.id)));
    let fitted: Vec<_> =
        rules.droids.iter().flat_map(|droid| &droid.modules).map(|fitting| &fitting.module).collect();
    let modules = rules.modules.iter().map(|module| {
        (&module.id, module.loot > 0 || fitted.contains(&&module.id) || is_handed_out(&module.id, rules))
    });
    let mut idle = unused("chassis", frames, "is no droid's chassis, so it never appears");
    idle.extend(unused("modules", modules, "is in no droid or kit and has no `loot`, so it never appears"));
    idle
}

fn idle_cards(rules: &Rules) -> Vec<Mistake> {
    let hacking = &rules.tuning.hacking;
    let hands = rules.droids.iter().flat_map(|droid| &droid.cards).chain(&hacking.deck);
    let dealt: Vec<_> = hands.chain(&rules.tutorial.cards).chain([&hacking.built_in, &hacking.key]).collect();
    let rows = rules
        .cards
        .iter()
        .map(|card| (&card.id, card.loot > 0 || dealt.contains(&&card.id) || is_handed_out(&card.id, rules)));
    unused("cards", rows, "is in no hand or kit and has no `loot`, so it never appears")
}

fn idle_fixtures(rules: &Rules) -> Vec<Mistake> {
    let frontier = &rules.decks.frontier;
    let themes = frontier.themes.iter().chain([&frontier.reactor, &frontier.vault, &frontier.hangar]);
    let furniture = themes.flat_map(|theme| theme.along_walls.iter().chain(&theme.in_rows));
    let mut named: Vec<_> = furniture.chain([&rules.decks.finale.core]).collect();
    named.extend(rules.decks.density.iter().flat_map(|density| &density.stand_ins).map(|(id, _)| id));
    if let Some(hazards) = &rules.decks.hazards {
        let all = hazards.strewn.iter().chain(&hazards.wired);
        named.extend(all.flat_map(|hazard| hazard.by_walls.iter().chain(&hazard.in_the_open)));
        named.extend(hazards.watches.iter().flat_map(|watch| [&watch.trigger, &watch.device]));
    }
    let pieces = rules.pieces.iter().map(|piece| &piece.rows);
    let plans =
        || rules.rooms.iter().map(|room| &room.rows).chain(pieces.clone()).chain([&rules.tutorial.rows]);
    let rows = rules.fixture_kinds().map(|kind| {
        let fixture = &rules[kind];
        let is_picked = fixture.odds > 0 || rules.fixture_for(fixture.role) == kind;
        (
            &fixture.id,
            is_picked || named.contains(&&fixture.id) || plans().any(|rows| is_drawn(fixture.glyph, rows)),
        )
    });
    unused("fixtures", rows, "is in no theme or room and has no `odds`, so it never appears")
}

fn idle_pieces(rules: &Rules) -> Vec<Mistake> {
    let are_placed = rules.decks.pieces.as_ref().is_some_and(|siting| siting.per_deck.1 > 0);
    let rows = rules.pieces.iter().map(|piece| (&piece.id, are_placed));
    unused("pieces", rows, "never appears, because `pieces` in decks.ron gives a deck none")
}

/// `value` is the part of the rules at `path`.
fn find_unknown_voices(path: &str, value: &Value, voices: &[String], found: &mut Vec<Mistake>) {
    match value {
        Value::String(voice) if path.ends_with(".voice") && !voices.contains(voice) => {
            // A name with a slash is one thing's variant of a voice.
            let plain: Vec<_> =
                voices.iter().map(String::as_str).filter(|name| !name.contains('/')).collect();
            let problem =
                format_args!("`{voice}` is not a voice, so it is silent; they are {}", plain.join(", "));
            found.push(Mistake::new(path, problem));
        }
        Value::Array(items) => {
            for (place, item) in items.iter().enumerate() {
                find_unknown_voices(&format!("{path}.{place}"), item, voices, found);
            }
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                // A variant adds nothing to a path.
                let is_variant = name.starts_with(char::is_uppercase);
                let inner = if is_variant { path.to_owned() } else { format!("{path}.{name}") };
                find_unknown_voices(&inner, field, voices, found);
            }
        }
        _ => {}
    }
}
