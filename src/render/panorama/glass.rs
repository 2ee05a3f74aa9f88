//! Windows, drawn over what has been seen through them.

use super::Scene;
use super::columns::BLOCK;
use super::materials::BAND_BITS;
use crate::render::paint::{Canvas, Colour, Rect};

/// The glass, down the window's texture; the rest is wall.
const PANE: std::ops::Range<f32> = 0.17..0.75;
/// How much the glass hides, in 256ths.
const HAZE: u32 = 56;

impl Scene<'_> {
    pub fn draw_glass(&self, canvas: &mut Canvas) {
        let area = self.camera.area;
        for (panes, left) in
            self.columns.panes.iter().zip((0..).step_by(BLOCK)).filter(|(panes, _)| panes.nearest.is_finite())
        {
            for (_, y, pixels) in canvas.rows_mut(Rect::new(left, area.y, BLOCK as i32, area.height)) {
                let below_horizon = y as f32 + 0.5 - self.camera.horizon;
                for (lane, pixel) in
                    pixels.iter_mut().enumerate().filter(|(lane, _)| panes.depth[*lane].is_finite())
                {
                    let row = panes.row_at_horizon[lane] + panes.rows_per_pixel[lane] * below_horizon + 0.5;
                    let down = row / (panes.last_row[lane] + 1.0);
                    if (0.0..1.0).contains(&down) {
                        let texel =
                            self.decor.materials.texel(panes.texels[lane] + ((row as u32) << BAND_BITS));
                        let lit =
                            texel.lit_by(Colour(panes.light[lane]).or(Colour((texel.0 >> 24) * 0x01_0101)));
                        *pixel = if PANE.contains(&down) { Colour(*pixel).mixed(lit, HAZE) } else { lit }.0;
                    }
                }
            }
        }
    }
}
