//! A clip as a GIF that keeps to a budget of bytes. It gives up fine detail first, and then frames.

mod indexing;
mod palette;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use self::indexing::Screen;
use self::palette::{Palette, UNCHANGED};
use super::Clip;
use crate::render::{Renderer, Size};
use crate::rules::TICKS_PER_SECOND;

pub const GIF_SIZE: Size = Size { width: 800, height: 450 };
const LEAST_TICKS_PER_FRAME: u32 = 2;
/// Detail is given up to keep frames this close.
const WANTED_TICKS_PER_FRAME: usize = 3;
/// At the usual size this keeps ten seconds under 4 MB, with room for the last frame. A larger picture gets more.
const BYTES_PER_TICK: usize = 12_400;
/// A frame's palette and headers.
const FRAME_OVERHEAD_BYTES: usize = 800;
const FRAMES_PER_PALETTE: u32 = 10;
/// How far a pixel may be from its true colour, summed over its three channels.
const TOLERANCES: RangeInclusive<u32> = 10..=30;

fn area(size: Size) -> usize {
    size.width as usize * size.height as usize
}

pub async fn write_gif(mut clip: Clip<'_>, size: Size, out: impl Write) -> io::Result<()> {
    let (width, height, first_tick) = (size.width as u16, size.height as u16, clip.first_tick);
    let mut encoder = Encoder::new(io::BufWriter::new(out), width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let bytes_per_tick =
        (BYTES_PER_TICK as u64 * area(size).max(area(GIF_SIZE)) as u64 / area(GIF_SIZE) as u64) as usize;
    let (mut renderer, mut screen, mut palette) = (Renderer::new(size), Screen::blank(area(size)), None);
    let (mut bytes, mut frames, mut tolerance) = (0, 0, *TOLERANCES.start());
    while clip.viewer.tick() < clip.last_tick {
        clip.viewer.draw_as_played(&mut renderer);
        let pixels = renderer.picture().pixels();
        let palette: &mut Palette = match palette.take().filter(|_| frames % FRAMES_PER_PALETTE != 0) {
            Some(kept) => palette.insert(kept),
            None => palette.insert(Palette::of(pixels)),
        };
        clip.pause().await;
        let mut frame = Frame {
            width,
            height,
            buffer: screen.update(pixels, palette, tolerance).into(),
            palette: Some(palette.to_bytes()),
            transparent: Some(UNCHANGED),
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        bytes += frame.buffer.len() + FRAME_OVERHEAD_BYTES;
        frames += 1;
        let is_too_large = frame.buffer.len() > WANTED_TICKS_PER_FRAME * bytes_per_tick;
        tolerance = if is_too_large { tolerance + 4 } else { tolerance - 2 };
        tolerance = tolerance.clamp(*TOLERANCES.start(), *TOLERANCES.end());

        let (start, paid_for) = (clip.viewer.tick(), first_tick + (bytes / bytes_per_tick) as u32);
        while clip.viewer.tick() < paid_for.max(start + LEAST_TICKS_PER_FRAME) && clip.next_tick().await {}
        let centiseconds = |tick: u32| (tick - first_tick) * 100 / TICKS_PER_SECOND;
        frame.delay = (centiseconds(clip.viewer.tick()) - centiseconds(start)) as u16;
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map_err(io::Error::other)?.flush()
}
