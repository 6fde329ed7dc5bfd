//! The ordered dither for panels with few levels.

/// An ordered dither's threshold, from 1 to 253. It depends on the place alone, so a partial repaint stays exact.
#[inline]
pub(super) fn threshold(x: usize, y: usize) -> u8 {
    let bits = |bit: usize| ((x ^ y) >> bit & 1) << 1 | y >> bit & 1;
    ((bits(0) << 5 | bits(1) << 3 | bits(2) << 1 | 1) * 255 / 128) as u8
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
