//! The ordered dither for panels with few levels.

use crate::raster::Bias;

/// An ordered dither's threshold, from 1 to 253. It depends on the place alone, so a partial repaint stays exact.
#[inline]
pub(super) const fn threshold(x: usize, y: usize) -> u8 {
    const fn bits(x: usize, y: usize) -> usize {
        ((x ^ y) & 1) << 1 | y & 1
    }
    ((bits(x, y) << 5 | bits(x >> 1, y >> 1) << 3 | bits(x >> 2, y >> 2) << 1 | 1) * 255 / 128) as u8
}

/// The thresholds of eight pixels, from one on in steps of `by`, as the kernel for 16 bits takes them. Then they repeat.
#[inline]
pub(super) fn biases([x, y]: [i32; 2], by: [i32; 2]) -> [Bias; 8] {
    static TABLE: [Bias; 64] = {
        let (mut table, mut index) = ([Bias::new(0); 64], 0);
        while index < 64 {
            table[index] = Bias::new(threshold(index % 8, index / 8));
            index += 1;
        }
        table
    };
    let at = |step: i32| ((y + step * by[1]) & 7) * 8 + ((x + step * by[0]) & 7);
    std::array::from_fn(|step| TABLE[at(step as i32) as usize])
}

/// A level of `bits` as a panel shows it, from 0 to 255.
pub(super) const fn widen(level: u8, bits: u32) -> u8 {
    level << (8 - bits) | level >> (2 * bits - 8)
}

/// For each value, the level at or below it, and how far it is towards the next, of 255.
const fn levels(bits: u32) -> [[u8; 2]; 256] {
    let (mut table, mut value, mut level) = ([[(1 << bits) - 1, 0]; 256], 0, 0);
    while value < 255 {
        if widen(level + 1, bits) as usize == value {
            level += 1;
        }
        let (below, above) = (widen(level, bits) as usize, widen(level + 1, bits) as usize);
        table[value] = [level, ((value - below) * 255 / (above - below)) as u8];
        value += 1;
    }
    table
}

static FOUR_BITS: [[u8; 2]; 256] = levels(4);
static FIVE_BITS: [[u8; 2]; 256] = levels(5);
static SIX_BITS: [[u8; 2]; 256] = levels(6);

#[inline]
pub(super) fn to_565([red, green, blue, _]: [u8; 4], x: usize, y: usize) -> u16 {
    let pick = |[level, beyond]: [u8; 2]| u16::from(level) + u16::from(beyond > threshold(x, y));
    pick(FIVE_BITS[usize::from(red)]) << 11
        | pick(SIX_BITS[usize::from(green)]) << 5
        | pick(FIVE_BITS[usize::from(blue)])
}

/// The luma of BT.709.
#[inline]
pub(super) fn luma([red, green, blue, _]: [u8; 4]) -> u8 {
    ((54 * u32::from(red) + 183 * u32::from(green) + 19 * u32::from(blue) + 128) >> 8) as u8
}

#[inline]
pub(super) fn is_white(pixel: [u8; 4], x: usize, y: usize) -> bool {
    luma(pixel) > threshold(x, y)
}

/// One of sixteen greys.
#[inline]
pub(super) fn to_gray4(pixel: [u8; 4], x: usize, y: usize) -> u8 {
    let [level, beyond] = FOUR_BITS[usize::from(luma(pixel))];
    level + u8::from(beyond > threshold(x, y))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::{Rgb565, at_each_level};

    #[test]
    fn every_instruction_set_packs_16_bits_as_the_tables_do() {
        // Each value of each channel meets each threshold: in flat runs, and beside other values.
        let pixel = |value: usize| [value, 255 - value % 256, value * 7, value * 3].map(|channel| channel as u8);
        let rows = [Vec::from_iter((0..256 * 72).map(|x| pixel(x / 72))), Vec::from_iter((0..2100).map(pixel))];
        at_each_level(|level| {
            for (row, y) in rows.iter().flat_map(|row| (0..8).map(move |y| (row, y))) {
                let format = Rgb565 { swaps_red_and_blue: y % 3 == 1, is_big_endian: y % 3 == 2 };
                let mut out = vec![[0; 2]; row.len() - y * 5];
                format.pack(&row[y * 5..], biases([y as i32 * 5, y as i32], [1, 0]), &mut out);
                for (x, bytes) in (y * 5..).zip(out) {
                    let [red, green, blue, alpha] = row[x];
                    let pixel = if format.swaps_red_and_blue { [blue, green, red, alpha] } else { row[x] };
                    let word = if format.is_big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) };
                    assert_eq!(word, to_565(pixel, x, y), "{pixel:?} at {x}, {y} with {level:?}");
                }
            }
        });
    }
}
