//! The player's options. None of them reaches the simulation.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::ron_file::RonFile;
use crate::devices::{Bindings, Hints};
use crate::render::{Appearance, ColourScheme};
use crate::storage::Storage;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    pub master_pct: Volume,
    pub effects_pct: Volume,
    pub ambience_pct: Volume,
    pub music_pct: Volume,
    pub is_muted: bool,
    pub text_pct: Percent<90, 120, 10>,
    pub speed_pct: Percent<50, 200, 25>,
    pub time_always_flows: bool,
    pub is_full_screen: bool,
    pub reduces_flashing: bool,
    pub is_log_clean: bool,
    pub is_north_up: bool,
    pub has_tips: bool,
    pub palette: ColourScheme,
    /// Where a copy of the page is hosted. With one, a run is copied as a link.
    pub page_address: String,
    pub bindings: Bindings,
}

type Volume = Percent<0, 100, 10>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Percent<const LEAST: u8, const MOST: u8, const STEP: u8>(u8);

impl<const LEAST: u8, const MOST: u8, const STEP: u8> Percent<LEAST, MOST, STEP> {
    pub fn get(self) -> u8 {
        self.0
    }

    /// The value stops at its ends. If it went round, a held key would jump from silence to full volume.
    pub fn step(&mut self, steps: i32) {
        self.0 = (i32::from(self.0) + steps * i32::from(STEP)).clamp(LEAST.into(), MOST.into()) as u8;
    }
}

impl<const LEAST: u8, const MOST: u8, const STEP: u8> TryFrom<u32> for Percent<LEAST, MOST, STEP> {
    type Error = String;

    fn try_from(value: u32) -> Result<Self, String> {
        let within = u8::try_from(value).ok().filter(|value| (LEAST..=MOST).contains(value));
        within.map(Self).ok_or_else(|| format!("{value} is not from {LEAST} to {MOST}"))
    }
}

impl<const LEAST: u8, const MOST: u8, const STEP: u8> From<Percent<LEAST, MOST, STEP>> for u32 {
    fn from(percent: Percent<LEAST, MOST, STEP>) -> Self {
        percent.0.into()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            master_pct: Percent(100),
            effects_pct: Percent(100),
            ambience_pct: Percent(100),
            music_pct: Percent(100),
            is_muted: false,
            text_pct: Percent(100),
            speed_pct: Percent(100),
            time_always_flows: false,
            is_full_screen: false,
            reduces_flashing: false,
            is_log_clean: false,
            is_north_up: false,
            has_tips: true,
            palette: ColourScheme::Standard,
            page_address: String::new(),
            bindings: Bindings::default(),
        }
    }
}

impl RonFile for Settings {
    const NAME: &str = "settings file";
    const FORMAT: u32 = 2;

    /// Format 2 only adds names, which an earlier version would take for damage.
    fn migrate(&mut self, _: &dyn Storage, _: &Path) {
        self.format = Self::FORMAT;
    }
}

impl Settings {
    /// Takes each setting that differs between `before` and `after`, and keeps the rest.
    pub fn adopt_changes(&mut self, before: &Self, after: &Self) {
        macro_rules! adopt {
            ($($field:ident),*) => {
                // The pattern makes sure that no setting is left out.
                let Self { format: _, bindings: _, $($field),* } = after.clone();
                $(if $field != before.$field {
                    self.$field = $field;
                })*
            };
        }
        adopt!(
            master_pct,
            effects_pct,
            ambience_pct,
            music_pct,
            is_muted,
            text_pct,
            speed_pct,
            time_always_flows,
            is_full_screen,
            reduces_flashing,
            is_log_clean,
            is_north_up,
            has_tips,
            palette,
            page_address
        );
        self.bindings.adopt_changes(&before.bindings, &after.bindings);
    }

    /// `hints` gives the layout and the device.
    pub fn appearance(&self, hints: Hints) -> Appearance {
        Appearance {
            text_pct: self.text_pct.get(),
            colour_scheme: self.palette,
            is_calm: self.reduces_flashing,
            is_log_clean: self.is_log_clean,
            is_north_up: self.is_north_up,
            hints: Hints { bindings: self.bindings.clone(), ..hints },
            touch: None,
        }
    }
}
