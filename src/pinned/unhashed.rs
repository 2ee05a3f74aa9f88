//! What the world's hash leaves out, though a replay's end or its worth depends on it.

use crate::Sim;

#[derive(Debug, PartialEq, Eq)]
pub struct Unhashed {
    /// The hash has the counts of the score, and not the points that they come to.
    pub score: Option<u64>,
    /// The hash has each wire's ends, and not the tiles at which it can be cut.
    pub wire_tiles: Vec<u8>,
}

impl Unhashed {
    pub fn of(sim: &Sim) -> Self {
        let wire_tiles = sim.with_scenery(|scenery| {
            let cells = scenery.wires().flat_map(|wire| wire.path.iter());
            cells.flat_map(|cell| [cell.x, cell.y]).flat_map(i32::to_le_bytes).collect()
        });
        Self { score: sim.score(), wire_tiles }
    }
}
