//! Unpacks a web font, WOFF or WOFF2, into the TrueType or OpenType font that it holds. The only user of wuff.

use super::face::FontBytes;

/// The font in a web font. Any other bytes are handed back.
pub(super) fn unpack(bytes: FontBytes) -> Result<FontBytes, String> {
    let format = match bytes.first_chunk() {
        Some(b"wOFF") => "WOFF",
        Some(b"wOF2") => "WOFF2",
        _ => return Ok(bytes),
    };
    #[cfg(feature = "woff")]
    return decompress(&bytes).map(FontBytes::from).map_err(|cause| format!("not a usable {format} font: {cause}"));
    #[cfg(not(feature = "woff"))]
    Err(format!("{format} needs rimlight's `woff` feature, which this build lacks"))
}

#[cfg(feature = "woff")]
fn decompress(bytes: &[u8]) -> Result<Vec<u8>, String> {
    // wuff holds WOFF2 to these two, and WOFF to none. Real fonts shrink to a twentieth at best.
    const MOST_BYTES: u64 = 128 << 20;
    const MOST_RATIO: u64 = 100;
    const CUT_SHORT: &str = "the file is cut short";

    let field = |at: usize| {
        let digits = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or(CUT_SHORT);
        digits.map(|&digits| u64::from(u32::from_be_bytes(digits)))
    };
    let (is_first_version, length, tables) = (bytes.starts_with(b"wOFF"), field(8)?, (field(12)? >> 16) as usize);
    if length > bytes.len() as u64 {
        return Err(CUT_SHORT.into());
    }
    // The directory of a font cannot state more.
    if !(1..4096).contains(&tables) {
        return Err(format!("it claims to have {tables} tables"));
    }
    let unpacked = if is_first_version {
        let sizes = (0..tables).map(|table| 44 + 20 * table).map(|entry| Ok(field(entry + 8)?.max(field(entry + 12)?)));
        sizes.sum::<Result<u64, &str>>()?
    } else {
        field(16)?
    };
    let limit = || format!("the limit of {} MiB, or of {MOST_RATIO} times its own size", MOST_BYTES >> 20);
    if unpacked > MOST_BYTES.min(MOST_RATIO * length) {
        return Err(format!("it unpacks to {unpacked} bytes, which is past {}", limit()));
    }
    let decompress = if is_first_version { wuff::decompress_woff1 } else { wuff::decompress_woff2 };
    let font = std::panic::catch_unwind(|| decompress(&bytes[..length as usize])).ok().and_then(Result::ok);
    let font = font.ok_or_else(|| format!("it is damaged, or unpacks past {}", limit()))?;
    crate::work::Work::Text.spend(font.len(), 15);
    Ok(font)
}
