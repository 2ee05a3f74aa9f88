//! What a run can go without.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::rules::{Percent, Scoring};

/// All the players keep it together, and once it is broken it stays so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Conduct {
    NoKills,
    NeverHunted,
    NoHost,
    OneDeck,
}

impl Conduct {
    pub const ALL: [Self; 4] = [Self::NoKills, Self::NeverHunted, Self::NoHost, Self::OneDeck];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoKills => "no_kills",
            Self::NeverHunted => "never_hunted",
            Self::NoHost => "no_host",
            Self::OneDeck => "one_deck",
        }
    }

    /// They take turns, a day each.
    pub fn of_the_day(date: Date) -> Self {
        let days = date.duration_since(Date::ZERO).as_hours() / 24;
        Self::ALL[days.rem_euclid(Self::ALL.len() as i64) as usize]
    }

    /// The share that it adds to a score, in percent.
    pub fn bonus_pct(self, of_the_day: Option<Self>, scoring: &Scoring) -> u32 {
        let bonuses = &scoring.conducts;
        let Percent(usual) = match self {
            Self::NoKills => bonuses.no_kills_pct,
            Self::NeverHunted => bonuses.never_hunted_pct,
            Self::NoHost => bonuses.no_host_pct,
            Self::OneDeck => bonuses.one_deck_pct,
        };
        if of_the_day == Some(self) { scoring.daily_pct.of(usual) } else { usual.into() }
    }
}
