//! The effects of what follows from actions and clocks: the end of a dash, a shot sent back, a skid and a burn-out.

use glam::{Vec2, Vec3};

use super::{Cast, DUST};
use crate::noise::jitter;
use crate::render::paint::{Canvas, palette};
use crate::render::panorama::DrawContext;
use crate::render::panorama::blast::cooling;
use crate::render::panorama::camera::plane;
use crate::render::panorama::conditions::SHIELD_RADIUS;
use crate::render::panorama::fire::SHOT_HEIGHT;
use crate::render::panorama::lines::round;
use crate::rules::Effect as Action;
use crate::sim::View;
use crate::story::Effect;

impl DrawContext<'_> {
    pub fn draw_slam(&self, canvas: &mut Canvas, action: Action, cast: &Cast) {
        match action {
            Action::Leap { .. } => self.draw_quake(canvas, cast),
            _ => self.draw_collision(canvas, cast),
        }
    }

    /// A four-pointed star on a shield that faces `heading`.
    pub fn draw_glint(&self, canvas: &mut Canvas, effect: &Effect, heading: f32, age: f32) {
        let at = (plane(effect.at) + Vec2::from_angle(heading) * SHIELD_RADIUS).extend(SHOT_HEIGHT);
        let across = self.across(at);
        for arm in [across, Vec3::Z].map(|arm| arm * (0.15 + 0.3 * age)) {
            self.segment(canvas, at - arm, at + arm, 0.018 * (1.0 - age), palette::WHITE);
        }
        self.glow(canvas, at, 0.4, palette::CYAN.scaled(((1.0 - age) * 256.0) as u32));
    }

    /// Dust and sparks along the way that the subject has slid.
    pub fn draw_skid(&self, canvas: &mut Canvas, effect: &Effect, age: f32, view: &View) {
        const PUFFS: u32 = 6;
        let (from, to) = (plane(effect.at), self.subject_of(effect, view));
        for puff in 0..PUFFS {
            let at = from.lerp(to, puff as f32 / PUFFS as f32);
            self.puff(canvas, at.extend(0.1 + 0.2 * age), 0.16 + 0.16 * age, DUST, 0.7 * (1.0 - age));
            self.sparks(canvas, at.extend(0.08), effect.seed() ^ puff, 4, 0.6, age);
        }
    }

    /// Arcs that crawl over the body, and a twisting column of fire that turns to smoke.
    pub fn draw_burn_out(&self, canvas: &mut Canvas, effect: &Effect, age: f32) {
        const PUFFS: u32 = 18;
        const ARCS: u32 = 5;
        let (at, beat) = (plane(effect.at), self.noise_seed((self.now_ticks / 2.0) as u32));
        for puff in 0..PUFFS {
            let risen = (2.0 * age + puff as f32 / PUFFS as f32).fract();
            let turns = jitter([effect.seed(), puff]) + risen;
            let opacity = (1.0 - risen) * (1.0 - age) * if self.is_calm { 0.5 } else { 1.8 };
            let colour = cooling(0.2 + 0.7 * risen + 0.6 * age);
            self.puff(canvas, round(at, 0.18, turns, 0.2 + 1.3 * risen), 0.2 + 0.16 * risen, colour, opacity);
        }
        for arc in 0..ARCS {
            let random = |salt| jitter([effect.seed(), arc, beat, salt]);
            let ends = [round(at, 0.4, random(0), 0.05), round(at, 0.25, random(1), 0.9)];
            self.lightning(canvas, ends, arc ^ beat, 0.012 * (1.0 - 2.0 * age), palette::VIOLET);
        }
    }
}
