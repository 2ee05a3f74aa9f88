//! The help sheet, from `assets/help.ron`.

use serde::Deserialize;

use crate::assets;
use crate::render::{Sheet, palette};

#[derive(Deserialize)]
struct Help {
    summary: Vec<String>,
    keys: Vec<(String, String)>,
    tips: Vec<String>,
}

/// Its one button does `close`.
pub fn sheet<A>(close: A) -> Sheet<A> {
    let help: Help = assets::parse("help.ron", include_str!("../../assets/help.ron"));
    let mut sheet = Sheet::new("HOW TO PLAY", palette::CYAN);
    help.summary.into_iter().fold(&mut sheet, |sheet, line| sheet.line(line, palette::TEXT)).row();
    for (keys, action) in help.keys {
        sheet.line(keys, palette::CYAN).text(16, action, palette::TEXT);
    }
    help.tips
        .into_iter()
        .fold(sheet.row(), |sheet, tip| sheet.line(tip, palette::DIM))
        .row()
        .menu([("Close", close)]);
    sheet
}
