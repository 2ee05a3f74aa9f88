//! A frame that two threads share.

use super::*;
use crate::render::{Renderer, Workers};
use crate::replay::{PlayOptions, Playback};
use crate::viewer::ReplayViewer;

#[test]
fn the_pixels_are_the_same_on_one_thread_and_on_two() {
    for (name, width, ticks_apart) in [("brawl", 1003, 23), ("campaign_fighter", 640, 61), ("bomb", 333, 5)] {
        let size = Size { width, height: width * 9 / 16 };
        let (mut alone, mut shared) = (Renderer::new(size), Renderer::new(size).shared_by(Workers::two()));
        assert!(shared.workers().are_two());
        let mut viewer =
            ReplayViewer::starting_at(Playback::new(golden(name), PlayOptions::default()).unwrap(), 0);
        while viewer.tick() < 120 * ticks_apart && viewer.play_tick() {
            if viewer.tick().is_multiple_of(ticks_apart) {
                for renderer in [&mut alone, &mut shared] {
                    if viewer.tick().is_multiple_of(2) {
                        viewer.draw_frozen(renderer)
                    } else {
                        viewer.draw_as_played(renderer)
                    }
                }
                assert!(alone.picture().pixels() == shared.picture().pixels(), "{name} at {}", viewer.tick());
            }
        }
    }
}
