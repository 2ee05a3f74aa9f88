//! The passing effect of each action. `blows` has those that strike, `wiles` the rest, and `aftermath` what follows.

mod aftermath;
mod blows;
mod devices;
mod wiles;

use glam::{Vec2, Vec3};

use super::DrawContext;
use super::camera::{plane, pose, radians};
use super::lines::round;
use crate::math;
use crate::noise::jitter;
use crate::render::paint::{Canvas, Colour};
use crate::rules::Effect as Action;
use crate::sim::{Footprint, View};
use crate::story::Effect;

const DUST: Colour = Colour(0x8c8478);

/// One use of an action, at one moment. Lengths are in tiles.
pub struct Cast {
    /// Where the body was when it acted, and where it is now.
    from: Vec2,
    actor: Vec2,
    /// The far end of a lane or a fan, or the centre of a disc.
    to: Vec2,
    /// What it was done to, or else `to`.
    target: Vec2,
    /// That of a disc, or a fan's length, or half a lane's width.
    radius: f32,
    /// A fan's, in radians.
    half_angle: f32,
    /// From 0 to 1.
    age: f32,
    seed: u32,
    colour: Colour,
}

impl Cast {
    pub(super) fn new(
        effect: &Effect,
        colour: Colour,
        footprint: Footprint,
        target: Option<math::Vec2>,
        context: &DrawContext<'_>,
        view: &View,
    ) -> Self {
        let (to, radius, half_angle) = match footprint {
            Footprint::Lane { to, half_width, .. } => (to, half_width, 0.0),
            Footprint::Disc { centre, radius } => (centre, radius, 0.0),
            Footprint::Fan { from, direction, half_angle, length } => {
                (from + math::Vec2::unit(direction) * length, length, radians(half_angle).abs())
            }
        };
        Self {
            from: plane(effect.at),
            actor: context.subject_of(effect, view),
            to: plane(to),
            target: plane(target.unwrap_or(to)),
            radius: radius.to_num(),
            half_angle,
            age: effect.age(context.now_ticks),
            seed: effect.seed(),
            colour,
        }
    }

    fn left(&self) -> f32 {
        1.0 - self.age
    }

    /// From 0 to 1, quickly at first.
    fn swell(&self) -> f32 {
        1.0 - self.left().powi(3)
    }

    fn faded(&self) -> Colour {
        self.colour.scaled((self.left() * 256.0) as u32)
    }

    /// From -1 to 1.
    fn random(&self, number: u32, salt: u32) -> f32 {
        jitter([self.seed, number, salt])
    }

    /// The way that it is aimed, and that turned to the right.
    fn axes(&self) -> (Vec3, Vec3) {
        let ahead = (self.to - self.from).normalize_or(Vec2::X);
        (ahead.extend(0.0), ahead.perp().extend(0.0))
    }

    /// The point that is `share` of the way from the body to the target.
    fn towards_target(&self, share: f32, height: f32) -> Vec3 {
        self.from.lerp(self.target, share).extend(height)
    }
}

impl DrawContext<'_> {
    pub fn draw_action(&self, canvas: &mut Canvas, action: Action, cast: &Cast) {
        let draw = match action {
            Action::Swallow { .. } => Self::draw_swallow,
            Action::Report { .. } => Self::draw_report,
            Action::Tend { .. } => Self::draw_tend,
            Action::Shock { .. } => Self::draw_shock,
            Action::Pull { .. } => Self::draw_pull,
            Action::Charge { .. } => Self::draw_charge,
            Action::Link => Self::draw_link,
            Action::Pounce { .. } => Self::draw_pounce,
            Action::Douse => Self::draw_douse,
            Action::Fog { .. } => Self::draw_fog,
            Action::Bolt { .. } => Self::draw_bolt,
            Action::DigIn { .. } => Self::draw_dig_in,
            Action::Lob { .. } => Self::draw_lob,
            Action::Denounce { .. } => Self::draw_denounce,
            Action::Raise { .. } => Self::draw_raise,
            Action::Leap { .. } => Self::draw_leap,
            Action::Reflect { .. } => Self::draw_reflect,
            Action::Track { .. } => Self::draw_track,
            Action::Command => Self::draw_command,
            Action::Seal => Self::draw_seal,
            Action::Pour { .. } => Self::draw_pour,
            Action::Swap => Self::draw_swap,
        };
        draw(self, canvas, cast);
    }

    /// Where an effect's subject is now, or where it was if it is out of sight.
    fn subject_of(&self, effect: &Effect, view: &View) -> Vec2 {
        let own = (effect.subject == view.id).then_some(&view.body);
        let body = own.or_else(|| Some(&view.contact(effect.subject)?.body));
        body.map_or(plane(effect.at), |body| pose(body, self.blend).0)
    }

    /// The level direction that runs across the picture at a point.
    fn across(&self, at: Vec3) -> Vec3 {
        (at.truncate() - self.camera.eye).normalize_or(Vec2::X).perp().extend(0.0)
    }

    /// Dust that is thrown out to a ring of this radius.
    fn dust_ring(&self, canvas: &mut Canvas, centre: Vec2, radius: f32, cast: &Cast) {
        const PUFFS: u32 = 16;
        for puff in 0..PUFFS {
            let turns = puff as f32 / PUFFS as f32;
            let out = radius * cast.swell() * (0.9 + 0.1 * cast.random(puff, 0));
            let at = round(centre, out, turns, 0.1 + 0.15 * cast.age);
            self.puff(canvas, at, 0.16 + 0.2 * cast.age, DUST, 0.7 * cast.left());
        }
    }
}
