//! Every kind of line that a scenario has. docs/scenarios.md has a row for each.

use std::ops::RangeInclusive;

use super::stage::{Crewman, Player, Stage};
use super::{deck_lines, droid_lines, fixture_lines, player_lines, station_lines};
use crate::rules::Rules;
use crate::sim::Rig;
use crate::sim::things::Thing;

pub const ROW: &str = "row";
pub const PIECE: &str = "piece";
pub const PUT: &str = "put";

/// The error is the cause of a mistake, without its line.
pub type Staged = Result<(), String>;

#[derive(Debug)]
pub struct LineKind {
    pub keyword: &'static str,
    /// What follows the keyword, for messages.
    form: &'static str,
    /// How many values it takes.
    pub counts: RangeInclusive<usize>,
    pub effect: Effect,
}

/// What a line changes. All but the first two are applied to each subject: what the last `put`, `the` or `player` named.
#[derive(Clone, Copy, Debug)]
pub enum Effect {
    /// Only the map, which is drawn before any other line is applied.
    Drawing,
    Stage(fn(&mut Stage<'_>, &[&str]) -> Staged),
    Player(fn(Player<'_>, &[&str], &Rules) -> Staged),
    Crewman(fn(Crewman<'_>, &[&str], &Rules) -> Staged),
    /// A player's body or any other droid's.
    Rig(fn(&mut Rig, &[&str], &Rules) -> Staged),
    Thing(fn(&mut Thing, &[&str], &Rules) -> Staged),
}

impl LineKind {
    /// What to say of a line that does not have this form.
    pub fn misshapen(&self) -> String {
        format!("expected `{}`", [self.keyword, self.form].join(" ").trim_end())
    }
}

const fn line(
    keyword: &'static str,
    form: &'static str,
    counts: RangeInclusive<usize>,
    effect: Effect,
) -> LineKind {
    LineKind { keyword, form, counts, effect }
}

const MANY: usize = usize::MAX;

pub static KINDS: &[LineKind] = &[
    line(ROW, "\"TILES\"", 1..=1, Effect::Drawing),
    line(PIECE, "ID", 1..=1, Effect::Drawing),
    line("alert", "LEVEL", 1..=1, Effect::Stage(deck_lines::alert)),
    line("encounter", "KIND", 1..=1, Effect::Stage(deck_lines::encounter)),
    line("objective", "AIM", 1..=1, Effect::Stage(deck_lines::objective)),
    line("escape", "", 0..=0, Effect::Stage(deck_lines::escape)),
    line("door", "X,Y CLASS", 3..=3, Effect::Stage(deck_lines::door)),
    line("field", "KIND X,Y [X,Y]", 3..=5, Effect::Stage(station_lines::field)),
    line("spill", "KIND X,Y REACH", 4..=4, Effect::Stage(station_lines::spill)),
    line("wire", "X,Y X,Y...", 4..=MANY, Effect::Stage(station_lines::wire)),
    // These three choose the subjects.
    line(PUT, "KIND X,Y", 3..=3, Effect::Stage(deck_lines::choose_things)),
    line("the", "KIND [X,Y]", 1..=3, Effect::Stage(deck_lines::choose_things)),
    line("player", "ID", 1..=1, Effect::Stage(deck_lines::choose_player)),
    line("at", "X,Y", 2..=2, Effect::Player(player_lines::at)),
    line("host", "KIND", 1..=1, Effect::Player(player_lines::host)),
    line("cards", "CARD...", 0..=MANY, Effect::Player(player_lines::cards)),
    line("cargo", "ITEM...", 1..=MANY, Effect::Player(player_lines::cargo)),
    line("trait", "ID", 1..=1, Effect::Player(player_lines::add_trait)),
    line("firmware", "ID...", 1..=MANY, Effect::Player(player_lines::firmware)),
    line("skills", "G H S T", 4..=4, Effect::Player(player_lines::skills)),
    line("coherence", "POINTS", 1..=1, Effect::Player(player_lines::coherence)),
    line("worn", "POINTS", 1..=1, Effect::Player(player_lines::worn)),
    line("fit", "MODULE...", 1..=MANY, Effect::Rig(droid_lines::fit)),
    line("remove", "MODULE...", 1..=MANY, Effect::Rig(droid_lines::remove)),
    line("chassis", "POINTS", 1..=1, Effect::Rig(droid_lines::chassis)),
    line("damaged", "MODULE:POINTS...", 1..=MANY, Effect::Rig(droid_lines::damaged)),
    line("charge", "KJ", 1..=1, Effect::Rig(droid_lines::charge)),
    line("variant", "ID", 1..=1, Effect::Rig(droid_lines::variant)),
    line("clock", "SECONDS", 1..=1, Effect::Rig(droid_lines::clock)),
    line("recharging", "SECONDS", 1..=1, Effect::Rig(droid_lines::recharging)),
    line("still", "", 0..=0, Effect::Crewman(droid_lines::still)),
    line("hostile", "", 0..=0, Effect::Crewman(droid_lines::hostile)),
    line("hunting", "", 0..=0, Effect::Crewman(droid_lines::hunting)),
    line("recruited", "", 0..=0, Effect::Crewman(droid_lines::recruited)),
    line("vacant", "", 0..=0, Effect::Crewman(droid_lines::vacant)),
    line("facing", "DIRECTION", 1..=1, Effect::Thing(droid_lines::facing)),
    line("wrecked", "", 0..=0, Effect::Thing(droid_lines::wrecked)),
    line("holds", "ITEM...", 1..=MANY, Effect::Thing(fixture_lines::holds)),
    line("hacked", "", 0..=0, Effect::Thing(station_lines::hacked)),
    line("locked", "", 0..=0, Effect::Thing(fixture_lines::locked)),
    line("unlocked", "", 0..=0, Effect::Thing(fixture_lines::unlocked)),
    line("integrity", "POINTS", 1..=1, Effect::Thing(fixture_lines::integrity)),
];
