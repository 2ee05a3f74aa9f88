//! Fits text to a number of columns.

/// Rows of at most `columns`, broken at spaces where there are any. A control character counts as a space.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let characters: Vec<char> = text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    let mut rest = &characters[..];
    let mut rows = Vec::new();
    while !rest.is_empty() {
        let space = rest.get(..=columns).and_then(|row| row.iter().rposition(|&c| c == ' '));
        let (row, after) = rest.split_at(space.map_or(columns.min(rest.len()), |space| space + 1));
        rows.push(row.iter().collect::<String>().trim_end().to_owned());
        rest = after;
    }
    rows
}

/// As [`wrapped`], for a hint that has been spelt. The name of a key, in its brackets, is kept on one row.
pub fn wrapped_hint(hint: &str, columns: usize) -> Vec<String> {
    const NO_BREAK_SPACE: char = '\u{a0}';
    let mut is_in_brackets = false;
    let bound = hint.chars().map(|c| {
        is_in_brackets = c == '[' || is_in_brackets && c != ']';
        if is_in_brackets && c == ' ' { NO_BREAK_SPACE } else { c }
    });
    wrapped(&bound.collect::<String>(), columns).iter().map(|row| row.replace(NO_BREAK_SPACE, " ")).collect()
}

/// `text` as one line of at most `columns`, with `…` if it was cut. A control character counts as a space.
pub fn shortened(text: &str, columns: usize) -> String {
    let mut line: Vec<char> =
        text.chars().take(columns + 1).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if line.len() > columns {
        line.truncate(columns - 1);
        line.push('…');
    }
    line.into_iter().collect()
}

/// As [`wrapped`], with all that follows the first row [`shortened`] into the second.
pub fn two_rows(text: &str, columns: usize) -> [String; 2] {
    let mut rows = wrapped(text, columns).into_iter();
    let first = rows.next().unwrap_or_default();
    [first, shortened(&Vec::from_iter(rows).join(" "), columns)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_breaks_at_spaces_and_inside_a_word_that_is_too_long() {
        assert_eq!(wrapped("one two\nthree élévation", 7), ["one two", "three", "élévati", "on"]);
    }

    #[test]
    fn what_two_rows_cannot_hold_is_marked_as_cut() {
        assert_eq!(two_rows("one two three", 7), ["one two", "three"]);
        assert_eq!(two_rows("one two three four", 7), ["one two", "three …"]);
    }

    #[test]
    fn a_keys_name_is_not_broken() {
        assert_eq!(wrapped_hint("hold [W A S D] to go", 10), ["hold", "[W A S D]", "to go"]);
    }
}
