//! What rules that parse must also satisfy before the simulation may rely on them.

mod bounds;
mod campaign;
mod cards;
mod decks;
mod droids;
mod fields;
mod fitting_out;
mod fixtures;
mod guardians;
mod pieces;
mod references;
mod rooms;
mod tuning;
mod tutorial;

pub(super) use bounds::check_bounds;

use self::references::unique_ids;
use super::Rules;
use super::source::Checked;

/// Checks the values against one another. Each has already passed [`check_bounds`].
pub(super) fn check_consistency(rules: &Rules) -> Checked {
    unique_ids("chassis", rules.chassis.iter().map(|chassis| &*chassis.id))?;
    cards::check_cards(rules)?;
    unique_ids("droids", rules.droids.iter().map(|droid| &*droid.id))?;
    droids::check_modules(rules)?;
    fixtures::check_fixtures(rules)?;
    fixtures::check_unique_glyphs(rules)?;
    for kind in rules.droid_kinds() {
        droids::check_droid(kind, rules)?;
    }
    cards::check_opponents(rules)?;
    fields::check_fields(rules)?;
    decks::check_decks(rules)?;
    fitting_out::check_fitting_out(rules)?;
    rooms::check_rooms(rules)?;
    pieces::check_pieces(rules)?;
    campaign::check_campaign(rules)?;
    campaign::check_collapse(rules)?;
    guardians::check_guardians(rules)?;
    campaign::check_firmware(rules)?;
    tuning::check_tuning(rules)?;
    tutorial::check_tutorial(rules)
}
