//! `stowaway credits`

use serde_json::json;

use super::output::{Exit, Failure, Output};

const FONT: &str = "DejaVu Sans Mono 2.37";
/// The font is compiled in, and its licence asks for this with every copy.
const NOTICE: &str = include_str!("../../assets/font-notice.txt");

pub fn run(output: Output) -> Result<Exit, Failure> {
    if output.json {
        output.object(&json!({ "font": FONT, "font_notice": NOTICE }))?;
    } else {
        output.write(&format!(
            "Text is set in {FONT}. This licence covers the font alone.\n\n{}",
            NOTICE.trim_end()
        ))?;
    }
    Ok(Exit::Ok)
}
