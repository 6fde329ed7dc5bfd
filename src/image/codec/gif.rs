//! Finds the frames of a GIF, and decodes each by itself.
//!
//! The blocks are walked here, since the gif crate refuses small faults in them that browsers pass over.

use std::io::Read;
use std::time::Duration;

use super::canvas::{Disposal, Frame};
use super::contents::{Contents, frames_within_limits};
use super::samples::{Pixels, opaque, widen};
use super::{CUT_SHORT, within_limits};
use crate::geometry::PixelSize;

const EXTENSION: u8 = b'!';
const IMAGE: u8 = b',';
const TRAILER: u8 = b';';
const GRAPHIC_CONTROL: u8 = 0xf9;
const APPLICATION: u8 = 0xff;

/// What an extension says of the next frame.
#[derive(Clone, Copy, Default)]
struct Control {
    disposal: u8,
    hundredths: u16,
    transparent: Option<u8>,
}

pub(super) fn survey(bytes: &[u8]) -> Result<Contents, String> {
    let mut reader = Reader(bytes);
    reader.take(6)?;
    let screen = reader.size()?;
    let flags = reader.take(3)?[0];
    let palette = reader.palette(flags)?.to_vec();
    let (mut frames, mut transparent, mut plays) = (Vec::new(), Vec::new(), Some(1));
    let (mut control, mut may_end) = (None::<Control>, false);
    let is_whole = loop {
        if reader.0.is_empty() && may_end {
            break false;
        }
        let start = bytes.len() - reader.0.len();
        match reader.byte()? {
            EXTENSION => {
                match (reader.byte()?, reader.sub_blocks()?) {
                    (GRAPHIC_CONTROL, &[4..=255, flags, low, high, index, ..]) => {
                        let (hundredths, transparent) = (u16::from_le_bytes([low, high]), flags & 1 == 1);
                        let transparent = transparent.then_some(index);
                        control = Some(Control { disposal: flags >> 2 & 7, hundredths, transparent });
                    }
                    (APPLICATION, data) => plays = loop_count(data).unwrap_or(plays),
                    _ => {}
                }
                may_end = control.is_none() && !frames.is_empty();
            }
            IMAGE => {
                let control = control.take().unwrap_or_default();
                frames.push(reader.frame(start, control)?);
                transparent.push((start, control.transparent));
                frames_within_limits(frames.len())?;
                may_end = true;
            }
            TRAILER => break true,
            // Some encoders end a block twice. A download that stopped may also leave zeros, up to the end.
            0 => may_end = false,
            _ if may_end => break false,
            other => return Err(format!("it has a block of the unknown kind {other:#04x}")),
        }
    };
    // As in browsers, the canvas grows to hold the first frame, and cuts off the others.
    let first = frames.first().ok_or("it has no frames")?;
    let (right, bottom) = (first.left + first.size.width, first.top + first.size.height);
    let size = within_limits(screen.width.max(right), screen.height.max(bottom))?;
    let decode = move |bytes: &[u8], frame: &Frame| {
        let index = transparent.partition_point(|&(start, _)| start < frame.data.start);
        decode(&bytes[frame.data.clone()], frame.size, &palette, transparent[index].1)
    };
    Ok(Contents { is_whole, plays, ..Contents::new(size, frames, decode) })
}

/// How often the file plays, if this application's extension tells.
fn loop_count(data: &[u8]) -> Option<Option<u32>> {
    let data = data.strip_prefix(b"\x0bNETSCAPE2.0").or_else(|| data.strip_prefix(b"\x0bANIMEXTS1.0"))?;
    let &[3..=255, 1, low, high, ..] = data else { return None };
    // The count is of repeats, after the first play.
    let repeats = u32::from(u16::from_le_bytes([low, high]));
    Some((repeats > 0).then_some(repeats + 1))
}

/// Decodes an image's block.
fn decode(block: &[u8], size: PixelSize, palette: &[u8], transparent: Option<u8>) -> Result<Pixels, String> {
    // The start of a file with a palette of two colours, since the decoder insists on one.
    const START: &[u8] = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\0\0\0";
    if size.is_empty() {
        return Ok(Vec::new());
    }
    let explain = |cause| format!("its pixels are damaged: {cause}");
    let mut decoder = gif::Decoder::new(START.chain(block).chain(&[TRAILER][..])).map_err(explain)?;
    let own_palette = decoder.next_frame_info().map_err(explain)?.and_then(|frame| frame.palette.as_deref());
    let mut colors = [opaque([0; 3]); 256];
    for (color, &samples) in colors.iter_mut().zip(own_palette.unwrap_or(palette).as_chunks().0) {
        *color = opaque(samples);
    }
    if let Some(index) = transparent {
        colors[usize::from(index)] = [0; 4];
    }
    let mut pixels = vec![[0; 4]; size.area()];
    decoder.read_into_buffer(pixels.as_flattened_mut()).map_err(explain)?;
    widen(&mut pixels, |[index]| colors[usize::from(index)]);
    Ok(pixels)
}

/// The bytes that are still to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], &'static str> {
        self.0.split_off(..count).ok_or(CUT_SHORT)
    }

    fn byte(&mut self) -> Result<u8, &'static str> {
        Ok(self.take(1)?[0])
    }

    fn number(&mut self) -> Result<u32, &'static str> {
        Ok(u16::from_le_bytes([self.byte()?, self.byte()?]).into())
    }

    fn size(&mut self) -> Result<PixelSize, &'static str> {
        Ok(PixelSize::new(self.number()?, self.number()?))
    }

    fn palette(&mut self, flags: u8) -> Result<&'a [u8], &'static str> {
        self.take(if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) })
    }

    /// A run of sub-blocks, each with its length before it.
    fn sub_blocks(&mut self) -> Result<&'a [u8], &'static str> {
        let all = self.0;
        while let length @ 1.. = self.byte()? {
            self.take(length.into())?;
        }
        Ok(&all[..all.len() - self.0.len()])
    }

    /// The rest of an image's block, whose first byte was at `start`.
    fn frame(&mut self, start: usize, control: Control) -> Result<Frame, String> {
        let before = self.0.len() + 1;
        let (left, top, size, flags) = (self.number()?, self.number()?, self.size()?, self.byte()?);
        if !size.is_empty() {
            within_limits(size.width, size.height)?;
        }
        self.palette(flags)?;
        let _code_size = self.byte()?;
        self.sub_blocks()?;
        let disposal = match control.disposal {
            2 => Disposal::Clear,
            // Some encoders set the third bit where the standard means the number 3.
            3 | 4 => Disposal::Restore,
            _ => Disposal::Keep,
        };
        let (delay, blends) = (Duration::from_millis(10) * control.hundredths.into(), control.transparent.is_some());
        Ok(Frame { left, top, size, delay, blends, disposal, data: start..start + before - self.0.len() })
    }
}
