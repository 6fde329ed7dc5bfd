//! Packs pixels into 16 bits with an ordered dither, a vector at a time.
//!
//! A panel shows level `n` of five bits as `33 * n / 4`, and one of six as `65 * n / 16`. Whatever the threshold, the values at which
//! the dither steps up are just as evenly spaced. So a level is `(4 * value + bias) / 33` or `(16 * value + bias) / 65`.

use fearless_simd::{dispatch, prelude::*, u16x8};

use super::simd::high_product;

/// What a threshold adds to a channel of five bits and to one of six.
#[derive(Clone, Copy)]
pub(crate) struct Bias([u16; 2]);

impl Bias {
    /// A value takes the next level if it is more than `threshold` 255ths of the way there, rounded down.
    pub const fn new(threshold: u8) -> Self {
        /// Levels lie `gap` apart, but for one in each `period` that is one further from the next.
        const fn bias(threshold: u16, gap: u16, period: u16) -> u16 {
            let (usual, wide) = (((threshold + 1) * gap).div_ceil(255), ((threshold + 1) * (gap + 1)).div_ceil(255));
            period * (gap + 1 - usual) - (wide - usual)
        }
        Self([bias(threshold as u16, 8, 4), bias(threshold as u16, 4, 16)])
    }
}

/// How the 16 bits are arranged. By default red has the highest, and the low byte comes first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rgb565 {
    pub swaps_red_and_blue: bool,
    pub is_big_endian: bool,
}

impl Rgb565 {
    /// The `biases` are those of the first eight pixels, and repeat. `out` is as long as `pixels`.
    pub fn pack(self, pixels: &[[u8; 4]], biases: [Bias; 8], out: &mut [[u8; 2]]) {
        let (pixels, out) = (pixels.as_flattened(), out.as_flattened_mut());
        dispatch!(super::simd::level(), simd => self.pack_with(simd, pixels, biases, out));
    }

    #[inline(always)]
    fn pack_with<S: Simd>(self, simd: S, pixels: &[u8], biases: [Bias; 8], out: &mut [u8]) {
        let five = S::u16s::block_splat(u16x8::from_fn(simd, |x| biases[x].0[0]));
        let six = S::u16s::block_splat(u16x8::from_fn(simd, |x| biases[x].0[1]));
        let (mut blocks, mut out) = (pixels.chunks_exact(2 * S::u8s::LEN), out.chunks_exact_mut(S::u8s::LEN));
        // Most of a screen is flat, and there a block packs as the one before it did.
        let (mut last, mut packed) = ([S::u16s::splat(simd, 0); 2], S::u8s::splat(simd, 0));
        for (block, out) in blocks.by_ref().zip(out.by_ref()) {
            let block = load(simd, block);
            if ((block[0] ^ last[0]) | (block[1] ^ last[1])).bitcast::<S::u32s>().simd_ne(0).any_true() {
                (last, packed) = (block, self.block::<S>(block, [five, six]));
            }
            packed.store_slice(out);
        }
        let (rest, out) = (blocks.remainder(), out.into_remainder());
        if !rest.is_empty() {
            let mut padded = [0; 128];
            padded[..rest.len()].copy_from_slice(rest);
            out.copy_from_slice(&self.block::<S>(load(simd, &padded), [five, six]).as_slice()[..out.len()]);
        }
    }

    #[inline(always)]
    fn block<S: Simd>(self, [left, right]: [S::u16s; 2], [five, six]: [S::u16s; 2]) -> S::u8s {
        let (red_green, blue_alpha) = left.deinterleave(right);
        // The factors are 2^16 / 33 and 2^21 / 65, rounded up.
        let red = high_product(((red_green & 255) << 2) + five, 1986);
        let green = high_product((red_green >> 8 << 4) + six, 32_264) & 0x07e0;
        let blue = high_product(((blue_alpha & 255) << 2) + five, 1986);
        let words = if self.swaps_red_and_blue { blue << 11 | green | red } else { red << 11 | green | blue };
        if self.is_big_endian { words << 8 | words >> 8 } else { words }.bitcast()
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> [S::u16s; 2] {
    let (left, right) = bytes[..2 * S::u8s::LEN].split_at(S::u8s::LEN);
    [S::u8s::from_slice(simd, left).bitcast(), S::u8s::from_slice(simd, right).bitcast()]
}
