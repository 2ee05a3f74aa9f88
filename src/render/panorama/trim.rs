//! What is added to a droid's model to show how it differs from the rest of its kind.

use glam::{Vec2, Vec3};

use super::models::{Piece, accessory};
use crate::noise::jitter;
use crate::rules::{Effect, Quirk, Rules, VariantKind};
use crate::sim::Contact;

/// The radius of the trunk that a variant's trim is drawn round in `assets/models.ron`, in tiles.
const DRAWN_GIRTH: f32 = 0.25;
const RAISED_GLOW: Vec3 = Vec3::new(0.2, 1.0, 0.45);

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Trim {
    pub variant: Option<VariantKind>,
    pub is_raised: bool,
    pub is_dug_in: bool,
}

impl Trim {
    pub fn of(contact: &Contact, rules: &Rules) -> Self {
        let is_dug_in = matches!(stance_of(contact, rules), Some(Effect::DigIn { .. }));
        Self { variant: contact.variant, is_raised: contact.is_raised, is_dug_in }
    }

    pub fn apply(self, pieces: &mut Vec<Piece>, rules: &Rules) {
        let Some(trunk) =
            pieces.iter().copied().max_by(|one, other| one.shape.bulk().total_cmp(&other.shape.bulk()))
        else {
            return;
        };
        // The limits keep a trim clear of the floor and the ceiling, and large enough to see.
        let centre = Vec3::Z * trunk.centre.z.clamp(0.38, 1.08);
        let large = pieces.iter().filter(|piece| piece.shape.bulk() > trunk.shape.bulk() / 10.0);
        let half_width =
            large.map(|piece| piece.centre.y.abs() + piece.shape.reach(Vec3::Y)).fold(0.0, f32::max);
        let scale = (0.8 * half_width).clamp(0.22, 0.38) / DRAWN_GIRTH;
        if self.is_raised {
            char_and_relight(pieces);
        }
        if let Some(variant) = self.variant {
            pieces.extend(accessory(model_name(rules[variant].quirk)).map(|piece| Piece {
                shape: piece.shape.scaled(scale),
                centre: centre + piece.centre * scale,
                ..piece
            }));
        }
        if self.is_dug_in {
            pieces.extend(accessory("dug_in"));
        }
    }
}

/// The effect of a droid's action, while that lasts.
pub fn stance_of(contact: &Contact, rules: &Rules) -> Option<Effect> {
    contact.kind.action(rules).filter(|_| contact.is_in_stance).map(|action| action.effect)
}

/// A trim goes by the quirk, so that a mod's variant has one too.
fn model_name(quirk: Quirk) -> &'static str {
    match quirk {
        Quirk::Defence(_) => "variant/defence",
        Quirk::Blast(_) => "variant/blast",
        Quirk::Firewall(_) => "variant/firewall",
        Quirk::RechargePct(_) => "variant/recharge",
        Quirk::SpeedPct(_) => "variant/speed",
        Quirk::StayPct(_) => "variant/stay",
    }
}

/// A raised wreck is burnt and ill put together, and its lights and some of its smaller parts glow green.
fn char_and_relight(pieces: &mut [Piece]) {
    const LARGEST_LIT: f32 = 0.006;
    for (piece, number) in pieces.iter_mut().zip(0..) {
        piece.centre += (Vec2::new(jitter([number, 0]), jitter([number, 1])) * 0.035).extend(0.0);
        piece.glows |= number % 3 == 0 && piece.shape.bulk() < LARGEST_LIT;
        piece.colour = if piece.glows { RAISED_GLOW } else { piece.colour * 0.25 + 0.08 };
    }
}
