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
}

/// How a droid fights.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roused {
    /// With a clear shot it comes no closer than this. At zero it rams.
    pub standoff_cm: Centimetres,
    /// It goes no further than this from its post.
    #[serde(default)]
    pub leash_cm: Option<Centimetres>,
    /// It runs for a terminal and calls the combat droids.
    #[serde(default)]
    pub raises_alarm: bool,
}
