//! `stowaway rules`, and reading a mod's folder.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::{Force, has_extension};
use super::output::{Exit, Failure, Output};
use crate::rules::{CURRENT_EDITION, ModFile, Rules};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write the rule files to; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    std::fs::create_dir_all(&args.out)
        .map_err(|error| Failure::in_file(&args.out, format_args!("the folder cannot be made ({error})")))?;
    let files = Rules::current_files().map(|(name, text)| (args.out.join(name), text));
    files.iter().try_for_each(|(path, _)| args.force.check(path))?;
    for (path, text) in files {
        args.force.write(&path, text.as_bytes())?;
        output.either(&json!({ "file": path.display().to_string() }), path.display())?;
    }
    Ok(Exit::Ok)
}

/// The current rules, with each file in `folder` in place of the built-in one of its name.
pub fn read_mod(folder: &Path) -> Result<Rules, Failure> {
    let (paths, mut files) = (rule_files_in(folder)?, Vec::new());
    for (&name, path) in &paths {
        let text = read_text(path)?;
        if !Rules::current_files().contains(&(name, &text)) {
            files.push(ModFile { name: name.to_owned(), text });
        }
    }
    let rules = Rules::modded(CURRENT_EDITION, &files).map_err(|error| {
        // The message starts with a rule file's name, which the user's file may spell in another case.
        let message = error.to_string();
        let spelt = paths
            .iter()
            .find_map(|(name, path)| Some(format!("{}{}", path.display(), message.strip_prefix(name)?)));
        Failure::new(spelt.unwrap_or(message))
    })?;
    // Files that differ only in layout and comments make no mod.
    Ok(if rules.hash() == Rules::current().hash() { Rules::current() } else { rules })
}

/// The path of each, by the name of the built-in file that it replaces.
fn rule_files_in(folder: &Path) -> Result<BTreeMap<&'static str, PathBuf>, Failure> {
    let names = Rules::current_files().map(|(name, _)| name);
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.map_err(|error| unreadable(folder, &error))?;
    entries.sort();
    let mut paths = BTreeMap::new();
    for path in entries {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Editors and archivers leave hidden files beside the real ones. Notepad adds `.txt` unasked.
        if name.starts_with('.') || !has_extension(&path, "ron") && !name.ends_with(".ron.txt") {
            continue;
        }
        let Some(known) = names.into_iter().find(|known| *known == name) else {
            let problem = format_args!("no rule file has this name; they are {}", names.join(", "));
            return Err(Failure::in_file(&path, problem));
        };
        if let Some(twin) = paths.insert(known, path.clone()) {
            let problem = format_args!("its name differs only by case from {}; remove one", twin.display());
            return Err(Failure::in_file(&path, problem));
        }
    }
    if paths.is_empty() {
        let advice = format_args!("`stowaway rules --out DIR` writes them: {}", names.join(", "));
        return Err(Failure::in_file(folder, format_args!("it holds no rule file; {advice}")));
    }
    Ok(paths)
}

/// UTF-8, or the UTF-16 that a byte order mark declares, with any kind of line end made a line feed.
fn read_text(path: &Path) -> Result<String, Failure> {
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
            "{}:{}: it is not UTF-8 text; save it as that",
            path.display(),
            row + 1
        ))),
        None => Ok(text),
    }
}

fn unreadable(path: &Path, error: &std::io::Error) -> Failure {
    Failure::in_file(path, format_args!("it cannot be read ({error}); check the path"))
}
