//! Results to standard output, errors to standard error, and exit statuses.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

/// The exit status. They are ordered from best to worst, so `max` gives the worse of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Ok = 0,
    CheckFailed = 1,
    /// A wrong call, or a file that cannot be read or written.
    Unusable = 2,
    /// Tells `git bisect run` to skip this build.
    Skip = 125,
}

/// Why a command stopped.
#[derive(Debug)]
pub struct Failure {
    pub message: String,
    pub exit: Exit,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), exit: Exit::Unusable }
    }

    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.display()))
    }

    /// The message, less the name of the file that it is about.
    pub fn cause_in(&self, path: &Path) -> &str {
        self.message.strip_prefix(&format!("{}: ", path.display())).unwrap_or(&self.message)
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            ErrorKind::AlreadyExists => {
                Self::in_file(path, "it exists; choose another name, or give --force to replace it")
            }
            ErrorKind::NotFound => {
                Self::in_file(path, "its folder does not exist; make it, or choose another")
            }
            _ => Self::in_file(path, format_args!("it cannot be written ({error}); choose another place")),
        }
    }

    pub fn crash(path: &Path, message: &str) -> Self {
        Self {
            exit: Exit::CheckFailed,
            ..Self::in_file(path, format_args!("the simulation crashed: {message}"))
        }
    }
}

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// One line of a result, with its control characters escaped.
    pub fn line(self, text: impl Display) -> Result<(), Failure> {
        self.write(&escape_controls(&text.to_string()))
    }

    pub fn object(self, value: &impl Serialize) -> Result<(), Failure> {
        self.write(&escape_controls_in_json(&serde_json::to_string(value).map_err(Failure::new)?))
    }

    /// As [`Self::object`], for a program that waits for it. Returns whether that program is still there.
    pub fn answer(self, value: &impl Serialize) -> Result<bool, Failure> {
        let line = escape_controls_in_json(&serde_json::to_string(value).map_err(Failure::new)?) + "\n";
        write_out(&line)
    }

    /// JSON that is laid out for people to read, or else on one line under `--json`.
    pub fn document(self, value: &serde_json::Value) -> Result<(), Failure> {
        if self.json {
            self.object(value)
        } else {
            self.write(&escape_controls_in_json(&format!("{value:#}")))
        }
    }

    /// `object` under `--json`, and otherwise `text`.
    pub fn either(self, object: &impl Serialize, text: impl Display) -> Result<(), Failure> {
        if self.json { self.object(object) } else { self.line(text) }
    }

    /// A progress bar, which shows on a terminal only.
    pub fn progress(self, steps: u64) -> ProgressBar {
        let style =
            ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}").expect("the template is sound");
        ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
    }

    pub fn complain(self, message: impl Display) {
        write_error(message);
    }

    /// Says why one file of several failed, so that the rest can go on.
    pub fn report(self, failure: &Failure) -> Exit {
        self.complain(&failure.message);
        failure.exit
    }

    /// Prints a line as it is, so it is only for the game's own text. A pipe that its reader has closed is no error.
    pub fn write(self, line: &str) -> Result<(), Failure> {
        write_out(&format!("{line}\n")).map(drop)
    }
}

/// Returns false if the pipe's reader has closed it.
fn write_out(text: &str) -> Result<bool, Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Failure::new(format_args!("standard output cannot be written ({error})"))),
    }
}

fn write_error(message: impl Display) {
    // There is nowhere left to report a failure to write an error.
    let _ = writeln!(io::stderr(), "stowaway: {}", escape_controls(&message.to_string()));
}

/// Tells of something that does not stop the command.
pub fn warn(message: impl Display) {
    write_error(format_args!("warning: {message}"));
}

/// Whether a terminal would obey it: a control, a line separator, or an override of the text's direction.
fn is_active(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// serde_json escapes only the controls below a space. The rest can stand only inside strings, so the value is the same.
fn escape_controls_in_json(json: &str) -> String {
    if json.is_ascii() && !json.contains('\u{7f}') {
        return json.to_owned();
    }
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c > ' ' && is_active(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Titles, seeds and file names come from strangers: this escapes whatever a terminal would obey.
pub fn escape_controls(text: &str) -> String {
    text.chars().map(|c| if is_active(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// A file's name as it would be typed in a command.
pub fn shell_quoted(path: &Path) -> String {
    let name = path.to_string_lossy();
    let name = if name.starts_with('-') && name != "-" { format!("./{name}") } else { name.into_owned() };
    shlex::try_quote(&name).map_or_else(|_| name.clone(), String::from)
}
