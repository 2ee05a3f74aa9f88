//! The browser's shell: a canvas, its events, sound and storage, for the same screens that SDL's shell runs.
//! `loader.js` unpacks this code and calls [`start`], or in a worker [`checker::check`].

mod address;
mod checker;
mod crash;
mod dom;
mod events;
mod keys;
mod local_storage;
mod pads;
mod screen;
mod speaker;
mod status;
mod tab;
mod timedemo;
mod transfers;

use std::cell::{OnceCell, RefCell};
use std::time::Duration;

use wasm_bindgen::prelude::*;

use self::address::Address;
use self::tab::Game;

thread_local! {
    /// `None` once the tab has been left.
    static GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
    /// This page as it was before any script changed it.
    static SOURCE: OnceCell<String> = const { OnceCell::new() };
}

/// Does nothing after a crash, which leaves the game borrowed for good.
fn with_game(work: impl FnOnce(&mut Game)) {
    GAME.with(|game| {
        if let Ok(mut game) = game.try_borrow_mut()
            && let Some(game) = &mut *game
        {
            work(game);
        }
    });
}

/// `make_worker` starts another instance of this code, which takes a replay's bytes as its one message.
#[wasm_bindgen]
pub fn start(source: String, make_worker: js_sys::Function) {
    SOURCE.with(|cell| _ = cell.set(source));
    crash::install_hook();
    if let Some(frames) = Address::of_page().timedemo_frames {
        return timedemo::run(frames);
    }
    GAME.set(Some(Game::new(make_worker)));
    with_game(Game::follow_address);
    events::listen();
    dom::every(Duration::from_secs(1), || with_game(|game| game.storage.renew_holds()));
    dom::each_frame(|| {
        with_game(Game::run_frame);
        true
    });
}
