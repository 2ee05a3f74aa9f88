//! A mod's files, which come from a folder or from inside a replay.

use super::files::RuleFiles;
use super::mistake::RulesError;

/// A rule file that stands in for the edition's of the same name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModFile {
    pub name: String,
    pub text: String,
}

impl ModFile {
    /// Even with every rule file this large, a replay has room for its inputs.
    pub const MAX_BYTES: usize = 1 << 20;
    pub const TOO_LARGE: &str = "it is past the limit of 1 MiB for a rule file";
}

/// `files`, with some replaced by a mod's.
pub fn overlay<'a>(mut files: RuleFiles<'a>, mod_files: &'a [ModFile]) -> Result<RuleFiles<'a>, RulesError> {
    let names = Vec::from_iter(files.by_name().into_iter().map(|(name, _)| name)).join(", ");
    for (place, ModFile { name, text }) in mod_files.iter().enumerate() {
        let refusal = |problem: &str| Err(RulesError::new(format_args!("{name:.100}: {problem}")));
        match files.by_name().into_iter().find(|(known, _)| known == name) {
            None => return refusal(&format!("no rule file has this name; they are {names}")),
            _ if mod_files[..place].iter().any(|file| file.name == *name) => {
                return refusal("the mod has it twice");
            }
            _ if text.len() > ModFile::MAX_BYTES => return refusal(ModFile::TOO_LARGE),
            Some((_, standard)) => *standard = text.trim_start_matches('\u{feff}'),
        }
    }
    Ok(files)
}
