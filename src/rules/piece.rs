//! Set pieces: `pieces.ron`.

use super::bounds::rule_types;
use super::units::Name;

rule_types! {
    pub struct PieceSpec {
        id: Name,
    }
}
