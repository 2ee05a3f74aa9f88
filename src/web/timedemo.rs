//! The page's side of `stowaway timedemo`: each time covers a tick, its view, its frame and the copy to the canvas.

use super::address::Address;
use super::screen::Screen;
use super::{dom, status};
use crate::render::Renderer;
use crate::replay::{PlayOptions, Playback, Replay};
use crate::viewer::ReplayViewer;

/// Leaves each frame's milliseconds in `data-frame-ms`.
pub fn run(frames: u32) {
    let replay = Address::of_page().replay().and_then(|(_, bytes)| Replay::from_bytes(&bytes).ok());
    let playback = replay.map(|replay| Playback::new(replay, PlayOptions::default()));
    let Some(Ok(playback)) = playback else { return };
    status::set("showing", Some("game"));
    let (mut viewer, mut screen) = (ReplayViewer::starting_at(playback, 0), Screen::new());
    let (mut renderer, mut times_ms) = (Renderer::new(screen.size()), Vec::new());
    dom::each_frame(move || {
        let start = dom::uptime();
        if viewer.tick() >= frames || !viewer.play_tick() {
            status::set("frame-ms", Some(&format!("{times_ms:?}")));
            return false;
        }
        viewer.draw_as_played(&mut renderer);
        screen.present(&renderer);
        times_ms.push((dom::uptime() - start).as_secs_f32() * 1000.0);
        true
    });
}
