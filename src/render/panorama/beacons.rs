//! Draws the beacons over the panorama: pings, a chosen machine, and the players who are out of sight.

use glam::IVec2;

use super::Panorama;
use super::camera::{EYE_HEIGHT, pose};
use crate::render::Painter;
use crate::render::beacons::Beacon;
use crate::render::paint::{Align, Rect, palette};
use crate::sim::{Remote, View};

impl Panorama {
    /// Adds each label's area to those that are `taken`. A player who is in sight has brackets instead.
    pub fn draw_beacons(
        &self,
        painter: &mut Painter<'_>,
        view: &View,
        device: Option<&Remote>,
        blend: f32,
        taken: &mut Vec<Rect>,
    ) {
        let Some(camera) = &self.camera else { return };
        let is_bracketed = |beacon: &Beacon| self.drawn.iter().any(|figure| Some(figure.id) == beacon.player);
        let device = device.map(|remote| Beacon::device(remote, view));
        for beacon in device
            .into_iter()
            .chain(Beacon::pings(view))
            .chain(Beacon::mates(view))
            .filter(|beacon| !is_bracketed(beacon))
        {
            let at = camera.project(pose(&beacon.body, blend).0.extend(EYE_HEIGHT)).at;
            let radius = painter.layout.px(if beacon.player.is_some() { 5 } else { 16 }) as f32;
            for at in camera.seam_shifts().map(|shift| at.with_x(at.x + shift as f32)) {
                painter.canvas.ring(at, radius, 2.5, palette::BLACK);
                painter.canvas.ring(at, radius, 1.2, beacon.colour);
            }

            // The label goes below the horizon, since the labels of things in sight are above it.
            let text = beacon.label_with_range(view);
            let style = painter.layout.tiny(beacon.colour).bold().aligned(Align::Centre);
            let size = IVec2::new(style.width(&text) + painter.layout.px(12), painter.layout.px(20));
            let left = (at.x as i32 - size.x / 2).min(camera.area.width - size.x).max(0);
            let highest = Rect::new(left, (at.y + radius) as i32 + painter.layout.px(6), size.x, size.y);
            let free = (0..)
                .map(|row| highest.shifted(0, row * (size.y + 1)))
                .take_while(|place| place.bottom() <= camera.area.bottom())
                .find(|place| !taken.iter().any(|other| other.overlaps(*place)));
            if let Some(place) = free {
                painter.canvas.tint(place, palette::BLACK, 190);
                painter.text(place.centre(), &text, style);
                taken.push(place);
            }
        }
    }
}
