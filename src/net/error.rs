//! Why a lobby or a session ended, in words for the player.

use std::net::SocketAddr;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetError {
    #[error("port {} is in use; close the program that has it, or host on another port", .0.port())]
    PortInUse(SocketAddr),
    #[error("{address} cannot be used ({cause}); check the address and the network")]
    Socket { address: SocketAddr, cause: String },
    #[error("the number of players must be from 1 to {seats} for this run, not {players}")]
    Players { players: u8, seats: u8 },
    #[error("this run has ended, so it cannot be hosted again")]
    RunIsOver,
    #[error("`{0}` is not an address that can be found; give one such as 192.168.1.20:{port}", port = super::DEFAULT_PORT)]
    UnknownAddress(String),
    #[error("nobody is listening at {0}; check the address and the port, and that the host has started")]
    NobodyListening(SocketAddr),
    #[error(
        "there is no answer from {0}; check the address, and that the host's firewall and router let that UDP port in"
    )]
    NoAnswer(SocketAddr),
    #[error("the join code is wrong for the game at {0}; ask the host for it again")]
    WrongCode(SocketAddr),
    #[error(
        "the host runs Stowaway {version} with protocol {theirs}, and this build has protocol {ours}; use the same version"
    )]
    OtherProtocol { version: String, theirs: u32, ours: u32 },
    #[error(
        "the host plays edition {0} of the rules, which this build lacks; use the same version as the host"
    )]
    UnknownEdition(u32),
    #[error(
        "the host plays edition {theirs} of the rules, and your mod is for edition {ours}; use the same --rules"
    )]
    ModOfOtherEdition { theirs: u32, ours: u32 },
    #[error("the host's rules differ from yours in {}; use the same version and the same --rules", .files.join(", "))]
    OtherRules { files: Vec<String> },
    #[error("the game is full: every seat is taken")]
    Full,
    #[error("the game is full and has started; to let someone in, the host must host it again")]
    Started,
    #[error("the run that the host sent cannot be played: {0}")]
    UnplayableRun(String),
    #[error("the host has left the game")]
    HostLeft,
    #[error("the host has stopped answering")]
    HostLost,
    #[error("the host heard nothing from you for too long, and the others have played on")]
    Dropped,
    #[error("you have left the game")]
    Left,
    /// Every peer stops at this same tick.
    #[error("the players' worlds have come apart, so the game has stopped at tick {tick}")]
    Desync { tick: u32 },
}
