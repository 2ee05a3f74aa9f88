//! The moments that a program has kept, by name.

use std::collections::BTreeMap;

use super::aliases::Aliases;
use crate::replay::SavedMoment;

pub const MAX_SAVES: usize = 4096;
const MAX_SAVED_BYTES: usize = 256 << 20;
/// An unknown name's error lists this many of those that are known.
const NAMES_LISTED: usize = 10;

pub struct Save {
    pub moment: SavedMoment,
    pub aliases: Aliases,
}

pub struct Saves {
    by_name: BTreeMap<String, Save>,
    free_bytes: usize,
}

impl Default for Saves {
    fn default() -> Self {
        Self::with_room(MAX_SAVED_BYTES)
    }
}

impl Saves {
    pub(super) fn with_room(bytes: usize) -> Self {
        Self { by_name: BTreeMap::new(), free_bytes: bytes }
    }

    /// It replaces any save of that name. After an error every save is as it was.
    pub fn keep(&mut self, name: String, save: Save) -> Result<(), String> {
        let full = |limit: &str| {
            format!("the saves are at their limit of {limit}; save under a name that is in use")
        };
        let freed_bytes = match self.by_name.get(&name) {
            Some(old) => old.moment.bytes(),
            None if self.by_name.len() == MAX_SAVES => return Err(full("4,096 names")),
            None => 0,
        };
        self.free_bytes = (self.free_bytes + freed_bytes)
            .checked_sub(save.moment.bytes())
            .ok_or_else(|| full("256 MiB"))?;
        self.by_name.insert(name, save);
        Ok(())
    }

    pub fn named(&self, name: &str) -> Result<&Save, String> {
        self.by_name.get(name).ok_or_else(|| {
            let names: Vec<&str> = self.by_name.keys().take(NAMES_LISTED).map(String::as_str).collect();
            let known = match self.by_name.len() {
                0 => "nothing has been saved yet".to_owned(),
                1..=NAMES_LISTED => format!("the saves are {}", names.join(", ")),
                _ => format!("the saves are {} and more", names.join(", ")),
            };
            format!("no save is called `{name}`; {known}")
        })
    }
}
