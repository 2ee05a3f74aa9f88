//! Reads a mod's folder.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::args::has_extension;
use super::output::{Failure, warn};
use super::source::is_clutter;
use crate::audio::voice_names;
use crate::replay::Wrapper;
use crate::rules::{ModFile, NEWEST_EDITION, RuleFiles, Rules, UNNAMED_EDITION};
use crate::storage::{Disk, Storage};

/// It holds the number of the edition that the mod changes.
pub const EDITION_FILE: &str = "edition.ron";

/// The mod's edition, with each file in `folder` in place of the built-in one of its name.
/// If `--edition` has `asked` for one, the mod must be for that.
pub fn read_mod(folder: &Path, asked: Option<u32>) -> Result<Rules, Failure> {
    let mut paths = rule_files_in(folder)?;
    let named = paths.remove(EDITION_FILE).map(|path| read_edition(&path)).transpose()?;
    let edition = named.unwrap_or(UNNAMED_EDITION);
    if let Some(asked) = asked.filter(|&asked| asked != edition) {
        let reason = match named {
            Some(_) => format!("as its {EDITION_FILE} says"),
            None => format!("since it has no {EDITION_FILE}"),
        };
        return Err(Failure::in_file(
            folder,
            format_args!(
                "the mod is for edition {edition} ({reason}), not {asked}; \
                 leave out --edition, or start a mod with `stowaway rules --edition {asked}`"
            ),
        ));
    }
    let built_in = RuleFiles::of(edition).expect("it has been checked").listed();
    let mut files = Vec::new();
    for (&name, path) in &paths {
        let text = read_text(path)?;
        if !built_in.contains(&(name, &text)) {
            files.push(ModFile { name: name.to_owned(), text });
        }
    }
    // A message starts with a rule file's name, which the user's file may spell in another case.
    let with_path = |message: String| {
        let spelt = paths
            .iter()
            .find_map(|(name, path)| Some(format!("{}{}", path.display(), message.strip_prefix(name)?)));
        spelt.unwrap_or(message)
    };
    let rules = Rules::modded(edition, &files).map_err(|error| Failure::new(with_path(error.to_string())))?;
    for warning in rules.warnings(&voice_names()) {
        warn(with_path(warning));
    }
    // Files that differ only in layout and comments make no mod.
    Ok(Rules::of_edition(edition).ok().filter(|plain| plain.hash() == rules.hash()).unwrap_or(rules))
}

fn read_edition(path: &Path) -> Result<u32, Failure> {
    match ron::from_str(&read_text(path)?) {
        Ok(edition @ 1..=NEWEST_EDITION) => Ok(edition),
        Ok(edition @ 1..) => Err(Failure::in_file(
            path,
            format_args!(
                "the mod is for edition {edition}, which this build lacks; it needs a later Stowaway"
            ),
        )),
        _ => Err(Failure::in_file(
            path,
            format_args!(
                "expected only an edition's number, such as {NEWEST_EDITION}; a comment starts with `//`"
            ),
        )),
    }
}

/// The path of each rule file in the folder, by the name of the built-in file that it replaces.
fn rule_files_in(folder: &Path) -> Result<BTreeMap<&'static str, PathBuf>, Failure> {
    let names = Vec::from_iter(RuleFiles::newest().listed().into_iter().map(|(name, _)| name));
    if folder.is_file() {
        return Err(not_a_folder(folder));
    }
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.map_err(|error| unreadable(folder, &error))?;
    entries.sort();
    let mut paths = BTreeMap::new();
    let mut strays = Vec::new();
    for path in entries {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Editors and archivers leave hidden files beside the real ones. Notepad adds `.txt` unasked.
        if name.starts_with('.') || !has_extension(&path, "ron") && !name.ends_with(".ron.txt") {
            strays.push((name, path));
            continue;
        }
        if is_clutter(&path) && !names.contains(&&*name) && name != EDITION_FILE {
            continue;
        }
        let Some(known) = names.iter().copied().chain([EDITION_FILE]).find(|known| *known == name) else {
            let problem = format_args!("no rule file has this name; they are {}", names.join(", "));
            return Err(Failure::in_file(&path, problem));
        };
        if let Some(twin) = paths.insert(known, path.clone()) {
            let problem = format_args!("its name differs only by case from {}; remove one", twin.display());
            return Err(Failure::in_file(&path, problem));
        }
    }
    for (name, path) in strays {
        let meant = format!("{}.ron", name.split('.').next().unwrap_or_default());
        if names.contains(&&*meant) && !paths.contains_key(&*meant) {
            warn(format_args!("{}: it is not read, since its name is not {meant}", path.display()));
        }
    }
    if paths.keys().all(|&name| name == EDITION_FILE) {
        let advice = format_args!("`stowaway rules --out DIR` writes them: {}", names.join(", "));
        return Err(Failure::in_file(folder, format_args!("it holds no rule file; {advice}")));
    }
    Ok(paths)
}

/// UTF-8, or the UTF-16 that a byte order mark declares, with any kind of line end made a line feed.
fn read_text(path: &Path) -> Result<String, Failure> {
    // Opening a FIFO would wait for ever.
    if is_clutter(path) {
        return Err(Failure::in_file(path, "it is not an ordinary file; replace it with one, or remove it"));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(ModFile::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    if bytes.len() > ModFile::MAX_BYTES {
        return Err(Failure::in_file(path, ModFile::TOO_LARGE));
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    // UTF-16 with no mark decodes as text full of nulls.
    match text.lines().position(|line| line.contains([char::REPLACEMENT_CHARACTER, '\0'])) {
        Some(row) => Err(Failure::new(format_args!(
            "{}:{}: it is not UTF-8 text, or holds a NUL character; save it as plain UTF-8",
            path.display(),
            row + 1
        ))),
        None => Ok(text),
    }
}

fn not_a_folder(file: &Path) -> Failure {
    let start = Disk.read(file, Wrapper::TELLING_BYTES).unwrap_or_default();
    let problem = match Wrapper::of(&start) {
        Some(wrapper) => {
            format!("it is {}; unpack it, and give the folder of rule files", wrapper.description())
        }
        None => "it is a file, and a mod is a folder; give the folder that holds the rule files".to_owned(),
    };
    Failure::in_file(file, problem)
}

fn unreadable(path: &Path, error: &std::io::Error) -> Failure {
    Failure::in_file(path, format_args!("it cannot be read ({error}); check the path"))
}
