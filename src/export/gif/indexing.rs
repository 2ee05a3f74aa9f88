//! Chooses each pixel's index so that a frame packs well.
//!
//! LZW spends one code on the longest string that it has seen before. So this keeps the same table as the encoder
//! will, and among the colours that are near enough takes one that makes the present string longer.

use super::palette::{Palette, Rgb, UNCHANGED};

/// The encoder starts again when its codes of 12 bits run out. The first 258 are the indices and two of its own.
const CODES: usize = 4096;
const FIRST_STRING: usize = 258;

/// What a player of the GIF is showing.
pub struct Screen(Vec<Option<Rgb>>);

/// For each code, the indices that are known to follow it, with the code of each longer string.
struct Strings {
    followers: Vec<Vec<(u8, u16)>>,
    next_code: usize,
}

impl Strings {
    fn add(&mut self, code: u16, index: u8) {
        if self.next_code < CODES {
            self.followers[usize::from(code)].push((index, self.next_code as u16));
            self.next_code += 1;
        } else {
            self.followers.iter_mut().for_each(Vec::clear);
            self.next_code = FIRST_STRING;
        }
    }
}

impl Screen {
    pub fn blank(pixels: usize) -> Self {
        Self(vec![None; pixels])
    }

    /// The indices that bring each pixel to within `tolerance` of its colour, or as near as the palette can.
    pub fn update(&mut self, pixels: &[u32], palette: &mut Palette, tolerance: u32) -> Vec<u8> {
        let mut strings = Strings { followers: vec![Vec::new(); CODES], next_code: FIRST_STRING };
        let (mut indices, mut code) = (Vec::with_capacity(pixels.len()), None::<u16>);
        for (&pixel, shown) in pixels.iter().zip(&mut self.0) {
            let ([_, wanted @ ..], nearest) = (pixel.to_be_bytes(), palette.index(pixel));
            let error = |index: u8| {
                palette.colour(index).or(*shown).map_or(u32::MAX, |colour| {
                    colour.into_iter().zip(wanted).map(|(has, wants)| u32::from(has.abs_diff(wants))).sum()
                })
            };
            let most_error = tolerance.max(error(nearest));
            let followers = code.map_or(&[][..], |code| &strings.followers[usize::from(code)]);
            // Leaving a pixel alone is best, since what keeps still then does not shimmer.
            let cost = |index: u8| if index == UNCHANGED { 0 } else { error(index) };
            let near_enough = followers.iter().filter(|&&(index, _)| error(index) <= most_error);
            let (index, longer) = match near_enough.min_by_key(|&&(index, _)| cost(index)) {
                Some(&follower) => follower,
                None => {
                    let index = if error(UNCHANGED) <= most_error { UNCHANGED } else { nearest };
                    if let Some(code) = code {
                        strings.add(code, index);
                    }
                    (index, index.into())
                }
            };
            code = Some(longer);
            *shown = palette.colour(index).or(*shown);
            indices.push(index);
        }
        indices
    }
}
