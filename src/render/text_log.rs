//! A typesetter for tests, which draws as usual and also keeps each line to be read and proofread.

use std::sync::{Arc, Mutex};

use glam::IVec2;

use super::paint::{Canvas, GlyphCache, Style, Typesetter};
use super::{Bitmap, Rect, Renderer, Size};

#[derive(Clone, Debug)]
pub struct DrawnText {
    pub text: String,
    pub size_px: i32,
    /// From the top of its capitals to its baseline.
    pub area: Rect,
    pub clip: Rect,
    bitmap_address: usize,
}

/// Its clones share one list of lines.
#[derive(Clone, Default)]
pub struct TextLog(Arc<Mutex<Vec<DrawnText>>>);

impl TextLog {
    /// A renderer that adds all of its text to this log.
    pub fn renderer(&self) -> Renderer {
        Renderer::with_typesetters(Size::LEAST, || LoggingTypesetter {
            glyphs: GlyphCache::default(),
            log: self.clone(),
        })
    }

    pub fn clear(&self) {
        self.0.lock().unwrap().clear();
    }

    /// The lines drawn on `bitmap` since the log was cleared. An overlay has a bitmap of its own,
    /// so the text under it is left out.
    pub fn lines_on(&self, bitmap: &Bitmap) -> Vec<DrawnText> {
        let address = bitmap.pixels().as_ptr().addr();
        self.0.lock().unwrap().iter().filter(|line| line.bitmap_address == address).cloned().collect()
    }
}

struct LoggingTypesetter {
    glyphs: GlyphCache,
    log: TextLog,
}

impl Typesetter for LoggingTypesetter {
    fn draw(&mut self, canvas: &mut Canvas, anchor: IVec2, text: &str, style: Style) -> i32 {
        let start = style.baseline_start(anchor, text);
        let right = self.glyphs.draw(canvas, anchor, text, style);
        self.log.0.lock().unwrap().push(DrawnText {
            text: text.to_owned(),
            size_px: style.size_px,
            area: Rect::spanning(start.x, 2 * anchor.y - start.y, right, start.y),
            clip: canvas.clip(),
            bitmap_address: canvas.address(),
        });
        right
    }
}
