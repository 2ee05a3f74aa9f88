//! The reference frames. After a deliberate change to the look, `scripts/frames` draws them again.

use std::io::Cursor;

use crate::sandbox::{RELEASED, Ran, Sandbox};

/// Platforms round their sines differently, which may move a few edges by a pixel.
const MOST_CHANGED_PIXELS: usize = 150;
const VISIBLE_CHANGE: u8 = 12;

fn pixels(file: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn each_is_what_its_released_run_shows() {
    let files: Vec<_> =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frames")).unwrap().collect();
    assert!(files.len() >= 3);
    for file in files.into_iter().map(|file| file.unwrap().path()) {
        let (run, tick) = file.file_stem().unwrap().to_str().unwrap().rsplit_once('-').unwrap();
        let sandbox = Sandbox::new();
        Ran::of(
            sandbox
                .command(&format!("shot --at {tick} --size 800x450 --out now.png"))
                .arg(format!("{RELEASED}/{run}.stow")),
        )
        .exits(0);
        let (kept, now) = (pixels(&std::fs::read(&file).unwrap()), pixels(&sandbox.read("now.png")));
        let differ = |(kept, now): &(&[u8], &[u8])| {
            kept.iter().zip(*now).any(|(kept, now)| kept.abs_diff(*now) > VISIBLE_CHANGE)
        };
        let changed = kept.chunks(3).zip(now.chunks(3)).filter(differ).count();
        assert!(
            kept.len() == now.len() && changed <= MOST_CHANGED_PIXELS,
            "{}: {changed} pixels differ",
            file.display()
        );
    }
}
