//! Kinds of droid: `droids.ron`.

use super::action::Action;
use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::duel::DuelRule;
use super::field::Spill;
use super::units::{Centimetres, Name, Percent};

rule_types! {
    pub struct DroidSpec {
        id: Name,
        name: Name,
        /// Its character in the map's text form.
        glyph: char,
        /// Its rung of the ladder.
        #[serde(default)]
        class: u8 [CLASS],
        chassis: Name,
        modules: Vec<Fitting> [LIST],
        /// Neutral until harmed.
        #[serde(default)]
        civilian: bool,
        #[serde(default)]
        action: Option<Action>,
        /// Though a civilian, it looks out for intruders.
        #[serde(default)]
        witness: bool,
        /// It cannot be seen while it keeps still in the dark.
        #[serde(default)]
        lurks: bool,
        /// It walks up to any host that it sees, and sees through the cover from this near.
        #[serde(default)]
        checks_cm: Centimetres [DISTANCE],
        /// Scales how far it hears.
        #[serde(default)]
        hearing_pct: Option<Percent> [SCALE],
        /// How far a player hacks from this body, if not as far as from the rest.
        #[serde(default)]
        hack_range_cm: Option<Centimetres> [DISTANCE],
        /// What it leaves on the floor wherever it stops to work.
        #[serde(default)]
        leaks: Option<Spill>,
        duty: Duty,
        roused: Roused,
        /// What it duels with, in an order that is dealt afresh for each duel.
        cards: Vec<Name> [NON_EMPTY_LIST],
        #[serde(default)]
        duel_rule: Option<DuelRule>,
        /// The first card on offer after it is beaten in an open duel.
        #[serde(default)]
        teaches: Option<Name>,
        /// The areas where a player who is in this body looks as if they belong.
        cover: Vec<Area> [LIST],
        /// The coherence that it costs as a host, in rules with no ladder.
        #[serde(default)]
        strain_per_min: u16 [ANY],
    }

    /// A kind of place on a deck.
    #[derive(Copy, PartialEq, Eq, Hash)]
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
        /// A room with no machine and no container. Only rules with a `density` tell it from a store.
        Common,
    }

    /// A standard module, with this droid's tweaks.
    pub struct Fitting {
        module: Name,
        #[serde(default)]
        name: Option<Name>,
        #[serde(default)]
        integrity: Option<u16> [INTEGRITY],
        #[serde(default)]
        strength_pct: Option<Percent> [SCALE],
    }

    /// What a droid does at peace.
    #[derive(Copy, PartialEq, Eq)]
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
        /// Guards a door.
        Gate,
        /// From one container to another.
        Collect,
        /// From one core or tank to another.
        Stoke,
        /// Keeps near a droid of a higher class.
        Escort,
    }

    #[derive(Copy, Default, PartialEq, Eq)]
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
    #[derive(Copy)]
    pub struct Roused {
        #[serde(default)]
        tactic: Tactic,
        /// With a clear shot it comes no closer than this. At zero it rams.
        #[serde(default)]
        standoff_cm: Centimetres [DISTANCE],
        /// It goes no further than this from its post.
        #[serde(default)]
        leash_cm: Option<Centimetres> [DISTANCE],
        /// It runs for a terminal and calls the combat droids.
        #[serde(default)]
        raises_alarm: bool,
    }
}
