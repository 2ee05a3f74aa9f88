//! Short-lived visual effects of events: what they are and how long they last, but not how they are drawn.

use crate::math::{Angle, Fx, Vec2, ratio};
use crate::noise::scramble;
use crate::rules::{self, FieldKind, FixtureKind, ModuleKind};
use crate::sim::{Body, Event, Footprint, Happening, HostExit, Id, Kind, Passage, View};

/// An effect at a place in the world. It ages by ticks, so it stands still while time is frozen.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub tick: u32,
    pub at: Vec2,
    pub subject: Id,
    pub kind: EffectKind,
}

#[derive(Clone, Copy, Debug)]
pub enum EffectKind {
    Muzzle {
        direction: Angle,
        light: LightSource,
    },
    Impact {
        origin: Vec2,
        light: LightSource,
    },
    /// The subject flinches from a blow that came from this side.
    Struck {
        towards: Angle,
    },
    Blast {
        radius: Fx,
        /// The thing that was destroyed, whose pieces fly out.
        destroyed: Option<Kind>,
    },
    /// A ring that spreads over the floor.
    Wave {
        radius: Fx,
        cause: WaveCause,
    },
    Action {
        effect: rules::Effect,
        footprint: Footprint,
        /// Where the thing that it was done to is, if that has been seen.
        target: Option<Vec2>,
    },
    /// The blow that ends the dash of this action.
    Slam {
        effect: rules::Effect,
        footprint: Footprint,
    },
    /// A shot has glanced off a shield that faces this way.
    Glint {
        direction: Angle,
    },
    /// The subject slides over the floor.
    Skid,
    BurnOut,
    /// A wired device does its work.
    DeviceWork {
        device: FixtureKind,
        footprint: Footprint,
    },
    /// A field bursts out.
    Spill(FieldKind),
    /// A field has been put out.
    Steam,
    /// A shock goes through the pool that is here.
    Conduction,
    /// A wire has been cut.
    Sparks,
}

/// What makes the light of a muzzle flash or an impact.
#[derive(Clone, Copy, Debug)]
pub enum LightSource {
    Weapon(ModuleKind),
    Torch,
}

#[derive(Clone, Copy, Debug)]
pub enum WaveCause {
    /// A card has taken effect over an area.
    Card,
    /// The player has gained something.
    Gain,
    /// Something has been stunned or drained.
    Disabling,
    /// A sensor has been set off.
    Tripping,
}

impl EffectKind {
    pub fn ticks(self) -> u32 {
        match self {
            Self::Muzzle { .. } => 3,
            Self::Struck { .. } => 6,
            Self::Impact { .. } | Self::Glint { .. } => 8,
            Self::Wave { .. } | Self::Slam { .. } | Self::Skid | Self::Sparks | Self::Spill(_) => 18,
            Self::DeviceWork { .. } | Self::Steam | Self::Conduction => 24,
            Self::Blast { .. } => 36,
            Self::Action { effect: rules::Effect::Fog { .. } | rules::Effect::Report { .. }, .. }
            | Self::BurnOut => 54,
            Self::Action { .. } => 27,
        }
    }
}

impl Effect {
    /// `before` is the last tick's view, which still has what the event has removed.
    pub fn of(event: &Event, view: &View, before: &View) -> Option<Self> {
        let body_of = |id: Id| {
            let own = (id == view.id).then_some(view.body);
            own.or_else(|| Some(view.contact(id).or_else(|| before.contact(id))?.body))
        };
        let effect = event.kind.action(&view.rules).map(|action| action.effect);
        let kind = match event.what {
            Happening::Fired { weapon, direction } => {
                EffectKind::Muzzle { direction, light: LightSource::Weapon(weapon) }
            }
            Happening::Impact { weapon, origin } => {
                EffectKind::Impact { origin, light: LightSource::Weapon(weapon) }
            }
            Happening::Welded => {
                EffectKind::Impact { origin: welder(event.at, view), light: LightSource::Torch }
            }
            Happening::Acted { footprint, on, .. } => {
                let target = on.and_then(|(id, _)| body_of(id)).map(|body| body.pos);
                EffectKind::Action { effect: effect?, footprint, target }
            }
            Happening::DashEnded(footprint) => EffectKind::Slam { effect: effect?, footprint },
            Happening::Reflected => EffectKind::Glint { direction: body_of(event.subject)?.heading },
            Happening::KnockedBack | Happening::Slipped { .. } | Happening::Dragged => EffectKind::Skid,
            Happening::Actuated { footprint, .. } => {
                let Kind::Fixture(device) = event.kind else { return None };
                EffectKind::DeviceWork { device, footprint }
            }
            Happening::Spilled { field } | Happening::Caught { field } => EffectKind::Spill(field),
            Happening::Quenched { .. } | Happening::Shuttered => EffectKind::Steam,
            Happening::Conducted => EffectKind::Conduction,
            Happening::Bombarded(Footprint::Disc { radius, .. }) => {
                EffectKind::Blast { radius, destroyed: None }
            }
            Happening::BlewOut => EffectKind::Blast { radius: Fx::ONE, destroyed: Some(event.kind) },
            Happening::Sealed => EffectKind::Sparks,
            Happening::DroppedIn => EffectKind::Wave { radius: Fx::ONE, cause: WaveCause::Tripping },
            Happening::PhaseBegan { .. } => {
                EffectKind::Wave { radius: ratio(8, 1), cause: WaveCause::Tripping }
            }
            Happening::Shielded => EffectKind::Glint { direction: (view.body.pos - event.at).angle() },
            Happening::WireCut => EffectKind::Sparks,
            Happening::Tripped { .. } => EffectKind::Wave { radius: Fx::ONE, cause: WaveCause::Tripping },
            Happening::BurntOut | Happening::LeftHost { how: HostExit::BurntOut, .. } => EffectKind::BurnOut,
            Happening::Hit { towards, .. } if view.contact(event.subject).is_some() => {
                EffectKind::Struck { towards }
            }
            Happening::Destroyed { .. } => {
                let radius = if matches!(event.kind, Kind::Droid(_)) { ratio(9, 10) } else { ratio(1, 2) };
                EffectKind::Blast { radius, destroyed: Some(event.kind) }
            }
            Happening::Exploded { radius, .. } => EffectKind::Blast { radius, destroyed: None },
            Happening::Spread { radius } => EffectKind::Wave { radius, cause: WaveCause::Card },
            Happening::Recruited
            | Happening::Unlocked(_)
            | Happening::PickedUp(_)
            | Happening::Cleared
            | Happening::TerminalHacked => EffectKind::Wave { radius: ratio(3, 2), cause: WaveCause::Gain },
            Happening::Stunned | Happening::Drained => {
                EffectKind::Wave { radius: Fx::ONE, cause: WaveCause::Disabling }
            }
            _ => return None,
        };
        Some(Self { tick: view.tick, at: event.at, subject: event.subject, kind })
    }

    /// How much of its life has passed, from 0 to 1.
    pub fn age(&self, now_ticks: f32) -> f32 {
        ((now_ticks - self.tick as f32 + 1.0) / self.kind.ticks() as f32).clamp(0.0, 1.0)
    }

    /// A seed for its cosmetic noise, so that no two effects look the same.
    pub fn seed(&self) -> u32 {
        scramble([self.tick, self.at.x.to_bits() as u32, self.at.y.to_bits() as u32])
    }
}

/// Where the torch is that has made this weld: the player's if it is near, and otherwise at the weld itself.
fn welder(weld: Vec2, view: &View) -> Vec2 {
    if view.body.pos.is_within(ratio(5, 2), weld) { view.body.pos } else { weld }
}

/// The animation over the whole panorama when the player changes body, deck or station.
#[derive(Clone, Copy, Debug)]
pub enum Transition {
    Takeover { from: Body },
    LeftHost,
    Lift,
    Warp,
}

impl Transition {
    /// The transition that `what` starts when it happens to the player, whose body was `before` a tick ago.
    pub fn of(what: Happening, before: Body) -> Option<Self> {
        match what {
            Happening::TookHost { .. } => Some(Self::Takeover { from: before }),
            Happening::LeftHost { .. } => Some(Self::LeftHost),
            Happening::Arrived { by: Passage::Lift | Passage::Duct, .. } => Some(Self::Lift),
            Happening::Arrived { by: Passage::Recall | Passage::Warp, .. } => Some(Self::Warp),
            _ => None,
        }
    }
}

/// The red flash when the player is hit. It fades in real time, so that it does not hide a frozen view.
#[derive(Clone, Copy, Debug, Hash)]
pub struct HitFlash {
    /// On the map's axes, so that it stays on the attacker's side as the player turns.
    pub towards: Angle,
    pub left_ms: u32,
}

impl HitFlash {
    pub const MS: u32 = 450;

    pub fn strength(&self) -> f32 {
        self.left_ms as f32 / Self::MS as f32
    }
}
