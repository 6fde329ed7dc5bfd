//! The Remote Framebuffer protocol of RFC 6143: the handshake, and what a viewer sends. The fuzzer includes this file.

use std::io::{self, Read, Write};

pub const RAW: i32 = 0;
pub const ZRLE: i32 = 16;
pub const DESKTOP_SIZE: i32 = -223;
const NO_SECURITY: u8 = 1;

/// How a viewer wants its pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    /// 1, 2 or 4.
    pub bytes: usize,
    pub depth: u8,
    pub is_big_endian: bool,
    /// Whether a pixel is an index into a map of colours, which the server then fills to suit the channels.
    pub is_mapped: bool,
    /// The greatest value and the shift of red, green and blue. All lie within a pixel.
    pub channels: [(u32, u32); 3],
}

impl Format {
    pub const OWN: Self =
        Self { bytes: 4, depth: 24, is_big_endian: false, is_mapped: false, channels: [(255, 16), (255, 8), (255, 0)] };

    fn parse([bits, depth, is_big_endian, is_true_color, rest @ ..]: [u8; 16]) -> io::Result<Self> {
        let given =
            |index: usize| (u16::from_be_bytes([rest[2 * index], rest[2 * index + 1]]).into(), rest[6 + index].into());
        let channels: [(u32, u32); 3] =
            if is_true_color == 0 { [(7, 5), (7, 2), (3, 0)] } else { [0, 1, 2].map(given) };
        let fits = |&(most, shift): &(u32, u32)| {
            (most + 1).is_power_of_two() && most.count_ones().max(1) + shift <= bits.into()
        };
        if ![8, 16, 32].contains(&bits) || !channels.iter().all(fits) {
            return Err(malformed("it has asked for pixels of a format that there cannot be"));
        }
        Ok(Self {
            bytes: usize::from(bits / 8),
            depth,
            is_big_endian: is_big_endian != 0,
            is_mapped: is_true_color == 0,
            channels,
        })
    }
}

#[derive(Debug, PartialEq)]
pub enum Message {
    Format(Format),
    /// The one of ours that it likes best, and whether it can follow a change of size.
    Encodings {
        encoding: i32,
        can_resize: bool,
    },
    /// An area as x, y, width and height, and whether only what has changed in it is wanted.
    Request {
        area: [u16; 4],
        is_incremental: bool,
    },
    Key {
        symbol: u32,
        is_down: bool,
    },
    Pointer {
        at: [u16; 2],
        buttons: u8,
    },
    /// Its clipboard, which is not read.
    CutText,
}

fn malformed(fault: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, fault)
}

fn bytes<const N: usize>(stream: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes).map(|()| bytes)
}

fn numbers<const N: usize>(stream: &mut impl Read) -> io::Result<[u16; N]> {
    let mut numbers = [0; N];
    numbers.iter_mut().try_for_each(|own| bytes(stream).map(|read| *own = u16::from_be_bytes(read))).map(|()| numbers)
}

/// All of the handshake before [`introduce`]. The socket's permissions are the only security, and every viewer shares the screen.
pub fn greet(from: &mut impl Read, to: &mut impl Write) -> io::Result<()> {
    to.write_all(b"RFB 003.008\n")?;
    match &bytes::<12>(from)? {
        [b'R', b'F', b'B', b' ', b'0', b'0', b'3', b'.', b'0', b'0', minor @ (b'7' | b'8'), b'\n'] => {
            to.write_all(&[1, NO_SECURITY])?;
            if bytes(from)? != [NO_SECURITY] {
                return Err(malformed("it has chosen a kind of security that was not offered"));
            } else if *minor == b'8' {
                to.write_all(&[0; 4])?;
            }
        }
        // Any other version counts as 3.3, in which the server chooses.
        version if version.starts_with(b"RFB 003.") => to.write_all(&[0, 0, 0, NO_SECURITY])?,
        _ => return Err(malformed("it does not speak RFB")),
    }
    bytes::<1>(from).map(drop)
}

/// Tells the screen's size, its name, and that its pixels are of [`Format::OWN`].
pub fn introduce(to: &mut impl Write, [width, height]: [u16; 2], name: &str) -> io::Result<()> {
    let (format, length) = ([32, 24, 0, 1, 0, 255, 0, 255, 0, 255, 16, 8, 0, 0, 0, 0], name.len() as u32);
    to.write_all(
        &[&width.to_be_bytes()[..], &height.to_be_bytes(), &format, &length.to_be_bytes(), name.as_bytes()].concat(),
    )
}

/// Reads the rest of a message that starts with `kind`. No length in it decides how much memory is taken.
pub fn read(kind: u8, stream: &mut impl Read) -> io::Result<Message> {
    Ok(match kind {
        0 => bytes::<3>(stream).and_then(|_| Format::parse(bytes(stream)?)).map(Message::Format)?,
        2 => {
            let (_padding, [count]) = (bytes::<1>(stream)?, numbers(stream)?);
            let (mut best, mut can_resize) = (None, false);
            for _ in 0..count {
                let encoding = i32::from_be_bytes(bytes(stream)?);
                best = best.or([RAW, ZRLE].contains(&encoding).then_some(encoding));
                can_resize |= encoding == DESKTOP_SIZE;
            }
            Message::Encodings { encoding: best.unwrap_or(RAW), can_resize }
        }
        3 => Message::Request { is_incremental: bytes(stream)? != [0], area: numbers(stream)? },
        4 => Message::Key { is_down: bytes::<3>(stream)?[0] != 0, symbol: u32::from_be_bytes(bytes(stream)?) },
        5 => Message::Pointer { buttons: bytes::<1>(stream)?[0], at: numbers(stream)? },
        6 => {
            let (_padding, length) = (bytes::<3>(stream)?, u32::from_be_bytes(bytes(stream)?));
            io::copy(&mut stream.take(length.into()), &mut io::sink()).map(|_| Message::CutText)?
        }
        _ => return Err(malformed(&format!("it has sent a message of the unknown type {kind}"))),
    })
}
