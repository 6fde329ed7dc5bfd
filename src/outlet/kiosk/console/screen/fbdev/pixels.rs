//! How a frame buffer holds a pixel.

use crate::PixelFormat;

/// `fb_bitfield`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(super) struct Channel {
    offset: u32,
    length: u32,
    is_reversed: u32,
}

impl Channel {
    fn mask(self) -> u64 {
        ((1 << self.length.min(32)) - 1) << self.offset.min(32)
    }

    fn with(self, value: u8) -> u32 {
        let most = self.mask() >> self.offset.min(32);
        (((u64::from(value) * most + 127) / 255) << self.offset.min(32)) as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pixels {
    /// They are drawn as they are.
    Drawn(PixelFormat),
    /// They are drawn as [`PixelFormat::Rgbx8888`], and packed into so many bytes as they are written.
    Packed(usize, [Channel; 4]),
}

impl Pixels {
    /// The channels are red, green, blue and alpha.
    pub fn new(bits: u32, grayscale: u32, channels: [Channel; 4]) -> Result<Self, String> {
        let [red, green, blue, _] = channels;
        Ok(Self::Drawn(match (bits, [red.offset, green.offset, blue.offset], green.length) {
            (32, [16, 8, 0], 8) => PixelFormat::Bgrx8888,
            (32, [0, 8, 16], 8) => PixelFormat::Rgbx8888,
            (24, [16, 8, 0], 8) => PixelFormat::Bgr888,
            (24, [0, 8, 16], 8) => PixelFormat::Rgb888,
            (16, [11, 5, 0], 6) => PixelFormat::Rgb565,
            (16, [0, 5, 11], 6) => PixelFormat::Bgr565,
            (8, ..) if grayscale == 1 => PixelFormat::Gray8,
            (8 | 16 | 24 | 32, ..) if lie_apart(bits, channels) => {
                return Ok(Self::Packed(bits as usize / 8, channels));
            }
            _ => {
                let cure = "if its driver has other depths, choose 16 bits or more with `video=` or `fbset`";
                return Err(format!(
                    "its {bits}-bit pixels are neither red, green and blue nor a byte of grey; {cure}"
                ));
            }
        }))
    }

    pub fn drawn_as(self) -> PixelFormat {
        match self {
            Self::Drawn(format) => format,
            Self::Packed(..) => PixelFormat::Rgbx8888,
        }
    }

    /// The bytes that so many take on the device.
    pub fn row_bytes(self, width: u32) -> usize {
        match self {
            Self::Drawn(format) => format.row_bytes(width),
            Self::Packed(bytes, _) => bytes * width as usize,
        }
    }
}

/// Whether each channel has bits of its own inside the pixel. Those of an index into a palette all have the same.
fn lie_apart(bits: u32, channels: [Channel; 4]) -> bool {
    let masks = channels.map(Channel::mask);
    let all = masks.iter().fold(0, |all, mask| all | mask);
    let is_shared = all.count_ones() != masks.iter().map(|mask| mask.count_ones()).sum::<u32>();
    !masks[..3].contains(&0) && all >> bits == 0 && !is_shared && channels.iter().all(|own| own.is_reversed == 0)
}

/// Packs a row that was drawn, into pixels of `bytes` each.
pub(super) fn pack(drawn: &[u8], channels: [Channel; 4], bytes: usize, row: &mut [u8]) {
    for (&[red, green, blue, _], to) in drawn.as_chunks().0.iter().zip(row.chunks_exact_mut(bytes)) {
        let values = channels.iter().zip([red, green, blue, u8::MAX]);
        let word = values.fold(0, |word, (channel, value)| word | channel.with(value));
        to.copy_from_slice(&word.to_le_bytes()[..bytes]);
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn channels(offsets: [u32; 4], lengths: [u32; 4]) -> [Channel; 4] {
        std::array::from_fn(|index| Channel { offset: offsets[index], length: lengths[index], is_reversed: 0 })
    }

    #[test]
    fn the_usual_layouts_are_drawn_as_they_are() {
        for (bits, offsets, lengths, format) in [
            (32, [16, 8, 0, 24], [8; 4], PixelFormat::Bgrx8888),
            (32, [0, 8, 16, 0], [8, 8, 8, 0], PixelFormat::Rgbx8888),
            (24, [16, 8, 0, 0], [8, 8, 8, 0], PixelFormat::Bgr888),
            (24, [0, 8, 16, 0], [8, 8, 8, 0], PixelFormat::Rgb888),
            (16, [11, 5, 0, 0], [5, 6, 5, 0], PixelFormat::Rgb565),
            (16, [0, 5, 11, 0], [5, 6, 5, 0], PixelFormat::Bgr565),
        ] {
            assert_eq!(Pixels::new(bits, 0, channels(offsets, lengths)), Ok(Pixels::Drawn(format)));
        }
    }

    #[test]
    fn any_other_of_red_green_and_blue_is_packed() {
        for (bits, offsets, lengths, orange) in [
            (16, [10, 5, 0, 15], [5, 5, 5, 1], 0b1111_1110_0000_0000_u32),
            (32, [20, 10, 0, 0], [10, 10, 10, 0], 1023 << 20 | 514 << 10),
            (32, [8, 16, 24, 0], [8; 4], 0x0080_ffff),
        ] {
            let Ok(Pixels::Packed(bytes, channels)) = Pixels::new(bits, 0, channels(offsets, lengths)) else {
                panic!()
            };
            let mut pixel = [0; 4];
            pack(&[255, 128, 0, 0], channels, bytes, &mut pixel[..bytes]);
            assert_eq!(u32::from_le_bytes(pixel), orange);
        }
    }

    #[test]
    fn a_palette_and_channels_that_do_not_fit_are_refused() {
        for (bits, offsets, lengths) in
            [(8, [0; 4], [8, 8, 8, 0]), (16, [99, 5, 0, 0], [99, 5, 5, 0]), (1, [0; 4], [1; 4])]
        {
            assert!(Pixels::new(bits, 0, channels(offsets, lengths)).unwrap_err().contains(&format!("{bits}-bit")));
        }
    }
}
