//! The standard parts that droids are built of: `chassis.ron` and `modules.ron`.

use serde::{Deserialize, Serialize};

use super::units::{
    Centimetres, CentimetresPerSecond, Degrees, DegreesPerSecond, Milliseconds, Name, Percent, Sound,
};

/// The frame that holds a droid's modules. Its integrity is the droid's life.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChassisSpec {
    pub id: Name,
    pub integrity: u16,
    pub defence: u16,
    pub radius_cm: Centimetres,
    pub mass_kg: u16,
    pub slots: u8,
    /// The most that its modules may weigh together.
    pub capacity_kg: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModuleSpec {
    pub id: Name,
    pub name: Name,
    pub integrity: u16,
    pub mass_kg: u16,
    #[serde(default)]
    pub draw_kw: u16,
    #[serde(default)]
    pub loot: u16,
    pub part: Part,
}

/// What a module does.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Part {
    Generator {
        supply_kw: u16,
    },
    Battery {
        capacity_kj: u16,
    },
    Armour {
        defence: u16,
    },
    Brain {
        firewall: u16,
    },
    Drive(Drive),
    Weapon(Weapon),
    Sensor {
        sense: Sense,
        range_cm: Centimetres,
    },
    /// In a host, it passes the player as crew.
    Spoofer,
    SelfRepair {
        point_ms: Milliseconds,
        unpowered_point_ms: Milliseconds,
    },
    Tech {
        effect: Tech,
        cost_kj: u16,
    },
}

/// What a Tech module does when it is fired.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Tech {
    /// To the hangar.
    Recall,
    /// Strikes the hostile droids in sight, and nothing else.
    SmartBomb { attack: u16, radius_cm: Centimetres },
    /// Stuns the crew, through walls.
    Freeze { radius_cm: Centimetres, stun_ms: Milliseconds },
    /// Maps the deck.
    Survey,
}

/// A [`Part`] without its figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    Generator,
    Battery,
    Armour,
    Brain,
    Drive,
    Weapon,
    Sensor,
    Spoofer,
    SelfRepair,
    Tech,
}

/// A layer of what a player perceives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sense {
    /// Bare shapes, in the dark too, but not through glass.
    Lidar,
    /// Surfaces and light, and so what a thing is.
    Optics,
    /// Allegiance.
    Iff,
    /// What is inside things, and a duellist's next card.
    Scanner,
    Mapper,
    /// Droids, through walls.
    Radar,
}

impl Sense {
    pub const COUNT: usize = Self::Radar as usize + 1;
}

impl Part {
    pub fn slot(&self) -> Slot {
        match self {
            Self::Generator { .. } => Slot::Generator,
            Self::Battery { .. } => Slot::Battery,
            Self::Armour { .. } => Slot::Armour,
            Self::Brain { .. } => Slot::Brain,
            Self::Sensor { .. } => Slot::Sensor,
            Self::Spoofer => Slot::Spoofer,
            Self::Drive(_) => Slot::Drive,
            Self::Weapon(_) => Slot::Weapon,
            Self::SelfRepair { .. } => Slot::SelfRepair,
            Self::Tech { .. } => Slot::Tech,
        }
    }

    /// Scales the figures that make this part better.
    pub(super) fn strengthen(&mut self, strength: Percent) {
        let scale = |figure: &mut u16| *figure = strength.of(*figure).try_into().unwrap_or(u16::MAX);
        match self {
            Self::Generator { supply_kw: figure }
            | Self::Battery { capacity_kj: figure }
            | Self::Armour { defence: figure }
            | Self::Brain { firewall: figure }
            | Self::Sensor { range_cm: Centimetres(figure), .. } => scale(figure),
            Self::Drive(drive) => {
                [&mut drive.forward_cm_s.0, &mut drive.reverse_cm_s.0, &mut drive.sideways_cm_s.0]
                    .into_iter()
                    .for_each(scale);
            }
            Self::Weapon(weapon) => scale(&mut weapon.attack),
            Self::Spoofer | Self::SelfRepair { .. } | Self::Tech { .. } => {}
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drive {
    pub forward_cm_s: CentimetresPerSecond,
    pub reverse_cm_s: CentimetresPerSecond,
    pub sideways_cm_s: CentimetresPerSecond,
    pub turn_deg_s: DegreesPerSecond,
    #[serde(default)]
    pub turns_only_on_the_move: bool,
    pub sound: Sound,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub attack: u16,
    pub reload_ms: Milliseconds,
    /// For a contact weapon, the widest gap between the two bodies.
    pub range_cm: Centimetres,
    pub delivery: Delivery,
    pub mount: Mount,
    #[serde(default)]
    pub stun_ms: Option<Milliseconds>,
    /// Whether it is a torch, with which scrap can be welded.
    #[serde(default)]
    pub welds: bool,
    pub sound: Sound,
}

/// How a weapon's attack reaches its victim.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Delivery {
    Shot { speed_cm_s: CentimetresPerSecond, stray_deg: Degrees, pellets: u8 },
    Contact { hit_pct: Percent },
}

/// How a weapon is brought to bear.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Mount {
    /// It fires this far to either side of the body's front.
    Hull {
        arc_deg: Degrees,
    },
    Turret {
        slew_deg_s: DegreesPerSecond,
    },
}
