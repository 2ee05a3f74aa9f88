//! Game time as people write it.

use crate::rules::TICKS_PER_SECOND;

/// `m:ss`, or `h:mm:ss` from the first hour.
pub fn clock(tick: u32) -> String {
    let seconds = tick / TICKS_PER_SECOND;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A tick such as `2700`, or a time such as `1:30`, `1:30.5` or `1:02:03`.
pub fn parse_time(text: &str) -> Result<u32, String> {
    ticks(text.trim()).ok_or_else(|| "expected a tick such as 2700, or a time such as 1:30".to_owned())
}

fn ticks(text: &str) -> Option<u32> {
    let number = |digits: &str| {
        digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse::<u32>().ok())?
    };
    let Some((first, rest)) = text.split_once(':') else { return number(text) };
    let (rest, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
    let sexagesimal = |digits: &str| number(digits).filter(|&value| value < 60 && digits.len() == 2);
    let seconds = rest
        .splitn(2, ':')
        .try_fold(number(first)?, |total, part| total.checked_mul(60)?.checked_add(sexagesimal(part)?))?;
    let millis = number(&format!("{fraction:0<3}")).filter(|_| (1..=3).contains(&fraction.len()))?;
    seconds.checked_mul(TICKS_PER_SECOND)?.checked_add(millis * TICKS_PER_SECOND / 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_and_written() {
        for (text, tick) in [("0", 0), ("45", 45), ("1:30", 2700), ("0:01.5", 45), ("1:02:03", 111_690)] {
            assert_eq!(parse_time(text), Ok(tick), "{text}");
        }
        for text in ["", "-1", "1.5", "1:75", "1:3", "1:30.", "a:b", "1:00:00:00", "99999999:00"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
        assert_eq!([clock(2729), clock(111_690)], ["1:30", "1:02:03"]);
    }
}
