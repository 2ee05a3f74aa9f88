//! Small symbols for the maps. They are strokes and not text, so that they suit any zoom.

use glam::Vec2;
use serde::Deserialize;

use super::paint::{Canvas, Colour};

/// Right and down from an icon's middle, in hundredths of its size.
#[derive(Clone, Copy, Deserialize)]
pub struct Point(f32, f32);

/// Radii and half-widths are in hundredths of the icon's size too.
#[derive(Clone, Copy, Deserialize)]
pub enum Stroke {
    Disc(Point, f32),
    /// Its radius, and half of its width.
    Ring(Point, f32, f32),
    /// With round ends of this radius.
    Line(Point, Point, f32),
    /// A line whose ends have different radii.
    Taper(Point, f32, Point, f32),
}

#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub struct Icon(Vec<Stroke>);

impl Icon {
    /// `right` is the icon's right on the screen, and is as long as the icon is wide.
    pub fn draw(&self, canvas: &mut Canvas, centre: Vec2, right: Vec2, colour: Colour) {
        let place = |Point(x, y)| centre + right.rotate(Vec2::new(x, y)) / 100.0;
        let px = |length: f32| (length * right.length() / 100.0).max(0.5);
        for &stroke in &self.0 {
            match stroke {
                Stroke::Disc(at, radius) => canvas.disc(place(at), px(radius), colour),
                Stroke::Ring(at, radius, half) => canvas.ring(place(at), px(radius), px(half), colour),
                Stroke::Line(from, to, radius) => {
                    canvas.taper([place(from), place(to)], [px(radius); 2], colour)
                }
                Stroke::Taper(from, first, to, last) => {
                    canvas.taper([place(from), place(to)], [px(first), px(last)], colour)
                }
            }
        }
    }
}
