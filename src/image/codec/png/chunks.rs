//! Splits a PNG into its chunks.

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The bytes of a chunk's length, kind and CRC.
pub(super) const FRAMING: usize = 12;

/// The kind and the data of each whole chunk, in bytes that start with one.
pub(super) fn split(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first_chunk()?;
        let (kind, rest) = rest.split_first_chunk()?;
        let data = rest.get(..u32::from_be_bytes(*length) as usize)?;
        bytes = bytes.get(data.len() + FRAMING..)?;
        Some((kind, data))
    })
}

/// The data of a file's first chunk of some kind, if that comes before the pixels.
pub(super) fn before_pixels<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    let mut chunks = split(file.get(SIGNATURE.len()..)?).take_while(|&(kind, _)| kind != b"IDAT");
    chunks.find_map(|(kind, data)| (kind == wanted).then_some(data))
}
