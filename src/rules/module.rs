//! The standard parts that droids are built of: `chassis.ron` and `modules.ron`.

use super::MAX_SLOTS;
use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::field::Footing;
use super::units::{
    Centimetres, CentimetresPerSecond, Degrees, DegreesPerSecond, Milliseconds, Name, Percent, Sound,
};

rule_types! {
    /// The frame that holds a droid's modules. Its integrity is the droid's life.
    pub struct ChassisSpec {
        id: Name,
        integrity: u16 [INTEGRITY],
        defence: u16 [ANY],
        /// More defence, against blows from the front.
        #[serde(default)]
        front_defence: u16 [ANY],
        radius_cm: Centimetres [BODY_RADIUS],
        // It is doubled or summed in 16 bits.
        mass_kg: u16 [1..=30_000],
        slots: u8 [1..=MAX_SLOTS as u16],
        /// The most that its modules may weigh together.
        capacity_kg: u16 [MASS],
    }

    pub struct ModuleSpec {
        id: Name,
        name: Name,
        integrity: u16 [INTEGRITY],
        mass_kg: u16 [MASS],
        #[serde(default)]
        draw_kw: u16 [POWER_DRAW],
        #[serde(default)]
        loot: u16 [ANY],
        /// No body of a lower class can be fitted with it.
        #[serde(default)]
        least_class: u8 [CLASS],
        part: Part,
    }

    /// What a module does.
    pub enum Part {
        Generator {
            supply_kw: u16 [ANY],
        },
        Battery {
            capacity_kj: u16 [ANY],
        },
        Armour {
            defence: u16 [ANY],
        },
        Brain {
            firewall: u16 [ANY],
        },
        Drive(Drive),
        Weapon(Weapon),
        Sensor {
            sense: Sense,
            range_cm: Centimetres [DISTANCE],
        },
        /// In a host, it passes the player as crew.
        Spoofer,
        SelfRepair {
            point_ms: Milliseconds [ANY],
            unpowered_point_ms: Milliseconds [ANY],
        },
        Tech {
            effect: Tech,
            cost_kj: u16 [ANY],
        },
    }

    /// What a Tech module does when it is fired.
    #[derive(Copy)]
    pub enum Tech {
        /// Takes the player to the hangar.
        Recall,
        /// Strikes the hostile droids in sight, and nothing else.
        SmartBomb { attack: u16 [ANY], radius_cm: Centimetres [DISTANCE] },
        /// Stuns the crew, through walls.
        Freeze { radius_cm: Centimetres [DISTANCE], stun_ms: Milliseconds [ANY] },
        /// Maps the deck.
        Survey,
    }

    /// A [`Part`] without its figures.
    #[derive(Copy, PartialEq, Eq)]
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
    #[derive(Copy, PartialEq, Eq)]
    pub enum Sense {
        /// Bare shapes, in the dark too, but not through glass.
        Lidar,
        /// Surfaces and light, and so what a thing is.
        Optics,
        /// Whose side a droid is on.
        Iff,
        /// What is inside things, and a duellist's next card.
        Scanner,
        Mapper,
        /// Droids, through walls.
        Radar,
    }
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
                scale(&mut drive.forward_cm_s.0);
                scale(&mut drive.reverse_cm_s.0);
                scale(&mut drive.sideways_cm_s.0);
            }
            Self::Weapon(weapon) => scale(&mut weapon.attack),
            Self::Spoofer | Self::SelfRepair { .. } | Self::Tech { .. } => {}
        }
    }
}

rule_types! {
    pub struct Drive {
        forward_cm_s: CentimetresPerSecond [DRIVE_SPEED],
        reverse_cm_s: CentimetresPerSecond [DRIVE_SPEED],
        sideways_cm_s: CentimetresPerSecond [DRIVE_SPEED],
        turn_deg_s: DegreesPerSecond [TURN_RATE],
        #[serde(default)]
        turns_only_on_the_move: bool,
        /// Without one, it lies on the floor and never slips.
        #[serde(default)]
        footing: Option<Footing>,
        sound: Sound [EARSHOT],
    }

    pub struct Weapon {
        attack: u16 [ANY],
        reload_ms: Milliseconds [ANY],
        /// For a contact weapon, the widest gap between the two bodies.
        range_cm: Centimetres [DISTANCE],
        delivery: Delivery,
        mount: Mount,
        #[serde(default)]
        stun_ms: Option<Milliseconds> [ANY],
        /// Whether it is a torch, with which scrap can be welded.
        #[serde(default)]
        welds: bool,
        #[serde(default)]
        volley: Option<Volley>,
        sound: Sound [EARSHOT],
    }

    /// How any droid but a player fires a weapon, in rules where attacks wind up.
    #[derive(Copy)]
    pub struct Volley {
        wind_up_ms: Milliseconds [ANY],
        shots: u8 [1..=32],
        /// From the first shot's direction to the last's.
        sweep_deg: Degrees [0..=90],
        /// From the last shot to the next wind-up.
        rest_ms: Milliseconds [ANY],
    }

    /// How a weapon's attack reaches its victim.
    #[derive(Copy)]
    pub enum Delivery {
        Shot {
            // A shot must land some day.
            speed_cm_s: CentimetresPerSecond [200..=u16::MAX],
            stray_deg: Degrees [HALF_TURN],
            pellets: u8 [1..=32],
        },
        Contact { hit_pct: Percent [SHARE] },
    }

    /// How a weapon is brought to bear.
    #[derive(Copy)]
    pub enum Mount {
        /// It fires this far to either side of the body's front.
        Hull {
            arc_deg: Degrees [HALF_TURN],
        },
        Turret {
            slew_deg_s: DegreesPerSecond [TURN_RATE],
        },
    }
}
