//! What moves in a figure besides its legs: hovering, winding up, leaping, recoil, flinching, and the smoke of damage.

use glam::{Vec2, Vec3};

use super::DrawContext;
use super::camera::{plane, pose, radians};
use super::conditions::WindUp;
use super::lines::hop;
use super::models::hovers;
use crate::noise::jitter;
use crate::render::paint::{Canvas, Colour};
use crate::rules::{DeviceWork, Effect, FixtureRole};
use crate::sim::{Activity, Contact, Kind, View};
use crate::story::EffectKind;

/// In tiles.
const BOB: f32 = 0.03;
const RECOIL: f32 = 0.09;
const REARS_BACK: f32 = 0.16;
const TREMBLE: f32 = 0.018;
const CRUSHER_DROP: f32 = 1.08;
const LEAP_HEIGHT: f32 = 0.45;
/// The share of its size that a droid loses as it gathers itself.
const CROUCH: f32 = 0.14;
const BOB_RADIANS_PER_TICK: f32 = 0.12;
const HIT_LIGHT: Colour = Colour(0xd8b090);
/// Below these shares of its chassis a droid smokes, and spits sparks.
const SMOKES_BELOW: f32 = 0.5;
const SPARKS_BELOW: f32 = 0.3;
const PUFFS: u32 = 7;
const PUFF_TICKS: f32 = 42.0;
/// Sparks fly for the first half of this.
const SPARK_TICKS: f32 = 22.0;

/// How a figure is moved and lit in this frame, compared with how it is at rest.
#[derive(Default)]
pub struct Motion {
    /// In tiles.
    pub offset: Vec3,
    pub light: Colour,
    /// The share by which it is smaller.
    pub crouch: f32,
}

impl DrawContext<'_> {
    pub fn motion(&self, contact: &Contact, view: &View) -> Motion {
        let mut motion = Motion::default();
        let is_limp = matches!(contact.activity, Some(Activity::Vacant | Activity::Stunned));
        let is_mounted =
            matches!(contact.kind, Kind::Fixture(kind) if view.rules[kind].role == FixtureRole::Mounted);
        if !is_limp && !is_mounted && hovers(contact.kind, &view.rules) {
            motion.offset.z = BOB * (self.staggered_ticks(contact, view) * BOB_RADIANS_PER_TICK).sin();
        }
        let (pos, heading) = pose(&contact.body, self.blend);
        if let Some(WindUp { progress, colour }) = self.wind_up_of(contact, view) {
            let front = Vec2::from_angle(heading);
            let tremble = front.perp() * TREMBLE * (self.now_ticks * 2.3).sin();
            motion.offset += ((tremble - front * REARS_BACK) * progress).extend(0.0);
            motion.crouch = CROUCH * progress.sqrt();
            motion.light = colour.scaled((progress * 110.0) as u32);
        }
        for effect in self.effects.iter().filter(|effect| effect.subject == contact.id) {
            if let EffectKind::Action { effect: Effect::Leap { .. }, footprint, .. } = effect.kind
                && view.warnings.iter().any(|warning| warning.source == contact.id && warning.ticks_left == 0)
            {
                let (start, end) = (plane(effect.at), plane(footprint.origin()));
                motion.offset.z = LEAP_HEIGHT * hop((pos.distance(start) / end.distance(start)).min(1.0));
            }
            let left = 1.0 - effect.age(self.now_ticks);
            if let EffectKind::DeviceWork { device, .. } = effect.kind {
                match view.rules[device].device.as_ref().map(|device| &device.work) {
                    Some(DeviceWork::Crush { .. }) => motion.offset.z = -CRUSHER_DROP * (left * 1.6).min(1.0),
                    Some(DeviceWork::Shoot { .. }) => {
                        motion.offset = (Vec2::from_angle(heading) * -RECOIL * left).extend(0.0)
                    }
                    _ => {}
                }
            }
            let (EffectKind::Muzzle { direction: from, .. } | EffectKind::Struck { towards: from }) =
                effect.kind
            else {
                continue;
            };
            motion.offset = (Vec2::from_angle(radians(from)) * -RECOIL * left).extend(motion.offset.z);
            if matches!(effect.kind, EffectKind::Struck { .. }) && !self.is_calm {
                motion.light = HIT_LIGHT.scaled((left * left * 256.0) as u32);
            }
        }
        motion
    }

    /// Smoke and sparks from `wound`, if the droid is badly damaged.
    pub fn draw_damage(&self, canvas: &mut Canvas, contact: &Contact, wound: Vec3, view: &View) {
        let Some((left, whole)) = contact.integrity.filter(|_| contact.allegiance.is_some()) else { return };
        let health = f32::from(left) / f32::from(whole);
        let ticks = self.staggered_ticks(contact, view);
        if health >= SMOKES_BELOW {
            return;
        }
        for puff in 0..PUFFS {
            let cycles = ticks / PUFF_TICKS + puff as f32 / PUFFS as f32;
            let age = cycles.fract();
            let random = |axis| jitter([contact.id.0, puff, cycles as u32, axis]);
            let at = wound + Vec3::new(0.2 * random(0), 0.2 * random(1), 0.65) * age;
            let opacity = (age * 6.0).min(1.0) * (1.0 - age) * (1.1 - health);
            self.puff(
                canvas,
                at,
                0.08 + 0.17 * age,
                Colour(0x18181a).mixed(Colour(0x585a60), (age * 256.0) as u32),
                opacity,
            );
        }
        if health < SPARKS_BELOW {
            let bursts = ticks / SPARK_TICKS;
            self.glow(canvas, wound, 0.16, Colour(0xc05010));
            self.sparks(
                canvas,
                wound,
                contact.id.0 ^ (bursts as u32) << 16,
                7,
                0.5,
                (bursts.fract() * 2.0).min(1.0),
            );
        }
    }

    /// The time, offset differently for each thing so that a crowd does not move in step.
    fn staggered_ticks(&self, contact: &Contact, view: &View) -> f32 {
        (view.tick + contact.id.0 % 64 * 17) as f32 + self.blend
    }
}
