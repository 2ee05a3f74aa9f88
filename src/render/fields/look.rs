//! How each kind of field looks: `assets/field_looks.ron`.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::Vec3;
use serde::Deserialize;

use crate::assets;
use crate::noise::{jitter, scramble};
use crate::render::icon::Icon;
use crate::render::paint::Colour;
use crate::rules::{FieldKind, FieldSpec, Layer, Rules};

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldLook {
    #[serde(default)]
    pub coat: Option<Coat>,
    #[serde(default)]
    pub air: Option<Air>,
    pub map: MapColours,
    /// It is drawn on each tile of the map, so that colour is not all that tells.
    pub icon: Icon,
}

/// What lies on the floor. Its figures are from 0 to 1.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Coat {
    pub colour: Colour,
    /// Of its veins and its rim. It shades into `tinge`, if there is one.
    pub accent: Colour,
    pub tinge: Option<Colour>,
    pub opacity: f32,
    /// How much of the room it mirrors.
    pub gloss: f32,
    /// The least light that it is seen in.
    pub glow: f32,
    pub veins: f32,
    pub rim: f32,
    /// How fast the veins move, in tiles a second.
    pub flow: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Air {
    /// They light the room in the colour of their `body`.
    Flames { edge: Colour, body: Colour, heart: Colour },
    /// It is a thin haze unless the field blinds.
    Cloud { colour: Colour },
    /// Streaks and litter that fly to the breach.
    Rush { colour: Colour },
}

#[derive(Clone, Copy, Deserialize)]
pub struct MapColours {
    pub fill: Colour,
    pub ink: Colour,
}

static LOOKS: LazyLock<HashMap<String, FieldLook>> =
    LazyLock::new(|| assets::parse("field_looks.ron", include_str!("../../../assets/field_looks.ron")));

impl FieldLook {
    pub fn of(kind: FieldKind, rules: &Rules) -> Self {
        let spec = &rules[kind];
        LOOKS.get(&*spec.id).cloned().unwrap_or_else(|| LOOKS[most_like(spec)].dyed(hue_of(&spec.id)))
    }

    /// The colour of what is thrown up when it is spilt.
    pub fn spray(&self) -> Colour {
        match (self.air, self.coat) {
            (Some(Air::Flames { body: colour, .. } | Air::Cloud { colour } | Air::Rush { colour }), _) => {
                colour
            }
            (None, Some(coat)) => coat.colour.mixed(coat.accent, (coat.rim * 160.0) as u32),
            (None, None) => self.map.ink,
        }
    }

    /// Each colour keeps its brightness, and takes `hue`.
    fn dyed(&self, hue: Vec3) -> Self {
        let dye = |colour: Colour| {
            let rgb = colour.to_vec3();
            Colour::from_vec3(hue.lerp(Vec3::ONE, rgb.min_element() * 0.7) * rgb.max_element())
        };
        Self {
            coat: self.coat.map(|coat| Coat {
                colour: dye(coat.colour),
                accent: dye(coat.accent),
                tinge: None,
                ..coat
            }),
            air: self.air.map(|air| match air {
                Air::Flames { edge, body, heart } => {
                    Air::Flames { edge: dye(edge), body: dye(body), heart: dye(heart) }
                }
                Air::Cloud { colour } => Air::Cloud { colour: dye(colour) },
                Air::Rush { colour } => Air::Rush { colour: dye(colour) },
            }),
            map: MapColours { fill: dye(self.map.fill), ink: dye(self.map.ink) },
            icon: self.icon.clone(),
        }
    }
}

/// The built-in field that behaves most like one that a mod has added.
fn most_like(spec: &FieldSpec) -> &'static str {
    match spec.layer {
        _ if spec.drags.is_some() => "vacuum",
        _ if spec.blinds => "smoke",
        Layer::Floor => "coolant",
        Layer::Air if spec.lights => "fire",
        Layer::Air => "smoke",
    }
}

/// A strong colour that follows from an id.
fn hue_of(id: &str) -> Vec3 {
    let turn = jitter([id.bytes().fold(0, |hash, byte| scramble([hash, byte.into()]))]) * TAU;
    let rgb = Vec3::new(0.0, 1.0, 2.0).map(|third| 0.55 + 0.45 * (turn + third * TAU / 3.0).cos());
    rgb / rgb.max_element()
}
