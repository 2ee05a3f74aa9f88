//! What `tuning.ron` must satisfy.

use super::references::{check_each, known_card, known_droid, known_duel_card, unique_ids};
use crate::rules::source::{Checked, require};
use crate::rules::{DroidKind, Rules};

pub(super) fn check_tuning(rules: &Rules) -> Checked {
    let tuning = &rules.tuning;
    let (hacking, levels) = (&tuning.hacking, &tuning.alert.levels);
    known_droid(rules, "tuning.player.droid", &tuning.player.droid)?;
    check_each(rules, "tuning.alert.reinforcements", &tuning.alert.reinforcements, known_droid)?;
    check_each(rules, "tuning.hacking.deck", &hacking.deck, known_card)?;
    known_card(rules, "tuning.hacking.key", &hacking.key)?;
    known_duel_card(rules, "tuning.hacking.built_in", &hacking.built_in)?;
    unique_ids("tuning.variants", tuning.variants.iter().map(|variant| &*variant.id))?;
    if let Some(pursuer) = &tuning.alert.pursuer {
        known_droid(rules, "tuning.alert.pursuer.droid", &pursuer.droid)?;
    }
    if let Some(ladder) = &tuning.ladder {
        known_droid(rules, "tuning.ladder.relief", &ladder.relief)?;
        let is_first_rung = |kind: DroidKind| rules[kind].class == 1 && rules.can_move(kind);
        require(
            rules.droid_named(&ladder.relief).is_some_and(is_first_rung),
            "tuning.ladder.relief",
            format_args!(
                "`{}` must be of class 1 and have a drive, or a bare core could be stranded",
                ladder.relief
            ),
        )
        .map_err(|mistake| mistake.or_caused_by(&["droids.ron"]))?;
    }
    for (row, level) in levels.iter().enumerate() {
        let rises = if row == 0 { level.from == 0 } else { level.from >= levels[row - 1].from };
        require(rises, format_args!("tuning.alert.levels.{row}.from"), "the levels must rise from 0")?;
    }
    let (threat, coherence) = (&tuning.threat, &tuning.coherence);
    require(
        threat.chase_at <= threat.most,
        "tuning.threat.chase_at",
        format_args!("it is above `most`, which is {}", threat.most),
    )?;
    require(
        coherence.after_ejection <= coherence.full,
        "tuning.coherence.after_ejection",
        format_args!("it is above `full`, which is {}", coherence.full),
    )
}
