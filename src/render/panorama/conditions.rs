//! What shows on a droid for as long as it lasts: a wind-up, a stance, fog in its optics, or a denunciation.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::DrawContext;
use super::camera::{WALL_HEIGHT, pose, radians};
use super::lines::round;
use super::trim::stance_of;
use crate::noise::jitter;
use crate::render::lights::LIGHTS;
use crate::render::paint::{Canvas, Colour, palette};
use crate::rules::{Effect, Rules};
use crate::sim::{Contact, FRONT_ARC, View};

/// Every attack gathers in this colour, so that it is known at a glance.
const THREAT: Colour = Colour(0xff5020);
/// From a droid's centre to its shield, in tiles. The player's own stands further off, to be in the frame.
pub const SHIELD_RADIUS: f32 = 0.62;
const OWN_SHIELD_RADIUS: f32 = 1.25;

pub struct WindUp {
    /// From 0 to 1.
    pub progress: f32,
    pub colour: Colour,
}

impl DrawContext<'_> {
    pub fn wind_up_of(&self, contact: &Contact, view: &View) -> Option<WindUp> {
        let warning =
            view.warnings.iter().find(|warning| warning.source == contact.id && warning.ticks_left > 0)?;
        let progress = 1.0 - (f32::from(warning.ticks_left) - self.blend) / f32::from(warning.ticks);
        let harmless = contact.kind.action(&view.rules).filter(|_| !warning.is_attack);
        Some(WindUp { progress, colour: harmless.map_or(THREAT, |action| LIGHTS.of_action(action.effect)) })
    }

    /// For a droid that is `height` tiles high.
    pub fn draw_conditions(&self, canvas: &mut Canvas, contact: &Contact, height: f32, view: &View) {
        let (pos, heading) = pose(&contact.body, self.blend);
        if let Some(wind_up) = self.wind_up_of(contact, view) {
            let focus = (pos + Vec2::from_angle(heading) * 0.3).extend(height * 0.55);
            self.draw_gathering(canvas, focus, contact.id.0, &wind_up);
        }
        if contact.is_denounced {
            self.draw_spotlight(canvas, pos, 0.55, 0.012, palette::RED);
        }
    }

    /// Light that streams in to `focus`, and swells there.
    fn draw_gathering(
        &self,
        canvas: &mut Canvas,
        focus: Vec3,
        seed: u32,
        &WindUp { progress, colour }: &WindUp,
    ) {
        const STREAMS: u32 = 16;
        for stream in 0..STREAMS {
            let random = |axis| jitter([seed, stream, axis]);
            let way = Vec3::new(random(0), random(1), 0.8 * random(2)).normalize_or(Vec3::Z);
            let out = 1.0 - (progress * 2.0 + stream as f32 / STREAMS as f32).fract();
            let at = |out: f32| focus + way * (0.12 + 0.7 * out);
            self.segment(canvas, at(out), at(out * 0.65), 0.005 + 0.012 * (1.0 - out), colour);
        }
        self.glow(canvas, focus, 0.2 + 0.35 * progress, colour);
        self.glow(canvas, focus, 0.04 + 0.14 * progress, palette::WHITE);
    }

    /// A turning cone of light from the ceiling, down to a ring of this radius.
    pub fn draw_spotlight(
        &self,
        canvas: &mut Canvas,
        pos: Vec2,
        radius: f32,
        half_width: f32,
        colour: Colour,
    ) {
        const BEAMS: u8 = 6;
        let lamp = pos.extend(WALL_HEIGHT - 0.04);
        for beam in 0..BEAMS {
            let foot = round(pos, radius, f32::from(beam) / f32::from(BEAMS) + self.now_ticks * 0.01, 0.02);
            self.curve(canvas, 4, half_width * 0.6, colour, |share| lamp.lerp(foot, share));
        }
        self.circle(canvas, pos.extend(0.02), radius, half_width * 1.5, colour);
        self.glow(canvas, lamp, 0.3, colour);
    }

    /// The shield of a droid that has dug in is part of its model.
    pub fn draw_stance_of(&self, canvas: &mut Canvas, contact: &Contact, rules: &Rules) {
        let (pos, heading) = pose(&contact.body, self.blend);
        if let Some(effect @ Effect::Reflect { .. }) = stance_of(contact, rules) {
            self.draw_shield(canvas, (pos, heading), SHIELD_RADIUS, 1.55, 0.011, LIGHTS.of_action(effect));
        }
    }

    pub fn draw_own_stance(&self, canvas: &mut Canvas, view: &View) {
        let (height, effect) = match view.rig.stance(&view.rules) {
            Some(effect @ Effect::Reflect { .. }) => (1.55, effect),
            Some(effect @ Effect::DigIn { .. }) => (0.36, effect),
            _ => return,
        };
        let colour = LIGHTS.of_action(effect);
        self.draw_shield(canvas, pose(&view.body, self.blend), OWN_SHIELD_RADIUS, height, 0.003, colour);
    }

    /// A curved lattice over the arc that a shield covers.
    pub fn draw_shield(
        &self,
        canvas: &mut Canvas,
        (pos, heading): (Vec2, f32),
        radius: f32,
        height: f32,
        half_width: f32,
        colour: Colour,
    ) {
        const CELLS: u32 = 6;
        const CELL_HEIGHT: f32 = 0.38;
        let at = |across: f32, up: f32| {
            round(pos, radius, (heading + radians(FRONT_ARC) * (2.0 * across - 1.0)) / TAU, up * height)
        };
        for edge in [0.0, 1.0] {
            self.curve(canvas, 24, 2.0 * half_width, colour, |across| at(across, edge));
            self.curve(canvas, 1, 2.0 * half_width, colour, |up| at(edge, up));
        }
        // Each strand zigzags across one band, and mirrors the one below, which makes diamonds.
        let bands = 2 * (height / CELL_HEIGHT).round() as u32;
        for band in 0..bands {
            let gleam = 0.5 + 0.5 * (self.now_ticks * 0.25 - band as f32 * 0.8).sin();
            let colour = colour.mixed(palette::WHITE, (gleam * 150.0) as u32);
            self.curve(canvas, 2 * CELLS, half_width * 0.7, colour, |across| {
                let corner = (across * (2 * CELLS) as f32).round() as u32;
                at(across, (band + (band + corner) % 2) as f32 / bands as f32)
            });
        }
    }
}
