//! What makes one moment differ from another.
//!
//! One key of everything would make nearly every moment new. So each family looks at a few things, and the families take turns.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use xxhash_rust::xxh3::Xxh3Default;

use crate::replay::Gap;
use crate::sim::{Event, EventName, Kind, Sim, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    /// Where a player is.
    Place,
    /// Roughly where, in which body, having found what and opened how many doors.
    Situation,
    /// What is in reach, in which body, having found how much.
    Opportunity,
    /// A kind of event, and the kind of thing that it happened to.
    Event,
    /// The last three things that the players did.
    Sequence,
    /// How many different things they have done, and which was the latest.
    Repertoire,
    /// How far a bot has got towards winning. Only bots reach these, and they go on from nothing else.
    Progress,
    /// Roughly how far each comparison is from holding.
    Nearness,
}

impl Family {
    pub const ALL: [Self; 8] = [
        Self::Place,
        Self::Situation,
        Self::Opportunity,
        Self::Event,
        Self::Sequence,
        Self::Repertoire,
        Self::Progress,
        Self::Nearness,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Niche(pub Family, u64);

impl Niche {
    fn of(family: Family, key: impl Hash) -> Self {
        let mut hasher = Xxh3Default::new();
        key.hash(&mut hasher);
        Self(family, hasher.finish())
    }
}

/// A moment takes a niche from one of less merit.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub niche: Niche,
    pub merit: u64,
}

/// What the players have done since the search began, as far as niches ask.
#[derive(Clone, Default)]
pub struct History {
    repertoire: BTreeSet<EventName>,
    last_deeds: [Option<EventName>; 3],
    things_found: u8,
    /// To take one of these up again is to find nothing.
    things_put_down: u8,
    ways_opened: u8,
}

/// Past this many, one more thing found or door opened makes no new situation.
const MOST_COUNTED: u8 = 6;

/// Whether it changes what a player can do next. Others, such as being shot at, come and go by the hundred.
fn is_deed(event: &Event) -> bool {
    use EventName::*;
    match event.name() {
        Refused | Pinged | LockedOn | LockEnded | Fired | Missed | ShotLanded | Damaged | ModuleDamaged
        | CardsMet | Armed | Switched | Chore | ChoreBroken | PinSet | PinSlipped | WoundUp | KnockedBack
        | Wasted | FirmwareActed | DashEnded | Slipped | Dragged => false,
        Recruited | Ordered | Dismissed | Unlocked | Cleared | Welded | Drained | WireCut
        | TerminalHacked | ObjectiveMet | CardUsed => true,
        _ => event.subject.is_player(),
    }
}

impl History {
    /// Takes in the last tick's events, and adds the niches that they reach.
    pub fn observe(&mut self, sim: &Sim, reached: &mut Vec<Niche>) {
        use EventName::*;
        for event in sim.events() {
            let name = event.name();
            if name == Refused {
                continue;
            }
            let kind = event.kind.id(sim.rules());
            reached.push(Niche::of(Family::Event, (name, kind, event.subject.is_player())));
            match name {
                Dropped | Stored => self.things_put_down = self.things_put_down.saturating_add(1),
                Took if self.things_put_down > 0 => self.things_put_down -= 1,
                PickedUp | Took => self.things_found = MOST_COUNTED.min(self.things_found + 1),
                Unlocked | Cleared | WallDestroyed => {
                    self.ways_opened = MOST_COUNTED.min(self.ways_opened + 1)
                }
                _ => {}
            }
            if is_deed(event) && self.last_deeds[0] != Some(name) {
                self.last_deeds = [Some(name), self.last_deeds[0], self.last_deeds[1]];
                self.repertoire.insert(name);
                reached.push(Niche::of(Family::Sequence, self.last_deeds));
                reached.push(Niche::of(Family::Repertoire, (self.repertoire.len(), name)));
            }
        }
    }

    /// The niches of where a player stands.
    pub fn niches_of(&self, view: &View) -> [Niche; 3] {
        let deck = view.voyage.as_ref().map(|status| (status.station, status.deck, status.is_met));
        let cell = view.body.pos.cell();
        let duel = view.duel.as_ref().map(|duel| discriminant(&duel.board.phase));
        // By kind and rough place, since every item that is dropped has an id of its own.
        let in_reach = view.usables.first().map(|usable| {
            let kind = usable.thing().and_then(|id| view.contact(id)).map(|thing| thing.kind);
            let place = (kind != Some(Kind::Wreck(None))).then_some((cell.x / 4, cell.y / 4));
            (discriminant(usable), kind, place)
        });
        let held = (view.rig.kind, self.things_found, self.ways_opened);
        [
            Niche::of(Family::Place, (deck, cell.x / 2, cell.y / 2)),
            Niche::of(Family::Situation, (deck, cell.x / 4, cell.y / 4, held, duel)),
            Niche::of(
                Family::Opportunity,
                (deck, in_reach, view.rig.kind, self.things_found, view.chore.is_some()),
            ),
        ]
    }
}

/// A long station may show nothing for a while but the time spent, so that counts too.
pub fn progress(view: &View) -> Niche {
    const TICKS_PER_STAGE: u32 = 600;
    let deck = view.voyage.as_ref().map(|status| (status.station, status.deck));
    Niche::of(
        Family::Progress,
        (deck, view.stats.objectives_met, view.crew_left, view.class(), view.tick / TICKS_PER_STAGE),
    )
}

/// Rough, so that few moments outdo another. One that is crippled or at death's door must not keep a niche for good.
pub fn vigour(view: &View) -> u64 {
    let (rig, full) = (&view.rig, view.rules.build(view.rig.kind).chassis.integrity);
    let is_whole = rig.modules.iter().all(|module| module.is_working())
        && rig.modules.len() >= view.rules[rig.kind].modules.len();
    u64::from(rig.chassis) * 2 / u64::from(full.max(1)) + 2 * u64::from(is_whole)
}

/// Of two moments as vigorous, one that took half the ticks is the better, since a long find shrinks badly.
pub fn merit(vigour: u64, ticks: u32) -> u64 {
    vigour * u64::from(u32::BITS) + u64::from(ticks.leading_zeros())
}

/// Within a niche the nearest wins, so that even a small step towards a far figure is kept.
pub fn nearness(distances: &[u64]) -> Claim {
    let magnitudes: Vec<_> = distances.iter().map(|distance| distance.checked_ilog2()).collect();
    Claim { niche: Niche::of(Family::Nearness, magnitudes), merit: u64::MAX - Gap::of(distances).distance }
}
