//! Finds the frames of a WebP, and decodes each as a WebP of its own.
//!
//! The image-webp crate's reader of frames copies the canvas for each of them, however small, and sets aside memory for
//! a frame before it compares the frame's size with the canvas's.

use std::io::Cursor;
use std::ops::Range;
use std::time::Duration;

use image_webp::{DecodingError, WebPDecoder};

use super::canvas::{Disposal, Frame};
use super::contents::{Contents, frames_within_limits};
use super::orientation::Orientation;
#[cfg(feature = "color-profiles")]
use super::profile::{Channels, Conversion};
use super::samples::{Pixels, make_opaque, opaque, widen};
use super::{CUT_SHORT, within_limits};
use crate::geometry::PixelSize;

/// Flags of the `VP8X` chunk.
const ANIMATED: u8 = 0x02;
const HAS_ALPHA: u8 = 0x10;

pub(super) fn survey(bytes: &[u8]) -> Result<Contents, String> {
    let body = 12..(number(&bytes[4..8]) as usize).saturating_add(8);
    if body.end > bytes.len() {
        return Err(CUT_SHORT.into());
    }
    let (mut extended, mut exif, mut profile) = (None, None, None);
    let (mut frames, mut plays) = (Vec::new(), None);
    for chunk in chunks(bytes, body.clone()) {
        let (kind, span) = chunk?;
        let data = &bytes[span.clone()];
        match kind {
            b"VP8X" if data.len() >= 10 => extended = extended.or(Some((data[0], size(&data[4..10])))),
            b"ANIM" if data.len() >= 6 => plays = Some(number(&data[4..6])).filter(|&plays| plays > 0),
            b"ANMF" => {
                frames.push(frame(data, span)?);
                frames_within_limits(frames.len())?;
            }
            b"EXIF" => exif = exif.or(Some(data)),
            b"ICCP" => profile = profile.or(Some(data)),
            _ => {}
        }
    }
    let (flags, canvas) = match extended {
        Some(extended) => extended,
        None => (0, Bitstream::find(bytes, body.clone())?.size),
    };
    let canvas = within_limits(canvas.width, canvas.height)?;
    if flags & ANIMATED == 0 {
        frames = vec![Frame::still(canvas, body)];
    }
    for frame in &frames {
        check(frame, Bitstream::find(bytes, frame.data.clone())?.size, canvas)?;
    }
    let decode = |bytes: &[u8], frame: &Frame| Bitstream::find(bytes, frame.data.clone())?.decode();
    let mut contents = Contents { plays, ..Contents::new(canvas, frames, decode) };
    contents.orientation = exif.map(Orientation::from_exif).unwrap_or_default();
    #[cfg(feature = "color-profiles")]
    contents.set_conversion(profile.map_or(Ok(None), |profile| Conversion::from_icc(profile, Channels::Rgb)));
    Ok(contents)
}

/// The frame of an `ANMF` chunk, whose data is at `span`.
fn frame(data: &[u8], span: Range<usize>) -> Result<Frame, String> {
    let header: &[u8; 16] = data.first_chunk().ok_or("a frame has no header")?;
    Ok(Frame {
        left: number(&header[0..3]) * 2,
        top: number(&header[3..6]) * 2,
        size: size(&header[6..12]),
        delay: Duration::from_millis(number(&header[12..15]).into()),
        blends: header[15] & 2 == 0,
        disposal: if header[15] & 1 == 0 { Disposal::Keep } else { Disposal::Clear },
        data: span.start + header.len()..span.end,
    })
}

fn check(frame: &Frame, coded: PixelSize, canvas: PixelSize) -> Result<(), String> {
    let [own, coded_as, whole] = [frame.size, coded, canvas].map(|size| format!("{}x{}", size.width, size.height));
    if frame.left + frame.size.width > canvas.width || frame.top + frame.size.height > canvas.height {
        return Err(format!("a frame of {own} at ({}, {}) is outside its canvas of {whole}", frame.left, frame.top));
    }
    if coded != frame.size {
        return Err(format!("a frame of {own} holds a picture of {coded_as}"));
    }
    Ok(())
}

/// The coded pixels of a still, or of one frame.
struct Bitstream<'a> {
    size: PixelSize,
    is_lossless: bool,
    has_alpha: bool,
    data: &'a [u8],
    /// A lossy picture keeps its alpha in a chunk of its own.
    alpha: Option<&'a [u8]>,
}

impl<'a> Bitstream<'a> {
    fn find(bytes: &'a [u8], within: Range<usize>) -> Result<Self, String> {
        let mut alpha = None;
        for chunk in chunks(bytes, within) {
            let (kind, span) = chunk?;
            let data = &bytes[span];
            match (kind, data) {
                (b"ALPH", _) => alpha = Some(data),
                (b"VP8 ", &[_, _, _, 0x9d, 0x01, 0x2a, a, b, c, d, ..]) => {
                    let size = PixelSize::new(number(&[a, b]) & 0x3fff, number(&[c, d]) & 0x3fff);
                    return Ok(Self { size, is_lossless: false, has_alpha: alpha.is_some(), data, alpha });
                }
                (b"VP8L", &[0x2f, a, b, c, d, ..]) => {
                    let bits = number(&[a, b, c, d]);
                    let size = PixelSize::new((bits & 0x3fff) + 1, (bits >> 14 & 0x3fff) + 1);
                    return Ok(Self { size, is_lossless: true, has_alpha: bits >> 28 & 1 == 1, data, alpha: None });
                }
                (b"VP8 " | b"VP8L", _) => return Err("the header of its pixels is damaged".into()),
                _ => {}
            }
        }
        Err("it has no pixels".into())
    }

    fn decode(&self) -> Result<Pixels, String> {
        let explain = |cause| match cause {
            DecodingError::IoError(_) => "its pixels are cut short".to_owned(),
            cause => format!("its pixels are damaged or cut short: {cause}"),
        };
        // Asked for RGB, the lossless decoder would fill a second buffer.
        let channels = if self.has_alpha || self.is_lossless { 4 } else { 3 };
        let mut decoder = WebPDecoder::new(Cursor::new(self.to_file(channels == 4))).map_err(explain)?;
        let mut pixels = vec![[0; 4]; self.size.area()];
        decoder.read_image(&mut pixels.as_flattened_mut()[..self.size.area() * channels]).map_err(explain)?;
        if channels == 3 {
            widen(&mut pixels, opaque);
        } else if !self.has_alpha {
            make_opaque(&mut pixels);
        }
        Ok(pixels)
    }

    fn to_file(&self, with_alpha: bool) -> Vec<u8> {
        let [width, height] = [self.size.width - 1, self.size.height - 1].map(u32::to_le_bytes);
        let header = [&[if with_alpha { HAS_ALPHA } else { 0 }, 0, 0, 0], &width[..3], &height[..3]].concat();
        let coding = if self.is_lossless { b"VP8L" } else { b"VP8 " };
        let mut file = b"RIFF\0\0\0\0WEBP".to_vec();
        for (kind, data) in [(b"VP8X", Some(&header[..])), (b"ALPH", self.alpha), (coding, Some(self.data))] {
            let Some(data) = data else { continue };
            file.reserve(data.len() + 9);
            for part in [kind, &(data.len() as u32).to_le_bytes(), data, &[0][..data.len() % 2]] {
                file.extend(part);
            }
        }
        let length = (file.len() - 8) as u32;
        file[4..8].copy_from_slice(&length.to_le_bytes());
        file
    }
}

/// The kind of each chunk in a part of the file, and where its data is.
fn chunks(bytes: &[u8], mut within: Range<usize>) -> impl Iterator<Item = Result<(&[u8; 4], Range<usize>), String>> {
    std::iter::from_fn(move || {
        let (kind, rest) = bytes.get(within.clone())?.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let (start, length) = (within.start + 8, u32::from_le_bytes(*length) as usize);
        if length > rest.len() {
            within.start = within.end;
            return Some(Err(CUT_SHORT.into()));
        }
        within.start = start + length.next_multiple_of(2);
        Some(Ok((kind, start..start + length)))
    })
}

/// A little-endian number of up to four bytes.
fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// Two sides of three bytes each, which are stored less one.
fn size(bytes: &[u8]) -> PixelSize {
    PixelSize::new(number(&bytes[..3]) + 1, number(&bytes[3..]) + 1)
}
