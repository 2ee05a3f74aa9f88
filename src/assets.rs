//! Reads the compiled-in files that say how things look and sound. They are no part of the rules' hash.

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

/// # Panics
/// If the file is wrong, which any test that draws or mixes would show.
pub fn parse<T: DeserializeOwned>(name: &str, text: &str) -> T {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).unwrap_or_else(|error| panic!("assets/{name}: {error}"))
}
