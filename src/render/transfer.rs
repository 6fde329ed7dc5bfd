//! Writes finished pixels to a target that cannot be drawn in: one that is turned, packed or slow to read.

use std::ops::Range;

use super::dither::{biases, is_white, luma, to_gray4};
use super::gamut::Gamut;
use super::{PixelFormat, Target};
use crate::color::Premultiplied;
use crate::geometry::{PixelRect, PixelSize, Rotation};
use crate::raster::Rgb565;

/// How an upright picture becomes a target's bytes.
#[derive(Clone, Copy)]
pub(super) struct Packer<'a> {
    pub format: PixelFormat,
    /// The format that the picture is in.
    pub working: PixelFormat,
    pub gamut: &'a Gamut,
    pub rotation: Rotation,
    /// That of the buffer.
    pub size: PixelSize,
}

/// Some rows of a buffer.
pub(super) struct Rows<'a> {
    /// Most formats have only the first.
    pub planes: [&'a mut [u8]; 2],
    pub stride: usize,
    /// The pixel that each plane starts with.
    pub origin: [i32; 2],
}

/// The pixels of a rectangle of the upright picture.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub pixels: &'a [[u8; 4]],
    pub rect: PixelRect,
}

impl Target<'_> {
    pub(super) fn packer<'a>(&self, gamut: &'a Gamut) -> Packer<'a> {
        Packer { format: self.format, working: self.working_format(), gamut, rotation: self.rotation, size: self.size }
    }

    /// The format to draw the picture in.
    pub(super) fn working_format(&self) -> PixelFormat {
        if self.format.is_direct() && self.preview.is_none() { self.format } else { PixelFormat::Rgbx8888 }
    }

    pub(super) fn planes(&mut self) -> [&mut [u8]; 2] {
        let first = if self.format.planes() > 1 { self.stride * self.size.height as usize } else { self.bytes.len() };
        self.bytes.split_at_mut(first).into()
    }
}

impl Packer<'_> {
    /// Where a rectangle of the buffer lies in the picture.
    pub fn upright(&self, rect: PixelRect) -> PixelRect {
        self.rotation.inverse().to_buffer(rect, self.size)
    }

    /// Where a rectangle of the picture lies in the buffer.
    pub fn turned(&self, rect: PixelRect) -> PixelRect {
        self.rotation.to_buffer(rect, self.rotation.turn(self.size))
    }

    /// The dither goes by a pixel's place in the picture.
    pub fn write(&self, piece: Piece<'_>, rows: &mut Rows<'_>) {
        match self.format {
            PixelFormat::Rgba8888 | PixelFormat::Bgra8888 | PixelFormat::Rgbx8888 | PixelFormat::Bgrx8888 => {
                self.write_words(piece, rows)
            }
            PixelFormat::Rgb888 => self.bytes(piece, rows, |[red, green, blue, _], _, _| [red, green, blue]),
            PixelFormat::Bgr888 => self.bytes(piece, rows, |[red, green, blue, _], _, _| [blue, green, red]),
            PixelFormat::Rgb565 | PixelFormat::Rgb565Be | PixelFormat::Bgr565 => self.write_565(piece, rows),
            PixelFormat::Gray8 => self.bytes(piece, rows, |pixel, _, _| [luma(pixel)]),
            PixelFormat::Gray4 => self.bits(piece, rows, to_gray4),
            PixelFormat::Mono1 => self.bits(piece, rows, |pixel, x, y| is_white(pixel, x, y).into()),
            PixelFormat::Inks2 | PixelFormat::Inks2Planes | PixelFormat::Inks4 => {
                if let Some(inks) = self.gamut.inks() {
                    let mut mix = inks.mixer();
                    self.bits(piece, rows, |pixel, x, y| mix(pixel, x, y).number);
                }
            }
        }
    }

    fn write_words(&self, piece: Piece<'_>, rows: &mut Rows<'_>) {
        if *self.gamut != Gamut::Full || self.working != self.format {
            let mut show = self.gamut.viewer();
            return self.bytes(piece, rows, |pixel, x, y| self.format.arrange(Premultiplied(show(pixel, x, y))).0);
        }
        if self.rotation != Rotation::None {
            return self.bytes(piece, rows, |pixel, _, _| pixel);
        }
        let PixelRect { left, top, .. } = piece.rect.moved(rows.origin.map(|at| -at));
        for (from, y) in piece.pixels.chunks(piece.rect.width() as usize).zip(top as usize..) {
            let start = y * rows.stride + left as usize * 4;
            rows.planes[0][start..][..from.len() * 4].copy_from_slice(from.as_flattened());
        }
    }

    fn write_565(&self, piece: Piece<'_>, rows: &mut Rows<'_>) {
        let format = Rgb565 {
            swaps_red_and_blue: self.format == PixelFormat::Bgr565,
            is_big_endian: self.format == PixelFormat::Rgb565Be,
        };
        // A turned row is gathered first, in runs of a length with which the dither repeats.
        let mut gathered = [[0; 4]; 128];
        for (start, mut walk) in self.lines(piece, rows) {
            let out = &mut rows.planes[0][start..].as_chunks_mut().0[walk.columns.clone()];
            let [x, y, index] = walk.next;
            if self.rotation == Rotation::None {
                format.pack(&piece.pixels[index as usize..][..out.len()], biases([x, y], [1, 0]), out);
                continue;
            }
            let biases = biases([x, y], [walk.by[0], walk.by[1]]);
            for out in out.chunks_mut(gathered.len()) {
                let run = &mut gathered[..out.len()];
                run.fill_with(|| walk.step().0);
                format.pack(run, biases, out);
            }
        }
    }

    /// For a format with `N` whole bytes to a pixel.
    fn bytes<const N: usize>(
        &self,
        piece: Piece<'_>,
        rows: &mut Rows<'_>,
        mut pack: impl FnMut([u8; 4], usize, usize) -> [u8; N],
    ) {
        for (start, mut walk) in self.lines(piece, rows) {
            for own in &mut rows.planes[0][start..].as_chunks_mut().0[walk.columns.clone()] {
                let (pixel, x, y) = walk.step();
                *own = pack(pixel, x, y);
            }
        }
    }

    /// For a format with several pixels to a byte, the leftmost in its highest bits. The first plane has the lowest of a level's.
    fn bits(&self, piece: Piece<'_>, rows: &mut Rows<'_>, mut level: impl FnMut([u8; 4], usize, usize) -> u8) {
        let (bits, planes) = (self.format.bits() as usize, self.format.planes());
        let mask = (1 << bits) - 1;
        for (start, mut walk) in self.lines(piece, rows) {
            for column in walk.columns.clone() {
                let ((pixel, x, y), first_bit) = (walk.step(), column * bits);
                let (level, index, shift) = (level(pixel, x, y), start + first_bit / 8, 8 - bits - first_bit % 8);
                let put = |byte: &mut u8, level: u8| *byte = *byte & !(mask << shift) | (level & mask) << shift;
                put(&mut rows.planes[0][index], level);
                if planes > 1 {
                    put(&mut rows.planes[1][index], level >> bits);
                }
            }
        }
    }

    /// For each row of the buffer that a piece lies in, its first byte and the way along it. A screen's memory is quick to
    /// write only in this order.
    fn lines<'a>(
        &self,
        Piece { pixels, rect }: Piece<'a>,
        &Rows { stride, origin, .. }: &Rows<'_>,
    ) -> impl Iterator<Item = (usize, Walk<'a>)> + use<'a> {
        let turned = self.turned(rect);
        let [first, right, below] = [[0, 0], [1, 0], [0, 1]]
            .map(|by| self.upright(PixelRect::new(turned.left, turned.top, 1, 1).moved(by)))
            .map(|pixel| [pixel.left, pixel.top]);
        let [across, down] = [right, below].map(|next| [next[0] - first[0], next[1] - first[1]]);
        let (own, width) = (turned.moved(origin.map(|at| -at)), rect.width() as i32);
        (0..turned.height() as i32).map(move |row| {
            let [x, y] = [first[0] + row * down[0], first[1] + row * down[1]];
            let (next, by) = ([x, y, rect.index(x, y) as i32], [across[0], across[1], across[0] + across[1] * width]);
            (
                (own.top + row) as usize * stride,
                Walk { columns: own.left as usize..own.right as usize, pixels, next, by },
            )
        })
    }
}

/// Goes through a piece along one row of the buffer.
struct Walk<'a> {
    /// Those of the buffer.
    columns: Range<usize>,
    pixels: &'a [[u8; 4]],
    /// A pixel's column and row in the picture, and its index in the piece. And what each step adds to those.
    next: [i32; 3],
    by: [i32; 3],
}

impl Walk<'_> {
    /// The next pixel, with its column and row in the picture.
    #[inline(always)]
    fn step(&mut self) -> ([u8; 4], usize, usize) {
        let [x, y, index] = self.next;
        self.next = [x + self.by[0], y + self.by[1], index + self.by[2]];
        (self.pixels[index as usize], x as usize, y as usize)
    }
}
