//! The colours of one frame of a GIF.

use color_quant::NeuQuant;

/// The index of a pixel that shows the last frame. The palette has the rest.
pub const UNCHANGED: u8 = 255;

pub type Rgb = [u8; 3];

pub struct Palette {
    quantiser: NeuQuant,
    colours: Vec<Rgb>,
    /// The index for each colour of six bits a channel, once it has been asked for.
    indices: Vec<u8>,
}

fn rgba(pixel: u32) -> [u8; 4] {
    (pixel << 8 | 0xff).to_be_bytes()
}

impl Palette {
    pub fn of(pixels: &[u32]) -> Self {
        let samples: Vec<u8> = pixels.iter().copied().flat_map(rgba).collect();
        let quantiser = NeuQuant::new(6, UNCHANGED.into(), &samples);
        let colours = quantiser.color_map_rgb().as_chunks().0.to_vec();
        Self { quantiser, colours, indices: vec![UNCHANGED; 1 << 18] }
    }

    pub fn index(&mut self, pixel: u32) -> u8 {
        let index =
            &mut self.indices[(pixel >> 6 & 0x3f000 | pixel >> 4 & 0xfc0 | pixel >> 2 & 0x3f) as usize];
        if *index == UNCHANGED {
            *index = self.quantiser.index_of(&rgba(pixel)) as u8;
        }
        *index
    }

    /// `None` for [`UNCHANGED`].
    pub fn colour(&self, index: u8) -> Option<Rgb> {
        self.colours.get(usize::from(index)).copied()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [self.colours.as_flattened(), &[0; 3]].concat()
    }
}
