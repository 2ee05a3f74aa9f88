//! Draws the droids, fixtures and flames that are in sight, far to near.

use glam::{Vec2, Vec3};

use super::DrawContext;
use super::camera::{EYE_HEIGHT, pose};
use super::fields::Flame;
use super::models::walks;
use super::sensors::echo_colour;
use super::sprites::SpriteKey;
use super::trim::Trim;
use crate::math;
use crate::render::lights::LIGHTS;
use crate::render::paint::{Canvas, Colour, Rect, shares};
use crate::rules::Rules;
use crate::sim::{Activity, Contact, Id, Kind, View};

/// A figure takes this share of the light where it stands, in 256ths.
const OWN_LIGHT: u32 = 190;
/// Added to every figure's light, so that it shows in the dark.
const FILL_LIGHT: Colour = Colour(0x282828);
const TICKS_PER_STRIDE_FRAME: u32 = 5;

/// Where a thing was drawn. Its area may hang over either side of the rear seam.
#[derive(Clone, Copy, Debug)]
pub struct DrawnFigure {
    pub id: Id,
    pub area: Rect,
    pub distance: f32,
    pub is_droid: bool,
}

/// Which sprite shows `contact` as it is seen from `eye`.
pub fn sprite_key_of(contact: &Contact, eye: Vec2, blend: f32, tick: u32, rules: &Rules) -> SpriteKey {
    let (pos, heading) = pose(&contact.body, blend);
    let is_walking = contact.body.velocity() != math::Vec2::ZERO && walks(contact.kind, rules);
    let frame = (tick / TICKS_PER_STRIDE_FRAME).wrapping_add(contact.id.0) as usize % 4;
    let bare = SpriteKey::new(
        contact.kind,
        (eye - pos).to_angle() - heading,
        if is_walking { [0, 1, 0, -1][frame] } else { 0 },
        contact.is_spent || contact.activity == Some(Activity::Vacant),
    );
    SpriteKey { trim: Trim::of(contact, rules), ..bare }
}

impl DrawContext<'_> {
    /// Returns those that are at least partly visible, far to near.
    pub fn draw_figures(&self, canvas: &mut Canvas, view: &View) -> Vec<DrawnFigure> {
        let camera = self.camera;
        let mut order: Vec<_> =
            view.contacts.iter().map(|contact| (self.place_of(contact), contact)).collect();
        order.sort_by(|first, second| second.0.distance(camera.eye).total_cmp(&first.0.distance(camera.eye)));
        let mut drawn = Vec::new();
        let (beyond, this_side): (Vec<_>, Vec<_>) =
            order.into_iter().partition(|&(pos, contact)| self.is_behind_glass(pos, contact));
        let (flames_beyond, flames): (Vec<_>, Vec<_>) = self.flames().into_iter().partition(|flame| {
            let foot = camera.project(flame.pos.extend(0.0));
            self.columns.pane_depth(foot.at.x as i32) < foot.distance
        });
        self.draw_group(canvas, view, &beyond, flames_beyond, &mut drawn);
        self.draw_glass(canvas);
        self.draw_group(canvas, view, &this_side, flames, &mut drawn);
        drawn.sort_by(|first, second| second.distance.total_cmp(&first.distance));
        drawn
    }

    /// The light on something that stands at `pos`.
    pub fn figure_light(&self, pos: Vec2) -> Colour {
        self.light_at(pos).scaled(self.camera.visibility(pos.distance(self.camera.eye)))
    }

    /// A droid dims less with distance than the room does, so that it can be told from far off.
    fn droid_light(&self, pos: Vec2) -> Colour {
        self.light_at(pos).scaled((256 * self.camera.visibility(pos.distance(self.camera.eye))).isqrt())
    }

    fn light_at(&self, pos: Vec2) -> Colour {
        self.decor.light.sample(pos).scaled(OWN_LIGHT).plus(FILL_LIGHT)
    }

    fn is_behind_glass(&self, pos: Vec2, contact: &Contact) -> bool {
        let foot = self.camera.project(pos.extend(0.0));
        let half_width = contact.radius.to_num::<f32>() * foot.scale;
        [-1.0, -0.5, 0.0, 0.5, 1.0]
            .iter()
            .any(|side| self.columns.pane_depth((foot.at.x + side * half_width) as i32) < foot.distance)
    }

    fn draw_group(
        &self,
        canvas: &mut Canvas,
        view: &View,
        things: &[(Vec2, &Contact)],
        mut flames: Vec<Flame>,
        drawn: &mut Vec<DrawnFigure>,
    ) {
        let camera = self.camera;
        let rules = &view.rules;
        for &(pos, contact) in things {
            let foot = camera.project(pos.extend(0.0));
            let radius = contact.radius.to_num::<f32>();
            self.draw_flames_beyond(canvas, foot.distance, &mut flames, view);
            if let Some(area) = self.area_in_surfaces(contact) {
                drawn.push(DrawnFigure { id: contact.id, area, distance: foot.distance, is_droid: false });
                continue;
            }
            // A wreck or a lift that the player stands on is not drawn, or it would fill the view.
            let is_underfoot = match contact.kind {
                Kind::Fixture(kind) => !rules[kind].role.blocks(),
                kind => matches!(kind, Kind::Wreck(_)),
            };
            if is_underfoot && foot.distance < 2.0 * radius {
                continue;
            }
            let sprite = self.sprites.get(
                sprite_key_of(contact, camera.eye, self.blend, view.tick, rules),
                foot.scale,
                rules,
            );
            let motion = self.motion(contact, view);
            let light =
                if contact.allegiance.is_some() { self.droid_light(pos) } else { self.figure_light(pos) };
            let light = light.plus(motion.light);
            let moved = camera.project(pos.extend(0.0) + motion.offset);
            // Take the short way round, in case recoil moves the figure across the seam.
            let nudge = moved.at - foot.at;
            let width = camera.area.width as f32;
            let nudge = nudge.with_x(nudge.x - (nudge.x / width).round() * width);
            let area = sprite.area(foot.at, foot.scale);
            let scale = moved.scale * (1.0 - motion.crouch);
            let faces_the_eye =
                Vec2::from_angle(pose(&contact.body, self.blend).1).dot(camera.eye - pos) > 0.0;
            if !faces_the_eye {
                self.draw_stance_of(canvas, contact, rules);
            }
            self.draw_ram(canvas, contact, -motion.offset.z, light);
            let mut shows = false;
            self.in_front_of_walls(
                canvas,
                area.inset(-(area.width / 4).max((radius * 1.35 * foot.scale) as i32 - area.width / 2)),
                foot.distance - radius,
                |canvas, shift| {
                    let at = foot.at + Vec2::X * shift;
                    if contact.is_identified {
                        shadow(
                            canvas,
                            at,
                            radius * 1.35 * foot.scale,
                            EYE_HEIGHT / foot.distance.max(EYE_HEIGHT),
                        );
                        sprite.draw(canvas, at + nudge, scale, light);
                    } else {
                        let range = view.rig.output.senses.shape_range(rules).to_num::<f32>();
                        let share =
                            foot.distance / range * if contact.allegiance.is_some() { 0.4 } else { 0.9 };
                        sprite.draw_shape(canvas, at + nudge, scale, echo_colour(share));
                    }
                    shows |= area.shifted(shift as i32, 0).overlaps(canvas.clip());
                },
            );
            if shows {
                drawn.push(DrawnFigure {
                    id: contact.id,
                    area,
                    distance: foot.distance,
                    is_droid: contact.allegiance.is_some(),
                });
                self.halo(canvas, contact, pos.extend(0.8), rules);
                let height = (foot.at.y - area.y as f32) / foot.scale;
                self.draw_damage(canvas, contact, pos.extend(height * 0.7), view);
                if faces_the_eye {
                    self.draw_stance_of(canvas, contact, rules);
                }
                self.draw_conditions(canvas, contact, height, view);
            }
        }
        self.draw_flames_beyond(canvas, 0.0, &mut flames, view);
    }

    fn halo(&self, canvas: &mut Canvas, contact: &Contact, at: Vec3, rules: &Rules) {
        if let Kind::Fixture(kind) = contact.kind
            && contact.is_identified
            && !contact.is_spent
            && let Some(&(colour, radius_cm)) = LIGHTS.fixtures.get(&*rules[kind].id)
        {
            self.glow(canvas, at, f32::from(radius_cm) / 600.0, colour.scaled(70));
        }
    }
}

/// A soft dark ellipse, `flatness` times as high as it is wide.
fn shadow(canvas: &mut Canvas, centre: Vec2, radius: f32, flatness: f32) {
    canvas.shade_ellipse(centre, Vec2::new(radius, radius * flatness), |under, depth| {
        under.scaled(shares(1.0 - depth * 0.66))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Setup, Sim};

    #[test]
    fn a_phantom_whose_id_is_the_last_still_strides() {
        let setup = Setup { size: Some(30), droids: Some(40), ..Setup::new("2") };
        let view = Sim::with_edition(&setup, 1).unwrap().view(0);
        let mut phantom = Contact {
            id: Id(u32::MAX - 1),
            kind: Kind::Droid(view.rules.droid_named("lancer").unwrap()),
            ..view.contacts[0].clone()
        };
        phantom.body.last_pos = view.body.pos;
        let [first, next] =
            [1000, 1005].map(|tick| sprite_key_of(&phantom, Vec2::ZERO, 1.0, tick, &view.rules));
        assert!(first != next);
    }
}
