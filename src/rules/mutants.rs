//! An edition's rules with some of their figures changed, for tests and for the fuzzer.

use super::source::{Outline, Token};
use super::{ModFile, NEWEST_EDITION, RuleFiles, Rules};

/// A number in a built-in file.
pub struct Figure {
    file: &'static str,
    /// With its variants, as in `modules.3.part.Weapon.attack`.
    #[cfg_attr(not(test), expect(dead_code, reason = "only the tests look up a figure's range"))]
    pub path: String,
    token: Token<'static>,
}

/// A figure, and the value to give it.
pub type Change<'a> = (&'a Figure, u16);

#[cfg(test)]
impl Figure {
    pub fn value(&self) -> u16 {
        self.token.text.parse().expect("a figure is a number")
    }
}

/// Every number in the newest edition's files.
pub fn figures() -> Vec<Figure> {
    figures_of(NEWEST_EDITION)
}

pub fn figures_of(edition: u32) -> Vec<Figure> {
    let mut figures = Vec::new();
    for (file, text) in RuleFiles::of(edition).expect("the edition is compiled in").listed() {
        let mut outline = Outline::new(file, text);
        while let Some(token) = outline.next() {
            if token.text.parse::<u16>().is_ok() {
                figures.push(Figure { file, path: outline.path_with_variants(), token });
            }
        }
    }
    figures
}

/// The newest rules with these changes made to their text. No figure may be changed twice.
pub fn mutant(changes: &[Change<'_>]) -> Result<Rules, String> {
    mutant_of(NEWEST_EDITION, changes)
}

/// The figures must be that edition's, and none may be changed twice.
pub fn mutant_of(edition: u32, changes: &[Change<'_>]) -> Result<Rules, String> {
    let mut changes = changes.to_vec();
    changes.sort_by_key(|(figure, _)| figure.token.offset);
    let files = RuleFiles::of(edition).expect("the edition is compiled in").listed().into_iter().map(
        |(name, text)| {
            let mut text = text.to_owned();
            for (Figure { token, .. }, value) in
                changes.iter().rev().filter(|(figure, _)| figure.file == name)
            {
                text.replace_range(token.offset..token.offset + token.text.len(), &value.to_string());
            }
            ModFile { name: name.to_owned(), text }
        },
    );
    Rules::modded(edition, &Vec::from_iter(files)).map_err(|error| error.to_string())
}
