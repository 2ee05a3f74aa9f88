//! ggrs in its lockstep mode, with a mailbox for a socket. It delays, resends and orders the turns.

mod ledger;
mod talk;
mod turn;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{GgrsRequest, InputStatus, P2PSession, PlayerType, SessionBuilder, SessionState};

use self::ledger::Ledger;
pub use self::talk::{Inputs, Talk};
pub use self::turn::Turn;
use super::wire::Seating;

/// Past this, two thirds of a second, the game slows down instead.
pub const MAX_DELAY_FRAMES: u8 = 20;
/// Only the host may decide that a player has dropped, so ggrs's own time-out must not come.
const NEVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// Each seat's turn, or `None` once its player has dropped.
pub type Frame = Vec<Option<Turn>>;

struct Config;

impl ggrs::Config for Config {
    type Input = Turn;
    type InputPredictor = ggrs::PredictDefault;
    type State = ();
    /// A seat.
    type Address = u8;
}

#[derive(Clone, Default)]
struct Mailbox {
    incoming: Rc<RefCell<Vec<(u8, ggrs::Message)>>>,
    outgoing: Rc<RefCell<Vec<(u8, Talk)>>>,
}

impl ggrs::NonBlockingSocket<u8> for Mailbox {
    fn send_to(&mut self, message: &ggrs::Message, seat: &u8) {
        self.outgoing.borrow_mut().push((*seat, Talk::of(message)));
    }

    fn receive_all_messages(&mut self) -> Vec<(u8, ggrs::Message)> {
        self.incoming.take()
    }
}

struct Peer {
    ledger: Ledger,
    has_dropped: bool,
}

pub struct Lockstep {
    seating: Seating,
    ggrs: P2PSession<Config>,
    mailbox: Mailbox,
    /// By seat, with this peer among them.
    peers: Vec<Peer>,
    /// ggrs has the local turn that it wants before the next frame.
    has_turn: bool,
}

impl Lockstep {
    pub fn new(seating: Seating) -> Self {
        let Seating { seat, players, delay_frames } = seating;
        let mailbox = Mailbox::default();
        let builder = SessionBuilder::new()
            .with_max_prediction_window(0)
            .with_input_delay(delay_frames.into())
            .with_disconnect_timeout(NEVER)
            .with_num_players(players.into());
        let place = |other| if other == seat { PlayerType::Local } else { PlayerType::Remote(other) };
        let ggrs = builder
            .and_then(|builder| {
                (0..players).try_fold(builder, |all, other| all.add_player(place(other), other.into()))
            })
            .and_then(|builder| builder.start_p2p_session(mailbox.clone()))
            .expect("the lobby checked the seating");
        // The frames before the delay is up are idle, and are never sent.
        let peer = |_| Peer { ledger: Ledger::starting_at(delay_frames.into()), has_dropped: false };
        Self { seating, ggrs, mailbox, peers: (0..players).map(peer).collect(), has_turn: false }
    }

    pub fn seating(&self) -> Seating {
        self.seating
    }

    /// Whether `seat` is another player's, who has not dropped.
    pub fn is_live(&self, seat: u8) -> bool {
        seat != self.seating.seat && self.peers.get(usize::from(seat)).is_some_and(|peer| !peer.has_dropped)
    }

    /// Takes what `seat` said to this peer.
    pub fn hear(&mut self, seat: u8, talk: Talk) {
        let checked = match talk {
            Talk::Inputs { inputs, ack_frame } => {
                self.enter(seat, &inputs).map(|inputs| Talk::Inputs { inputs, ack_frame })
            }
            talk => self.is_live(seat).then_some(talk),
        };
        checked.into_iter().for_each(|talk| self.deliver(seat, talk));
    }

    /// Takes turns of `seat`'s that it did not itself send to this peer. False if they are refused.
    pub fn overhear(&mut self, seat: u8, inputs: &Inputs) -> bool {
        let Some(inputs) = self.enter(seat, inputs) else { return false };
        if !inputs.deltas.is_empty() {
            self.deliver(seat, Talk::Inputs { inputs, ack_frame: ggrs::NULL_FRAME });
        }
        true
    }

    /// Ends a live seat's turns with those that have come.
    pub fn drop_seat(&mut self, seat: u8) {
        self.ggrs.poll_remote_clients();
        self.peers[usize::from(seat)].has_dropped = true;
        // It fails only if ggrs has dropped the seat itself, for acknowledging nothing.
        let _ = self.ggrs.disconnect_player(seat.into());
    }

    pub fn tail(&self, seat: u8) -> Inputs {
        self.peers[usize::from(seat)].ledger.tail()
    }

    /// What this peer has to say, and to which seat.
    pub fn speak(&mut self) -> Vec<(u8, Talk)> {
        self.ggrs.poll_remote_clients();
        self.ggrs.events().for_each(drop);
        let (outgoing, current_frame) = (self.mailbox.outgoing.take(), self.ggrs.current_frame());
        for (_, talk) in &outgoing {
            if let Talk::Inputs { inputs, .. } = talk {
                self.peers[usize::from(self.seating.seat)].ledger.enter(inputs, current_frame);
            }
        }
        outgoing
    }

    /// The next frame, if every turn of it has come. `local_turn` is called once for each frame.
    pub fn next_frame(&mut self, local_turn: impl FnOnce() -> Turn) -> Option<Frame> {
        if self.ggrs.current_state() != SessionState::Running {
            return None;
        }
        if !std::mem::replace(&mut self.has_turn, true) {
            self.ggrs.add_local_input(self.seating.seat.into(), local_turn()).expect("the seat is local");
        }
        let request = self.ggrs.advance_frame().expect("it is running, and has the local turn").pop()?;
        let GgrsRequest::AdvanceFrame { inputs } = request else {
            unreachable!("in lockstep, ggrs neither saves nor loads")
        };
        self.has_turn = false;
        Some(
            inputs
                .into_iter()
                .map(|(turn, status)| (status != InputStatus::Disconnected).then_some(turn))
                .collect(),
        )
    }

    /// The seats whose turns for the next frame have not come.
    pub fn awaited(&self) -> Vec<u8> {
        let is_late = |ledger: &Ledger| ledger.is_empty() || ledger.next_frame() <= self.ggrs.current_frame();
        self.live_ledgers().filter(|(_, ledger)| is_late(ledger)).map(|(seat, _)| seat).collect()
    }

    /// Whether another peer is known to have played two frames that this one has not.
    pub fn is_behind(&self) -> bool {
        let level_frame = self.ggrs.current_frame() + i32::from(self.seating.delay_frames);
        self.live_ledgers().any(|(_, ledger)| ledger.next_frame() >= level_frame + 2)
    }

    fn live_ledgers(&self) -> impl Iterator<Item = (u8, &Ledger)> {
        (0..)
            .zip(&self.peers)
            .filter(|&(seat, _)| self.is_live(seat))
            .map(|(seat, peer)| (seat, &peer.ledger))
    }

    fn enter(&mut self, seat: u8, inputs: &Inputs) -> Option<Inputs> {
        if !self.is_live(seat) {
            return None;
        }
        self.peers[usize::from(seat)].ledger.enter(inputs, self.ggrs.current_frame())
    }

    fn deliver(&mut self, seat: u8, talk: Talk) {
        self.mailbox.incoming.borrow_mut().push((seat, talk.into_message(self.peers.len())));
    }
}
