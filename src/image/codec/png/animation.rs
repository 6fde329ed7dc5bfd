//! Finds the frames of an animated PNG, and decodes each as a PNG of its own.
//!
//! The png crate's reader of frames wants a buffer as large as the canvas for each of them, however small.

use std::time::Duration;

use png::AnimationControl;

use super::chunks::{self, FRAMING, SIGNATURE};
use crate::geometry::PixelSize;
use crate::image::codec::CUT_SHORT;
use crate::image::codec::canvas::{Disposal, Frame};
use crate::image::codec::contents::{Contents, frames_within_limits};
use crate::image::codec::samples::Pixels;

/// Puts the frames in place of the still. `ending` is what came of checking the file's chunks.
pub(super) fn animate(
    contents: &mut Contents,
    bytes: &[u8],
    control: AnimationControl,
    ending: Result<(), String>,
) -> Result<(), String> {
    frames_within_limits(control.num_frames as usize)?;
    match ending.and_then(|()| frames(bytes, control.num_frames as usize, contents.size)) {
        Ok(frames) => {
            let shared = SharedChunks::new(bytes);
            contents.frames = frames;
            contents.plays = Some(control.num_plays).filter(|&plays| plays > 0);
            contents.decode = Box::new(move |bytes, frame| shared.decode(bytes, frame));
        }
        Err(cause) if cause == CUT_SHORT => return Err(cause),
        // The standard asks for the still when the animation is at fault.
        Err(cause) => {
            contents.warnings.push(format!("it is shown as a still, since its animation is damaged: {cause}"))
        }
    }
    Ok(())
}

fn frames(bytes: &[u8], count: usize, canvas: PixelSize) -> Result<Vec<Frame>, String> {
    let (mut frames, mut end) = (Vec::new(), SIGNATURE.len());
    for (kind, data) in chunks::split(&bytes[end..]) {
        end += data.len() + FRAMING;
        match (kind, frames.last_mut()) {
            (b"IEND", _) => break,
            (b"IDAT" | b"fdAT", Some(Frame { data, .. })) => data.end = end,
            (b"fcTL", _) => {
                if frames.len() == count {
                    return Err(format!("it has more than the {count} frames that it declares"));
                }
                frames.push(frame(data, end, canvas).ok_or("a frame's `fcTL` chunk is not valid")?);
            }
            _ => {}
        }
    }
    match frames.iter().filter(|frame| !frame.data.is_empty()).count() {
        found if found < count => Err(format!("it has {found} of the {count} frames that it declares")),
        _ => Ok(frames),
    }
}

/// The frame of an `fcTL` chunk that ends at `end`, with no data yet.
fn frame(control: &[u8], end: usize, canvas: PixelSize) -> Option<Frame> {
    let (&[_, width, height, left, top, [a, b, c, d]], &[disposal, blend]) = control.as_chunks() else { return None };
    let [width, height, left, top] = [width, height, left, top].map(u32::from_be_bytes);
    let (numerator, denominator) = (u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d]));
    let fits = left.checked_add(width)? <= canvas.width && top.checked_add(height)? <= canvas.height;
    fits.then_some(Frame {
        left,
        top,
        size: PixelSize::new(width, height),
        delay: Duration::from_secs(numerator.into()) / if denominator == 0 { 100 } else { denominator.into() },
        blends: blend == 1,
        disposal: *[Disposal::Keep, Disposal::Clear, Disposal::Restore].get(usize::from(disposal))?,
        data: end..end,
    })
}

/// What every frame takes from the start of the file.
struct SharedChunks {
    /// The end of `IHDR`, after the size.
    sample_format: Vec<u8>,
    /// `PLTE` and `tRNS`, whole.
    palette: Vec<u8>,
}

impl SharedChunks {
    fn new(bytes: &[u8]) -> Self {
        let sample_format = chunks::before_pixels(bytes, b"IHDR").and_then(|header| header.get(8..));
        let mut palette = Vec::new();
        for kind in [b"PLTE", b"tRNS"] {
            if let Some(data) = chunks::before_pixels(bytes, kind).filter(|data| data.len() <= 256 * 3) {
                push_chunk(&mut palette, kind, data);
            }
        }
        Self { sample_format: sample_format.unwrap_or_default().to_vec(), palette }
    }

    fn decode(&self, bytes: &[u8], frame: &Frame) -> Result<Pixels, String> {
        let mut file = SIGNATURE.to_vec();
        let [width, height] = [frame.size.width, frame.size.height].map(u32::to_be_bytes);
        push_chunk(&mut file, b"IHDR", &[&width[..], &height, &self.sample_format].concat());
        file.extend(&self.palette);
        for (kind, data) in chunks::split(&bytes[frame.data.clone()]) {
            match (kind, data) {
                (b"IDAT", data) | (b"fdAT", [_, _, _, _, data @ ..]) => push_chunk(&mut file, b"IDAT", data),
                _ => {}
            }
        }
        push_chunk(&mut file, b"IEND", &[]);
        let mut decoder = super::decoder(&file);
        decoder.ignore_checksums(true);
        Ok(super::decode(decoder)?.pixels)
    }
}

/// Adds a chunk whose CRC is left as zero. The file's own were checked with its header.
fn push_chunk(file: &mut Vec<u8>, kind: &[u8; 4], data: &[u8]) {
    for part in [&(data.len() as u32).to_be_bytes(), kind, data, &[0; 4]] {
        file.extend(part);
    }
}
