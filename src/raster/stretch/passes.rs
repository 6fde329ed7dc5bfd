//! The filter's two passes in SIMD. Both take two taps at a time, since one instruction can add up two products of 16 bits.

use std::ops::Range;

use fearless_simd::{SimdIntWiden, i16x16, i16x32, i32x16, prelude::*, u8x16, u32x4};

use super::{SPARE_BITS, Taps, WEIGHT_BITS, settle};
use crate::raster::Picture;

/// The rows that are made together, so that the pass along them fills its vectors without moving a lane.
const ROWS: usize = 4;
/// The bytes of a cache line, and of the widest vector.
const LINE: usize = 64;

/// Two neighbouring columns between the passes. For each row, it has both reds, both greens, both blues and both alphas.
/// A pixel's positive weights add up to less than two, so they fit.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Columns([[i16; 8]; ROWS]);

/// The taps across read the columns from `left` to `right`.
#[inline(always)]
pub(super) fn filter<S: Simd>(
    simd: S,
    picture: &Picture,
    Range { start: left, end: right }: Range<usize>,
    [across, down]: [&Taps; 2],
    pixels: &mut [[u8; 4]],
) {
    let (across, down) = (Pairs::new(across, |first| (first - left) % 2), Pairs::new(down, |_| 0));
    let source = Source::new(picture, left);
    let mut columns = vec![Columns::default(); (right - left).next_multiple_of(S::u8s::LEN / 4) / 2];
    let (width, mut fetched) = (across.runs.len(), 0);
    let mut later = down.runs.iter().skip(ROWS).map(|(top, own)| *top..top + 2 * own.len());
    for (rows, runs) in pixels.chunks_mut(width * ROWS).zip(down.runs.chunks(ROWS)) {
        // The source rows that each of the next rows is the first to read.
        let ahead = [(); ROWS].map(|()| {
            later.next().map_or(0..0, |own| std::mem::replace(&mut fetched, own.end).max(own.start)..own.end)
        });
        for (index, columns) in columns.chunks_exact_mut(S::u8s::LEN / 8).enumerate() {
            for (row, (top, own)) in runs.iter().enumerate() {
                source.fetch(simd, ahead[row].clone(), index * S::u8s::LEN, (right - left) * 4);
                let sums = source.sum_down(simd, top * source.stride + index * S::u8s::LEN, &down.weights[own.clone()]);
                for (columns, sums) in columns.chunks_exact_mut(S::u8s::LEN / 16).zip(sums) {
                    for (columns, sums) in columns.iter_mut().zip(sums.as_slice().as_chunks().0) {
                        columns.0[row] = *sums;
                    }
                }
            }
        }
        for (x, (first, own)) in across.runs.iter().enumerate() {
            let sums = sum_across(simd, &columns[(first - left) / 2..], &across.weights[own.clone()]);
            for (row, pixel) in settle_rows(simd, sums).into_iter().enumerate() {
                if let Some(place) = rows.get_mut(row * width + x) {
                    *place = pixel;
                }
            }
        }
    }
}

/// [`Taps`] whose weights come in twos, filled up with zeros. Each pair is there once for each channel.
struct Pairs {
    runs: Vec<(usize, Range<usize>)>,
    weights: Vec<[i16; 8]>,
}

impl Pairs {
    /// `lead` tells how many pixels sooner a run has to start.
    fn new(taps: &Taps, lead: impl Fn(usize) -> usize) -> Self {
        let mut weights = Vec::with_capacity(taps.weights.len() / 2 + taps.runs.len());
        let runs = taps.iter().map(|(first, own)| {
            let (start, lead) = (weights.len(), lead(first));
            let (head, rest) = own.split_at(lead.min(own.len()));
            let (pairs, tail) = rest.as_chunks::<2>();
            let repeated = |pair: [i16; 2]| bytemuck::cast::<_, [i16; 8]>([pair; 4]);
            weights.extend(head.first().map(|&weight| repeated([0, weight])));
            weights.extend(pairs.iter().copied().map(repeated));
            weights.extend(tail.first().map(|&weight| repeated([weight, 0])));
            (first - lead, start..weights.len())
        });
        Self { runs: runs.collect(), weights }
    }
}

/// Running sums of products, in which each two neighbouring lanes count as one.
#[derive(Clone, Copy)]
struct Sums<V>(V, V);

impl<V> Sums<V> {
    /// NEON has one instruction that multiplies and adds lane by lane, so there the neighbours are joined only at the end.
    const JOINS_LATE: bool = cfg!(target_arch = "aarch64");

    #[inline(always)]
    fn add<S: Simd, N: SimdIntWiden<S, Widened = V>>(&mut self, values: N, weights: N)
    where
        V: SimdInt<S>,
    {
        if Self::JOINS_LATE {
            let (low, high) = values.widening_mul(weights);
            *self = Self(self.0 + low, self.1 + high);
        } else {
            self.0 += values.pairwise_dot_product(weights);
        }
    }

    #[inline(always)]
    fn total<S: Simd>(self) -> V
    where
        V: SimdInt<S>,
    {
        if Self::JOINS_LATE { self.0.unzip_low(self.1) + self.0.unzip_high(self.1) } else { self.0 }
    }
}

/// A picture's bytes, from the first column that counts.
struct Source<'a> {
    bytes: &'a [u8],
    stride: usize,
    /// Where the last line of them starts, and a copy of that with zeros after it.
    whole: usize,
    end: [u8; 2 * LINE],
}

impl<'a> Source<'a> {
    #[inline(always)]
    fn new(picture: &'a Picture, left: usize) -> Self {
        let (bytes, mut end) = (&picture.channels()[left * 4..], [0; 2 * LINE]);
        let whole = bytes.len().saturating_sub(LINE);
        end[..bytes.len() - whole].copy_from_slice(&bytes[whole..]);
        Self { bytes, stride: picture.bounds().width() as usize * 4, whole, end }
    }

    /// Brings the first `length` bytes of some rows into the processor's cache, while `at` goes along them. The first pass
    /// reads too many rows at once for the processor to foresee, and would spend half its time waiting.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "only the hint needs `simd`"))]
    fn fetch<S: Simd>(&self, simd: S, rows: Range<usize>, at: usize, length: usize) {
        #[cfg(target_arch = "x86_64")]
        if let Some(sse2) = simd.level().as_sse2() {
            for y in if at.is_multiple_of(LINE) { rows } else { 0..0 } {
                prefetch(sse2, self.bytes.as_ptr().wrapping_add(y * self.stride + at));
            }
            return;
        }
        // Elsewhere Rust has no such hint. The next best is to read along one row after another.
        for y in if at == 0 { rows } else { 0..0 } {
            for byte in self.bytes.iter().skip(y * self.stride).take(length).step_by(LINE) {
                std::hint::black_box(*byte);
            }
        }
    }

    /// The first pass for one vector of pixels, in the order of [`Columns`].
    #[inline(always)]
    fn sum_down<S: Simd>(&self, simd: S, mut at: usize, weights: &[[i16; 8]]) -> [S::i16s; 2] {
        const BITS: u32 = WEIGHT_BITS - SPARE_BITS;
        let zero = S::i32s::splat(simd, 0);
        let mut sums = [Sums(zero, zero); 4];
        for &pair in weights {
            let pair = S::i16s::block_splat(pair.simd_into(simd));
            let (near, far) = self.load(simd, at).interleave(self.load(simd, at + self.stride));
            for (sums, channels) in sums.iter_mut().zip([near & 255, near >> 8, far & 255, far >> 8]) {
                sums.add(channels.bitcast(), pair);
            }
            at += 2 * self.stride;
        }
        let mut totals = [zero; 4];
        for (total, sums) in totals.iter_mut().zip(sums) {
            *total = (sums.total() + (1 << (BITS - 1))) >> BITS;
        }
        let near: S::u64s = (totals[0] & 0xffff | totals[1] << 16).bitcast();
        let (even, odd) = near.deinterleave((totals[2] & 0xffff | totals[3] << 16).bitcast::<S::u64s>());
        even.bitcast::<S::i16s>().interleave(odd.bitcast::<S::i16s>()).into()
    }

    /// It may reach past the end of a row or of the picture, where no pixel has any weight.
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> S::u16s {
        let bytes = match at < self.whole {
            true => &self.bytes[at..][..S::u8s::LEN],
            false => &self.end[(at - self.whole).min(LINE)..][..S::u8s::LEN],
        };
        S::u8s::from_slice(simd, bytes).bitcast()
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch(_sse2: Sse2, byte: *const u8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(byte.cast());
    }
);

/// The second pass for a pixel of each row.
#[inline(always)]
fn sum_across<S: Simd>(simd: S, columns: &[Columns], weights: &[[i16; 8]]) -> i32x16<S> {
    let mut sums = Sums(i32x16::splat(simd, 0), i32x16::splat(simd, 0));
    for (columns, &pair) in columns.iter().zip(weights) {
        sums.add(i16x32::from_slice(simd, columns.0.as_flattened()), i16x32::block_splat(pair.simd_into(simd)));
    }
    sums.total()
}

/// Does as [`settle`] for those. It leaves to that the rare ones whose alpha overshoots.
#[inline(always)]
fn settle_rows<S: Simd>(simd: S, sums: i32x16<S>) -> [[u8; 4]; ROWS] {
    const BITS: u32 = WEIGHT_BITS + SPARE_BITS;
    let (upper, lower) = ((sums + (1 << (BITS - 1))) >> BITS).split();
    let channels = upper.saturating_narrow(lower);
    if channels.simd_gt(i16x16::from_fn(simd, |lane| if lane % 4 == 3 { 255 } else { i16::MAX })).any_true() {
        return bytemuck::cast::<_, [[i32; 4]; ROWS]>(sums.to_array()).map(settle);
    }
    let (upper, lower) = channels.max(0).min(255).cast_unsigned().split();
    let pixels: u8x16<S> = upper.relaxed_narrow(lower);
    let alphas = pixels.bitcast::<u32x4<S>>() >> 24;
    let alphas = alphas | alphas << 8;
    bytemuck::cast(pixels.min((alphas | alphas << 16).bitcast::<u8x16<S>>()).to_array())
}
