//! Short-lived sights that events leave behind.

use crate::math::{Angle, Fx, Vec2, ratio};
use crate::render::lights::LIGHTS;
use crate::render::noise::scramble;
use crate::render::paint::{Colour, palette};
use crate::rules::ModuleKind;
use crate::sim::{Body, Event, Happening, Id, Kind, Passage, View};

/// Something in the world. It ages by ticks, so it hangs in the air while time is frozen.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub tick: u32,
    pub at: Vec2,
    pub subject: Id,
    pub burst: Burst,
}

#[derive(Clone, Copy, Debug)]
pub enum Burst {
    Muzzle {
        direction: Angle,
        colour: Colour,
    },
    Impact {
        origin: Vec2,
        colour: Colour,
    },
    /// The subject flinches from a blow that came from this side.
    Struck {
        towards: Angle,
    },
    Blast {
        radius: Fx,
        /// What flies to pieces in it.
        of: Option<Kind>,
    },
    /// A ring that spreads over the floor.
    Wave {
        radius: Fx,
        colour: Colour,
    },
}

impl Burst {
    pub fn ticks(self) -> u32 {
        match self {
            Self::Muzzle { .. } => 3,
            Self::Struck { .. } => 6,
            Self::Impact { .. } => 8,
            Self::Wave { .. } => 18,
            Self::Blast { .. } => 36,
        }
    }
}

impl Effect {
    pub fn of(event: &Event, view: &View) -> Option<Self> {
        let colour = |weapon: ModuleKind| LIGHTS.of_weapon(&view.rules[weapon].id);
        let burst = match event.what {
            Happening::Fired { weapon, direction } => Burst::Muzzle { direction, colour: colour(weapon) },
            Happening::Impact { weapon, origin } => Burst::Impact { origin, colour: colour(weapon) },
            Happening::Welded => Burst::Impact { origin: view.body.pos, colour: palette::WHITE },
            Happening::Hit { towards, .. } if view.contact(event.subject).is_some() => {
                Burst::Struck { towards }
            }
            Happening::Destroyed => {
                let radius = if matches!(event.kind, Kind::Droid(_)) { ratio(9, 10) } else { ratio(1, 2) };
                Burst::Blast { radius, of: Some(event.kind) }
            }
            Happening::Exploded { radius } => Burst::Blast { radius, of: None },
            Happening::Spread { radius } => Burst::Wave { radius, colour: palette::CYAN },
            Happening::Recruited | Happening::Unlocked | Happening::PickedUp(_) | Happening::Cleared => {
                Burst::Wave { radius: ratio(3, 2), colour: palette::GREEN }
            }
            Happening::Stunned | Happening::Drained => {
                Burst::Wave { radius: Fx::ONE, colour: palette::VIOLET }
            }
            _ => return None,
        };
        Some(Self { tick: view.tick, at: event.at, subject: event.subject, burst })
    }

    /// From 0 to 1.
    pub fn age(&self, now_ticks: f32) -> f32 {
        ((now_ticks - self.tick as f32 + 1.0) / self.burst.ticks() as f32).clamp(0.0, 1.0)
    }

    /// For the noise that makes it unlike any other.
    pub fn seed(&self) -> u32 {
        scramble([self.tick, self.at.x.to_bits() as u32, self.at.y.to_bits() as u32])
    }
}

/// The shock of finding oneself somewhere else.
#[derive(Clone, Copy, Debug)]
pub enum Jolt {
    Takeover {
        from: Body,
    },
    /// Out of a host.
    Parting,
    Lift,
    Warp,
}

impl Jolt {
    /// Of something that happened to the player, whose body was `before` a tick ago.
    pub fn of(what: Happening, before: Body) -> Option<Self> {
        match what {
            Happening::TookHost { .. } => Some(Self::Takeover { from: before }),
            Happening::LeftHost { .. } => Some(Self::Parting),
            Happening::Arrived { by: Passage::Lift | Passage::Duct, .. } => Some(Self::Lift),
            Happening::Arrived { by: Passage::Recall | Passage::Warp, .. } => Some(Self::Warp),
            _ => None,
        }
    }
}

/// The red of being hit. It fades in real time, so that it does not hide a frozen scene.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Flash {
    /// On the map's axes, so that it stays on the attacker's side as the player turns.
    pub towards: Angle,
    pub left_ms: u32,
}

impl Flash {
    pub const MS: u32 = 450;

    pub fn strength(&self) -> f32 {
        self.left_ms as f32 / Self::MS as f32
    }
}
