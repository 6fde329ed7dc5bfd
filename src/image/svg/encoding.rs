//! Turns the bytes of an SVG into text, by the encoding that they declare.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::error::quote;

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let marked = match bytes {
        [0, 0, ..] | [_, 0, 0, 0, ..] | [0xff, 0xfe, 0, 0, ..] => {
            return Err("it is in UTF-32; save it as UTF-8".into());
        }
        [b'<', 0, ..] => Some((UTF_16LE, 0)),
        [0, b'<', ..] => Some((UTF_16BE, 0)),
        _ => Encoding::for_bom(bytes),
    };
    if let Some((encoding, mark)) = marked {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
        return text.ok_or_else(|| format!("it starts as {}, but is not valid in that encoding", encoding.name()));
    }
    let label = declared(bytes);
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    let encoding = label.and_then(|label| Encoding::for_label(label.as_bytes())).map(Encoding::output_encoding);
    let text = encoding.and_then(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes));
    text.or_else(|| str::from_utf8(bytes).ok().map(Cow::from)).ok_or_else(|| match (label, encoding) {
        (None, _) => "it is not in UTF-8, and declares no other encoding".into(),
        (Some(label), None) => format!("its encoding, {}, is not supported; save it as UTF-8", quote(label)),
        (Some(label), Some(_)) => format!("it declares the encoding {}, but is not valid in it", quote(label)),
    })
}

/// The `encoding` in the XML declaration.
fn declared(bytes: &[u8]) -> Option<&str> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)
}
