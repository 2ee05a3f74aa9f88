//! The magnifier. It casts finer rays of its own, so it shows detail that the panorama has not got.

use std::f32::consts::TAU;
use std::mem;

use glam::IVec2;

use super::Panorama;
use super::camera::Camera;
use crate::render::marks::Mark;
use crate::render::paint::{Bitmap, Rect, Size, palette};
use crate::render::{Layout, Painter};
use crate::sim::Scenery;
use crate::story::Story;

const ZOOM: i32 = 3;

/// What is under the cursor stays under it, so pointing and aiming work as without the lens.
#[derive(Clone, Copy, Hash)]
pub struct Lens {
    pub area: Rect,
    cursor: IVec2,
}

impl Lens {
    /// A cursor that is below the panorama magnifies the horizon above it.
    pub fn at(cursor: IVec2, layout: &Layout) -> Option<Self> {
        let whole = layout.panorama;
        let (width, height) = (whole.width / 3, whole.height * 3 / 4);
        let cursor = IVec2::new(
            cursor.x.clamp(0, whole.width),
            if whole.contains(cursor) { cursor.y } else { whole.centre().y },
        );
        let corner = (cursor - IVec2::new(width, height) / 2)
            .min(IVec2::new(whole.right() - width, whole.bottom() - height))
            .max(IVec2::new(whole.x, whole.y));
        (height > 0).then_some(Self { area: Rect::new(corner.x, corner.y, width, height), cursor })
    }

    /// A larger panorama, turned so that its first columns are those of the lens.
    fn camera(self, whole: &Camera) -> Camera {
        let left = self.cursor.x as f32 + (self.area.x - self.cursor.x) as f32 / ZOOM as f32;
        let heading = whole.heading + left / whole.area.width as f32 * TAU;
        let area = Rect::new(0, 0, whole.area.width * ZOOM, self.area.height);
        let horizon = self.cursor.y + (whole.horizon as i32 - self.cursor.y) * ZOOM - self.area.y;
        Camera {
            horizon: horizon as f32,
            ..Camera::new((whole.eye, heading), area, whole.range, whole.dark_range)
        }
    }
}

impl Panorama {
    /// Magnifies part of the frame that was drawn last, and leaves what is known of that frame as it was.
    pub fn draw_lens(
        &mut self,
        painter: &mut Painter<'_>,
        lens: Lens,
        story: &Story,
        scenery: &Scenery<'_>,
        blend: f32,
        marks: &[Mark],
    ) {
        let Some(whole) = &self.camera else { return };
        let camera = lens.camera(whole);
        let mut picture = Bitmap::new(Size { width: lens.area.width, height: lens.area.height });
        let canvas = &mut picture.canvas().in_scheme(painter.canvas.colour_scheme);
        let drawn = mem::take(&mut self.drawn);
        mem::swap(&mut self.columns, &mut self.lens_columns);
        self.draw_through(&camera, canvas, story, scenery, blend, marks);
        mem::swap(&mut self.columns, &mut self.lens_columns);
        self.drawn = drawn;
        painter.canvas.place(&picture, IVec2::new(lens.area.x, lens.area.y));
        painter.canvas.outline(lens.area, painter.layout.px(4), palette::BLACK);
        painter.canvas.outline(lens.area, painter.layout.px(2), palette::CYAN);
    }
}
