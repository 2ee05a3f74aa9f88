//! Shots, sparks, the other effects of events, and the purge.

use glam::{Vec2, Vec3};

use super::DrawContext;
use super::actions::Cast;
use super::camera::{WALL_HEIGHT, plane, radians};
use crate::noise::jitter;
use crate::render::lights::LIGHTS;
use crate::render::paint::{Canvas, Colour, palette};
use crate::rules::{Delivery, Device, Part};
use crate::sim::View;
use crate::story::{Effect, EffectKind, WaveCause};

/// Shots fly below the eye, so that one coming straight at it still shows as a line.
pub const SHOT_HEIGHT: f32 = 0.52;
/// A shot's line starts this many tiles out from the shooter's centre.
const MUZZLE: f32 = 0.35;
const SPARK: Colour = Colour(0xffd060);

impl DrawContext<'_> {
    pub fn draw_tracers(&self, canvas: &mut Canvas, view: &View) {
        for tracer in &view.tracers {
            let spec = &view.rules[tracer.weapon];
            let Part::Weapon(weapon) = &spec.part else { continue };
            let Delivery::Shot { speed_cm_s, .. } = weapon.delivery else { continue };
            let origin = plane(tracer.origin);
            let colour = LIGHTS.of_weapon(&spec.id);
            let head = plane(tracer.pos)
                .move_towards(origin, speed_cm_s.tiles_per_tick().to_num::<f32>() * (1.0 - self.blend));
            self.fire_line(canvas, origin, head, colour, 1.0);
            if head.distance(origin) > MUZZLE {
                self.glow(canvas, head.extend(SHOT_HEIGHT), 0.11, colour);
                self.glow(canvas, head.extend(SHOT_HEIGHT), 0.04, palette::WHITE);
            }
        }
    }

    pub fn draw_effect(&self, canvas: &mut Canvas, effect: &Effect, view: &View) {
        let rules = &view.rules;
        let age = effect.age(self.now_ticks);
        let at = plane(effect.at);
        let left = 1.0 - age;
        let faded = |colour: Colour| colour.scaled((left * 256.0) as u32);
        match effect.kind {
            EffectKind::Muzzle { direction, light } => {
                let colour = LIGHTS.of(light, rules);
                let muzzle = at + Vec2::from_angle(radians(direction)) * (MUZZLE + 0.15);
                self.glow(canvas, muzzle.extend(SHOT_HEIGHT), 0.2, faded(colour));
            }
            EffectKind::Impact { origin, light } => {
                let colour = LIGHTS.of(light, rules);
                self.fire_line(canvas, plane(origin), at, colour, left);
                self.glow(canvas, at.extend(SHOT_HEIGHT), 0.3, faded(colour));
                self.sparks(canvas, at.extend(SHOT_HEIGHT), effect.seed(), 8, 0.45, age);
            }
            EffectKind::Struck { .. } => {}
            EffectKind::Action { effect: action, footprint, target } => {
                let cast = Cast::new(effect, LIGHTS.of_action(action), footprint, target, self, view);
                self.draw_action(canvas, action, &cast);
            }
            EffectKind::Slam { effect: action, footprint } => {
                let cast = Cast::new(effect, LIGHTS.of_action(action), footprint, None, self, view);
                self.draw_slam(canvas, action, &cast);
            }
            EffectKind::DeviceWork { device, footprint } => {
                if let Some(Device { work, .. }) = &rules[device].device {
                    let cast = Cast::new(effect, LIGHTS.of_device(work), footprint, None, self, view);
                    self.draw_device_work(canvas, work, &cast);
                }
            }
            EffectKind::Spill(field) => self.draw_spill(canvas, effect, field, age, rules),
            EffectKind::Steam => self.draw_steam(canvas, effect, age),
            EffectKind::Conduction => self.draw_conduction(canvas, effect, age),
            EffectKind::Sparks => {
                self.glow(canvas, at.extend(0.08), 0.3, faded(SPARK));
                self.sparks(canvas, at.extend(0.05), effect.seed(), 18, 0.8, age);
            }
            EffectKind::Glint { direction } => self.draw_glint(canvas, effect, radians(direction), age),
            EffectKind::Skid => self.draw_skid(canvas, effect, age, view),
            EffectKind::BurnOut => self.draw_burn_out(canvas, effect, age),
            EffectKind::Blast { radius, destroyed } => {
                self.draw_blast(canvas, effect, radius.to_num(), age);
                if let Some(kind) = destroyed {
                    self.draw_shards(canvas, effect, kind, age, rules);
                }
            }
            EffectKind::Wave { radius, cause } => {
                let colour = match cause {
                    WaveCause::Card => palette::CYAN,
                    WaveCause::Tripping => palette::RED,
                    WaveCause::Gain => palette::GREEN,
                    WaveCause::Disabling => palette::VIOLET,
                };
                for height in [0.02, 0.3, 0.6] {
                    self.circle(
                        canvas,
                        at.extend(height),
                        radius.to_num::<f32>() * age.sqrt(),
                        0.02 * left,
                        colour,
                    );
                }
            }
        }
    }

    /// The purge's front: a fence of light across the whole deck.
    pub fn draw_purge(&self, canvas: &mut Canvas, front: f32) {
        const SPACING: f32 = 0.25;
        let nearest = (self.camera.eye.y / SPACING) as i32;
        let reach = (self.camera.range / SPACING) as i32;
        for y in (nearest - reach..nearest + reach).map(|post| post as f32 * SPACING) {
            let at = |along: f32, height: f32| Vec3::new(front, y + along, height);
            self.segment(canvas, at(0.0, 0.0), at(0.0, WALL_HEIGHT), 0.006, palette::RED);
            for height in [0.02, WALL_HEIGHT / 2.0, WALL_HEIGHT - 0.02] {
                self.segment(canvas, at(0.0, height), at(SPACING, height), 0.012, palette::RED);
            }
        }
    }

    /// A shot's trail, which narrows towards its tail. It is drawn in pieces, since a straight line curves in the panorama.
    fn fire_line(&self, canvas: &mut Canvas, origin: Vec2, head: Vec2, colour: Colour, strength: f32) {
        let mut from = origin.move_towards(head, MUZZLE);
        let length = from.distance(head);
        while from != head {
            // The curve is tightest near the eye.
            let to = from.move_towards(head, (from.distance(self.camera.eye) * 0.12).max(0.03));
            let thickness = 0.016 - 0.012 * to.distance(head) / length;
            self.segment(
                canvas,
                from.extend(SHOT_HEIGHT),
                to.extend(SHOT_HEIGHT),
                thickness * strength,
                colour,
            );
            from = to;
        }
    }

    /// Sparks that fly up to `reach` tiles as `age` goes from 0 to 1.
    pub fn sparks(&self, canvas: &mut Canvas, from: Vec3, seed: u32, count: u32, reach: f32, age: f32) {
        for spark in 0..count {
            let random = |axis| jitter([seed, spark, axis]);
            let velocity = Vec3::new(random(0), random(1), random(2) * 0.6 + 0.4) * reach;
            let at = |age: f32| {
                let point = from + velocity * age - Vec3::Z * (0.7 * age * age);
                point.with_z(point.z.clamp(0.0, WALL_HEIGHT))
            };
            self.segment(canvas, at((age - 0.12).max(0.0)), at(age), 0.007 * (1.0 - age), SPARK);
        }
    }
}
