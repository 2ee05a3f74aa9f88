//! The means to draw on a bitmap, or on a part of one. All drawing is clipped, so nothing can go out of bounds.

use glam::IVec2;
use wide::u32x4;

use super::{Bitmap, Colour, ColourScheme, Quad, Rect, Size};

/// Its coordinates and its clip are those of the whole bitmap, so the same calls give the same pixels on any part.
pub struct Canvas<'a> {
    size: Size,
    /// The area that `rows` hold.
    part: Rect,
    rows: Vec<&'a mut [u32]>,
    clip: Rect,
    /// What is in both the clip and the part.
    reach: Rect,
    /// It applies to flat colour: fills, shapes and text.
    pub colour_scheme: ColourScheme,
}

impl<'a> Canvas<'a> {
    pub(super) fn of_rows(size: Size, rows: Vec<&'a mut [u32]>) -> Self {
        let whole = Rect::new(0, 0, size.width, size.height);
        Self { size, part: whole, rows, clip: whole, reach: whole, colour_scheme: ColourScheme::Standard }
    }

    pub fn in_scheme(self, colour_scheme: ColourScheme) -> Self {
        Self { colour_scheme, ..self }
    }

    /// What is above row `y` and the rest, which two threads can draw on at once.
    pub fn split_at_row(&mut self, y: i32) -> [Canvas<'_>; 2] {
        let part = self.part;
        let y = y.clamp(part.y, part.bottom());
        let blank = self.without_rows();
        let mut upper: Vec<_> = self.rows.iter_mut().map(|row| &mut **row).collect();
        let lower = upper.split_off((y - part.y) as usize);
        [
            blank.with_part(Rect { height: y - part.y, ..part }, upper),
            blank.with_part(Rect::spanning(part.x, y, part.right(), part.bottom()), lower),
        ]
    }

    /// As [`Self::split_at_row`], for what is left of column `x`.
    pub fn split_at_column(&mut self, x: i32) -> [Canvas<'_>; 2] {
        let part = self.part;
        let x = x.clamp(part.x, part.right());
        let blank = self.without_rows();
        let (left, right) = self.rows.iter_mut().map(|row| row.split_at_mut((x - part.x) as usize)).unzip();
        [
            blank.with_part(Rect { width: x - part.x, ..part }, left),
            blank.with_part(Rect::spanning(x, part.y, part.right(), part.bottom()), right),
        ]
    }

    fn without_rows(&self) -> Canvas<'static> {
        Canvas { rows: Vec::new(), ..*self }
    }

    fn with_part<'b>(&self, part: Rect, rows: Vec<&'b mut [u32]>) -> Canvas<'b> {
        Canvas { part, rows, reach: self.clip.within(part), ..*self }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.width, self.size.height)
    }

    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// All that drawing can now change. Work on anything else may be skipped.
    pub fn reach(&self) -> Rect {
        self.reach
    }

    /// Confines all later drawing to `area`.
    pub fn set_clip(&mut self, area: Rect) {
        self.clip = area.within(self.bounds());
        self.reach = self.clip.within(self.part);
    }

    /// It must be in this part.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> u32 {
        self.rows[y.wrapping_sub(self.part.y) as usize][x.wrapping_sub(self.part.x) as usize]
    }

    /// Where the whole bitmap starts in memory.
    #[cfg(test)]
    pub fn address(&self) -> usize {
        let skipped = (self.part.y * self.size.width + self.part.x) as usize;
        self.rows.first().map_or(0, |row| row.as_ptr().addr() - skipped * size_of::<u32>())
    }

    /// Each row's part of `area`, clipped, with the coordinates of its first pixel.
    #[inline]
    pub fn rows_mut(&mut self, area: Rect) -> impl Iterator<Item = (i32, i32, &mut [u32])> {
        let area = area.within(self.reach);
        let (top, left) = ((area.y - self.part.y).max(0) as usize, (area.x - self.part.x).max(0) as usize);
        let rows = self.rows[top..][..area.height as usize].iter_mut().zip(area.y..area.bottom());
        rows.map(move |(row, y)| (area.x, y, &mut row[left..][..area.width as usize]))
    }

    /// Mixes a pixel from the two above and below it; `share` is the upper one's, in 256ths. It is not clipped.
    #[inline]
    pub fn blend_across(&mut self, x: i32, y: i32, share: u32) {
        let mixed = Colour(self.pixel(x, y + 1)).mixed(Colour(self.pixel(x, y - 1)), share);
        self.rows[(y - self.part.y) as usize][(x - self.part.x) as usize] = mixed.0;
    }

    /// Replaces each pixel of `area` with `paint(x, y, colour)`.
    #[inline]
    pub fn shade(&mut self, area: Rect, mut paint: impl FnMut(i32, i32, Colour) -> Colour) {
        for (left, y, row) in self.rows_mut(area) {
            for (offset, pixel) in row.iter_mut().enumerate() {
                *pixel = paint(left.wrapping_add(offset as i32), y, Colour(*pixel)).0;
            }
        }
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        let colour = self.colour_scheme.of(colour);
        for (_, _, row) in self.rows_mut(area) {
            row.fill(colour.0);
        }
    }

    /// `opacity` is in 256ths.
    pub fn tint(&mut self, area: Rect, colour: Colour, opacity: u32) {
        let colour = Quad::of(self.colour_scheme.of(colour));
        self.shade_quads(area, |_, _, under| under.mixed(colour, u32x4::splat(opacity)));
    }

    /// Copies the whole of `picture`, at its own size.
    pub fn place(&mut self, picture: &Bitmap, corner: IVec2) {
        for (left, y, row) in self.rows_mut(picture.bounds().shifted(corner.x, corner.y)) {
            row.copy_from_slice(&picture.row(y - corner.y)[(left - corner.x) as usize..][..row.len()]);
        }
    }

    /// Draws `picture` scaled to `width`. Each pixel is the mean of four samples.
    pub fn paste(&mut self, picture: &Bitmap, corner: IVec2, width: i32) {
        let Size { width: whole_width, height: whole_height } = picture.size();
        let area = Rect::new(corner.x, corner.y, width, width * whole_height / whole_width);
        self.shade(area, |x, y, _| {
            let sample = |right: i32, down: i32| {
                let source = |offset: i32, quarters: i32, limit: i32| {
                    ((4 * offset + quarters) * whole_width / (4 * width)).min(limit - 1)
                };
                Colour(
                    picture.row(source(y - area.y, down, whole_height))
                        [source(x - area.x, right, whole_width) as usize],
                )
            };
            sample(1, 1).mixed(sample(3, 1), 128).mixed(sample(1, 3).mixed(sample(3, 3), 128), 128)
        });
    }
}
