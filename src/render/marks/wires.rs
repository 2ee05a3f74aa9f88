//! What a wire, and the fixtures at its ends, mean to the player. The panorama and the maps agree, since all ask here.

use glam::Vec2;

use crate::render::paint::{Colour, palette};
use crate::render::panorama::camera::plane;
use crate::sim::{Id, View, Wire};

/// A beam's colour, in the panorama and on the maps.
pub const BEAM: Colour = Colour(0xff3030);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WireState {
    /// It is broken into pieces.
    Cut,
    /// It is doubled. Its device is on the player's menu.
    Yours,
    /// It is plain.
    Live,
}

impl WireState {
    pub fn of(wire: &Wire, view: &View) -> Self {
        match wire.is_cut {
            true => Self::Cut,
            false if view.devices.iter().any(|remote| remote.id == wire.device) => Self::Yours,
            false => Self::Live,
        }
    }

    /// That of the liveliest wire that a fixture has among `wires`. With none there, it may be live.
    pub fn of_fixture<'a>(id: Id, wires: impl Iterator<Item = &'a Wire>, view: &View) -> Self {
        let own = wires.filter(|wire| wire.trigger == id || wire.device == id);
        let is_yours = view.devices.iter().any(|remote| remote.id == id);
        own.map(|wire| Self::of(wire, view)).max().unwrap_or(if is_yours { Self::Yours } else { Self::Live })
    }

    pub fn colour(self) -> Colour {
        match self {
            Self::Cut => palette::DIM,
            Self::Yours => palette::GREEN,
            Self::Live => palette::YELLOW,
        }
    }

    /// The lines that show one step of a wire's path. Wires that share a tile lie side by side.
    pub fn strands(self, wire: &Wire, step: usize) -> impl Iterator<Item = [Vec2; 2]> + use<> {
        let lane = Vec2::splat((wire.id.0 % 3) as f32 * 0.2 - 0.2);
        let end = |step: usize| {
            let is_inner = step > 0 && step + 1 < wire.path.len();
            plane(wire.path[step].centre()) + if is_inner { lane } else { Vec2::ZERO }
        };
        let (from, to) = (end(step), end(step + 1));
        let aside = (to - from).normalize_or_zero().perp();
        let at = |along: f32, out: f32| from.lerp(to, along) + aside * out;
        let rail = Vec2::new(0.06, 0.06);
        match self {
            Self::Live => [Some([from, to]), None],
            Self::Yours => [Some([from + rail, to + rail]), Some([from - rail, to - rail])],
            Self::Cut => [Some([from, at(0.32, 0.11)]), Some([at(0.68, -0.11), to])],
        }
        .into_iter()
        .flatten()
    }
}
