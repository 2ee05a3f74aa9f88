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
    pub part: Part,
}

/// What a module does.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Part {
    Generator { supply_kw: u16 },
    Brain,
    Drive(Drive),
    Weapon(Weapon),
    SelfRepair { point_ms: Milliseconds, unpowered_point_ms: Milliseconds },
}

/// A [`Part`] without its figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    Generator,
    Brain,
    Drive,
    Weapon,
    SelfRepair,
}

impl Part {
    pub fn slot(&self) -> Slot {
        match self {
            Self::Generator { .. } => Slot::Generator,
            Self::Brain => Slot::Brain,
            Self::Drive(_) => Slot::Drive,
            Self::Weapon(_) => Slot::Weapon,
            Self::SelfRepair { .. } => Slot::SelfRepair,
        }
    }

    /// Scales the figures that make this part better: supply, speed or attack.
    pub(super) fn strengthen(&mut self, strength: Percent) {
        let scale = |figure: &mut u16| *figure = strength.of(*figure).try_into().unwrap_or(u16::MAX);
        match self {
            Self::Generator { supply_kw } => scale(supply_kw),
            Self::Drive(drive) => {
                [&mut drive.forward_cm_s.0, &mut drive.reverse_cm_s.0, &mut drive.sideways_cm_s.0]
                    .into_iter()
                    .for_each(scale);
            }
            Self::Weapon(weapon) => scale(&mut weapon.attack),
            Self::Brain | Self::SelfRepair { .. } => {}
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
    pub sound: Sound,
}

/// How a weapon's attack reaches its victim.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Delivery {
    Shot { speed_cm_s: CentimetresPerSecond, stray_deg: Degrees },
    Contact { hit_pct: Percent },
}
