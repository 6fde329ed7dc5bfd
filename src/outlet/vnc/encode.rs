//! Writes updates of the screen, in Raw or ZRLE. The fuzzer includes this file.

use std::io::{self, Write};
use std::ops::Range;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::protocol::{DESKTOP_SIZE, Format, ZRLE};

const TILE: usize = 64;
const LARGEST_PALETTE: usize = 127;

/// An area as x, y, width and height, which is not empty, with its rows of `0xFFRRGGBB` words.
pub type Patch = ([u16; 4], Vec<u32>);

/// One viewer's updates share a stream of zlib.
pub struct Encoder {
    zlib: ZlibEncoder<Vec<u8>>,
    has_sent_map: bool,
}

fn start(out: &mut impl Write, areas: usize) -> io::Result<()> {
    out.write_all(&(areas as u32).to_be_bytes())
}

fn head(out: &mut impl Write, area: [u16; 4], encoding: i32) -> io::Result<()> {
    out.write_all(area.map(u16::to_be_bytes).as_flattened()).and_then(|()| out.write_all(&encoding.to_be_bytes()))
}

pub fn resize(out: &mut impl Write, [width, height]: [u16; 2]) -> io::Result<()> {
    start(out, 1).and_then(|()| head(out, [0, 0, width, height], DESKTOP_SIZE))
}

impl Encoder {
    pub fn new() -> Self {
        Self { zlib: ZlibEncoder::new(Vec::new(), Compression::fast()), has_sent_map: false }
    }

    /// There may be at most `u16::MAX` patches.
    pub fn update(&mut self, out: &mut impl Write, format: Format, encoding: i32, patches: &[Patch]) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_sent_map, format.is_mapped) && format.is_mapped {
            out.write_all(&[1, 0, 0, 0, 1, 0])?;
            let color =
                |index: u32| format.channels.map(|(most, shift)| ((index >> shift & most) * 0xffff / most) as u16);
            (0..256).flat_map(color).try_for_each(|channel| out.write_all(&channel.to_be_bytes()))?;
        }
        start(out, patches.len())?;
        let (packer, mut bytes) = (Packer::new(format, encoding == ZRLE), Vec::new());
        for (area, words) in patches {
            head(out, *area, encoding)?;
            let width = usize::from(area[2]);
            for band in words.chunks(width * TILE) {
                bytes.clear();
                if encoding != ZRLE {
                    band.iter().for_each(|&word| packer.put(packer.pack(word), &mut bytes));
                    out.write_all(&bytes)?;
                    continue;
                }
                for left in (0..width).step_by(TILE) {
                    let words = band.chunks(width).flat_map(|row| &row[left..width.min(left + TILE)]);
                    tile(&Vec::from_iter(words.map(|&word| packer.pack(word))), &packer, &mut bytes);
                }
                self.zlib.write_all(&bytes)?;
            }
            if encoding == ZRLE {
                self.zlib.flush()?;
                let compressed = std::mem::take(self.zlib.get_mut());
                out.write_all(&(compressed.len() as u32).to_be_bytes()).and_then(|()| out.write_all(&compressed))?;
            }
        }
        Ok(())
    }
}

/// Turns words into a viewer's pixels.
struct Packer {
    /// What each level of red, green and blue adds to a pixel.
    levels: [[u32; 256]; 3],
    is_big_endian: bool,
    /// Which of a pixel's four bytes are sent.
    sent: Range<usize>,
}

impl Packer {
    /// ZRLE leaves out a byte that no channel uses.
    fn new(Format { bytes, depth, is_big_endian, is_mapped, channels }: Format, is_compact: bool) -> Self {
        let levels =
            channels.map(|(most, shift)| std::array::from_fn(|level| ((level as u32 * most + 127) / 255) << shift));
        let used = in_order(levels.iter().fold(0, |all, own: &[u32; 256]| all | own[255]), is_big_endian);
        let sent = match (bytes, is_compact && depth <= 24 && !is_mapped, used) {
            (4, true, [.., 0]) => 0..3,
            (4, true, [0, ..]) => 1..4,
            _ if is_big_endian => 4 - bytes..4,
            _ => 0..bytes,
        };
        Self { levels, is_big_endian, sent }
    }

    fn pack(&self, word: u32) -> u32 {
        let [_, red, green, blue] = word.to_be_bytes().map(usize::from);
        self.levels[0][red] | self.levels[1][green] | self.levels[2][blue]
    }

    fn put(&self, pixel: u32, out: &mut Vec<u8>) {
        out.extend_from_slice(&in_order(pixel, self.is_big_endian)[self.sent.clone()]);
    }
}

fn in_order(pixel: u32, is_big_endian: bool) -> [u8; 4] {
    if is_big_endian { pixel.to_be_bytes() } else { pixel.to_le_bytes() }
}

/// Adds a tile as one colour, as runs with or without a palette, or plainly, whichever is the shortest.
fn tile(pixels: &[u32], packer: &Packer, out: &mut Vec<u8>) {
    let (runs, size) = (Vec::from_iter(pixels.chunk_by(u32::eq)), packer.sent.len());
    let mut palette = Vec::new();
    for run in &runs {
        if let (Err(place), true) = (palette.binary_search(&run[0]), palette.len() <= LARGEST_PALETTE) {
            palette.insert(place, run[0]);
        }
    }
    let put_length = |run: &[u32], out: &mut Vec<u8>| {
        out.extend(std::iter::repeat_n(255, (run.len() - 1) / 255).chain([((run.len() - 1) % 255) as u8]));
    };
    let (plain, by_runs) = (pixels.len() * size, runs.len() * (size + 1));
    let by_palette = palette.len() * size + runs.iter().map(|run| run.len().min(2)).sum::<usize>();
    if let [color] = palette[..] {
        out.push(1);
        packer.put(color, out);
    } else if palette.len() <= LARGEST_PALETTE && by_palette < plain.min(by_runs) {
        out.push(128 + palette.len() as u8);
        palette.iter().for_each(|&color| packer.put(color, out));
        for run in runs {
            out.push(palette.partition_point(|&color| color < run[0]) as u8 | u8::from(run.len() > 1) << 7);
            if run.len() > 1 {
                put_length(run, out);
            }
        }
    } else if by_runs < plain {
        out.push(128);
        for run in runs {
            packer.put(run[0], out);
            put_length(run, out);
        }
    } else {
        out.push(0);
        pixels.iter().for_each(|&pixel| packer.put(pixel, out));
    }
}
