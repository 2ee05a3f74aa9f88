//! What lies on the surfaces: bullet holes in walls, rubble, and the rings around lifts and pads.

use std::sync::LazyLock;

use glam::Vec2;
use wide::{f32x4, u32x4};

use super::DrawContext;
use super::camera::plane;
use super::fire::SHOT_HEIGHT;
use super::sprites::SpriteKey;
use super::strokes::soot;
use crate::deck::Tile;
use crate::math::Cell;
use crate::noise::{jitter, scramble};
use crate::render::lights::LIGHTS;
use crate::render::paint::{Canvas, Rect, shade_row};
use crate::sim::{Kind, Scenery, View};
use crate::story::BulletHole;

/// In tiles.
const BULLET_HOLE_RADIUS: f32 = 0.15;
/// Each ring's radius and half-width. The floor within about 0.8 tiles is below the frame, so a smaller
/// ring would not show from inside.
const RING_RADII: [(f32, f32); 2] = [(1.0, 0.014), (1.1, 0.005)];
const STAMP_EDGE: usize = 64;

/// The share of light that a bullet hole leaves at each of its texels, in 256ths, column after column.
static STAMP: LazyLock<[[u16; STAMP_EDGE]; STAMP_EDGE]> = LazyLock::new(|| {
    let from_middle = |texel: usize| (texel as f32 + 0.5) / STAMP_EDGE as f32 * 2.0 - 1.0;
    let left = |x, y| ((1.0 - soot(Vec2::new(from_middle(x), from_middle(y)))) * 256.0) as u16;
    std::array::from_fn(|x| std::array::from_fn(|y| left(x, y)))
});

static CLEAN: [u16; STAMP_EDGE] = [256; STAMP_EDGE];

impl DrawContext<'_> {
    /// Draws nothing if the hole's wall has been destroyed.
    pub fn draw_bullet_hole(&self, canvas: &mut Canvas, bullet_hole: BulletHole, scenery: &Scenery<'_>) {
        let random =
            |salt| jitter([bullet_hole.at.x.to_bits() as u32, bullet_hole.at.y.to_bits() as u32, salt]);
        let at = plane(bullet_hole.at);
        let radius = BULLET_HOLE_RADIUS * (1.0 + 0.25 * random(0));
        let middle = self.camera.project(at.extend(SHOT_HEIGHT + 0.12 * random(1)));
        let is_on_a_wall = matches!(scenery.square(bullet_hole.wall()).tile, Tile::Wall | Tile::Hull);
        if !is_on_a_wall || middle.distance > self.columns.depth(middle.at.x as i32) + 1.0 {
            return;
        }
        let into_wall = plane((bullet_hole.wall() - bullet_hole.at.cell()).corner());
        let side = random(2).signum();
        let reach = (radius * middle.scale * 1.3) as i32 + 1;
        let per_tile = STAMP_EDGE as f32 / 2.0 / radius;
        let texel = |tiles: f32| {
            (tiles * per_tile + STAMP_EDGE as f32 / 2.0).clamp(0.0, STAMP_EDGE as f32 - 1.0) as usize
        };
        let drop = (middle.at.y - self.camera.horizon) / middle.scale;
        let area = Rect::new(middle.at.x as i32 - reach, middle.at.y as i32 - reach, 2 * reach, 2 * reach);
        // For a column of pixels: its column of the stamp, which is blank off the wall, and the texels that a pixel spans.
        let column = |x: i32| {
            let offset = self.columns.end(x, self.camera.eye) - at;
            let is_on_the_wall = offset.dot(into_wall).abs() < 0.05;
            let stamp =
                if is_on_the_wall { &STAMP[texel(offset.perp_dot(into_wall) * side)] } else { &CLEAN };
            (stamp, self.columns.depth(x) / self.camera.focal * per_tile)
        };
        for area in self.camera.seam_shifts().map(|shift| area.shifted(shift, 0).within(canvas.reach())) {
            let quads = (area.x..area.right()).step_by(4).map(|x| [x, x + 1, x + 2, x + 3].map(column));
            let quads: Vec<_> = quads
                .map(|quad| (quad.map(|column| column.0), f32x4::from(quad.map(|column| column.1))))
                .collect();
            for (_, y, row) in canvas.rows_mut(area) {
                shade_row(row, |index, under| {
                    let (stamps, pitch) = quads[index];
                    let down = pitch * (y as f32 + 0.5 - self.camera.horizon)
                        + (STAMP_EDGE as f32 / 2.0 - drop * per_tile);
                    let down = down.fast_max(f32x4::ZERO).fast_min(f32x4::splat(STAMP_EDGE as f32 - 1.0));
                    let down = down.fast_trunc_int().to_array();
                    under.scaled(u32x4::from(
                        [0, 1, 2, 3].map(|lane| stamps[lane][down[lane] as usize % STAMP_EDGE].into()),
                    ))
                });
            }
        }
    }

    /// Low heaps where walls have been broken.
    pub fn draw_rubble(&self, canvas: &mut Canvas) {
        const UNDERFOOT: f32 = 0.8;
        let heap = |cell: &Cell| (*cell, self.camera.project(plane(cell.centre()).extend(0.0)));
        let mut heaps: Vec<_> = self.decor.rubble.iter().map(heap).collect();
        heaps.retain(|(_, foot)| (UNDERFOOT..self.columns.depth(foot.at.x as i32)).contains(&foot.distance));
        heaps.sort_by(|first, second| second.1.distance.total_cmp(&first.1.distance));
        for (cell, foot) in heaps {
            let at = plane(cell.centre());
            let seen_from =
                (self.camera.eye - at).to_angle() + (scramble([cell.x as u32, cell.y as u32]) % 16) as f32;
            let key = SpriteKey::new(Kind::Structure(Tile::Wall), seen_from, 0, false);
            let sprite = self.sprites.get(key, foot.scale, self.scenery.rules());
            let light = self.figure_light(at);
            self.in_front_of_walls(
                canvas,
                sprite.area(foot.at, foot.scale),
                foot.distance - 0.4,
                |canvas, shift| {
                    sprite.draw(canvas, foot.at + Vec2::X * shift, foot.scale, light);
                },
            );
        }
    }

    /// Draws the rings around lifts and pads, which show even to a player who stands inside.
    pub fn draw_rings(&self, canvas: &mut Canvas, view: &View) {
        for contact in &view.contacts {
            let Kind::Fixture(kind) = contact.kind else { continue };
            let Some(colour) = LIGHTS.rings.get(&*view.rules[kind].id) else { continue };
            let centre = plane(contact.body.pos);
            let colour = colour.scaled(self.camera.visibility(centre.distance(self.camera.eye)));
            for (radius, half_width) in RING_RADII {
                self.circle(canvas, centre.extend(0.0), radius, half_width, colour);
            }
        }
    }
}
