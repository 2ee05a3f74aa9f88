//! The world, and the one door into it.

use super::snapshot::State;
use super::{Id, Input, LiveDeck, Outbox, Outcome, Progress, Queues, Setup, SetupError, Stats, senses, tick};
use crate::deck::{HALL_DEPTH, Zone};
use crate::rules::{PieceKind, Rules, TraitKind};

/// A run in progress.
pub struct Sim {
    pub(super) rules: Rules,
    pub(super) deck: LiveDeck,
    pub(super) progress: Progress,
    pub(super) outbox: Outbox,
    players: u8,
}

impl Sim {
    /// Starts a run under the newest edition's rules.
    ///
    /// # Errors
    /// If the set-up is outside the limits, or its deck cannot hold its droids.
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        Self::with_rules(setup, Rules::newest())
    }

    pub(crate) fn with_rules(setup: &Setup, rules: Rules) -> Result<Self, SetupError> {
        Ok(Self::from_state(State::start(setup, &rules)?, rules))
    }

    pub(super) fn from_state(State { progress, events, deck }: State, rules: Rules) -> Self {
        let players = deck.things.iter().filter(|(id, _)| id.is_player()).count() as u8;
        let mut deck = LiveDeck::load(deck, &rules);
        senses::update_charts(&mut deck, &rules);
        Self { rules, deck, progress, outbox: Outbox { events, queues: Queues::default() }, players }
    }

    /// Advances one tick, a thirtieth of a game second.
    ///
    /// # Panics
    /// Unless there is exactly one input for each player.
    pub fn step(&mut self, inputs: &[Input]) {
        assert_eq!(inputs.len(), usize::from(self.players), "a tick takes one input for each player");
        tick::run(inputs, &mut self.deck, &mut self.progress, &mut self.outbox, &self.rules);
        if let Some(departure) = self.progress.voyage.as_ref().and_then(|voyage| voyage.departure) {
            let mut state = self.state();
            state.depart(departure, &self.rules);
            *self = Self::from_state(state, self.rules.clone());
        }
    }

    /// The number of ticks so far.
    pub fn tick(&self) -> u32 {
        self.progress.tick
    }

    /// Once won or lost, a run stays so.
    pub fn outcome(&self) -> Outcome {
        self.progress.outcome
    }

    /// What the players have done so far.
    pub fn stats(&self) -> Stats {
        self.progress.stats
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn players(&self) -> u8 {
        self.players
    }

    /// Whether this player has neither fallen nor departed.
    pub(crate) fn stands(&self, player: Id) -> bool {
        self.deck.space.crowd.get(player).is_some()
    }

    /// Those of every player.
    pub(crate) fn traits_held(&self) -> impl Iterator<Item = TraitKind> {
        self.deck.things.pilots().flat_map(|(_, pilot)| pilot.firmware.traits.iter().copied())
    }

    /// The set pieces that a player is in, or no further from than a hall is deep.
    pub(crate) fn pieces_at_hand(&self) -> impl Iterator<Item = PieceKind> {
        let space = &self.deck.space;
        let near = space.crowd.players().flat_map(|player| player.pos.cell().around(HALL_DEPTH));
        near.filter_map(|cell| match space.terrain.square(cell).zone {
            Zone::Piece(kind, _) => Some(kind),
            Zone::Corridor | Zone::Room(..) => None,
        })
    }

    /// `None` in a skirmish.
    pub(crate) fn voyage_status(&self) -> Option<&super::VoyageStatus> {
        self.progress.status()
    }

    /// All of the last tick's events, perceived or not.
    pub(crate) fn events(&self) -> &[super::Event] {
        &self.outbox.events.all
    }
}

// Jobs hand a run from one thread to another.
const _: fn() = || {
    fn can_be_sent<T: Send>() {}
    can_be_sent::<Sim>();
};
