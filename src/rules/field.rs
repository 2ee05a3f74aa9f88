//! What can lie on a tile or fill its air: `fields.ron`, which explains the table.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::units::{Centimetres, CentimetresPerSecond, Milliseconds, Name, Seconds, Sound};

/// The most rows of the table. A [`FieldSet`] has a bit for each.
pub const MAX_FIELD_KINDS: u16 = 16;

rule_types! {
    #[derive(Default)]
    pub struct FieldRules {
        /// The time between two steps of spreading and ageing.
        step_ms: Milliseconds [ANY],
        /// A field harms what is in it once in so many steps.
        steps_per_bite: u8 [BYTE],
        /// The most patches on one deck.
        most_patches: u16 [0..=4000],
        /// What every explosion leaves.
        #[serde(default)]
        blast: Option<Spill>,
        /// What every wreck leaks.
        #[serde(default)]
        wreck: Option<Spill>,
        /// What a torch starts, if it strikes where there is fuel for it.
        #[serde(default)]
        torch: Option<Name>,
        kinds: Vec<FieldSpec> [0..=MAX_FIELD_KINDS],
    }

    pub struct FieldSpec {
        id: Name,
        name: Name,
        layer: Layer,
        lasts_s: Seconds [1..=600],
        /// What it sounds like for as long as it lasts.
        sound: Sound [EARSHOT],
        /// It ends these where it comes, and keeps them out.
        #[serde(default)]
        quenches: Vec<Name> [LIST],
        /// It spreads to these, however far they lead, and uses them up.
        #[serde(default)]
        feeds_on: Vec<Name> [LIST],
        /// What takes its place when it ends.
        #[serde(default)]
        leaves: Option<Spill>,
        /// Of each bite at a droid or a standing fixture in it.
        #[serde(default)]
        attack: u16 [ANY],
        /// It cuts the wires that it covers.
        #[serde(default)]
        cuts_wires: bool,
        /// No optics, LIDAR, camera or beam sees through it.
        #[serde(default)]
        blinds: bool,
        /// No sound starts in it or crosses it.
        #[serde(default)]
        silences: bool,
        /// It lights its tile and those round it.
        #[serde(default)]
        lights: bool,
        /// What a shock does to all who stand in one pool of it.
        #[serde(default)]
        conducts: Option<Jolt>,
        #[serde(default)]
        slips: Vec<Slip> [LIST],
        #[serde(default)]
        drags: Option<Drag>,
        #[serde(default)]
        avoided: Caution,
        /// The droids that come to clear it away.
        #[serde(default)]
        draws: Vec<Name> [LIST],
        /// The droids that it neither bites nor blinds.
        #[serde(default)]
        spares: Vec<Name> [LIST],
    }

    /// A tile has at most one patch in each.
    #[derive(Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Layer {
        /// A body that hovers is clear of it.
        Floor,
        Air,
    }

    /// A field let loose on one tile.
    pub struct Spill {
        field: Name,
        /// How many tiles it spreads.
        reach: u8 [0..=12],
    }

    #[derive(Copy)]
    pub struct Jolt {
        attack: u16 [ANY],
        stun_ms: Milliseconds [ANY],
    }

    /// What happens to a body that comes on to it faster than a creep.
    #[derive(Copy)]
    pub struct Slip {
        footing: Footing,
        slide_cm: Centimetres [REACH],
        #[serde(default)]
        stun_ms: Option<Milliseconds> [ANY],
    }

    /// How a drive meets the floor.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Footing {
        Hover,
        Legs,
        Wheels,
        Tracks,
    }

    /// A pull towards the tile where it was spilt.
    #[derive(Copy)]
    pub struct Drag {
        speed_cm_s: CentimetresPerSecond [DRIVE_SPEED],
        /// A heavier body than this stands fast.
        most_kg: u16 [MASS],
        /// Of each bite at whatever has reached that tile.
        attack: u16 [ANY],
    }

    /// When the crew go round something.
    #[derive(Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Caution {
        #[default]
        Never,
        /// Not while they hunt, search or check, so they can be lured into it.
        AtPeace,
        /// They also run out of it.
        Always,
    }
}

impl Layer {
    pub const ALL: [Self; 2] = [Self::Floor, Self::Air];
}

/// A row of the table: `rules[kind]` is its [`FieldSpec`]. It counts from one, so that a tile's `Option` takes a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FieldKind(NonZeroU8);

impl FieldKind {
    pub(super) fn of_row(row: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(row as u8))
    }

    pub(super) fn row(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

impl From<FieldKind> for i64 {
    fn from(kind: FieldKind) -> i64 {
        kind.row() as i64
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FieldSet(u16);

impl FieldSet {
    pub fn has(self, kind: FieldKind) -> bool {
        self.0 >> kind.row() & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// How one field meets the others, with the names looked up.
#[derive(Clone, Copy, Debug)]
pub struct Meetings {
    pub quenches: FieldSet,
    pub feeds_on: FieldSet,
}

impl FieldRules {
    /// For each row. A name that no row has is left for validation to find.
    pub(super) fn meetings(&self) -> Vec<Meetings> {
        let set = |names: &[Name]| {
            let rows = self.kinds.iter().enumerate().filter(|(_, other)| names.contains(&other.id));
            FieldSet(rows.map(|(row, _)| 1 << row).sum())
        };
        let of = |spec: &FieldSpec| Meetings { quenches: set(&spec.quenches), feeds_on: set(&spec.feeds_on) };
        self.kinds.iter().map(of).collect()
    }
}
