//! The log's printer, which slows and garbles as the brain is damaged.

use std::collections::VecDeque;

use serde::Serialize;

use crate::math::Rng;

const MS_PER_CHAR_WHOLE: u32 = 12;
const MS_PER_CHAR_WRECKED: u32 = 72;
/// The share of characters that a wrecked brain corrupts, in thousandths.
const WRECKED_CORRUPTION: u32 = 500;
/// Printing skips ahead when it would take longer than this to catch up.
const LONGEST_LAG_MS: u32 = 4000;
/// The most keystrokes of each kind that wait to be taken, so that a seek is not followed by a burst of sound.
const MOST_UNHEARD: u8 = 4;
const LINES_KEPT: usize = 12;
/// At most this many wait to be printed. If all could, a flood of short lines would leave the log blank.
const LINES_WAITING: usize = LINES_KEPT / 2;
/// A line that repeats one of this many before it is counted, and not printed again.
const LINES_COUNTED: usize = 3;
const NOISE: [char; 12] = ['#', '%', '&', '/', '\\', '_', '0', '1', '?', '░', '▒', '▓'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tone {
    Plain,
    Good,
    Warning,
    Danger,
    /// The story, as against what is happening.
    Tale,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    pub tick: u32,
    /// The brain's integrity when the line was sent, from 0 to 100.
    pub brain: u8,
    pub clean: String,
    /// `clean` with some characters garbled. It has just as many.
    pub shown: String,
    pub ms_per_char: u32,
    #[serde(skip)]
    pub tone: Tone,
}

impl Line {
    /// The garble depends on nothing but the run's seed, the line's number and the brain.
    pub fn new(clean: String, tone: Tone, tick: u32, brain: u8, (seed, number): (u64, u32)) -> Self {
        let damage = 100 - u32::from(brain);
        // It eases in, so that the scratches which every run brings leave the log easy to read.
        let corruption = WRECKED_CORRUPTION * damage * damage * (300 - 2 * damage) / 1_000_000;
        let mut rng = Rng::stream(seed, &format!("teletype {number}"));
        let garble = |character: char| {
            let roll = rng.below(1000);
            let choice = rng.below(NOISE.len() as u32) as usize;
            let noise =
                if NOISE[choice] == character { NOISE[(choice + 1) % NOISE.len()] } else { NOISE[choice] };
            if roll < corruption { noise } else { character }
        };
        let ms_per_char = MS_PER_CHAR_WHOLE + (MS_PER_CHAR_WRECKED - MS_PER_CHAR_WHOLE) * damage / 100;
        Self { tick, brain, shown: clean.chars().map(garble).collect(), clean, ms_per_char, tone }
    }

    fn printing_ms(&self) -> u32 {
        self.shown.chars().count() as u32 * self.ms_per_char
    }
}

/// How many characters have been printed, for the sound of typing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keystrokes {
    pub clean: u8,
    pub garbled: u8,
}

/// A line as it stands on the paper, where its text ends in its count once that is more than one.
#[derive(Clone)]
struct Row {
    line: Line,
    count: u32,
}

impl Row {
    fn count_words(&self) -> String {
        if self.count > 1 { format!(" ×{}", self.count) } else { String::new() }
    }

    fn repeats(&self, line: &Line) -> bool {
        self.line.clean.strip_suffix(&self.count_words()) == Some(&line.clean)
    }

    /// Returns how long the new count takes to print. It is never garbled.
    fn count_again(&mut self, tick: u32) -> u32 {
        self.line.tick = tick;
        let old_bytes = self.count_words().len();
        self.count += 1;
        let words = self.count_words();
        for text in [&mut self.line.clean, &mut self.line.shown] {
            text.replace_range(text.len() - old_bytes.., &words);
        }
        words.chars().count() as u32 * self.line.ms_per_char
    }
}

#[derive(Clone, Default)]
pub struct Teletype {
    rows: VecDeque<Row>,
    /// How long it will take to print all that has been sent.
    backlog_ms: u32,
    /// What has been printed since the keystrokes were last taken.
    unheard: Keystrokes,
}

impl Teletype {
    pub fn send(&mut self, line: Line) {
        let mut recent = (0..self.rows.len()).rev().take(LINES_COUNTED);
        let repeated = recent.find(|&index| self.rows[index].repeats(&line));
        let (printing_ms, row) = match repeated.and_then(|index| self.rows.remove(index)) {
            Some(mut row) => (row.count_again(line.tick), row),
            None => (line.printing_ms(), Row { line, count: 1 }),
        };
        self.rows.push_back(row);
        let waiting_ms = self.rows.iter().rev().take(LINES_WAITING).map(|row| row.line.printing_ms()).sum();
        self.backlog_ms = (self.backlog_ms + printing_ms).min(LONGEST_LAG_MS).min(waiting_ms);
        if self.rows.len() > LINES_KEPT {
            self.rows.pop_front();
        }
    }

    pub fn advance(&mut self, ms: u32) {
        let left_ms = self.backlog_ms.saturating_sub(ms);
        let newest_first = self.rows.iter().rev().flat_map(|Row { line, .. }| {
            line.clean.chars().rev().zip(line.shown.chars().rev()).map(|pair| (pair, line.ms_per_char))
        });
        // A character is printed when the backlog falls to the time that the characters after it take.
        let mut later_ms = 0;
        for ((clean, shown), ms_per_char) in newest_first {
            if later_ms >= self.backlog_ms {
                break;
            }
            if later_ms >= left_ms && shown != ' ' {
                let count = if shown == clean { &mut self.unheard.clean } else { &mut self.unheard.garbled };
                *count = (*count + 1).min(MOST_UNHEARD);
            }
            later_ms += ms_per_char;
        }
        self.backlog_ms = left_ms;
    }

    pub fn take_keystrokes(&mut self) -> Keystrokes {
        std::mem::take(&mut self.unheard)
    }

    /// The lines of danger from this tick on, newest first. They are whole and clean, whatever has been printed.
    pub fn dangers_since(&self, tick: u32) -> impl Iterator<Item = &str> {
        let recent = self.rows.iter().rev().map(|row| &row.line).take_while(move |line| line.tick >= tick);
        recent.filter(|line| line.tone == Tone::Danger).map(|line| &*line.clean)
    }

    /// The lines printed so far, newest first, garbled unless `is_clean`. The first may be incomplete.
    pub fn printed(&self, is_clean: bool) -> impl Iterator<Item = (&str, Tone)> {
        let mut unprinted_ms = self.backlog_ms;
        self.rows.iter().rev().filter_map(move |Row { line, .. }| {
            let spent_ms = line.printing_ms().checked_sub(unprinted_ms);
            unprinted_ms = unprinted_ms.saturating_sub(line.printing_ms());
            let text = if is_clean { &line.clean } else { &line.shown };
            let end = text.char_indices().nth((spent_ms? / line.ms_per_char) as usize);
            Some((&text[..end.map_or(text.len(), |(end, _)| end)], line.tone))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: &str, brain: u8, number: u32) -> Line {
        Line::new(text.to_owned(), Tone::Plain, 0, brain, (7, number))
    }

    #[test]
    fn damage_slows_and_corrupts_steadily_from_none_to_half() {
        let lines = [100, 75, 50, 25, 0].map(|brain| line(&"Hit 10%. ".repeat(1000), brain, 0));
        for (line, expected_pct) in lines.iter().zip([0, 8, 25, 42, 50]) {
            let corrupted =
                line.clean.chars().zip(line.shown.chars()).filter(|(clean, shown)| clean != shown).count();
            assert!(
                (corrupted / 90).abs_diff(expected_pct) <= 1,
                "brain {}: {corrupted} of 9000",
                line.brain
            );
        }
        assert_eq!(lines[0].shown, lines[0].clean);
        assert_eq!(lines.map(|line| line.ms_per_char), [12, 27, 42, 57, 72]);
    }

    #[test]
    fn the_garble_belongs_to_the_lines_number() {
        let text = "Lancer is hunting you.";
        assert_eq!(line(text, 20, 3), line(text, 20, 3));
        assert_ne!(line(text, 20, 3).shown, line(text, 20, 4).shown);
    }

    #[test]
    fn each_character_is_one_keystroke_as_it_appears_and_a_seek_gives_no_burst() {
        let mut teletype = Teletype::default();
        teletype.send(Line { shown: "a #d".to_owned(), ..line("a cd", 100, 0) });
        let heard = [11, 1, 12, 12, 12, 12].map(|ms| {
            teletype.advance(ms);
            teletype.take_keystrokes()
        });
        assert_eq!(
            heard.map(|keys| (keys.clean, keys.garbled)),
            [(0, 0), (1, 0), (0, 0), (0, 1), (1, 0), (0, 0)]
        );

        teletype.send(line(&"x".repeat(300), 100, 1));
        teletype.advance(LONGEST_LAG_MS);
        assert_eq!(teletype.take_keystrokes(), Keystrokes { clean: MOST_UNHEARD, garbled: 0 });
    }

    #[test]
    fn a_line_that_repeats_a_recent_one_is_counted() {
        let mut teletype = Teletype::default();
        let texts = ["old", "hit", "miss", "door"].into_iter().chain(["hit"; 10]).chain(["old"]);
        for (text, number) in texts.zip(0..) {
            teletype.send(line(text, 0, number));
        }
        teletype.advance(LONGEST_LAG_MS);
        let printed = |is_clean| teletype.printed(is_clean).map(|(text, _)| text).collect::<Vec<_>>();
        assert_eq!(printed(true), ["old", "hit ×11", "door", "miss", "old"]);
        assert_eq!(printed(false)[1], line("hit", 0, 1).shown + " ×11");
    }

    #[test]
    fn a_flood_of_short_lines_does_not_blank_the_log() {
        let mut teletype = Teletype::default();
        for number in 0..100 {
            teletype.send(line(&format!("Line {number}."), 100, number));
        }
        assert_eq!(teletype.printed(true).filter(|(text, _)| !text.is_empty()).count(), 6);
    }

    #[test]
    fn it_prints_a_character_at_a_time_and_never_lags_long() {
        let printed_lines = |teletype: &Teletype| {
            teletype.printed(false).map(|(text, _)| text.to_owned()).collect::<Vec<_>>()
        };
        let mut teletype = Teletype::default();
        teletype.send(line("abc", 100, 0));
        teletype.send(line("defg", 100, 1));
        teletype.advance(2 * 12);
        assert_eq!(printed_lines(&teletype), ["ab"]);
        teletype.advance(2 * 12);
        assert_eq!(printed_lines(&teletype), ["d", "abc"]);

        for number in 2..200 {
            teletype.send(line(&format!("Long line {number} from a wrecked brain."), 0, number));
        }
        teletype.send(line("last", 100, 200));
        teletype.advance(4000);
        assert_eq!(printed_lines(&teletype)[0], "last");
    }
}
