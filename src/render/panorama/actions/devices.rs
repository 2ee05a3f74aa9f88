//! What wired devices do: a turret's shot, a crusher's blow, a coil's arcs and a siren's wail.

use glam::Vec3;

use super::Cast;
use crate::render::lights::LIGHTS;
use crate::render::paint::{Canvas, Colour, palette};
use crate::render::panorama::DrawContext;
use crate::render::panorama::fire::SHOT_HEIGHT;
use crate::render::panorama::lines::round;
use crate::rules::DeviceWork;

impl DrawContext<'_> {
    pub fn draw_device_work(&self, canvas: &mut Canvas, work: &DeviceWork, cast: &Cast) {
        match work {
            DeviceWork::Shoot { .. } => self.draw_turret_shot(canvas, cast),
            DeviceWork::Crush { .. } => {
                self.draw_quake(canvas, cast);
                self.sparks(canvas, cast.to.extend(0.1), cast.seed, 28, cast.radius * 1.4, cast.age);
            }
            DeviceWork::Arc => self.draw_coil_arcs(canvas, cast),
            DeviceWork::Wail { .. } => self.draw_wail(canvas, cast),
            DeviceWork::Gate => self.sparks(canvas, cast.from.extend(0.9), cast.seed, 16, 0.9, cast.age),
            // Its spill has an effect of its own.
            DeviceWork::Pour(_) => {}
        }
    }

    /// A line of fire from each barrel.
    fn draw_turret_shot(&self, canvas: &mut Canvas, cast: &Cast) {
        const BARRELS: f32 = 0.55;
        let ((ahead, right), fading) = (cast.axes(), cast.left().powi(2));
        let (muzzle, end) = (cast.from.extend(SHOT_HEIGHT) + ahead * BARRELS, cast.to.extend(SHOT_HEIGHT));
        let pieces = (muzzle.distance(end) * 12.0) as u32 + 1;
        for side in [-0.1, 0.1] {
            let at = |share: f32| muzzle.lerp(end, share) + right * side;
            self.curve(canvas, pieces, 0.03 * fading, cast.colour, at);
            self.curve(canvas, pieces, 0.01 * fading, palette::WHITE, at);
            self.glow(canvas, at(0.0), 0.4 * fading, cast.colour.or(Colour(0xc0c060)));
        }
        self.glow(canvas, end, 0.4, cast.faded());
        self.sparks(canvas, end, cast.seed, 14, 0.7, cast.age);
    }

    fn draw_coil_arcs(&self, canvas: &mut Canvas, cast: &Cast) {
        let (top, beat) = (cast.from.extend(0.95), self.noise_seed((self.now_ticks / 2.0) as u32));
        for fork in 0..6 {
            let ends = [top, round(cast.from, 0.9, cast.random(fork, beat), 0.02)];
            self.lightning(canvas, ends, fork ^ beat, 0.02 * cast.left(), LIGHTS.arc);
            self.lightning(canvas, ends, fork ^ beat, 0.006 * cast.left(), palette::WHITE);
        }
        self.glow(canvas, top, 0.5, cast.faded());
    }

    /// Upright rings that spread from the horns.
    fn draw_wail(&self, canvas: &mut Canvas, cast: &Cast) {
        let centre = cast.from.extend(1.1);
        let across = self.across(centre);
        for ring in [0.0, 0.33, 0.67] {
            let out = (2.0 * cast.age + ring).fract();
            for side in [-1.0, 1.0] {
                self.curve(canvas, 10, 0.016 * (1.0 - out) * cast.left().sqrt(), cast.colour, |share| {
                    let (sin, cos) = (1.4 * (share - 0.5)).sin_cos();
                    centre + (across * side * cos + Vec3::Z * sin) * (0.3 + 0.6 * out)
                });
            }
        }
        self.glow(canvas, centre, 0.6, cast.faded());
    }
}
