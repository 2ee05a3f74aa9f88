//! `stowaway rules`, and reading a mod's folder.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::{Force, has_extension};
use super::output::{Exit, Failure, Output};
use crate::rules::{CURRENT_EDITION, ModFile, Rules};

/// For one rule file. A replay holds them all in one chunk.
const MAX_FILE_BYTES: u64 = 1 << 20;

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
    let built_in = Rules::current_files();
    let names = built_in.map(|(name, _)| name).join(", ");
    let unreadable = |path: &Path, error: std::io::Error| {
        Failure::in_file(path, format_args!("it cannot be read ({error}); check the path"))
    };
    let (mut files, mut is_empty) = (Vec::new(), true);
    for entry in folder.read_dir().map_err(|error| unreadable(folder, error))? {
        let path = entry.map_err(|error| unreadable(folder, error))?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Editors and archivers leave hidden files beside the real ones.
        if !has_extension(&path, "ron") || name.starts_with('.') {
            continue;
        }
        let Some(&(_, standard)) = built_in.iter().find(|(known, _)| *known == name) else {
            return Err(Failure::in_file(
                &path,
                format_args!("no rule file has this name; they are {names}"),
            ));
        };
        let mut bytes = Vec::new();
        File::open(&path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(&path, error))?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Failure::in_file(&path, "it is past the limit of 1 MiB for a rule file"));
        }
        let text = String::from_utf8(bytes)
            .map_err(|_| Failure::in_file(&path, "it is not UTF-8 text; save it as that"))?;
        files.extend((text != standard).then_some(ModFile { name, text }));
        is_empty = false;
    }
    if is_empty {
        return Err(Failure::in_file(
            folder,
            format_args!("it holds no rule file; `stowaway rules --out DIR` writes them: {names}"),
        ));
    }
    files.sort_by(|first, second| first.name.cmp(&second.name));
    Rules::modded(CURRENT_EDITION, &files)
        .map_err(|error| Failure::new(format_args!("{}{error}", folder.join("").display())))
}
