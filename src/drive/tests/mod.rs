mod legal;
mod lines;
mod secrets;
mod station;

use serde_json::Value;

use super::Session;
use crate::replay::{Recorder, Replay};
use crate::sim::Setup;

impl Session {
    fn of(setup: &Setup, edition: u32) -> Self {
        Self::new(Recorder::with_edition(setup, "", edition).unwrap())
    }

    /// A scenario of edition 1. Commas that are followed by a space part its lines.
    fn staged(rows: &[&str], lines: &str) -> Self {
        Self::staged_under(1, rows, lines)
    }

    fn staged_under(edition: u32, rows: &[&str], lines: &str) -> Self {
        let rows: String = rows.iter().map(|row| format!("row \"{row}\"\n")).collect();
        let text = format!(
            "stowaway replay 1\nedition {edition}\nseed 1\nmode scenario\n{rows}{}\nend\n",
            lines.replace(", ", "\n")
        );
        Self::of(Replay::from_bytes(text.as_bytes()).unwrap().setup(), edition)
    }

    fn reply_to(&mut self, line: &[u8]) -> Value {
        serde_json::to_value(self.obey(line, || false)).unwrap()
    }

    #[track_caller]
    fn ask(&mut self, line: &str) -> Value {
        let reply = self.reply_to(line.as_bytes());
        assert_eq!(reply.get("error"), None, "{line}");
        reply
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().expect("a list")
}
