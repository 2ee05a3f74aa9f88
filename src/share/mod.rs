//! What a run becomes when it is sent to someone: a card, a page, a row of a board or a report, or one of its best moments.

pub mod board;
mod card;
mod moments;
pub mod report;
mod run_page;
mod template;

pub use self::card::{Card, card_file, draw_card};
pub use self::moments::{BestMoment, best_moments};
pub use self::run_page::page_file;
pub use self::template::{Template, stored_replay};
