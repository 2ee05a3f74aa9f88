//! A replay to text.

use super::words::{self, Word, quote};
use super::{TITLE, describe, format_in_title, script};
use crate::replay::author::Author;
use crate::replay::forms::binary::chunks::FORMAT;
use crate::replay::model::{End, Replay};
use crate::replay::recipe::Recipe;
use crate::replay::time::clock;
use crate::rules::TICKS_PER_SECOND;
use crate::sim::Mode;

const CHECKPOINTS_PER_LINE: usize = 4;
/// A comment gives the time this often.
const TICKS_PER_REMARK: u32 = 10 * TICKS_PER_SECOND;

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Replay {
    /// Its text form, which [`Replay::from_bytes`] reads back without loss.
    pub fn to_text(&self) -> String {
        let title = vec![format!("{} {FORMAT}", TITLE.join(" ")), self.edition_line()];
        let parts =
            [title, self.setup_lines(), self.annotation_lines(), self.input_lines(), self.check_lines()];
        let parts: Vec<_> =
            parts.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n").collect();
        parts.join("\n")
    }

    /// This line comes first, so that a file that is cut short still has it.
    fn edition_line(&self) -> String {
        format!("edition {}", self.header.edition)
    }

    fn setup_lines(&self) -> Vec<String> {
        let (header, setup) = (&self.header, self.setup());
        let mut lines = vec![
            format!("seed {}", quote(&setup.seed)),
            format!("mode {}", setup.mode.name()),
            format!("difficulty {}", setup.difficulty.name()),
        ];
        let optional = [
            (setup.players != 1).then(|| format!("players {}", setup.players)),
            (setup.mode == Mode::Skirmish).then(|| format!("generator {}", setup.generator.name())),
            setup.size.map(|size| format!("size {size}")),
            setup.droids.map(|droids| format!("droids {droids}")),
            (!header.title.is_empty()).then(|| format!("title {}", quote(&header.title))),
            header.branch_tick.map(|tick| format!("branch {tick}")),
        ];
        lines.extend(optional.into_iter().flatten());
        lines.extend(script::write(setup));
        for loadout in &setup.loadouts {
            lines.push("loadout".to_owned());
            lines.extend(loadout.traits.iter().map(|id| format!("trait {}", quote(id))));
            lines.extend(
                loadout
                    .skills
                    .map(|levels| format!("skills {}", levels.map(|level| level.to_string()).join(" "))),
            );
            lines.extend(loadout.item.iter().map(|id| format!("item {}", quote(id))));
        }
        lines.extend(
            header
                .mod_files
                .iter()
                .map(|file| format!("mod {}\ntext {}", quote(&file.name), quote(&file.text))),
        );
        lines
    }

    fn annotation_lines(&self) -> Vec<String> {
        let expectations = self.expectations.iter().map(|expectation| format!("expect {expectation}"));
        let bookmarks = self.bookmarks.iter().map(|bookmark| {
            format!(
                "{} {} {}",
                if bookmark.is_opening { "open" } else { "mark" },
                bookmark.tick,
                quote(&bookmark.note)
            )
        });
        let extras = self.extras.iter().map(|chunk @ (kind, payload)| {
            if let Some(Recipe { style, max_ticks, prefer }) = Recipe::in_chunk(chunk) {
                let prefer = prefer.map_or_else(String::new, |kind| format!(" {}", quote(&kind)));
                return format!("bot {style} {max_ticks}{prefer}");
            }
            let remark = Author::in_chunk(chunk).map(|author| format!("  # by a {}", author.name()));
            format!("chunk {kind} {}{}", quote(&hex(payload)), remark.unwrap_or_default())
        });
        expectations.chain(bookmarks).chain(extras).collect()
    }

    fn input_lines(&self) -> Vec<String> {
        let (mut lines, mut tick, mut remarked) = (Vec::new(), 0, 0);
        for stretch in self.track.stretches() {
            if tick >= remarked + TICKS_PER_REMARK {
                lines.push(time_remark(tick));
                remarked = tick;
            }
            let players: Vec<_> =
                stretch.inputs[..self.setup().players.into()].iter().map(describe).collect();
            lines.push(format!("{} {}", stretch.ticks, players.join(" | ")));
            tick += stretch.ticks;
        }
        lines
    }

    /// All that a blessing changes, besides the edition.
    fn check_lines(&self) -> Vec<String> {
        let mut lines = vec![format!("version {}", quote(&self.header.game_version))];
        lines.extend(self.header.rules_hash.map(|hash| format!("rules {hash:016x}")));
        for (row, second) in
            self.checkpoints.chunks(CHECKPOINTS_PER_LINE).zip((1..).step_by(CHECKPOINTS_PER_LINE))
        {
            lines.push(
                row.iter()
                    .fold(format!("check {second}"), |line, checkpoint| line + " " + &hex(&checkpoint.0)),
            );
        }
        lines.extend(self.end.map(|end| match end {
            End::Closed { outcome, hash, checkpoint } => {
                format!("end {} {} {hash:016x} {}", self.ticks(), outcome.name(), hex(&checkpoint.0))
            }
            End::Crashed => "end crashed".to_owned(),
            End::Unchecked => "end".to_owned(),
        }));
        lines
    }
}

/// `text` with the checks of `blessed` in place of its own, and every other line as its writer left it.
pub fn with_new_checks(text: &str, blessed: &Replay) -> String {
    rewritten(text, blessed, false)
}

/// As [`with_new_checks`], with the seed and the inputs of `recorded` too.
pub fn with_new_run(text: &str, recorded: &Replay) -> String {
    rewritten(text, recorded, true)
}

/// Whether it is one of the comments that give the time among the inputs.
fn is_time_remark(line: &str) -> bool {
    let tick = line.rsplit_once(", tick ").and_then(|(_, tick)| tick.parse().ok());
    tick.is_some_and(|tick| line == time_remark(tick))
}

fn time_remark(tick: u32) -> String {
    format!("# {}, tick {tick}", clock(tick))
}

fn rewritten(text: &str, blessed: &Replay, has_new_run: bool) -> String {
    let mut old = words::lines(text.trim_end());
    let mut lines = Vec::new();
    // A greeting and a signature stay, even if a line of theirs starts with `check` or `end`.
    for line in old.by_ref() {
        lines.push(line.to_owned());
        if format_in_title(line).is_some() {
            break;
        }
    }
    lines.push(blessed.edition_line());
    let mut is_replaced = false;
    for line in old.by_ref() {
        let keyword = match words::split(line).unwrap_or_default().into_iter().next() {
            Some(Word::Bare(keyword)) => keyword,
            _ => String::new(),
        };
        if keyword == "end" {
            break;
        }
        let is_of_the_run =
            ["seed", "branch"].contains(&&*keyword) || keyword.parse::<u32>().is_ok() || is_time_remark(line);
        is_replaced = keyword == "+" && is_replaced
            || ["version", "edition", "rules", "check"].contains(&&*keyword)
            || has_new_run && is_of_the_run;
        if !is_replaced {
            lines.push(line.to_owned());
        } else if keyword == "seed" {
            lines.push(format!("seed {}", quote(&blessed.setup().seed)));
        }
    }
    if has_new_run {
        lines.truncate(lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1));
        lines.push(format!("\n{}\n", blessed.input_lines().join("\n")));
    }
    lines.extend(blessed.check_lines());
    lines.extend(old.map(str::to_owned));
    lines.join("\n") + "\n"
}
