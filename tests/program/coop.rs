//! Real processes play together on loopback.

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, UdpSocket};
use std::process::Stdio;

use serde_json::Value;

use crate::bad_link::BadLink;
use crate::process::{Process, eventually};
use crate::sandbox::{Ran, Sandbox};

const CODE: &str = "TEST-CODE";
/// Nobody wins or loses this soon.
const LONG_RUN: &str = "--edition 1 --seed 1 --mode endless --difficulty easy";

struct Game {
    sandbox: Sandbox,
    address: SocketAddr,
    /// The host, and then the joiners. Peer `n` records to `n.stow`.
    peers: Vec<Process>,
    /// For every peer.
    flags: String,
}

impl Game {
    fn host(setup: &str, flags: &str) -> Self {
        Self::host_in(Sandbox::new(), setup, flags)
    }

    fn host_in(sandbox: Sandbox, setup: &str, flags: &str) -> Self {
        let flags = format!("{flags} --code {CODE} --json --force");
        let mut host = spawn(
            &sandbox,
            &format!("host {setup} --bind 127.0.0.1:0 --bot fighter --record 0.stow {flags}"),
        );
        let mut greeting = String::new();
        // A byte at a time, so that the summary stays in the pipe.
        BufReader::with_capacity(1, host.0.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        let address =
            serde_json::from_str::<Value>(&greeting).unwrap()["address"].as_str().unwrap().parse().unwrap();
        Self { sandbox, address, peers: vec![host], flags }
    }

    fn join_at(&mut self, address: SocketAddr) -> &mut Self {
        let words = format!("join {address} --bot sneak --record {}.stow {}", self.peers.len(), self.flags);
        self.peers.push(spawn(&self.sandbox, &words));
        self
    }

    fn join(&mut self) -> &mut Self {
        self.join_at(self.address)
    }

    fn await_tick(&mut self, peer: usize, tick: u64) -> &mut Self {
        let recorded =
            || self.sandbox.run(&format!("info {peer}.stow --json")).objects().pop()?["ticks"].as_u64();
        eventually("some ticks", || recorded() >= Some(tick));
        self
    }

    /// Every peer that is left must end well, with the same recording. Returns the first's run.
    fn finish(&mut self) -> Ran {
        let runs: Vec<_> = self.peers.drain(..).map(|peer| peer.finish().exits(0)).collect();
        let bytes = |run: &Ran| self.sandbox.read(run.object()["file"].as_str().unwrap());
        for run in &runs {
            assert_eq!(
                (&run.object()["status"], &run.object()["hash"]),
                (&"ok".into(), &runs[0].object()["hash"])
            );
            assert!(bytes(run) == bytes(&runs[0]));
        }
        runs.into_iter().next().unwrap()
    }

    #[track_caller]
    fn assert_is_prefix(&self, short: &str, long: &str) {
        let summary = self.sandbox.run(&format!("verify {short} --json")).object();
        let there =
            self.sandbox.run(&format!("state {long} --at {} --json", summary["ticks"])).exits(0).object();
        let here = self.sandbox.run(&format!("state {short} --json")).object();
        assert!(summary["ticks"].as_u64() > Some(0) && here["hash"].is_string());
        assert_eq!(here["hash"], there["hash"]);
    }
}

fn spawn(sandbox: &Sandbox, words: &str) -> Process {
    Process(sandbox.command(words).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
fn two_and_four_play_a_run_to_its_end() {
    for players in [2, 4] {
        let mut game = Game::host(
            &format!("--players {players} --edition 1 --seed 3 --mode skirmish --size 30 --droids 8"),
            "",
        );
        (1..players).for_each(|_| _ = game.join());
        let summary = game.finish().object();
        assert_eq!(summary["players"], players);
        assert_ne!(summary["outcome"], "playing");
    }
}

#[test]
fn every_peer_plays_the_hosts_edition_and_a_resumed_run_keeps_it() {
    let mut game = Game::host(&format!("--players 2 {LONG_RUN}"), "--max-ticks 20");
    // The recordings are the same, so the joiner's names this edition too.
    assert_eq!(game.join().finish().object()["edition"], 1);
    let mut game = Game::host_in(game.sandbox, "--resume 1.stow", "--max-ticks 40");
    let summary = game.join().finish().object();
    assert_eq!((&summary["edition"], &summary["ticks"]), (&1.into(), &40.into()));
}

#[test]
fn two_and_four_agree_over_bad_links() {
    for players in [2, 4] {
        let mut game = Game::host(&format!("--players {players} {LONG_RUN}"), "--max-ticks 200");
        let links: Vec<_> = (1..players).map(|seed| BadLink::to(game.address, seed)).collect();
        links.iter().for_each(|link| _ = game.join_at(link.address));
        assert_eq!(game.finish().object()["ticks"], 200);
    }
}

#[test]
fn the_rest_play_on_when_a_joiner_is_killed_and_its_recording_is_a_prefix() {
    let mut game = Game::host(&format!("--players 3 {LONG_RUN}"), "--max-ticks 400");
    let links = [1, 2].map(|seed| BadLink::to(game.address, seed));
    drop(game.join_at(links[0].address).join_at(links[1].address).await_tick(2, 30).peers.pop());
    assert_eq!(game.finish().complains("has left, in tick").object()["ticks"], 400);
    game.assert_is_prefix("2.stow", "0.stow");
}

#[test]
fn a_joiner_keeps_its_recording_when_the_host_is_killed_and_can_host_it_again() {
    let mut game = Game::host(&format!("--players 2 {LONG_RUN}"), "");
    let link = BadLink::to(game.address, 1);
    drop(game.join_at(link.address).await_tick(1, 30).peers.remove(0));
    let kept = game.peers.remove(0).finish().exits(1).complains("the host has stopped answering").object();
    assert_eq!(kept["status"], "ok");

    game.sandbox.write("kept.stow", &game.sandbox.read("1.stow"));
    let ticks = kept["ticks"].as_u64().unwrap() + 100;
    let mut again = Game::host_in(game.sandbox, "--resume kept.stow", &format!("--max-ticks {ticks}"));
    assert_eq!(again.join().finish().object()["ticks"], ticks);
    again.assert_is_prefix("kept.stow", "1.stow");
}

#[test]
fn a_refusal_says_why_and_leaves_the_game_open() {
    let mut game = Game::host(&format!("--players 2 {LONG_RUN}"), "--max-ticks 100");
    let (sandbox, address) = (Sandbox::new(), game.address);
    let join = |flags: &str| sandbox.run(&format!("join {address} --bot sneak {flags}")).exits(2);
    join("--code WRONG").complains("the join code is wrong");
    sandbox.run("rules --edition 1 --out mod").exits(0);
    let tuning = String::from_utf8(sandbox.read("mod/tuning.ron")).unwrap();
    sandbox.write("mod/tuning.ron", tuning.replace("ping_ms: 6000", "ping_ms: 7000").as_bytes());
    join(&format!("--code {CODE} --rules mod")).complains("rules differ from yours in tuning.ron;");
    sandbox.run(&format!("host --players 2 --bot sneak --bind {address}")).exits(2).complains("is in use");

    let link = BadLink::to(address, 1);
    game.join_at(link.address).await_tick(0, 0);
    join(&format!("--code {CODE}")).complains("the game is full");
    assert_eq!(game.finish().object()["ticks"], 100);
}

#[test]
fn a_joiner_gives_up_on_a_port_that_is_silent_or_closed() {
    let (sandbox, silent) = (Sandbox::new(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let words = format!("join {} --code {CODE} --bot sneak", silent.local_addr().unwrap());
    sandbox.run(&words).exits(2).complains("there is no answer from");
    let mut packet = [0; 2048];
    let length = silent.recv(&mut packet).unwrap();
    assert!(!packet[..length].windows(4).any(|bytes| bytes == b"TEST"), "the code was sent");
    drop(silent);
    sandbox.run(&words).exits(2).complains("nobody is listening at");
}

#[test]
fn garbage_and_oversized_packets_change_nothing() {
    let play = |is_noisy: bool| {
        // Alone, the input delay is fixed, and so is the run.
        let mut game = Game::host("--players 1 --edition 1 --seed 2 --mode skirmish", "--max-ticks 3000");
        pester(&mut game, is_noisy);
        game.finish().object()["hash"].clone()
    };
    assert_eq!(play(true), play(false));

    let mut game = Game::host(&format!("--players 2 {LONG_RUN}"), "--max-ticks 600");
    pester(game.join(), true);
    let host = game.finish();
    assert_eq!((&host.object()["ticks"], host.stderr.as_str()), (&600.into(), ""));
}

/// Sends the game's own host noise for as long as it runs.
fn pester(game: &mut Game, is_noisy: bool) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let noise: Vec<u8> =
        (0..60_000_u32).map(|place| (place.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    eventually("the host's end", || {
        let has_ended = game.peers[0].0.try_wait().unwrap().is_some();
        for length in [0, 1, 59, 508, 1396, 1397, 60_000].into_iter().filter(|_| is_noisy && !has_ended) {
            _ = socket.send_to(&noise[..length], game.address);
            _ = socket.send_to(&[b"STOW", &noise[..length]].concat(), game.address);
        }
        has_ended
    });
}
