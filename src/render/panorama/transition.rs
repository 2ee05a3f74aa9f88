//! Animates the whole panorama when the player changes body, deck or station.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2};

use super::DrawContext;
use super::camera::{plane, pose, radians};
use super::sprites::SpriteKey;
use super::trim::Trim;
use crate::noise::{jitter, scramble};
use crate::render::paint::{Canvas, Colour, Rect, palette};
use crate::sim::{Kind, View};
use crate::story::{Story, TRANSITION_MS, Transition};

/// The share of a takeover that is spent flying into the host. In the rest, the view opens out from the front.
const DIVE: f32 = 0.45;

/// How far the transition has run, from 0 to 1.
fn progress(story: &Story) -> f32 {
    1.0 - story.transition_ms as f32 / TRANSITION_MS as f32
}

fn eased(part: f32) -> f32 {
    let part = part.clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// The eye's position and heading. In a takeover it flies from the old body into the new, and there turns to face its way.
pub fn eye_pose(story: &Story, blend: f32, is_calm: bool) -> (Vec2, f32) {
    let (pos, heading) = pose(&story.view.body, blend);
    match story.transition {
        Transition::Takeover { from } if story.transition_ms > 0 && !is_calm => {
            let turn = (radians(from.heading) - heading + PI).rem_euclid(TAU) - PI;
            let flown = (progress(story) / DIVE).min(1.0).powi(2);
            let turned = eased((progress(story) - DIVE) / (1.0 - DIVE) * 1.5);
            (plane(from.pos).lerp(pos, flown), heading + turn * (1.0 - turned))
        }
        _ => (pos, heading),
    }
}

impl DrawContext<'_> {
    pub fn draw_transition(&self, canvas: &mut Canvas, story: &Story) {
        if story.transition_ms == 0 {
            return;
        }
        let progress = progress(story);
        let colour = match story.transition {
            Transition::Takeover { .. } => palette::GREEN,
            Transition::LeftHost => palette::RED,
            Transition::Lift => palette::YELLOW,
            Transition::Warp => palette::VIOLET,
        };
        match story.transition {
            _ if self.is_calm => {
                self.draw_edge_lines(canvas, 0, self.camera.area.width, colour, 1.0 - progress)
            }
            Transition::Takeover { .. } => {
                let opened = eased((progress - DIVE) / (1.0 - DIVE));
                self.draw_link_rain(canvas, progress, opened, colour);
                if progress < DIVE {
                    self.draw_looming_host(canvas, progress / DIVE, &story.view, colour);
                }
            }
            Transition::LeftHost => self.draw_tearing(canvas, 1.0 - progress * 1.5, colour),
            Transition::Lift => self.draw_shutters(canvas, eased(progress * 1.4), colour),
            Transition::Warp => {
                self.draw_tearing(canvas, 1.0 - progress * 1.3, colour);
                self.draw_speed_lines(
                    canvas,
                    self.camera.area.centre().as_vec2(),
                    progress,
                    1.0 - progress,
                    palette::WHITE,
                );
            }
        }
    }

    /// A faint line along the top and the bottom. With reduced flashing it replaces transitions and hit flashes.
    pub fn draw_edge_lines(&self, canvas: &mut Canvas, left: i32, width: i32, colour: Colour, strength: f32) {
        let area = self.camera.area;
        let height = (area.height / 60).max(2);
        for y in [area.y, area.bottom() - height] {
            canvas.tint(Rect::new(left, y, width, height), colour, (strength * 150.0) as u32);
        }
    }

    /// Redraws the view in one colour with falling bits, except for the `opened` share of it in front.
    fn draw_link_rain(&self, canvas: &mut Canvas, progress: f32, opened: f32, colour: Colour) {
        let area = self.camera.area;
        let pitch = (area.width / 160).max(4);
        let strength = (progress * 6.0).min(1.0);
        let tones: [Colour; 256] = std::array::from_fn(|light| colour.scaled((light as u32 * 150).isqrt()));
        let share = (strength * 256.0) as u32;
        let half_open = (opened * area.width as f32 / 2.0) as i32;
        let (left, right) = (area.centre().x - half_open, area.centre().x + half_open);
        for side in [
            Rect::spanning(0, area.y, left, area.bottom()),
            Rect::spanning(right, area.y, area.width, area.bottom()),
        ] {
            canvas.set_clip(side);
            canvas.shade(side, |_, y, under| {
                let light = (under.0 >> 8 & 255) >> (y >> 1 & 1);
                under.mixed(tones[light as usize], share)
            });
            for column in (side.x / pitch..=side.right() / pitch).map(|column| column as u32) {
                const TAIL: i32 = 12;
                let rows = area.height / pitch + TAIL;
                let head = ((jitter([column]).abs() + progress * (1.2 + 0.5 * jitter([column, 1]))).fract()
                    * rows as f32) as i32;
                for (behind, row) in (0..TAIL).map(|behind| (behind, head - behind)) {
                    let width =
                        if scramble([column, row as u32]) & 1 == 0 { pitch / 4 } else { pitch * 2 / 3 };
                    let bit = Rect::new(column as i32 * pitch, area.y + row * pitch, width, pitch * 2 / 3);
                    let ink = if behind == 0 { palette::WHITE } else { colour };
                    canvas.tint(bit, ink, share * (TAIL - behind) as u32 / (TAIL as u32 * 2));
                }
            }
        }
        canvas.set_clip(area);
        if half_open == 0 {
            return;
        }
        for x in [left, right] {
            for half_width in [pitch * 2, pitch / 2, pitch / 4] {
                let ink = colour.mixed(palette::WHITE, (64 * pitch / half_width / 2) as u32);
                canvas.tint(Rect::spanning(x - half_width, area.y, x + half_width, area.bottom()), ink, 90);
            }
        }
    }

    /// Draws the host in its own colours as the eye flies at it. `flown` is from 0 to 1.
    fn draw_looming_host(&self, canvas: &mut Canvas, flown: f32, view: &View, colour: Colour) {
        let (pos, heading) = pose(&view.body, self.blend);
        let foot = self.camera.project(pos.extend(0.0));
        let key = SpriteKey::new(
            Kind::Droid(view.rig.kind),
            (self.camera.eye - pos).to_angle() - heading,
            0,
            false,
        );
        let trim = Trim { variant: view.rig.variant, ..Trim::default() };
        let sprite = self.sprites.get(SpriteKey { trim, ..key }, foot.scale, &view.rules);
        let light = self.figure_light(pos).mixed(colour, (flown * flown * 256.0) as u32);
        for at in self.camera.seam_shifts().map(|shift| foot.at + Vec2::X * shift as f32) {
            sprite.draw(canvas, at, foot.scale, light);
        }
        self.draw_speed_lines(
            canvas,
            foot.at.with_y(self.camera.horizon),
            flown,
            flown,
            colour.plus(Colour(0x606060)),
        );
    }

    /// Streaks that fly outwards from `centre`.
    fn draw_speed_lines(
        &self,
        canvas: &mut Canvas,
        centre: Vec2,
        progress: f32,
        strength: f32,
        colour: Colour,
    ) {
        const STREAKS: u32 = 70;
        // A long slanting streak is drawn in pieces, because their bounding boxes cover far fewer pixels than its own.
        const PIECES: u8 = 6;
        let width = self.camera.area.width as f32;
        for streak in 0..STREAKS {
            let way = Vec2::from_angle(jitter([streak]) * PI) * Vec2::new(0.55, 0.22) * width;
            let out = (jitter([streak, 1]).abs() + progress * 1.5).fract().powi(2).lerp(1.0, 0.1);
            let at = |piece: u8| centre + way * out * (1.0 + 0.06 * strength * f32::from(piece));
            for piece in 0..PIECES {
                canvas.streak(at(piece), at(piece + 1), out * strength * width / 900.0, colour);
            }
        }
    }

    /// Shifts and tints bands of the picture. They settle from the horizon outwards, as `left` falls from 1 to 0.
    fn draw_tearing(&self, canvas: &mut Canvas, left: f32, colour: Colour) {
        if left <= 0.0 {
            return;
        }
        let area = self.camera.area;
        for (_, y, pixels) in canvas.rows_mut(area) {
            let from_horizon = (y as f32 - self.camera.horizon).abs() / (area.height as f32 / 2.0);
            let band = (y * 40 / area.height.max(1)) as u32;
            let unsettled = (from_horizon + 2.0 * left - 1.2 + 0.2 * jitter([band])).clamp(0.0, 1.0);
            if unsettled > 0.0 {
                pixels.rotate_left((jitter([band, 1]).abs() * unsettled * area.width as f32 / 16.0) as usize);
                let tint = if y % 4 < 2 { colour } else { palette::BACKDROP };
                for pixel in pixels {
                    *pixel = Colour(*pixel).mixed(tint, (unsettled * 150.0) as u32).0;
                }
            }
        }
    }

    /// A lift's shutters, which part at the horizon.
    fn draw_shutters(&self, canvas: &mut Canvas, open: f32, colour: Colour) {
        let area = self.camera.area;
        let half_gap = (open * (area.height / 2 + 1) as f32) as i32;
        let lip = (area.height / 24).max(2);
        for (_, y, pixels) in canvas.rows_mut(area) {
            match (y - area.centre().y).abs() - half_gap {
                ..0 => {}
                inset if inset < lip => {
                    for (pixel, slant) in pixels.iter_mut().zip(inset..) {
                        let stripe =
                            if slant / (2 * lip) % 2 == 0 { colour.scaled(190) } else { palette::PANEL };
                        *pixel = stripe.0;
                    }
                }
                inset => {
                    pixels.fill(if inset % (3 * lip) < lip / 4 { palette::BACKDROP } else { palette::EDGE }.0)
                }
            }
        }
    }
}
