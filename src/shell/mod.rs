//! SDL's window and audio device, and the clock. Nothing else in the game knows of SDL.

mod keys;
mod speaker;
mod window;

use std::time::{Duration, Instant};

use self::speaker::Speaker;
pub use self::window::{Window, WindowError};
use crate::screens::{App, Request};

/// Runs the game until it is quit. `complain` is told of trouble that the game can go on with.
pub fn run(window: &mut Window, app: &mut App, complain: impl Fn(&str)) -> Result<(), WindowError> {
    let mut speaker = Speaker::open(window.sdl())
        .inspect_err(|error| {
            complain(&format!("there is no sound ({error}); playing in silence"));
            app.tell("No sound device: playing in silence");
        })
        .ok();
    let frame_time = window.frame_time();
    let mut last_frame = Instant::now();
    while app.is_running() {
        if let Some(path) = window.poll(|event| app.handle(event)) {
            app.open_file(&path);
        }
        window.take_text(app.takes_text());
        let now = Instant::now();
        let renderer = app.frame(now - last_frame, window.size()?);
        last_frame = now;
        window.present(renderer)?;
        for request in app.take_requests() {
            match request {
                Request::Copy(text) => window
                    .clipboard()
                    .set_clipboard_text(&text)
                    .unwrap_or_else(|error| complain(&format!("the clipboard failed: {error}"))),
                Request::Paste => {
                    app.open_bytes(window.clipboard().clipboard_text().unwrap_or_default().as_bytes())
                }
                Request::Complain(trouble) => complain(&trouble),
            }
        }
        let sounds = app.take_sounds();
        if let Some(speaker) = &mut speaker {
            speaker.play(&sounds);
        }
        std::thread::sleep(frame_time.checked_sub(now.elapsed()).unwrap_or(Duration::ZERO));
    }
    Ok(())
}
