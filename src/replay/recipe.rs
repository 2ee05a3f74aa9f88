//! The bot command that recorded a replay, less the set-up, which the replay has anyway.
//!
//! It is an optional chunk, so builds that know nothing of it still read the file. It is data, and is never run
//! as a command.

use super::forms::binary::RECIPE;
use super::limits::{MAX_TEXT_BYTES, MAX_TICKS};
use super::model::Replay;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// A later version may have styles that this one lacks.
    pub style: String,
    pub max_ticks: u32,
    /// The kind of station that the bot takes whenever it can.
    pub prefer: Option<String>,
}

impl Recipe {
    /// From the values of its line in the text form.
    pub(super) fn read(style: &str, max_ticks: &str, prefer: Option<&str>) -> Result<Self, String> {
        if style.is_empty() || !style.bytes().all(|letter| letter.is_ascii_lowercase()) {
            return Err("a bot's style is one word, such as `fighter`".to_owned());
        }
        if style.len().max(prefer.map_or(0, str::len)) > MAX_TEXT_BYTES {
            return Err("it is past the limit of 4 KiB".to_owned());
        }
        let ticks = max_ticks.parse().ok().filter(|&ticks| ticks <= MAX_TICKS);
        let max_ticks =
            ticks.ok_or_else(|| format!("`{max_ticks}` is not a number of ticks up to {MAX_TICKS}"))?;
        Ok(Self { style: style.to_owned(), max_ticks, prefer: prefer.map(str::to_owned) })
    }

    pub(super) fn to_chunk(&self) -> (u8, Vec<u8>) {
        let prefer = self.prefer.as_ref().map_or_else(String::new, |kind| format!(" {kind}"));
        (RECIPE, format!("{} {}{prefer}", self.style, self.max_ticks).into_bytes())
    }

    /// `None` for any other chunk, and for one that [`Self::to_chunk`] would not give back.
    pub(super) fn in_chunk(chunk @ (kind, payload): &(u8, Vec<u8>)) -> Option<Self> {
        if *kind != RECIPE {
            return None;
        }
        let mut values = str::from_utf8(payload).ok()?.splitn(3, ' ');
        let recipe = Self::read(values.next()?, values.next()?, values.next()).ok()?;
        (recipe.to_chunk() == *chunk).then_some(recipe)
    }
}

impl Replay {
    pub(crate) fn recipe(&self) -> Option<Recipe> {
        self.extras.iter().find_map(Recipe::in_chunk)
    }

    /// For a replay that has none yet.
    pub(crate) fn store_recipe(&mut self, recipe: &Recipe) {
        self.extras.push(recipe.to_chunk());
    }
}
