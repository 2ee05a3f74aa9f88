//! Droids and fixtures as a few rounded solids, from `assets/models.ron`.

use std::collections::HashMap;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::shapes::Shape;
use crate::assets;
use crate::noise::jitter;
use crate::render::fittings::most_like;
use crate::render::paint::Colour;
use crate::rules::{DroidKind, Rules, Slot};
use crate::sim::Kind;

/// Forward, right and up, in centimetres.
#[derive(Clone, Copy, Deserialize)]
struct Centimetres(f32, f32, f32);

/// A shape as `assets/models.ron` gives it, in centimetres.
#[derive(Clone, Copy, Deserialize)]
enum ShapeSpec {
    /// Its size, and the radius of its edges.
    Box(Centimetres, f32),
    Ball(f32),
    /// An upright cylinder's radius, its height, and the radius of its edges.
    Drum(f32, f32, f32),
    /// A capsule of this radius, out to this point.
    Rod(f32, Centimetres),
    /// A level ring's radius, and its tube's.
    Ring(f32, f32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PieceSpec {
    shape: ShapeSpec,
    at: Centimetres,
    colour: Colour,
    #[serde(default)]
    glows: bool,
    /// It is mirrored on the other side, where it strides the opposite way.
    #[serde(default)]
    paired: bool,
    /// How far `at` swings forward and back in walking.
    #[serde(default)]
    stride: f32,
}

static MODELS: LazyLock<HashMap<String, Vec<PieceSpec>>> =
    LazyLock::new(|| assets::parse("models.ron", include_str!("../../../assets/models.ron")));

#[derive(Clone, Copy)]
pub struct Piece {
    pub shape: Shape,
    pub centre: Vec3,
    pub colour: Vec3,
    pub glows: bool,
}

impl PieceSpec {
    /// `side` is 1, or -1 for the mirror image. `swing` is the position of the legs, from -1 to 1.
    fn place(&self, side: f32, swing: f32) -> Piece {
        let tiles = |Centimetres(forward, right, up)| Vec3::new(forward, right * side, up) / 100.0;
        let mut centre = tiles(self.at) + Vec3::X * (self.stride / 100.0 * swing * side);
        let shape = match self.shape {
            ShapeSpec::Box(size, round) => Shape::Box { half: tiles(size).abs() / 2.0, round: round / 100.0 },
            ShapeSpec::Ball(radius) => Shape::Rod { half: Vec3::ZERO, radius: radius / 100.0 },
            ShapeSpec::Drum(radius, height, round) => {
                Shape::Drum { radius: radius / 100.0, half_height: height / 200.0, round: round / 100.0 }
            }
            ShapeSpec::Rod(radius, end) => {
                let half = (tiles(end) - centre) / 2.0;
                centre += half;
                Shape::Rod { half, radius: radius / 100.0 }
            }
            ShapeSpec::Ring(radius, tube) => Shape::Ring { radius: radius / 100.0, tube: tube / 100.0 },
        };
        Piece { shape, centre, colour: self.colour.to_vec3(), glows: self.glows }
    }
}

fn model_of(kind: Kind, rules: &Rules) -> &'static [PieceSpec] {
    let id: &str = match kind {
        Kind::Wreck(None) => "parts",
        Kind::Droid(kind) | Kind::Wreck(Some(kind)) => &rules[kind].id,
        Kind::Fixture(kind) => &rules[kind].id,
        Kind::Structure(_) => "rubble",
        Kind::Card(_) | Kind::Hazard(_) | Kind::Field(_) | Kind::Wire => return &[],
    };
    MODELS.get(id).or_else(|| MODELS.get(stand_in(kind, rules)?)).map_or(&[], Vec::as_slice)
}

/// The id of the built-in droid or fixture that is most like one that a mod has added.
fn stand_in(kind: Kind, rules: &Rules) -> Option<&'static str> {
    static BUILT_IN: LazyLock<Rules> = LazyLock::new(Rules::newest);
    match kind {
        Kind::Droid(kind) | Kind::Wreck(Some(kind)) => {
            let drive = |kind, rules: &Rules| {
                let mut specs = rules.build(kind).modules.iter().map(|&module| &rules[module]);
                specs.find(|spec| spec.part.slot() == Slot::Drive).map(|spec| spec.id.clone())
            };
            let radius_cm = |kind, rules: &Rules| rules.build(kind).chassis.radius_cm.0;
            let difference = |&other: &DroidKind| {
                let its_drive = drive(kind, rules);
                let their_drive = drive(other, &BUILT_IN);
                (
                    its_drive.is_some() != their_drive.is_some(),
                    rules[kind].civilian != BUILT_IN[other].civilian,
                    its_drive != their_drive,
                    radius_cm(kind, rules).abs_diff(radius_cm(other, &BUILT_IN)),
                )
            };
            let crew = BUILT_IN.droid_kinds().filter(|&other| other != BUILT_IN.player_droid());
            crew.min_by_key(difference).map(|other| &*BUILT_IN[other].id)
        }
        Kind::Fixture(kind) => most_like(kind, rules),
        _ => None,
    }
}

pub fn walks(kind: Kind, rules: &Rules) -> bool {
    model_of(kind, rules).iter().any(|piece| piece.stride != 0.0)
}

/// Whether no part of it touches the floor.
pub fn hovers(kind: Kind, rules: &Rules) -> bool {
    const CLEARANCE: f32 = 0.1;
    let is_aloft = |piece: Piece| piece.centre.z - piece.shape.reach(Vec3::Z) > CLEARANCE;
    !matches!(kind, Kind::Wreck(_))
        && model_of(kind, rules).iter().all(|piece| is_aloft(piece.place(1.0, 0.0)))
}

fn placed(model: &[PieceSpec], swing: f32) -> impl Iterator<Item = Piece> {
    let sides = |piece: &PieceSpec| if piece.paired { &[1.0, -1.0][..] } else { &[1.0] };
    model.iter().flat_map(move |piece| sides(piece).iter().map(move |&side| piece.place(side, swing)))
}

/// The solids of a model that is no thing of its own, but is added to one.
pub fn accessory(name: &str) -> impl Iterator<Item = Piece> + use<> {
    placed(&MODELS[name], 0.0)
}

/// The solids of a kind of thing, with its legs at `swing`. A lamp has none, being part of the ceiling.
pub fn pieces(kind: Kind, swing: f32, rules: &Rules) -> Vec<Piece> {
    let pieces = placed(model_of(kind, rules), swing);
    match kind {
        Kind::Wreck(Some(_)) => pieces.zip(0..).map(|(piece, number)| fallen(piece, number)).collect(),
        _ => pieces.collect(),
    }
}

/// The solids of a container that has been emptied.
pub fn spent_pieces(kind: Kind, rules: &Rules) -> Option<Vec<Piece>> {
    let id = kind.id(rules);
    let id = if MODELS.contains_key(id) { id } else { stand_in(kind, rules)? };
    Some(placed(MODELS.get(&format!("{id}/spent"))?, 0.0).collect())
}

/// A piece of a droid as it lies in the droid's wreck: flattened, darkened and moved at random.
fn fallen(piece: Piece, number: u32) -> Piece {
    let shape = match piece.shape {
        Shape::Rod { half, radius } => Shape::Rod { half: Vec3::new(half.z, half.y + half.x, 0.0), radius },
        // A slab topples.
        Shape::Box { half, round } if half.z > 3.0 * half.x => Shape::Box { half: half.zyx(), round },
        Shape::Box { half, round } => Shape::Box { half: half.with_z((half.z * 0.55).max(round)), round },
        Shape::Drum { radius, half_height, round } => {
            Shape::Drum { radius, half_height: half_height * 0.5, round: round * 0.5 }
        }
        ring @ Shape::Ring { .. } => ring,
    };
    let strewn = piece.centre.truncate() * 0.6 + Vec2::new(jitter([number, 0]), jitter([number, 1])) * 0.24;
    let colour = piece.colour * if piece.glows { 0.15 } else { 0.5 };
    Piece { shape, centre: strewn.extend(shape.reach(Vec3::Z)), colour, glows: false }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everything_that_stands_or_is_mounted_has_a_model() {
        let rules = Rules::newest();
        let fixtures = rules
            .fixture_kinds()
            .filter(|&kind| {
                rules[kind].role.blocks() || rules[kind].role == crate::rules::FixtureRole::Mounted
            })
            .map(Kind::Fixture);
        for kind in rules.droid_kinds().map(Kind::Droid).chain(fixtures).chain([Kind::Wreck(None)]) {
            assert!(pieces(kind, 0.0, &rules).len() >= 4, "{kind:?}");
            assert!(MODELS.contains_key(kind.id(&rules)), "{} has only a stand-in", kind.id(&rules));
        }
    }

    #[test]
    fn a_body_is_bulkier_than_any_that_is_two_classes_below_it() {
        let rules = Rules::newest();
        let bulk =
            |kind| pieces(Kind::Droid(kind), 0.0, &rules).iter().map(|piece| piece.shape.bulk()).sum::<f32>();
        // A civilian's bulk is its load, and not its strength.
        let soldiers = || rules.droid_kinds().filter(|&kind| !rules[kind].civilian);
        for (high, low) in soldiers().flat_map(|high| soldiers().map(move |low| (high, low))) {
            if rules[high].class >= rules[low].class + 2 {
                assert!(bulk(high) > bulk(low), "{} and {}", rules[high].id, rules[low].id);
            }
        }
    }

    #[test]
    fn what_a_mod_adds_borrows_the_model_of_its_like() {
        let rules = Rules::newest().edited(|rules| {
            let droids = rules.droids.clone();
            let fixtures = rules.fixtures.clone();
            let mut glyphs = 'Ā'..;
            for mut droid in droids {
                droid.id = format!("new {}", droid.id).into();
                droid.glyph = glyphs.next().unwrap();
                rules.droids.push(droid);
            }
            for mut fixture in fixtures {
                fixture.id = format!("new {}", fixture.id).into();
                fixture.glyph = glyphs.next().unwrap();
                rules.fixtures.push(fixture);
            }
        });
        let rules = rules.unwrap();
        for kind in rules.droid_kinds().flat_map(|kind| [Kind::Droid(kind), Kind::Wreck(Some(kind))]) {
            assert!(!pieces(kind, 0.0, &rules).is_empty(), "{kind:?}");
        }
        for kind in rules.fixture_kinds() {
            let is_lamp = rules[kind].role == crate::rules::FixtureRole::Lamp;
            assert_eq!(pieces(Kind::Fixture(kind), 0.0, &rules).is_empty(), is_lamp, "{}", rules[kind].id);
        }
        let droid = |id| Kind::Droid(rules.droid_named(id).unwrap());
        assert!(walks(droid("new lancer"), &rules));
        assert_eq!(stand_in(droid("new shock_post"), &rules), Some("shock_post"));
    }
}
