//! The look of each kind of station: `assets/themes.ron`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::materials::{Flat, Upright};
use super::strokes::Stroke;
use crate::assets;
use crate::deck::Generator;
use crate::render::paint::Colour;
use crate::sim::{Mode, Setup, View};

/// How materials are painted. A theme's recipes take the place of those in `assets/materials.ron`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipes {
    pub shared: HashMap<String, Vec<Stroke>>,
    pub uprights: HashMap<Upright, Vec<Stroke>>,
    pub flats: HashMap<Flat, Vec<Stroke>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    /// The id of its kind of station.
    pub station: String,
    /// A skirmish on a deck from this generator uses this theme too.
    #[serde(default)]
    skirmish: Option<Generator>,
    /// What a lamp adds wherever it reaches.
    pub bounce: Colour,
    pub corridor_lamp: Colour,
    /// Each room's lamps take one of these.
    pub room_lamps: Vec<Colour>,
    #[serde(default)]
    pub recipes: Recipes,
}

pub static THEMES: LazyLock<Vec<Theme>> =
    LazyLock::new(|| assets::parse("themes.ron", include_str!("../../../assets/themes.ron")));

impl Theme {
    /// The theme of the player's station, or the first theme if none matches.
    pub fn of(setup: &Setup, view: &View) -> &'static Self {
        let suits = |theme: &&Self| match &view.voyage {
            Some(status) => *theme.station == *view.rules[status.station.kind].id,
            None => setup.mode == Mode::Skirmish && theme.skirmish == Some(setup.generator),
        };
        THEMES.iter().find(suits).unwrap_or(&THEMES[0])
    }
}
