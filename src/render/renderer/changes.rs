//! Finds which parts of the screen need redrawing, by a hash of what each shows.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::render::Rect;

/// The parts that are redrawn separately.
#[derive(Clone, Copy)]
pub enum Part {
    Panorama,
    TopBar,
    Tape,
    Body,
    Log,
    Cards,
    Cargo,
    Map,
    Overlay,
}

#[derive(Default)]
pub struct Changes {
    /// The hash of what each part last showed.
    shown: [Option<u64>; Part::Overlay as usize + 1],
    /// The areas drawn in this frame.
    pub areas: Vec<Rect>,
}

impl Changes {
    /// Whether `part` must be drawn to show `content`. If so, it is taken to have been drawn in `area`.
    pub fn needs_redraw(&mut self, part: Part, area: Rect, content: &impl Hash) -> bool {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        let hash = Some(hasher.finish());
        let has_changed = self.shown[part as usize] != hash;
        if has_changed {
            self.shown[part as usize] = hash;
            self.areas.push(area);
        }
        has_changed
    }
}
