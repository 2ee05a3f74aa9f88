//! Lines as words, and any text as one quoted word.

use crate::replay::limits::MAX_LINE_BYTES;

/// A quoted piece is cut to about this long, and goes on in the next line.
const PIECE_WIDTH: usize = 56;
/// More than four players' inputs take.
const MAX_PLAIN_BYTES: usize = 1024;

#[derive(Debug, PartialEq, Eq)]
pub enum Word {
    /// In lower case.
    Bare(String),
    Quoted(String),
}

pub fn texts(words: &[Word]) -> Vec<&str> {
    words.iter().map(|(Word::Bare(text) | Word::Quoted(text))| &**text).collect()
}

/// A line is ended by a line feed, a carriage return or both.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// The lines of [`lines`] that may hold words, each with its number. A file may have tens of millions of the
/// others, so they are passed over a byte at a time.
pub fn worded_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let bytes = text.as_bytes();
    let (mut place, mut number) = (0, 0);
    std::iter::from_fn(move || {
        while place < bytes.len() {
            let start = place;
            while place < bytes.len() && matches!(bytes[place], b' ' | b'\t' | b'>') {
                place += 1;
            }
            let words_start = place;
            while place < bytes.len() && !matches!(bytes[place], b'\n' | b'\r') {
                place += 1;
            }
            let end = place;
            while place < bytes.len() && bytes[place] == b'\r' {
                place += 1;
            }
            let returns = place - end;
            let line_number = number + 1;
            if place < bytes.len() && bytes[place] == b'\n' {
                place += 1;
                number += 1;
            } else {
                number += returns;
            }
            let has_words = words_start < end && bytes[words_start] != b'#';
            if has_words || end - start > MAX_LINE_BYTES {
                return Some((&text[start..end], line_number));
            }
        }
        None
    })
}

/// Puts in `words` what [`split`] would give, without copying any, if the line is as plain as those that the game writes.
pub fn split_plain<'a>(line: &'a str, words: &mut Vec<&'a str>) -> bool {
    words.clear();
    if line.len() > MAX_PLAIN_BYTES {
        return false;
    }
    let mut start = 0;
    for (place, byte) in line.bytes().chain([b' ']).enumerate() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' | b':' | b',' => continue,
            b' ' | b'|' => {}
            _ => return false,
        }
        if start < place {
            words.push(&line[start..place]);
        }
        if byte == b'|' {
            words.push("|");
        }
        start = place + 1;
    }
    true
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

/// The line without a mail program's quoting.
pub fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|c| is_blank(c) || c == '>').trim_end_matches(is_blank)
}

/// The words of a line whose first is `keyword`. Any other line costs next to nothing.
pub fn starting_with(keyword: &str, line: &str) -> Option<Vec<Word>> {
    let first = *line.as_bytes().first()?;
    if first.is_ascii_alphanumeric() && !first.eq_ignore_ascii_case(&keyword.as_bytes()[0]) {
        return None;
    }
    unquoted(line).get(..keyword.len()).filter(|start| start.eq_ignore_ascii_case(keyword))?;
    split(line).ok().filter(|words| matches!(words.first(), Some(Word::Bare(first)) if first == keyword))
}

pub fn split(line: &str) -> Result<Vec<Word>, String> {
    if line.len() > MAX_LINE_BYTES {
        return Err("it is past the limit of 2 MiB for a line".to_owned());
    }
    let (mut words, mut characters) = (Vec::new(), unquoted(line).chars().peekable());
    while let Some(first) = characters.next() {
        match first {
            '#' => break,
            '|' => words.push(Word::Bare("|".to_owned())),
            '"' | '“' | '”' | '„' => words.push(Word::Quoted(read_quoted(&mut characters)?)),
            _ if is_blank(first) => {}
            _ => {
                let rest =
                    std::iter::from_fn(|| characters.next_if(|&c| !is_blank(c) && !"#|\"“”„".contains(c)));
                let word: String = [first].into_iter().chain(rest).collect();
                words.push(Word::Bare(word.to_lowercase().replace(['–', '—', '‑'], "-")));
            }
        }
    }
    match words.iter().any(|(Word::Bare(word) | Word::Quoted(word))| word.contains('\u{fffd}'))
        && line.contains('\u{fffd}')
    {
        true => Err("it is not UTF-8; save the file as that".to_owned()),
        false => Ok(words),
    }
}

/// As [`split`], for a reader to which quotation marks only join words.
pub fn words_of(line: &str) -> Result<Vec<String>, String> {
    Ok(split(line)?.into_iter().map(|(Word::Bare(text) | Word::Quoted(text))| text).collect())
}

fn read_quoted(characters: &mut impl Iterator<Item = char>) -> Result<String, String> {
    let mut text = String::new();
    loop {
        let unclosed = || "a quotation is not closed; if a long line was wrapped, join it again".to_owned();
        text.push(match characters.next().ok_or_else(unclosed)? {
            '"' | '“' | '”' => return Ok(text),
            '\u{a0}' => ' ',
            '\\' => match characters.next().ok_or_else(unclosed)? {
                'n' => '\n',
                's' => ' ',
                '"' | '“' | '”' => '"',
                '\\' => '\\',
                'u' => {
                    let digits: String = characters.by_ref().take_while(|&c| c != '}').collect();
                    let code =
                        digits.strip_prefix('{').and_then(|digits| u32::from_str_radix(digits, 16).ok());
                    code.and_then(char::from_u32)
                        .ok_or("expected a character's code after \\u, such as \\u{e9}")?
                }
                other => return Err(format!("`\\{other}` is not an escape; write a backslash as \\\\")),
            },
            plain => plain,
        });
    }
}

/// The quotation may run over several lines, each after the first starting with `+`.
pub fn quote(text: &str) -> String {
    let (mut quoted, mut piece_start, mut last) = (String::from('"'), 0, '"');
    for character in text.chars() {
        if quoted.len() - piece_start > PIECE_WIDTH || last == '\n' {
            quoted += "\"\n+ \"";
            piece_start = quoted.len();
        }
        match character {
            '\n' => quoted += "\\n",
            '"' | '\\' => quoted.extend(['\\', character]),
            // Web mail would make one space of two.
            ' ' if last == ' ' => quoted += "\\s",
            ' '..='~' => quoted.push(character),
            _ => quoted.extend(character.escape_unicode()),
        }
        last = character;
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::properties::seeded(500))]

        #[test]
        fn the_quick_ways_agree_with_the_plain_ones(text in "[ \t>#a1A|:é\r\n]{0,24}") {
            let has_words = |(line, _): &(&str, usize)| split(line) != Ok(Vec::new());
            let expected: Vec<_> = lines(&text).zip(1..).filter(has_words).collect();
            prop_assert_eq!(worded_lines(&text).collect::<Vec<_>>(), expected.clone());
            let mut plain = Vec::new();
            for (line, _) in expected {
                if split_plain(line, &mut plain) {
                    let words = plain.iter().map(|&word| Word::Bare(word.to_owned())).collect();
                    prop_assert_eq!(split(line), Ok(words));
                }
            }
        }
    }
}
