//! Kinds of droid: `droids.ron`.

use serde::{Deserialize, Serialize};

use super::units::{Centimetres, Name, Percent};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DroidSpec {
    pub id: Name,
    pub name: Name,
    /// Its character in the map's text form.
    pub glyph: char,
    pub chassis: Name,
    pub modules: Vec<Fitting>,
    /// Neutral until harmed.
    #[serde(default)]
    pub civilian: bool,
    pub duty: Duty,
    pub roused: Roused,
    /// What it duels with, in an order that is dealt afresh for each duel.
    pub cards: Vec<Name>,
    /// Where it has business, as a host.
    pub cover: Vec<Area>,
    /// The coherence that it costs as a host.
    pub strain_per_min: u16,
}

/// A kind of place on a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Area {
    Corridor,
    /// A room with no machine.
    Store,
    /// A room with a terminal.
    Control,
    /// A room with a power core.
    Reactor,
    /// A room with treasure.
    Vault,
}

/// A standard module, with this droid's tweaks.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fitting {
    pub module: Name,
    #[serde(default)]
    pub name: Option<Name>,
    #[serde(default)]
    pub integrity: Option<u16>,
    #[serde(default)]
    pub strength_pct: Option<Percent>,
}

/// What a droid does at peace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    Patrol,
    Guard,
    Courier,
    Mend,
    Sweep,
    /// Back and forth along one lane.
    Haul,
    /// A step at a time, at random.
    Jitter,
    /// Short walks, at random.
    Wander,
    Stand,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tactic {
    /// Follows paths, and fires.
    #[default]
    Hunt,
    /// Makes straight for where it last saw its target, sliding along walls.
    Stalk,
    /// Keeps to its lane, at full speed.
    Crush,
    /// Closes in, and opens a duel.
    Duel,
    /// Stays put, and strikes whatever is in reach.
    Lash,
}

/// How a droid fights.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roused {
    #[serde(default)]
    pub tactic: Tactic,
    /// With a clear shot it comes no closer than this. At zero it rams.
    #[serde(default)]
    pub standoff_cm: Centimetres,
    /// It goes no further than this from its post.
    #[serde(default)]
    pub leash_cm: Option<Centimetres>,
    /// It runs for a terminal and calls the combat droids.
    #[serde(default)]
    pub raises_alarm: bool,
}
