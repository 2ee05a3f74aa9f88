//! The effects of the actions that strike.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{Cast, DUST};
use crate::noise::scramble;
use crate::render::paint::{Canvas, Colour, palette};
use crate::render::panorama::DrawContext;
use crate::render::panorama::blast::cooling;
use crate::render::panorama::fire::SHOT_HEIGHT;
use crate::render::panorama::lines::{hop, round};

impl DrawContext<'_> {
    /// Forks of lightning, from overhead to the floor all round.
    pub(super) fn draw_shock(&self, canvas: &mut Canvas, cast: &Cast) {
        const FORKS: u32 = 12;
        let (top, beat) = (cast.from.extend(1.28), self.noise_seed((self.now_ticks / 2.0) as u32));
        for fork in 0..FORKS {
            let turns = (fork as f32 + 0.4 * cast.random(fork, beat)) / FORKS as f32;
            let foot = round(cast.from, cast.radius * (0.8 + 0.2 * cast.random(fork, 1)), turns, 0.02);
            let seed = scramble([cast.seed, fork, beat]);
            self.lightning(canvas, [top, foot], seed, 0.022 * cast.left(), cast.colour);
            self.lightning(canvas, [top, foot], seed, 0.007 * cast.left(), palette::WHITE);
            self.glow(canvas, foot, 0.22, cast.faded());
        }
    }

    /// Arcs in a magnet's two colours, which close in on the body.
    pub(super) fn draw_pull(&self, canvas: &mut Canvas, cast: &Cast) {
        const ARCS: u32 = 8;
        const SOUTH_POLE: Colour = Colour(0x60a0ff);
        let aim = cast.axes().0.truncate().to_angle();
        for arc in 0..ARCS {
            let out = cast.radius * (1.0 - (arc as f32 / ARCS as f32 + 1.3 * cast.age).fract());
            let colour = if arc % 2 == 0 { cast.colour } else { SOUTH_POLE };
            self.curve(canvas, 28, 0.014 * cast.left().sqrt(), colour, |share| {
                let (sin, cos) = (share * TAU).sin_cos();
                let height = 0.6 + sin * (0.12 + 0.07 * out).min(0.58);
                round(cast.from, out + 0.3, (aim + cast.half_angle * cos) / TAU, height)
            });
        }
    }

    /// A bow wave before the body, and tyre marks and dust behind it.
    pub(super) fn draw_charge(&self, canvas: &mut Canvas, cast: &Cast) {
        let (ahead, right) = cast.axes();
        let run = (cast.actor - cast.from).dot(ahead.truncate()).max(0.0);
        let at = |share: f32| cast.from.extend(0.02) + ahead * run * share;
        for side in [-1.0, 1.0] {
            let aside = right * side * cast.radius;
            self.curve(canvas, 32, 0.025 * cast.left(), cast.colour, |share| at(share) + aside);
            for height in [0.1, 0.3, 0.5] {
                let tip = at(1.0) + ahead * 1.1 + Vec3::Z * height;
                let swept = aside * 2.0 - ahead * 0.8;
                self.curve(canvas, 8, 0.012 * cast.left(), cast.colour, |share| tip + swept * share);
            }
        }
        for puff in 0..14 {
            let behind = 1.0 - puff as f32 / 14.0;
            let centre =
                at(1.0 - behind) + right * 0.4 * cast.random(puff, 0) + Vec3::Z * (0.05 + 0.25 * behind);
            self.puff(canvas, centre, 0.14 + 0.24 * behind, DUST, 0.5 * cast.left());
        }
    }

    /// Three claw marks that arch along the spring.
    pub(super) fn draw_pounce(&self, canvas: &mut Canvas, cast: &Cast) {
        let (ahead, right) = cast.axes();
        let run = (cast.actor - cast.from).dot(ahead.truncate()).max(0.0) + 1.2;
        for claw in [-1.0, 0.0, 1.0] {
            self.curve(canvas, 32, 0.018 * cast.left(), cast.colour, |share| {
                let share = cast.age + share * cast.left();
                let height = 0.2 + (0.35 + 0.08 * claw) * hop(share);
                cast.from.extend(height) + ahead * run * share + right * claw * 0.25
            });
        }
    }

    /// A white-hot beam, in a coil that unwinds.
    pub(super) fn draw_bolt(&self, canvas: &mut Canvas, cast: &Cast) {
        const COILS_PER_TILE: f32 = 1.2;
        let (right, length) = (cast.axes().1, cast.from.distance(cast.to));
        let at = |share: f32| cast.from.lerp(cast.to, share).extend(SHOT_HEIGHT);
        let pieces = (length * 20.0) as u32 + 1;
        self.curve(canvas, pieces, 0.06 * cast.left().powi(2), cast.colour, at);
        self.curve(canvas, pieces, 0.02 * cast.left().powi(3), palette::WHITE, at);
        self.curve(canvas, pieces, 0.012 * cast.left(), cast.colour, |share| {
            let (sin, cos) = ((share * length * COILS_PER_TILE - cast.age) * TAU).sin_cos();
            at(share) + (right * cos + Vec3::Z * sin) * (0.08 + 0.2 * cast.swell())
        });
        for tile in 1..length as u32 {
            self.glow(canvas, at(tile as f32 / length), 0.35, cast.faded().scaled(120));
        }
        self.glow(canvas, at(1.0), 0.7, cast.faded());
        self.sparks(canvas, at(1.0), cast.seed, 20, 1.0, cast.age);
    }

    /// A molten arc, and a pool that burns where it falls.
    pub(super) fn draw_lob(&self, canvas: &mut Canvas, cast: &Cast) {
        const FLAMES: u32 = 26;
        let fallen = (cast.age * 2.0).min(1.0);
        self.curve(canvas, 32, 0.03 * (1.0 - fallen), cast.colour, |share| {
            let share = fallen + share * (1.0 - fallen);
            cast.towards_target(share, (1.0 - share) + 0.9 * hop(share))
        });
        self.circle(
            canvas,
            cast.to.extend(0.02),
            cast.radius * cast.swell(),
            0.03 * cast.left(),
            cast.colour,
        );
        for flame in 0..FLAMES {
            let risen = (cast.age * 2.0 + cast.random(flame, 0).abs()).fract();
            let out = cast.radius * cast.swell() * cast.random(flame, 1).abs().sqrt() * 0.9;
            let at = round(cast.to, out, cast.random(flame, 2), 0.08 + 0.6 * risen * risen);
            let opacity = (1.0 - risen) * cast.left() * if self.is_calm { 0.6 } else { 2.2 };
            self.puff(canvas, at, 0.3 - 0.14 * risen, cooling(0.15 + 0.5 * risen), opacity);
        }
        self.sparks(canvas, cast.to.extend(0.3), cast.seed, 24, cast.radius, cast.age);
    }

    /// A molten stream that runs out over the floor, and spits as it goes.
    pub(super) fn draw_pour(&self, canvas: &mut Canvas, cast: &Cast) {
        let right = cast.axes().1;
        let at = |share: f32| {
            cast.from.lerp(cast.to, share * cast.swell()).extend(0.03 + 0.9 * (1.0 - share).powi(8))
        };
        for (side, colour) in [(-0.3, cast.colour), (0.0, cooling(0.1)), (0.3, cast.colour)] {
            self.curve(canvas, 40, 0.06 * cast.left(), colour, |share| {
                at(share) + right * side * share.sqrt()
            });
        }
        for spit in 1..=5 {
            self.sparks(canvas, at(spit as f32 / 5.0), cast.seed ^ spit, 8, 0.6, cast.age);
        }
    }

    /// The dust of the spring, and two trails that arch to the landing.
    pub(super) fn draw_leap(&self, canvas: &mut Canvas, cast: &Cast) {
        self.dust_ring(canvas, cast.from, 0.9, cast);
        let right = cast.axes().1;
        for side in [-0.3, 0.3] {
            self.curve(canvas, 32, 0.016 * cast.left(), cast.colour, |share| {
                cast.towards_target(share, 0.05 + 1.1 * hop(share)) + right * side
            });
        }
    }

    /// The shock wave of a leap, and the cracks that it leaves.
    pub(super) fn draw_quake(&self, canvas: &mut Canvas, cast: &Cast) {
        const CRACKS: u32 = 10;
        self.dust_ring(canvas, cast.to, cast.radius, cast);
        for (height, lag) in [(0.02, 1.0), (0.2, 0.9), (0.4, 0.75)] {
            let radius = cast.radius * cast.swell() * lag;
            self.circle(canvas, cast.to.extend(height), radius, 0.03 * cast.left(), cast.colour);
        }
        for crack in 0..CRACKS {
            let end = round(cast.to, cast.radius, crack as f32 / CRACKS as f32, 0.02);
            self.lightning(
                canvas,
                [cast.to.extend(0.02), end],
                cast.seed ^ crack,
                0.012 * cast.left(),
                palette::WHITE,
            );
        }
    }

    /// A star where one body has run into another.
    pub(super) fn draw_collision(&self, canvas: &mut Canvas, cast: &Cast) {
        const POINTS: u32 = 12;
        let centre = cast.to.move_towards(cast.from, cast.radius).extend(0.55);
        let across = self.across(centre);
        for point in 0..POINTS {
            let (sin, cos) = (point as f32 / POINTS as f32 * TAU).sin_cos();
            let way = (across * cos + Vec3::Z * sin) * (0.5 + 0.2 * cast.random(point, 0)) * cast.swell();
            self.segment(canvas, centre + way * 0.45, centre + way, 0.02 * cast.left(), cast.colour);
        }
        self.glow(canvas, centre, 0.45, cast.faded());
        self.sparks(canvas, centre, cast.seed, 16, 0.9, cast.age);
    }
}
