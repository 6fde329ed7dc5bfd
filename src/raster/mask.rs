//! A rectangle of coverage, one byte a pixel.

use crate::geometry::PixelRect;

/// How much of each pixel of `bounds` a shape covers, from 0 to 255.
#[derive(Debug)]
pub(crate) struct Mask {
    bounds: PixelRect,
    /// The rows back to back, then `PADDING` zeros.
    bytes: Vec<u8>,
}

impl Mask {
    /// A kernel may load this many bytes from any pixel on, and discard those past the row.
    pub const PADDING: usize = 16;

    pub fn new(bounds: PixelRect) -> Self {
        Self { bounds, bytes: vec![0; bounds.area() as usize + Self::PADDING] }
    }

    pub fn bounds(&self) -> PixelRect {
        self.bounds
    }

    pub fn moved(self, by: [i32; 2]) -> Self {
        Self { bounds: self.bounds.moved(by), ..self }
    }

    pub fn stride(&self) -> usize {
        self.bounds.width() as usize
    }

    /// Everything from a pixel on, padding included.
    pub fn tail(&self, x: i32, y: i32) -> &[u8] {
        &self.bytes[self.bounds.index(x, y)..]
    }

    pub fn tail_mut(&mut self, x: i32, y: i32) -> &mut [u8] {
        let index = self.bounds.index(x, y);
        &mut self.bytes[index..]
    }

    pub fn row(&self, y: i32) -> &[u8] {
        &self.tail(self.bounds.left, y)[..self.stride()]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [u8] {
        let stride = self.stride();
        &mut self.tail_mut(self.bounds.left, y)[..stride]
    }

    /// The coverage that every pixel has, if they all have the same.
    pub fn uniform(&self) -> Option<u8> {
        let pixels = &self.bytes[..self.bytes.len() - Self::PADDING];
        pixels.first().copied().filter(|_| pixels[1..] == pixels[..pixels.len() - 1])
    }

    /// Takes away what `inner`, a mask with the same bounds, covers.
    pub fn subtract(&mut self, inner: &Self) {
        for (outer, inner) in self.bytes.iter_mut().zip(&inner.bytes) {
            *outer = outer.saturating_sub(*inner);
        }
    }

    /// Scales its coverage by that of `other`, a mask with the same bounds, or by what `other` leaves uncovered.
    pub fn multiply(&mut self, other: &Self, inverted: bool) {
        for (own, &other) in self.bytes.iter_mut().zip(&other.bytes) {
            *own = ((u16::from(*own) * u16::from(if inverted { !other } else { other }) + 127) / 255) as u8;
        }
    }

    /// Keeps only what `outer`, a mask with the same bounds, covers too.
    pub fn limit_to(&mut self, outer: &Self) {
        for (inner, outer) in self.bytes.iter_mut().zip(&outer.bytes) {
            *inner = (*inner).min(*outer);
        }
    }

    /// Adds `stamp`, moved by `offset`. A sum is right unless both cover part of a pixel, since the parts may overlap:
    /// those pixels go into `disputed` as `[y, x]`.
    pub fn add(&mut self, stamp: &Self, offset: [i32; 2], disputed: &mut Vec<[i32; 2]>) {
        const LANES: usize = Mask::PADDING;
        let area = stamp.bounds.moved(offset).intersection(self.bounds);
        if area.is_empty() {
            return;
        }
        let (from_stride, to_stride) = (stamp.stride(), self.stride());
        for x in (area.left..area.right).step_by(LANES) {
            let lanes = ((area.right - x) as usize).min(LANES);
            let keep = (u128::MAX >> (8 * (LANES - lanes))).to_le_bytes();
            let (from, to) = (stamp.tail(x - offset[0], area.top - offset[1]), self.tail_mut(x, area.top));
            for (row, y) in (area.top..area.bottom).enumerate() {
                let new: &[u8; LANES] = from[row * from_stride..].first_chunk().expect("masks are padded");
                let old: &mut [u8; LANES] = to[row * to_stride..].first_chunk_mut().expect("masks are padded");
                let new: [u8; LANES] = std::array::from_fn(|i| new[i] & keep[i]);
                let partial: [u8; LANES] = std::array::from_fn(|i| old[i].min(!old[i]).min(new[i]).min(!new[i]));
                *old = std::array::from_fn(|i| old[i].saturating_add(new[i]));
                if partial != [0; LANES] {
                    disputed.extend((x..).zip(partial).filter(|&(_, both)| both != 0).map(|(x, _)| [y, x]));
                }
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.bytes.len()
    }
}
