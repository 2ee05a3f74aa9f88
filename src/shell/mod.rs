//! SDL's window, audio device and controllers, and the time between frames. Nothing else in the game knows of SDL.

mod clipboard;
mod keys;
mod pads;
mod speaker;
#[cfg(test)]
mod tests;
mod window;

use std::time::{Duration, Instant};

use self::speaker::Speaker;
pub use self::window::{Window, WindowError};
use crate::audio::Mixer;
use crate::screens::{App, Request};

/// How often a hidden game looks for events, unless it has others to keep up with.
const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);

/// Runs the game until it is quit. `complain` is told of trouble that the game can go on with.
pub fn run(
    window: &mut Window,
    app: &mut App,
    mixer: Mixer,
    complain: impl Fn(&str),
) -> Result<(), WindowError> {
    let mut speaker = Speaker::open(window.sdl(), mixer)
        .inspect_err(|error| {
            complain(&format!("there is no sound ({error}); playing in silence"));
            app.tell("No sound device: playing in silence");
        })
        .ok();
    let frame_time = window.frame_time();
    // Events are read against the last frame, so there is one before the first is.
    app.frame(Duration::ZERO, window.size()?);
    let mut last_frame = Instant::now();
    while app.is_running() {
        let now = Instant::now();
        run_frame(window, app, now - last_frame, &complain)?;
        last_frame = now;
        let sounds = app.take_sounds();
        if let Some(speaker) = &mut speaker {
            speaker.play(Some(&sounds).filter(|_| !window.is_hidden()));
        }
        let interval = if window.is_hidden() && !app.is_in_coop() { HIDDEN_INTERVAL } else { frame_time };
        std::thread::sleep(interval.saturating_sub(now.elapsed()));
    }
    Ok(())
}

/// Gives the game its events, shows a frame, and does what the game asks of the desktop.
fn run_frame(
    window: &mut Window,
    app: &mut App,
    elapsed: Duration,
    complain: &impl Fn(&str),
) -> Result<(), WindowError> {
    if let Some(path) = window.poll(|event| app.handle(event)) {
        app.open_file(&path);
    }
    if let Some(labels) = window.take_labels() {
        app.relabel_keys(labels);
    }
    window.take_text(app.takes_text());
    window.show_cursor(!app.has_pad());
    if let Err(error) = window.fill_screen(app.wants_full_screen()) {
        complain(&format!("the window cannot change to or from full screen: {error}"));
    }
    if window.is_hidden() {
        app.pass_unseen(elapsed);
    } else {
        window.present(app.frame(elapsed, window.size()?))?;
    }
    for request in app.take_requests() {
        match request {
            Request::Copy(text) => {
                if let Err(error) = window.clipboard().set_clipboard_text(&text) {
                    complain(&format!("the clipboard failed: {error}"));
                    app.tell("The clipboard would not take it");
                }
            }
            Request::Paste => app.paste(&clipboard::text(&window.clipboard())),
            Request::Download { .. } => unreachable!("the desktop writes its files"),
            Request::Complain(trouble) => complain(&trouble),
        }
    }
    Ok(())
}
