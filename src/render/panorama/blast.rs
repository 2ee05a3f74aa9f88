//! Explosions: a fireball that cools to smoke, flying pieces, and light on the room.

use glam::{FloatExt, Vec2, Vec3};

use super::DrawContext;
use super::camera::{WALL_HEIGHT, plane};
use super::light::Flare;
use super::lines::hop;
use super::models::pieces;
use crate::noise::jitter;
use crate::render::lights::LIGHTS;
use crate::render::paint::{Canvas, Colour, palette};
use crate::rules::{self, Rules};
use crate::sim::Kind;
use crate::story::{Effect, EffectKind};

/// The colours that a billow of fire goes through as it cools.
const COOLING: [Colour; 6] = [
    Colour(0xfffbe0),
    Colour(0xffd850),
    Colour(0xff8418),
    Colour(0xb83410),
    Colour(0x40302c),
    Colour(0x343438),
];
const FIRELIGHT: Colour = Colour(0xff9848);
const BILLOWS: u32 = 24;
const SHARDS: u32 = 18;
/// The height of a blast's centre, in tiles.
const HEIGHT: f32 = 0.6;
/// The share of a blast's life for which it burns. The rest is smoke.
const BURNS_FOR: f32 = 0.5;
/// Only this many flares, the widest, light the room.
const MOST_FLARES: usize = 4;
/// A radius, in tiles.
const WIDEST_FLARE: f32 = 9.0;

/// The light that `effects` throw on the room. When `is_calm`, only a blast does, in a faint swell.
pub fn flares(effects: &[Effect], now_ticks: f32, is_calm: bool, rules: &Rules) -> Vec<Flare> {
    let flare = |effect: &Effect| {
        let age = effect.age(now_ticks);
        let mut at = effect.at;
        let (colour, radius, strength) = match effect.kind {
            EffectKind::Blast { radius, .. } => {
                let strength = if is_calm { 0.4 * age * (1.0 - age) } else { 1.0 - age / BURNS_FOR };
                (FIRELIGHT, (2.5 + 1.5 * radius.to_num::<f32>()).min(WIDEST_FLARE), strength)
            }
            EffectKind::Muzzle { light, .. } | EffectKind::Impact { light, .. } if !is_calm => {
                (LIGHTS.of(light, rules), 1.6, 0.5 * (1.0 - age))
            }
            EffectKind::Action { effect: rules::Effect::Douse | rules::Effect::Fog { .. }, .. } => {
                return None;
            }
            EffectKind::Action { effect, footprint, .. } | EffectKind::Slam { effect, footprint }
                if !is_calm =>
            {
                at = footprint.origin();
                let (radius, brightest) = if effect.is_violent() { (3.5, 0.7) } else { (2.2, 0.4) };
                (LIGHTS.of_action(effect), radius, brightest * (1.0 - 2.0 * age))
            }
            EffectKind::Conduction if !is_calm => (LIGHTS.arc, 6.0, 0.9 * (1.0 - age)),
            EffectKind::DeviceWork { device, .. } if !is_calm => {
                (LIGHTS.of_device(&rules[device].device.as_ref()?.work), 3.0, 0.6 * (1.0 - 2.0 * age))
            }
            _ => return None,
        };
        (strength > 0.0).then_some(Flare { at, radius, colour, strength })
    };
    let mut flares: Vec<Flare> = effects.iter().rev().filter_map(flare).collect();
    flares.sort_by(|first, second| second.radius.total_cmp(&first.radius));
    flares.truncate(MOST_FLARES);
    flares
}

impl DrawContext<'_> {
    /// `radius` is in tiles.
    pub fn draw_blast(&self, canvas: &mut Canvas, effect: &Effect, radius: f32, age: f32) {
        let at = plane(effect.at);
        let fire = (age / BURNS_FOR).min(1.0);
        let swell = 1.0 - (1.0 - fire).powi(4);
        let heat = 1.0 - fire;
        let dimmed = |colour: Colour, share: f32| colour.scaled((share * 256.0) as u32);
        if radius > 1.0 {
            self.circle(canvas, at.extend(0.02), radius * swell, 0.03 * heat * heat, COOLING[1]);
        }
        for billow in 0..BILLOWS {
            let random = |salt| jitter([effect.seed(), billow, salt]);
            // The outer billows are drawn first and cool first, which leaves a hot centre in a dark rim.
            let outwardness = 1.0 - billow as f32 / BILLOWS as f32;
            let way =
                Vec3::new(random(0), random(1), random(2)).normalize_or_zero() * (0.35 + 0.65 * outwardness);
            let spread = (way * radius * 0.75).with_z(way.z * radius.min(1.0) * 0.6);
            let centre = at.extend(HEIGHT + 0.7 * age * age) + spread * (0.3 + 0.7 * swell);
            let size = radius.sqrt()
                * (0.2 + 0.12 * outwardness + 0.06 * random(3))
                * (0.6 + 0.4 * swell + 0.8 * age);
            let cooled = fire * (0.62 + 0.4 * outwardness + 0.25 * random(4)) + 0.4 * outwardness + age * 0.3;
            let opacity = (1.0 - age).powi(2) * if self.is_calm { 0.25 * swell } else { 1.7 };
            self.puff(canvas, centre.with_z(centre.z.min(WALL_HEIGHT - 0.2)), size, cooling(cooled), opacity);
        }
        if heat > 0.0 && !self.is_calm {
            self.glow(canvas, at.extend(HEIGHT), radius * 1.1, dimmed(FIRELIGHT, 0.45 * heat * heat));
            self.glow(canvas, at.extend(HEIGHT), radius * 0.7, dimmed(palette::WHITE, heat.powi(6)));
        }
        self.sparks(canvas, at.extend(HEIGHT), effect.seed(), 32, radius * 1.6, fire);
    }

    /// Draws pieces in the colours of what was destroyed. They tumble, bounce once, and shrink away.
    pub fn draw_shards(&self, canvas: &mut Canvas, effect: &Effect, kind: Kind, age: f32, rules: &Rules) {
        const LANDS_AT: f32 = 0.6;
        let origin = plane(effect.at);
        let pieces = pieces(kind, 0.0, rules);
        let light = self.figure_light(origin).plus(FIRELIGHT.scaled(((1.0 - age) * 70.0) as u32));
        for (piece, shard) in pieces.iter().cycle().zip(0..SHARDS) {
            let random = |salt| jitter([effect.seed(), shard, salt]);
            let height = match age / LANDS_AT {
                fall @ ..1.0 => piece.centre.z.lerp(0.0, fall) + hop(fall) * (0.55 + 0.35 * random(0)),
                _ => hop((age - LANDS_AT) / (1.0 - LANDS_AT)) * 0.1,
            };
            let flown = Vec2::new(random(1), random(2)) * 1.7 * age * (2.0 - age);
            let point = self.camera.project((origin + flown).extend(height + 0.03));
            if point.distance < 0.5 || point.distance > self.columns.depth(point.at.x as i32) {
                continue;
            }
            let size = (0.05 + 0.025 * random(3)) * point.scale * ((1.0 - age) * 6.0).min(1.0);
            let turn = random(4) * (3.0 + 22.0 * age.min(LANDS_AT + 0.1));
            let half = Vec2::from_angle(turn) * size;
            let glint = 0.8 + 0.3 * (turn * 1.7).sin();
            let colour = Colour::from_vec3(piece.colour * glint);
            let colour = if piece.glows { colour } else { colour.lit_by(light) };
            for at in self.camera.seam_shifts().map(|shift| point.at + Vec2::X * shift as f32) {
                canvas.streak(at - half, at + half, size * glint * 0.7, colour);
            }
        }
    }
}

/// A billow's colour when it has `cooled` this much, from 0 to 1.
pub fn cooling(cooled: f32) -> Colour {
    let along = (cooled.clamp(0.0, 0.999) * (COOLING.len() - 1) as f32 * 256.0) as usize;
    COOLING[along / 256].mixed(COOLING[along / 256 + 1], along as u32 % 256)
}
