//! Turns rows of a camera's formats into premultiplied colour, and halves frames.
//!
//! The width is that of `out`, and may be odd. A row may be longer than that needs; a shorter one is read as if zeros
//! followed it.

use fearless_simd::{dispatch, prelude::*, u8x16, u8x32, u16x16, u32x8};

use super::simd::{high_product, level, store};
use crate::geometry::PixelSize;

/// The binary places that a channel has while its terms are added up.
const PLACES: u32 = 6;

/// How luma and two chromas become red, green and blue. Each pair of pixels shares its chromas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Yuv {
    /// Factors for [`high_product`] with a byte times 257. Those of green are taken away.
    luma: u16,
    red_v: u16,
    green_u: u16,
    green_v: u16,
    blue_u: u16,
    /// What black, neutral chromas and rounding come to. It is taken from red and blue, and added to green.
    offsets: [u16; 3],
}

impl Yuv {
    /// By BT.709 or else BT.601, with all 256 levels or else with luma from 16 to 235 and chroma from 16 to 240.
    pub fn new(is_bt709: bool, is_full_range: bool) -> Self {
        let (red, blue) = if is_bt709 { (0.2126, 0.0722) } else { (0.299, 0.114) };
        let (black, luma, chroma) = if is_full_range { (0.0, 1.0, 1.0) } else { (16.0, 255.0 / 219.0, 255.0 / 224.0) };
        let (red_v, blue_u) = (2.0 * (1.0 - red) * chroma, 2.0 * (1.0 - blue) * chroma);
        let [green_u, green_v] = [blue_u * blue, red_v * red].map(|share| share / (1.0 - red - blue));
        let fixed = |value: f64| (value * f64::from(1 << PLACES) + 0.5) as u16;
        let factor = |value: f64| fixed(value * 65536.0 / 257.0);
        let [red_v, green_u, green_v, blue_u] = [red_v, green_u, green_v, blue_u].map(factor);
        // Taking away just what a neutral chroma adds leaves a grey with no tint.
        let (neutral, dark) = (|factor: u16| ((128 * 257 * u32::from(factor)) >> 16) as u16, fixed(black * luma));
        let (luma, half) = (factor(luma), fixed(0.5));
        let green = neutral(green_u) + neutral(green_v) + half - dark;
        let offsets = [neutral(red_v) + dark - half, green, neutral(blue_u) + dark - half];
        Self { luma, red_v, green_u, green_v, blue_u, offsets }
    }

    /// Converts 16 pixels of YUYV.
    #[inline(always)]
    fn convert<S: Simd>(self, yuyv: u8x32<S>, out: &mut [[u8; 4]]) {
        let simd = yuyv.simd;
        let luma = high_product(doubled(yuyv, [0, 2]), self.luma);
        let (u, v) = (doubled(yuyv, [1, 1]), doubled(yuyv, [3, 3]));
        let [red, green, blue] = self.offsets;
        let red = settle(luma + high_product(v, self.red_v), u16x16::splat(simd, red));
        let green = settle(luma + green, high_product(u, self.green_u) + high_product(v, self.green_v));
        let blue = settle(luma + high_product(u, self.blue_u), u16x16::splat(simd, blue));
        let (low, high) = paired(red, green).interleave(paired(blue, u16x16::splat(simd, 255)));
        let (first, second) = out.split_at_mut(out.len().min(8));
        store(low.bitcast(), first);
        store(high.bitcast(), second);
    }
}

/// Two of every four bytes, each in both halves of a lane, which makes it 257 times as much.
#[inline(always)]
fn doubled<S: Simd>(bytes: u8x32<S>, which: [u8; 2]) -> u16x16<S> {
    bytes
        .swizzle_dyn_within_blocks(u8x32::from_fn(bytes.simd, |byte| (byte as u8 & 12) + which[byte / 2 % 2]))
        .bitcast()
}

/// A difference as a level.
#[inline(always)]
fn settle<S: Simd>(sum: u16x16<S>, less: u16x16<S>) -> u16x16<S> {
    (sum.saturating_sub(less) >> PLACES).min(u16x16::splat(sum.simd, 255))
}

/// Lanes that hold two levels as bytes, in this order in memory.
#[inline(always)]
fn paired<S: Simd>(first: u16x16<S>, second: u16x16<S>) -> u16x16<S> {
    if cfg!(target_endian = "little") { first | second << 8 } else { first << 8 | second }
}

/// The `N` bytes from `start` on, with zeros for those past the end.
#[inline(always)]
fn load<const N: usize>(row: &[u8], start: usize) -> [u8; N] {
    #[cold]
    fn padded<const N: usize>(rest: &[u8]) -> [u8; N] {
        let mut bytes = [0; N];
        bytes[..rest.len()].copy_from_slice(rest);
        bytes
    }
    match row.get(start..start + N) {
        Some(bytes) => bytes.as_chunks().0[0],
        None => padded(row.get(start..).unwrap_or_default()),
    }
}

/// Luma, blue chroma, luma and red chroma for each pair of pixels.
pub(crate) fn from_yuyv(row: &[u8], yuv: Yuv, out: &mut [[u8; 4]]) {
    dispatch!(level(), simd => for x in (0..out.len()).step_by(16) {
        yuv.convert(u8x32::from_slice(simd, &load::<32>(row, 2 * x)), &mut out[x..]);
    });
}

/// A luma for each pixel, and a blue and a red chroma for each pair.
pub(crate) fn from_nv12(luma: &[u8], chroma: &[u8], yuv: Yuv, out: &mut [[u8; 4]]) {
    dispatch!(level(), simd => for x in (0..out.len()).step_by(16) {
        let lumas = u8x16::from_slice(simd, &load::<16>(luma, x));
        let (low, high) = lumas.interleave(u8x16::from_slice(simd, &load::<16>(chroma, x)));
        yuv.convert(low.combine(high), &mut out[x..]);
    });
}

/// Red, green, blue and straight alpha. Tells whether every pixel is opaque.
pub(crate) fn from_rgba(row: &[u8], out: &mut [[u8; 4]]) -> bool {
    dispatch!(level(), simd => premultiply(simd, row, out))
}

#[inline(always)]
fn premultiply<S: Simd>(simd: S, row: &[u8], out: &mut [[u8; 4]]) -> bool {
    let mut is_opaque = true;
    for x in (0..out.len()).step_by(8) {
        let mut pixels = u8x32::from_slice(simd, &load::<32>(row, 4 * x));
        let alphas = doubled(pixels, [3, 3]) >> 8;
        if alphas.simd_ne(255).any_true() {
            let pairs: u16x16<S> = (pixels | opaque(simd)).bitcast();
            let low = high_product((pairs & 255) * alphas + 128, 257);
            let high = (pairs >> 8) * alphas + 128;
            pixels = (low | (high + (high >> 8)) & 0xff00).bitcast();
            // The last block's lanes past the row have no say.
            is_opaque = is_opaque && (x..out.len().min(x + 8)).all(|x| row.get(4 * x + 3) == Some(&255));
        }
        store(pixels, &mut out[x..]);
    }
    is_opaque
}

/// Red, green and blue.
pub(crate) fn from_rgb(row: &[u8], out: &mut [[u8; 4]]) {
    dispatch!(level(), simd => widen(simd, row, 3, [0, 1, 2, 0], out));
}

/// One level for each pixel.
pub(crate) fn from_gray(row: &[u8], out: &mut [[u8; 4]]) {
    dispatch!(level(), simd => widen(simd, row, 1, [0; 4], out));
}

/// Makes opaque pixels from ones of `size` bytes, among which each channel has its place in `channels`.
#[inline(always)]
fn widen<S: Simd>(simd: S, row: &[u8], size: usize, channels: [u8; 4], out: &mut [[u8; 4]]) {
    let order = u8x32::from_fn(simd, |byte| (byte / 4 % 4 * size) as u8 + channels[byte % 4]);
    for x in (0..out.len()).step_by(8) {
        let low = u8x16::from_slice(simd, &load::<16>(row, size * x));
        let halves = low.combine(u8x16::from_slice(simd, &load::<16>(row, size * (x + 4))));
        store(halves.swizzle_dyn_within_blocks(order) | opaque(simd), &mut out[x..]);
    }
}

/// Eight pixels of black.
#[inline(always)]
fn opaque<S: Simd>(simd: S) -> u8x32<S> {
    u32x8::splat(simd, u32::from_ne_bytes([0, 0, 0, 255])).bitcast()
}

/// Fills `out` with the mean of each square of four pixels, and returns its size. An odd side repeats its last pixel.
pub(crate) fn halve(source: &[[u8; 4]], size: PixelSize, out: &mut Vec<[u8; 4]>) -> PixelSize {
    let half = PixelSize::new(size.width.div_ceil(2), size.height.div_ceil(2));
    out.resize(half.area(), [0; 4]);
    let width = size.width.max(1) as usize;
    let mut rows = source.chunks_exact(width).take(size.height as usize);
    for out in out.chunks_exact_mut(width.div_ceil(2)) {
        let upper = rows.next().unwrap_or_default();
        let lower = rows.next().unwrap_or(upper);
        dispatch!(level(), simd => halve_rows(simd, [upper.as_flattened(), lower.as_flattened()], out));
        if let (1, Some(upper), Some(lower)) = (width % 2, upper.last(), lower.last()) {
            out[width / 2] = std::array::from_fn(|i| (u16::from(upper[i]) + u16::from(lower[i])).div_ceil(2) as u8);
        }
    }
    half
}

#[inline(always)]
fn halve_rows<S: Simd>(simd: S, rows: [&[u8]; 2], out: &mut [[u8; 4]]) {
    for x in (0..out.len()).step_by(8) {
        let [mut low, mut high] = [u16x16::splat(simd, 2); 2];
        for row in rows {
            let left: u32x8<S> = u8x32::from_slice(simd, &load::<32>(row, 8 * x)).bitcast();
            let right: u32x8<S> = u8x32::from_slice(simd, &load::<32>(row, 8 * x + 32)).bitcast();
            let (even, odd) = left.deinterleave(right);
            let (even, odd): (u16x16<S>, u16x16<S>) = (even.bitcast(), odd.bitcast());
            low += (even & 255) + (odd & 255);
            high += (even >> 8) + (odd >> 8);
        }
        let means: u8x32<S> = (low >> 2 | high << 6 & 0xff00).bitcast();
        store(means, &mut out[x..]);
    }
}

#[cfg(test)]
mod tests;
