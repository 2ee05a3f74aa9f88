//! The player's choices of how frames look. None of them reaches the simulation.

use super::ColourScheme;
use crate::devices::Hints;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub text_pct: u8,
    pub colour_scheme: ColourScheme,
    /// Reduced flashing: nothing flashes or flickers over a large area.
    pub is_calm: bool,
    /// The log shows no garble.
    pub is_log_clean: bool,
    /// The map's panel has north at the top, and not the player's heading.
    pub is_north_up: bool,
    pub hints: Hints,
    pub touch: Option<Touch>,
}

/// The screen is being worked by finger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    /// The least size of something that a finger can hit.
    pub finger_px: i32,
    /// The theatre then gives up its small panels for large buttons.
    pub is_in_theatre: bool,
}

impl Default for Appearance {
    fn default() -> Self {
        Self {
            text_pct: 100,
            colour_scheme: ColourScheme::Standard,
            is_calm: false,
            is_log_clean: false,
            is_north_up: false,
            hints: Hints::default(),
            touch: None,
        }
    }
}
