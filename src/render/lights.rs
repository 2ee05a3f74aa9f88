//! The colours of the dark, machines, weapons and actions: `assets/lights.ron`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::paint::{Colour, palette};
use crate::assets;
use crate::rules::{DeviceWork, Effect, Rules};
use crate::story::LightSource;
use crate::story::action_words::effect_key;

#[derive(Deserialize)]
pub struct Lights {
    pub ambient: Colour,
    pub near: Colour,
    pub lamp_radius_cm: u16,
    /// Other fixtures that shine, by id, with their radius in centimetres.
    pub fixtures: HashMap<String, (Colour, u16)>,
    /// The fixtures that have a ring on the floor round them, by id.
    pub rings: HashMap<String, Colour>,
    /// Of a shock in a pool.
    pub arc: Colour,
    /// Of a turret's shot and a siren, and of what other devices do.
    alarm: Colour,
    machinery: Colour,
    weapons: HashMap<String, Colour>,
    actions: HashMap<String, Colour>,
}

pub static LIGHTS: LazyLock<Lights> =
    LazyLock::new(|| assets::parse("lights.ron", include_str!("../../assets/lights.ron")));

impl Lights {
    pub fn of(&self, source: LightSource, rules: &Rules) -> Colour {
        match source {
            LightSource::Weapon(weapon) => self.of_weapon(&rules[weapon].id),
            LightSource::Torch => palette::WHITE,
        }
    }

    pub fn of_action(&self, effect: Effect) -> Colour {
        self.actions[effect_key(effect)]
    }

    pub fn of_device(&self, work: &DeviceWork) -> Colour {
        match work {
            DeviceWork::Arc => self.arc,
            DeviceWork::Shoot { .. } | DeviceWork::Wail { .. } => self.alarm,
            DeviceWork::Crush { .. } | DeviceWork::Gate | DeviceWork::Pour(_) => self.machinery,
        }
    }

    pub fn of_weapon(&self, id: &str) -> Colour {
        self.weapons.get(id).copied().unwrap_or(palette::YELLOW)
    }
}
