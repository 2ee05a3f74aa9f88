//! The effects of the actions that strike nobody.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{Cast, DUST};
use crate::render::paint::{Canvas, Colour, palette};
use crate::render::panorama::DrawContext;
use crate::render::panorama::camera::WALL_HEIGHT;
use crate::render::panorama::conditions::SHIELD_RADIUS;
use crate::render::panorama::lines::{hop, round};

impl DrawContext<'_> {
    /// Scraps and dust that whirl from the wreck into the body.
    pub(super) fn draw_swallow(&self, canvas: &mut Canvas, cast: &Cast) {
        const SCRAPS: u32 = 26;
        for scrap in 0..SCRAPS {
            let drawn = cast.age * 1.7 - 0.7 * scrap as f32 / SCRAPS as f32;
            let at = |drawn: f32| {
                let drawn = drawn.clamp(0.0, 1.0);
                let centre = cast.target.lerp(cast.actor, drawn * drawn);
                let height = 0.1 + (0.3 + 0.2 * cast.random(scrap, 1)) * hop(drawn) + 0.1 * drawn;
                round(centre, 0.42 * (1.0 - drawn), cast.random(scrap, 0) + 1.5 * drawn, height)
            };
            if scrap % 3 == 0 {
                self.puff(canvas, at(drawn), 0.2, DUST, 0.7 * (1.0 - drawn));
            }
            self.curve(canvas, 4, 0.012, cast.colour, |share| at(drawn - 0.14 * share));
        }
    }

    /// A dotted signal, and an exclamation mark that pulses over the spot.
    pub(super) fn draw_report(&self, canvas: &mut Canvas, cast: &Cast) {
        const DASHES: u32 = 14;
        let at = |share: f32| cast.from.lerp(cast.to, share).extend(1.0 + 0.5 * hop(share));
        for dash in 0..DASHES {
            let share = (dash as f32 + (cast.age * 6.0).fract()) / DASHES as f32;
            let end = (share + 0.4 / DASHES as f32).min(1.0);
            self.segment(canvas, at(share), at(end), 0.012 * (1.0 - 2.0 * cast.age), cast.colour);
        }
        let width = 0.05 * cast.left().sqrt();
        for [low, high] in [[0.3, 0.42], [0.56, 1.2]] {
            self.segment(canvas, cast.to.extend(low), cast.to.extend(high), width, cast.colour);
        }
        self.glow(canvas, cast.to.extend(0.75), 0.6, cast.faded().scaled(120));
        let pulse = (cast.age * 3.0).fract();
        self.circle(
            canvas,
            cast.to.extend(0.02),
            2.0 * cast.radius * pulse,
            0.03 * (1.0 - pulse),
            cast.colour,
        );
    }

    /// A welding arc, and crosses that rise from the work.
    pub(super) fn draw_tend(&self, canvas: &mut Canvas, cast: &Cast) {
        let work = cast.target.move_towards(cast.from, 0.25).extend(0.55);
        let beat = self.noise_seed(self.now_ticks as u32);
        self.lightning(
            canvas,
            [cast.actor.extend(0.5), work],
            cast.seed ^ beat,
            0.012 * cast.left(),
            cast.colour,
        );
        self.glow(canvas, work, 0.35, cast.faded());
        self.sparks(canvas, work, cast.seed, 14, 0.6, (cast.age * 2.0).fract());
        for cross in 0..5 {
            let height = 0.5 + 0.2 * cast.random(cross, 0) + 0.7 * cast.age;
            let at = round(cast.target, 0.5, cross as f32 / 5.0, height);
            let across = self.across(at);
            for arm in [across * 0.07, Vec3::Z * 0.07] {
                self.segment(canvas, at - arm, at + arm, 0.018 * cast.left(), palette::GREEN);
            }
        }
    }

    /// A square wave to the target, down which square packets run.
    pub(super) fn draw_link(&self, canvas: &mut Canvas, cast: &Cast) {
        const STEPS: u32 = 24;
        let (right, beat) = (cast.axes().1, self.noise_seed((self.now_ticks / 3.0) as u32));
        let at = |step: u32, level: u32| {
            let height = 0.55 + 0.1 * cast.random(level, beat).signum();
            cast.towards_target(step as f32 / STEPS as f32, height)
        };
        for step in 0..STEPS {
            for [from, to] in
                [[at(step, step), at(step + 1, step)], [at(step + 1, step), at(step + 1, step + 1)]]
            {
                self.segment(canvas, from, to, 0.01 * cast.left(), cast.colour);
            }
        }
        for packet in 0..4 {
            let centre = cast.towards_target((packet as f32 / 4.0 + 1.5 * cast.age).fract(), 0.72);
            self.curve(canvas, 4, 0.01 * cast.left(), cast.colour.mixed(palette::WHITE, 110), |share| {
                let (sin, cos) = ((share + 0.125) * TAU).sin_cos();
                centre + (right * cos + Vec3::Z * sin) * 0.3
            });
        }
    }

    /// A cage of rings at each end, and two threads that cross between them.
    pub(super) fn draw_swap(&self, canvas: &mut Canvas, cast: &Cast) {
        for end in [cast.from, cast.actor] {
            for ring in 0..4 {
                let height = 1.5 * (ring as f32 / 4.0 + cast.age).fract();
                self.circle(canvas, end.extend(height), 0.6, 0.014 * cast.left(), cast.colour);
            }
        }
        let right = cast.axes().1;
        for side in [-0.5, 0.5] {
            self.curve(canvas, 40, 0.014 * cast.left(), cast.colour, |share| {
                cast.towards_target(share, 0.5) + right * side * (share * TAU).sin()
            });
        }
    }

    /// Darkness that rolls out under the ceiling, and the embers of the lamps.
    pub(super) fn draw_douse(&self, canvas: &mut Canvas, cast: &Cast) {
        const BILLOWS: u32 = 28;
        let front = 0.6 + (cast.radius - 0.6) * cast.age;
        for billow in 0..BILLOWS {
            let turns = billow as f32 / BILLOWS as f32;
            let at = round(cast.from, front, turns, WALL_HEIGHT - 0.3);
            self.puff(canvas, at, 0.3 + 0.1 * front, Colour(0x020604), 0.9 * cast.left());
            let height = WALL_HEIGHT * (1.0 - cast.age * (0.7 + 0.3 * cast.random(billow, 1)));
            let ember = round(cast.from, cast.radius * cast.random(billow, 0).abs(), turns, height);
            self.segment(canvas, ember, ember - Vec3::Z * 0.08, 0.012 * cast.left(), cast.colour);
        }
        self.circle(canvas, cast.from.extend(WALL_HEIGHT - 0.05), front, 0.02 * cast.left(), cast.colour);
    }

    /// A jet, and a bank of cloud that fills the disc.
    pub(super) fn draw_fog(&self, canvas: &mut Canvas, cast: &Cast) {
        const BILLOWS: u32 = 30;
        for puff in 1..10 {
            let share = puff as f32 / 10.0;
            let at = cast.towards_target(share, 0.6 + 0.3 * hop(share));
            self.puff(canvas, at, 0.1 + 0.25 * share, cast.colour, 0.5 + 0.3 * share - 3.0 * cast.age);
        }
        let spread = 1.0 - cast.left().powi(8);
        for billow in 0..BILLOWS {
            let out = cast.radius * 0.85 * spread * cast.random(billow, 0).abs().sqrt();
            let turns = cast.random(billow, 1) + 0.06 * cast.age;
            let at = round(cast.to, out, turns, 0.65 + 0.4 * cast.random(billow, 2));
            let colour = cast.colour.scaled((215.0 + 35.0 * cast.random(billow, 3)) as u32);
            self.puff(canvas, at, 0.35 + 0.4 * spread, colour, 0.8 * cast.left());
        }
    }

    /// Stakes that are driven into the floor all round.
    pub(super) fn draw_dig_in(&self, canvas: &mut Canvas, cast: &Cast) {
        const STAKES: u32 = 10;
        self.dust_ring(canvas, cast.from, cast.radius, cast);
        let height = 0.9 * cast.left().powi(6);
        for stake in 0..STAKES {
            let foot = round(cast.from, cast.radius * 0.85, stake as f32 / STAKES as f32, height);
            self.segment(canvas, foot, foot + Vec3::Z * 0.4, 0.03 * cast.left(), cast.colour);
            self.sparks(canvas, foot.with_z(0.05), cast.seed ^ stake, 3, 0.4, cast.age);
        }
    }

    /// Two pointing beams, and a spotlight that narrows on the accused.
    pub(super) fn draw_denounce(&self, canvas: &mut Canvas, cast: &Cast) {
        for (side, colour) in [(0.3, cast.colour), (-0.3, Colour(0x40a0ff))] {
            self.curve(canvas, 32, 0.012 * cast.left(), colour, |share| {
                cast.towards_target(share, 1.1 - 0.2 * share) + cast.axes().1 * side * (1.0 - share)
            });
        }
        self.draw_spotlight(canvas, cast.target, 1.6 - 1.05 * cast.swell(), 0.016 * cast.left(), cast.colour);
    }

    /// Threads from the ceiling, and two spirals that climb round the wreck.
    pub(super) fn draw_raise(&self, canvas: &mut Canvas, cast: &Cast) {
        for strand in [0.0, 0.5] {
            self.curve(canvas, 48, 0.018 * cast.left(), cast.colour, |share| {
                round(
                    cast.target,
                    0.55 - 0.2 * share,
                    strand + 2.0 * share - cast.age,
                    1.6 * share * cast.swell(),
                )
            });
        }
        for thread in 0..6 {
            let top = round(cast.target, 0.3, thread as f32 / 6.0, WALL_HEIGHT);
            self.segment(canvas, top, top.with_z(cast.swell()), 0.005 * cast.left(), palette::WHITE);
        }
        self.lightning(
            canvas,
            [cast.actor.extend(0.9), cast.target.extend(0.6)],
            cast.seed,
            0.012 * cast.left(),
            cast.colour,
        );
        self.glow(canvas, cast.target.extend(0.6), 0.8, cast.faded());
    }

    /// An echo of the shield, which swells out from it.
    pub(super) fn draw_reflect(&self, canvas: &mut Canvas, cast: &Cast) {
        let pose = (cast.actor, cast.axes().0.truncate().to_angle());
        let radius = SHIELD_RADIUS + cast.radius * cast.swell();
        self.draw_shield(canvas, pose, radius, 1.55, 0.008 * (1.0 - 1.5 * cast.age), palette::WHITE);
    }

    /// A sonar's rippling rings, and a curtain of light that sweeps once round.
    pub(super) fn draw_track(&self, canvas: &mut Canvas, cast: &Cast) {
        const REACH: f32 = 8.0;
        const RIPPLES: f32 = 16.0;
        const FOLDS: u8 = 14;
        for lag in [0.0, 0.15, 0.3] {
            let radius = 1.0 + REACH * (cast.age - lag).max(0.0).powf(1.5);
            self.curve(canvas, 160, 0.012 * cast.left(), cast.colour, |turns| {
                round(cast.from, radius, turns, 0.4 + 0.1 * ((turns * RIPPLES + 3.0 * lag) * TAU).sin())
            });
        }
        for fold in (0..FOLDS).map(f32::from) {
            let strength = 1.0 - fold / f32::from(FOLDS);
            let middle = round(cast.from, 1.5, cast.age - 0.008 * fold, 0.7);
            let half = Vec3::Z * 0.7 * strength;
            self.segment(canvas, middle - half, middle + half, 0.012 * strength, cast.colour);
        }
        self.glow(canvas, round(cast.from, 1.5, cast.age, 0.7), 0.5, cast.colour.scaled(110));
    }

    /// A crown that comes down on the one who is ordered, or that spreads over all who are.
    pub(super) fn draw_command(&self, canvas: &mut Canvas, cast: &Cast) {
        const POINTS: u32 = 10;
        let is_to_all = cast.to == cast.from;
        let radius = if is_to_all { 0.4 + cast.radius * cast.age.powi(2) } else { 1.1 - 0.75 * cast.swell() };
        let width = 0.02 * cast.left().sqrt();
        self.circle(canvas, cast.target.extend(1.25), radius, width, cast.colour);
        self.curve(canvas, 8 * POINTS, width, cast.colour, |share| {
            let peak = (2.0 * (share * POINTS as f32).fract() - 1.0).abs();
            round(cast.target, radius, share + 0.1 * cast.age, 1.25 + 0.3 * peak)
        });
        let right = cast.axes().1;
        for chevron in (0..5).filter(|_| !is_to_all) {
            let share = (chevron as f32 + (3.0 * cast.age).fract()) / 5.0;
            let tip = cast.towards_target(share, 0.3);
            for side in [-0.3, 0.3] {
                self.segment(canvas, tip, tip + right * side - cast.axes().0 * 0.4, width, cast.colour);
            }
        }
    }

    /// A portcullis that drops round the body, and sweeps outwards.
    pub(super) fn draw_seal(&self, canvas: &mut Canvas, cast: &Cast) {
        const BARS: u32 = 28;
        let radius = 1.2 + (cast.radius - 1.2) * cast.age.powi(3);
        let foot = WALL_HEIGHT * cast.left().powi(6);
        for bar in 0..BARS {
            let top = round(cast.from, radius, bar as f32 / BARS as f32, WALL_HEIGHT);
            self.segment(canvas, top, top.with_z(foot), 0.014 * cast.left(), cast.colour);
        }
        for height in [foot + 0.15, foot + 0.9].into_iter().filter(|&height| height < WALL_HEIGHT) {
            self.circle(canvas, cast.from.extend(height), radius, 0.014 * cast.left(), cast.colour);
        }
    }
}
