//! Every path that the report can have, and every value that each can hold. A condition is held to this
//! before it is tried, so that a slip in it cannot pass for ever.

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned};

use self::Shape::{Flag, Hash, List, Number, OrNull, Record, Word};
use crate::rules::{Aim, CELL_ID, Name, Part, Rules};
use crate::sim::{Activity, AlertCause, Conduct, Giveaway, Outcome, SeatState, Stats, Term};

/// What can stand at one place in the report.
#[derive(Clone, Debug)]
pub enum Shape {
    Number,
    Flag,
    /// One of these.
    Word(Vec<String>),
    /// Sixteen hexadecimal digits.
    Hash,
    OrNull(Box<Shape>),
    List(Box<Shape>),
    /// An item of cargo has only some of its record's fields. Every other thing has them all.
    Record(Vec<(String, Shape)>),
}

impl Shape {
    /// The shape of the whole report, in a run under these rules.
    pub fn of_report(rules: &Rules) -> Self {
        let stats = serde_json::to_value(Stats::default()).expect("stats are plain data");
        let stats = stats.as_object().into_iter().flatten().map(|(name, _)| (name.clone(), Number));
        let alert = numbers(&["level", "points"]).with("cause", variants::<AlertCause>());
        let wreck_kind = ids(rules.droids.iter().map(|droid| &droid.id), &["parts"]);
        let weapons = rules.modules.iter().filter(|module| matches!(module.part, Part::Weapon(_)));
        let shot = thing(ids(weapons.map(|weapon| &weapon.id), &[])).with_numbers(&["owner", "attack"]);
        numbers(&["tick", "droids_left"])
            .with("outcome", variants::<Outcome>())
            .with("stats", Record(stats.collect()))
            .with("score", Number.or_null())
            .with("score_terms", numbers(&Term::ALL.map(Term::name)).or_null())
            .with("conducts", variants::<Conduct>().list())
            .with("hash", Hash)
            .with("alert", alert)
            .with("station", station(rules).or_null())
            .with("players", player(rules).list())
            .with("droids", crew(rules).list())
            .with("fixtures", fixture(rules).list())
            .with("wrecks", thing(wreck_kind).with("salvage", item(rules).list()).list())
            .with("shots", shot.list())
            .with("fields", patch(rules).list())
            .with("wires", numbers(&["id", "trigger", "device"]).with("live", Flag).list())
            .with("guardian", guardian(rules).or_null())
            .with("map", map())
    }

    pub fn without_null(&self) -> &Self {
        match self {
            OrNull(inner) => inner,
            shape => shape,
        }
    }

    fn list(self) -> Self {
        List(Box::new(self))
    }

    pub(super) fn or_null(self) -> Self {
        OrNull(Box::new(self))
    }

    /// This record with one more field.
    fn with(self, name: &str, shape: Self) -> Self {
        let Record(mut fields) = self else { unreachable!("only a record has fields") };
        fields.push((name.to_owned(), shape));
        Record(fields)
    }

    fn with_numbers(self, names: &[&str]) -> Self {
        names.iter().fold(self, |record, name| record.with(name, Number))
    }
}

fn numbers(names: &[&str]) -> Shape {
    Record(Vec::new()).with_numbers(names)
}

/// Ids from the rules, and the report's own words for what has none.
pub(super) fn ids<'a>(ids: impl Iterator<Item = &'a Name>, others: &[&'a str]) -> Shape {
    Word(ids.map(|id| &**id).chain(others.iter().copied()).map(str::to_owned).collect())
}

/// The names of an enum's variants, which serde lists when it is given one that it does not know.
pub(super) fn variants<T: DeserializeOwned>() -> Shape {
    #[derive(Debug, thiserror::Error)]
    #[error("expected one of {0:?}")]
    struct Expected(&'static [&'static str]);

    impl de::Error for Expected {
        fn custom<M: std::fmt::Display>(_: M) -> Self {
            Self(&[])
        }

        fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
            Self(expected)
        }
    }

    let Expected(names) = T::deserialize(StrDeserializer::new("")).err().expect("every variant has a name");
    Word(names.iter().map(|name| name.to_lowercase()).collect())
}

fn station(rules: &Rules) -> Shape {
    numbers(&["number", "decks", "deck"])
        .with("kind", ids(rules.campaign.kinds.iter().map(|kind| &kind.id), &["tutorial"]))
        .with("objective", variants::<Aim>())
        .with("objective_met", Flag)
        .with("escape_ticks", Number.or_null())
        .with("tutorial_stop", Number.or_null())
}

fn guardian(rules: &Rules) -> Shape {
    numbers(&["id", "shield_ticks"])
        .with("kind", ids(rules.guardians.kinds.iter().map(|guardian| &guardian.id), &[]))
        .with("phase", super::event_names::phases(rules).or_null())
}

fn patch(rules: &Rules) -> Shape {
    let kinds = ids(rules.fields.kinds.iter().map(|field| &field.id), &[]);
    numbers(&["x", "y"]).with("kind", kinds).with("ticks_left", Number.or_null())
}

fn map() -> Shape {
    numbers(&["width", "height", "lamps_lit"])
        .with("open_doors", numbers(&["x", "y", "open_pct"]).list())
        .with("damaged_tiles", numbers(&["x", "y", "damage"]).with("broken", Flag).list())
        .with("class_doors", numbers(&["x", "y", "class"]).list())
        .with("locked_down", Flag)
}

fn thing(kind: Shape) -> Shape {
    numbers(&["id", "x_cm", "y_cm"]).with("kind", kind)
}

fn droid(rules: &Rules) -> Shape {
    thing(ids(rules.droids.iter().map(|droid| &droid.id), &[]))
        .with_numbers(&["heading_deg", "chassis", "brain", "charge_kj", "supply_kw", "draw_kw"])
        .with_numbers(&["class", "recharge_ticks"])
        .with("variant", ids(rules.tuning.variants.iter().map(|variant| &variant.id), &[]).or_null())
        .with("clock_ticks", Number.or_null())
        .with("winding_up", Flag)
        .with("raised", Flag)
        .with("modules", module(rules, &[]).list())
}

fn crew(rules: &Rules) -> Shape {
    droid(rules)
        .with("hostile", Flag)
        .with("turned", Flag)
        .with("activity", variants::<Activity>())
        .with("target", Number.or_null())
        .with("threat", Number)
}

fn player(rules: &Rules) -> Shape {
    droid(rules)
        .with("state", variants::<SeatState>())
        .with("vote", Number.or_null())
        .with("lock", Number.or_null())
        .with("cargo", item(rules).list())
        .with("cards", card(rules).list())
        .with("resting", card(rules).list())
        .with("worn_firewall", Number)
        .with("duel", duel(rules).or_null())
        .with("in_host", Flag)
        .with("traits", ids(rules.firmware.traits.iter().map(|spec| &spec.id), &[]).list())
        .with("firmware", ids(rules.firmware.pieces.iter().map(|spec| &spec.id), &[]).list())
        .with("skills", numbers(&["gunnery", "hacking", "stealth", "tinkering"]))
        .with_numbers(&["coherence", "static_ticks"])
        .with("giveaway", variants::<Giveaway>().or_null())
}

fn duel(rules: &Rules) -> Shape {
    numbers(&["opponent", "firewall", "opponent_firewall", "exchanges_left", "chain", "shield", "infection"])
        .with("offer", card(rules).list())
}

fn fixture(rules: &Rules) -> Shape {
    thing(ids(rules.fixtures.iter().map(|fixture| &fixture.id), &[]))
        .with("integrity", Number)
        .with("locked", Flag)
        .with("spent", Flag)
        .with("contents", item(rules).list())
}

fn card(rules: &Rules) -> Shape {
    ids(rules.cards_and_upgrades().map(|card| &rules[card].id), &[])
}

fn module(rules: &Rules, other_kinds: &[&str]) -> Shape {
    numbers(&["integrity"])
        .with("kind", ids(rules.modules.iter().map(|module| &module.id), other_kinds))
        .with("on", Flag)
        .with("working", Flag)
}

fn item(rules: &Rules) -> Shape {
    module(rules, &[CELL_ID, "scrap", "injector", "card"]).with("card", card(rules))
}
