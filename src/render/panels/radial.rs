//! The pad's radial menu.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::render::Painter;
use crate::render::paint::{Align, palette};

/// Choices in a ring, clockwise from the top.
#[derive(Clone, Debug, Hash)]
pub struct Radial {
    /// Each choice's name, and a line of detail.
    pub choices: Vec<[String; 2]>,
    pub chosen: usize,
}

impl Radial {
    /// The choice that a stick points at.
    pub fn towards(&self, stick: Vec2) -> usize {
        let count = self.choices.len() as f32;
        (stick.x.atan2(-stick.y) / TAU * count).round().rem_euclid(count) as usize
    }

    pub(in crate::render) fn draw(&self, painter: &mut Painter<'_>) {
        let (layout, whole) = (painter.layout, painter.canvas.bounds());
        let centre = whole.centre().as_vec2();
        let reach = layout.px((32 * self.choices.len() as i32).max(230)) as f32;
        let radius = layout.px(92);
        painter.canvas.tint(whole, palette::BACKDROP, 140);
        painter.canvas.ring(centre, reach, 1.0, palette::FAINT);
        for (index, [name, detail]) in self.choices.iter().enumerate() {
            let direction = Vec2::from_angle(index as f32 / self.choices.len() as f32 * TAU - TAU / 4.0);
            let at = centre + direction * reach;
            let (ground, ink) = if index == self.chosen {
                painter.canvas.arrow(
                    centre + direction * reach * 0.3,
                    direction,
                    layout.px(26) as f32,
                    palette::CYAN,
                );
                (palette::CYAN, palette::BACKDROP)
            } else {
                (palette::RAISED, palette::TEXT)
            };
            painter.canvas.disc(at, radius as f32, ground);
            painter.canvas.ring(at, radius as f32, 0.7, palette::FAINT);
            let line = |y| at.as_ivec2().with_y(at.y as i32 + layout.px(y));
            let first = if detail.is_empty() { 0 } else { -12 };
            let width = radius * 7 / 4;
            painter.text_within(line(first), width, name, layout.normal(ink).bold().aligned(Align::Centre));
            painter.text_within(line(14), width, detail, layout.small(ink).aligned(Align::Centre));
        }
    }
}
