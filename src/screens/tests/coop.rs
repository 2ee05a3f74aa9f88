//! Two games find each other on loopback from their title screens, and play.

use super::*;
use crate::sim::tests::order;
use crate::sim::{Command, Id, Mode, SeatState};

impl Harness {
    pub(super) fn type_in(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |game, character| game.send(UiEvent::Text(character)))
    }

    /// From the host's form. Returns the address and the code that the lobby shows.
    pub(super) fn open_lobby(&mut self) -> [String; 2] {
        self.choose("0.0.0.0:47360");
        for _ in 0..20 {
            self.send(UiEvent::KeyDown(Key::Backspace));
        }
        let words = self.type_in("127.0.0.1:0").choose("Open the lobby").words();
        ["Address", "Join code"].map(|name| {
            let row = words.lines().find_map(|row| row.strip_prefix(name));
            row.unwrap_or_else(|| panic!("{words}")).trim().to_owned()
        })
    }

    fn join(&mut self, address: &str, code: &str) -> &mut Self {
        self.choose("Co-op").choose("Join").tap(Key::Down);
        self.type_in(address).tap(Key::Enter).type_in(code).tap(Key::Enter).tap(Key::Enter)
    }

    fn is_playing(&self) -> bool {
        self.app.parts().0.is_some()
    }
}

struct Pair {
    host: Harness,
    joiner: Harness,
}

impl Pair {
    fn new() -> Self {
        let [mut host, joiner] = [(); 2].map(|()| Harness::at_title(Setup::new("1")));
        host.choose("Co-op");
        Self::meeting(host, joiner)
    }

    /// The host is at its form, and the joiner at the title.
    fn meeting(mut host: Harness, mut joiner: Harness) -> Self {
        let [address, code] = host.open_lobby();
        joiner.join(&address, &code.to_lowercase());
        let mut pair = Self { host, joiner };
        pair.until(|pair| pair.host.is_playing() && pair.joiner.is_playing());
        pair
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..60_000 {
            self.host.frames(1, 34);
            self.joiner.frames(1, 34);
            if holds(self) {
                return self;
            }
            // The lobby and the sockets go by real time.
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("it never happened")
    }

    /// Until the inputs that are on their way have been played.
    fn settle(&mut self) -> &mut Self {
        (0..50).fold(self, |pair, _| pair.until(|_| true))
    }
}

#[test]
fn one_players_menu_blocks_nobody_and_both_record_the_same_run() {
    let mut pair = Pair::new();
    assert_eq!((pair.settle().host.view().tick, pair.joiner.view().id), (0, Id(1)));
    pair.host.tap(Key::Escape).choose("Options");
    pair.joiner.send(UiEvent::KeyDown(Key::E));
    pair.until(|pair| pair.host.view().tick > 20).joiner.send(UiEvent::KeyUp(Key::E));
    pair.joiner.click(Button::Middle, IVec2::new(300, 100));
    pair.until(|pair| pair.host.view().pings.iter().any(|&(by, _)| by == Id(1))).settle();
    assert_ne!(pair.joiner.view().body.heading, pair.host.view().body.heading);
    let [ours, theirs] = [pair.host, pair.joiner].map(Harness::replay);
    assert_eq!((ours.setup().mode, ours.to_bytes()), (Mode::Campaign, theirs.to_bytes()));
}

#[test]
fn when_the_host_leaves_the_joiner_is_told_and_can_host_the_run_again() {
    let mut pair = Pair::new();
    pair.host.tap(Key::W);
    pair.until(|pair| pair.joiner.view().tick > 0).settle().host.tap(Key::Escape).choose("Leave the game");
    pair.until(|pair| pair.joiner.words().contains("The host has left the game."));
    assert!(pair.host.words().contains("Continue in co-op"));
    let tick = pair.joiner.view().tick;
    pair.joiner.choose("Host it again");

    let mut pair = Pair::meeting(pair.joiner, pair.host);
    assert_eq!([pair.host.view().tick, pair.joiner.view().tick], [tick; 2]);
    pair.settle().joiner.tap(Key::Escape).choose("Leave the game");
    pair.until(|pair| pair.host.view().company[0].state == SeatState::Departed);
}

#[test]
fn a_fallen_player_watches_the_other_and_cannot_make_time_pass() {
    let mut playback = Playback::new(golden("coop"), PlayOptions::default()).unwrap();
    while playback.sim().view(1).is_standing() {
        assert!(playback.step(), "the second player never falls");
    }
    let mut run = Recorder::branch(playback.replay(), playback.tick()).unwrap();
    // The first player's lock would make time pass too.
    run.step(&[order(Command::CancelAttack), Default::default()]);
    let tick = run.sim().tick();
    let home = TestHome::default();
    home.suspend(&run.replay());
    let (mut host, joiner) = (Harness::launched(Setup::new("1"), home), Harness::at_title(Setup::new("1")));
    host.choose("Continue");

    let mut pair = Pair::meeting(host, joiner);
    pair.joiner.send(UiEvent::KeyDown(Key::Space));
    assert_eq!((pair.settle().joiner.view().tick, pair.joiner.view().id), (tick, Id(1)));
    assert_eq!(pair.joiner.tap(Key::F).view().id, Id(0));
    pair.host.tap(Key::Space);
    assert_eq!(pair.until(|pair| pair.joiner.view().tick > tick).joiner.view().id, Id(0));
}

#[test]
fn a_wrong_code_leads_back_to_the_form_where_the_right_one_can_be_pasted() {
    let [mut host, mut joiner] = [(); 2].map(|()| Harness::at_title(Setup::new("1")));
    let [address, code] = host.choose("Co-op").open_lobby();
    host.choose("Copy the code");
    assert_eq!(host.app.take_requests(), [Request::Copy(code.clone())]);
    joiner.join(&address, "wrong");
    let mut pair = Pair { host, joiner };
    pair.until(|pair| pair.joiner.words().contains("The join code is wrong"));
    pair.joiner.app.paste(&format!("stowaway join {address} --code {code}\n"));
    pair.joiner.frames(1, 0).choose("Join the game");
    pair.until(|pair| pair.joiner.is_playing());
}

#[test]
fn the_theatre_looks_through_any_players_eyes() {
    let mut game = Harness::watching(golden("coop"));
    let seen_by = |game: &Harness| game.app.theatre().playhead.viewer.story.view.id;
    game.tap(Key::Right).until(|game| !game.app.theatre().playhead.is_seeking());
    let tick = game.shown_tick();
    game.tap(Key::P).until(|game| !game.app.theatre().playhead.is_seeking());
    assert_eq!((seen_by(&game), game.shown_tick()), (Id(1), tick));
    assert_eq!(seen_by(game.tap(Key::P)), Id(0));
}

#[test]
fn one_player_hacks_a_terminal_and_the_other_sets_its_machine_off() {
    let run = Harness::staged_run(&format!("players 2\n{}", super::machines::TRAP));
    let home = TestHome::default();
    home.suspend(&run.replay());
    let [mut host, joiner] = [home, TestHome::default()]
        .map(|home| Harness::launched_under(Rules::newest(), Setup::new("1"), home));
    host.choose("Continue");

    let mut pair = Pair::meeting(host, joiner);
    pair.host.tap(Key::F);
    pair.until(|pair| pair.host.has_the_machines_menu()).settle();
    assert!(!pair.joiner.has_the_machines_menu());
    pair.joiner.tap(Key::H).choose("Sprinkler");
    pair.until(|pair| pair.host.words().contains("rests")).settle();
    let [ours, theirs] = [pair.host, pair.joiner].map(Harness::replay);
    assert_eq!(ours.to_bytes(), theirs.to_bytes());
}
