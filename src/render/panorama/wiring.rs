//! Wires on the floor, and the beams that trip them.

use glam::{Vec2, Vec3};

use super::DrawContext;
use super::camera::plane;
use crate::render::marks::{BEAM, WireState};
use crate::render::paint::{Canvas, Colour, palette};
use crate::sim::{Footprint, View};

const SHEATH: Colour = Colour(0x101014);
const COPPER: Colour = Colour(0xf09858);
/// A pulse runs from the trigger to the device at this speed, and they are this far apart.
const PULSE_TILES_PER_TICK: f32 = 0.07;
const PULSE_GAP_TILES: usize = 3;
/// Those of the lenses of a beam's model.
const BEAM_HEIGHTS: [f32; 2] = [0.26, 0.5];

impl DrawContext<'_> {
    pub fn draw_wires(&self, canvas: &mut Canvas, view: &View) {
        for wire in &view.wires {
            let state = WireState::of(wire, view);
            let colour = canvas.colour_scheme.of(state.colour());
            let pulse = (self.now_ticks * PULSE_TILES_PER_TICK).rem_euclid(PULSE_GAP_TILES as f32);
            for step in 0..wire.path.len().saturating_sub(1) {
                for ([from, to], number) in state.strands(wire, step).zip(0..) {
                    let visibility = self.camera.visibility(from.distance(self.camera.eye));
                    if visibility == 0 || !self.may_show([from, to]) {
                        continue;
                    }
                    let colour = colour.scaled(visibility);
                    self.level_line(canvas, [from, to], 0.0, 0.02, SHEATH, 1.0);
                    self.level_line(canvas, [from, to], 0.0, 0.007, colour, 1.0);
                    if state == WireState::Cut {
                        let [root, end] = if number == 0 { [from, to] } else { [to, from] };
                        self.draw_frayed_end(canvas, end, (end - root).normalize_or_zero(), visibility);
                    } else if step % PULSE_GAP_TILES == pulse as usize {
                        self.glow(canvas, from.lerp(to, pulse.fract()).extend(0.01), 0.08, colour);
                    }
                }
            }
        }
    }

    /// Whether either end or the middle of a short line is in front of the walls.
    fn may_show(&self, [from, to]: [Vec2; 2]) -> bool {
        [from, from.midpoint(to), to].into_iter().any(|point| {
            let point = self.camera.project(point.extend(0.0));
            point.distance < self.columns.depth(point.at.x as i32)
        })
    }

    fn draw_frayed_end(&self, canvas: &mut Canvas, end: Vec2, way: Vec2, visibility: u32) {
        for splay in [-0.7, 0.0, 0.7] {
            let tip = Vec3::from((end + way.rotate(Vec2::from_angle(splay)) * 0.08, 0.03));
            self.segment(canvas, end.extend(0.0), tip, 0.003, COPPER.scaled(visibility));
        }
    }

    pub fn draw_beams(&self, canvas: &mut Canvas, view: &View) {
        /// From the middle of a beam's tile back to its lenses.
        const SETBACK: f32 = 0.3;
        for &(_, footprint) in &view.beams {
            let Footprint::Lane { from, to, .. } = footprint else { continue };
            let (from, to) = (plane(from), plane(to));
            let ends = [from - (to - from).normalize_or_zero() * SETBACK, to];
            self.level_line(canvas, ends, 0.0, 0.02, BEAM, 0.16);
            for height in BEAM_HEIGHTS {
                self.level_line(canvas, ends, height, 0.022, BEAM, 0.4);
                self.level_line(canvas, ends, height, 0.005, BEAM.mixed(palette::WHITE, 110), 1.0);
                self.glow(canvas, to.extend(height), 0.13, BEAM);
            }
        }
    }

    /// It is drawn in pieces, since a straight line curves in the panorama, and most tightly near the eye.
    fn level_line(
        &self,
        canvas: &mut Canvas,
        [mut from, end]: [Vec2; 2],
        height: f32,
        half_width: f32,
        colour: Colour,
        opacity: f32,
    ) {
        while from != end {
            let to = from.move_towards(end, (from.distance(self.camera.eye) * 0.08).max(0.04));
            self.wisp(canvas, from.extend(height), to.extend(height), half_width, colour, opacity);
            from = to;
        }
    }
}
