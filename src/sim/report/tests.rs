use std::collections::BTreeSet;

use serde_json::Value;

use super::*;
use crate::replay::{PlayOptions, Playback, Replay};
use crate::rules::Rules;

/// Asserts that `value` fits `shape`, and notes each path that it has.
pub fn visit(path: &str, value: &Value, shape: &Shape, seen: &mut BTreeSet<String>) {
    seen.insert(path.to_owned());
    match (shape, value) {
        (Shape::OrNull(_), Value::Null) | (Shape::Flag, Value::Bool(_)) | (Shape::Hash, Value::String(_)) => {
        }
        (Shape::Number, _) if value.is_i64() => {}
        (Shape::Word(known), Value::String(word)) if known.contains(word) => {}
        (Shape::OrNull(inner), _) => visit(path, value, inner, seen),
        (Shape::List(inner), Value::Array(items)) => {
            for item in items {
                visit(path, item, inner, seen);
            }
        }
        (Shape::Record(fields), Value::Object(found)) => {
            for (key, value) in found {
                let (_, inner) = fields.iter().find(|(name, _)| name == key).expect(key);
                visit(&format!("{path}.{key}"), value, inner, seen);
            }
        }
        _ => panic!("{path} is {value}, which is not {shape:?}"),
    }
}

pub fn paths_in(path: &str, shape: &Shape) -> Vec<String> {
    match shape {
        Shape::OrNull(inner) | Shape::List(inner) => paths_in(path, inner),
        Shape::Record(fields) => {
            fields.iter().flat_map(|(name, inner)| paths_in(&format!("{path}.{name}"), inner)).collect()
        }
        _ => vec![path.to_owned()],
    }
}

#[test]
fn the_shape_has_all_that_real_reports_have_and_no_more() {
    let shape = Shape::of_report(&Rules::newest());
    let mut seen = BTreeSet::new();
    for bytes in [
        &include_bytes!("../../../replays/editions/1/runs/tutorial.stow")[..],
        include_bytes!("../../../replays/editions/1/runs/brawl.stow"),
        include_bytes!("../../../replays/editions/1/runs/bomb.stow"),
        include_bytes!("../../../replays/scenarios/staging/every-body-line.txt"),
        include_bytes!("../../../replays/scenarios/staging/every-station-line.txt"),
        include_bytes!("../../../replays/scenarios/guardians/curator-standing-still.txt"),
    ] {
        let mut playback = Playback::new(Replay::from_bytes(bytes).unwrap(), PlayOptions::default()).unwrap();
        while playback.step() {
            if playback.tick() % 60 == 1 {
                visit("", &playback.sim().report(), &shape, &mut seen);
            }
        }
    }
    let mut unseen = paths_in("", &shape);
    // All items share one shape, though only a container ever holds a card.
    unseen.retain(|path| {
        !seen.contains(path) && ![".players.cargo.card", ".wrecks.salvage.card"].contains(&&**path)
    });
    assert_eq!(unseen, [""; 0]);
}

#[test]
fn the_manual_lists_every_event() {
    let manual = include_str!("../../../docs/events.md");
    for event in EventName::ALL {
        let name = format!("`{}`", event.name());
        let mut rows = manual.lines().filter(|line| line.starts_with('|'));
        assert!(rows.any(|row| row.split('|').nth(1).is_some_and(|names| names.contains(&name))), "{name}");
    }
}
