//! A picture in memory.

use super::{Canvas, Rect, Size};

#[derive(Clone)]
pub struct Bitmap {
    size: Size,
    pixels: Vec<u32>,
}

impl Bitmap {
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![0; size.width as usize * size.height as usize] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.width, self.size.height)
    }

    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::of_rows(self.size, self.pixels.chunks_exact_mut(self.size.width.max(1) as usize).collect())
    }

    /// Row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub fn row(&self, y: i32) -> &[u32] {
        &self.pixels[y as usize * self.size.width as usize..][..self.size.width as usize]
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.pixels.copy_from_slice(&other.pixels);
    }

    fn to_rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8)).collect()
    }

    pub fn to_jpeg(&self, quality_pct: u8) -> Vec<u8> {
        let (mut bytes, Size { width, height }) = (Vec::new(), self.size);
        jpeg_encoder::Encoder::new(&mut bytes, quality_pct)
            .encode(&self.to_rgb(), width as u16, height as u16, jpeg_encoder::ColorType::Rgb)
            .expect("a bitmap is a valid picture, and memory takes any write");
        bytes
    }

    pub fn to_png(&self) -> Vec<u8> {
        let (mut bytes, rgb) = (Vec::new(), self.to_rgb());
        let mut encoder = png::Encoder::new(&mut bytes, self.size.width as u32, self.size.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&rgb));
        written.expect("a bitmap is a valid picture, and memory takes any write");
        bytes
    }
}
