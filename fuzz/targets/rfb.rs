//! Reads what a VNC viewer sends, and answers its requests in the formats that it asks for.
#![no_main]

#[path = "../../src/outlet/vnc/encode.rs"]
mod encode;
#[path = "../../src/outlet/vnc/protocol.rs"]
mod protocol;

use std::io::{self, Read};

use libfuzzer_sys::fuzz_target;
use protocol::{Format, Message, RAW, ZRLE};

fuzz_target!(|input: &[u8]| drop(converse(input)));

fn converse(mut input: &[u8]) -> io::Result<()> {
    let (all, mut format, mut encoding, mut encoder) = (input, Format::OWN, RAW, encode::Encoder::new());
    protocol::greet(&mut input, &mut io::sink())?;
    protocol::introduce(&mut io::sink(), [70, 70], "rfb")?;
    loop {
        let mut kind = [0];
        input.read_exact(&mut kind)?;
        match protocol::read(kind[0], &mut input)? {
            Message::Format(asked) => format = asked,
            Message::Encodings { encoding: best, .. } => encoding = best,
            Message::Request { area: [.., width, height], is_incremental } => {
                let [width, height] = [width, height].map(|side| side % 70 + 1);
                let colors = all.iter().map(|&byte| u32::from(byte).wrapping_mul(2_654_435_761)).cycle();
                let (words, mut out) = (Vec::from_iter(colors.take(usize::from(width * height))), Vec::new());
                encoder.update(&mut io::sink(), format, encoding, &[]).unwrap();
                encoder.update(&mut out, format, encoding, &[([0, 0, width, height], words)]).unwrap();
                let told = || 4 + u32::from_be_bytes(out[16..20].try_into().unwrap()) as usize;
                assert_eq!(out.len() - 16, if encoding == ZRLE { told() } else { usize::from(width * height) * format.bytes });
                if !is_incremental {
                    encode::resize(&mut out, [width, height]).unwrap();
                }
            }
            Message::Key { .. } | Message::Pointer { .. } | Message::CutText => {}
        }
    }
}
