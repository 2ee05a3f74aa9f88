//! Short-lived sights that events leave behind.

use crate::math::{Angle, Fx, Vec2, ratio};
use crate::render::lights::LIGHTS;
use crate::render::paint::{Colour, palette};
use crate::rules::ModuleKind;
use crate::sim::{Event, Happening, View};

/// Something in the world. It ages by ticks, so it hangs in the air while time is frozen.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub tick: u32,
    pub at: Vec2,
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
    Blast {
        radius: Fx,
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
            Self::Impact { .. } => 8,
            Self::Blast { .. } | Self::Wave { .. } => 18,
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
            Happening::Destroyed => Burst::Blast { radius: ratio(9, 10) },
            Happening::Exploded { radius } => Burst::Blast { radius },
            Happening::Spread { radius } => Burst::Wave { radius, colour: palette::CYAN },
            Happening::Recruited | Happening::Unlocked | Happening::PickedUp(_) | Happening::Cleared => {
                Burst::Wave { radius: ratio(3, 2), colour: palette::GREEN }
            }
            Happening::Stunned | Happening::Drained => {
                Burst::Wave { radius: Fx::ONE, colour: palette::VIOLET }
            }
            _ => return None,
        };
        Some(Self { tick: view.tick, at: event.at, burst })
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
