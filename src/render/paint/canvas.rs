//! A picture in memory. All drawing is clipped, so nothing that is drawn can go out of bounds.

use glam::IVec2;
use wide::u32x4;

use super::{Colour, ColourScheme, Quad, Rect, Size};

#[derive(Clone)]
pub struct Canvas {
    size: Size,
    pixels: Vec<u32>,
    clip: Rect,
    /// It applies to flat colour: fills, shapes and text.
    pub colour_scheme: ColourScheme,
}

impl Canvas {
    pub fn new(size: Size) -> Self {
        let pixels = vec![0; size.width as usize * size.height as usize];
        Self {
            size,
            pixels,
            clip: Rect::new(0, 0, size.width, size.height),
            colour_scheme: ColourScheme::Standard,
        }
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

    /// Confines all later drawing to `area`.
    pub fn set_clip(&mut self, area: Rect) {
        self.clip = area.within(self.bounds());
    }

    /// Row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub fn row(&self, y: i32) -> &[u32] {
        &self.pixels[y as usize * self.size.width as usize..][..self.size.width as usize]
    }

    /// Each row's part of `area`, clipped, with the coordinates of its first pixel.
    #[inline]
    pub fn rows_mut(&mut self, area: Rect) -> impl Iterator<Item = (i32, i32, &mut [u32])> {
        let area = area.within(self.clip);
        let stride = self.size.width as usize;
        let mut rest = &mut self.pixels[area.y as usize * stride + area.x as usize..];
        (area.y..area.bottom()).map(move |y| {
            let length = stride.min(rest.len());
            let row = rest.split_off_mut(..length).expect("it is no longer than the rest");
            (area.x, y, &mut row[..area.width as usize])
        })
    }

    /// Mixes a pixel from the two above and below it; `share` is the upper one's, in 256ths. It is not clipped.
    #[inline]
    pub fn blend_across(&mut self, x: i32, y: i32, share: u32) {
        let stride = self.size.width as usize;
        let column = &mut self.pixels[(y - 1) as usize * stride + x as usize..];
        column[stride] = Colour(column[2 * stride]).mixed(Colour(column[0]), share).0;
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

    pub fn copy_from(&mut self, other: &Self) {
        self.pixels.copy_from_slice(&other.pixels);
    }

    /// Copies the whole of `picture`, at its own size.
    pub fn place(&mut self, picture: &Self, corner: IVec2) {
        for (left, y, row) in self.rows_mut(picture.bounds().shifted(corner.x, corner.y)) {
            row.copy_from_slice(&picture.row(y - corner.y)[(left - corner.x) as usize..][..row.len()]);
        }
    }

    /// Draws `picture` scaled to `width`. Each pixel is the mean of four samples.
    pub fn paste(&mut self, picture: &Self, corner: IVec2, width: i32) {
        let Size { width: whole_width, height: whole_height } = picture.size;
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

    fn to_rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8)).collect()
    }

    pub fn to_jpeg(&self, quality_pct: u8) -> Vec<u8> {
        let (mut bytes, Size { width, height }) = (Vec::new(), self.size);
        jpeg_encoder::Encoder::new(&mut bytes, quality_pct)
            .encode(&self.to_rgb(), width as u16, height as u16, jpeg_encoder::ColorType::Rgb)
            .expect("a canvas is a valid picture, and memory takes any write");
        bytes
    }

    pub fn to_png(&self) -> Vec<u8> {
        let (mut bytes, rgb) = (Vec::new(), self.to_rgb());
        let mut encoder = png::Encoder::new(&mut bytes, self.size.width as u32, self.size.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&rgb));
        written.expect("a canvas is a valid picture, and memory takes any write");
        bytes
    }
}
