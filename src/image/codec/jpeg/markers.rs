//! Walks a JPEG from marker to marker, to count its scans and find how it ends.

use std::io::BufRead;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// At its end marker. What follows, such as a motion photo's video, is not the picture's.
    Marker,
    /// With no marker, in the scan that completes the picture. Only decoding can tell whether that is whole.
    InLastScan { is_progressive: bool },
    /// Inside a segment, or before the scan that would complete the picture.
    Early,
    /// At an end marker that the walk overshot, since damage in a scan looks like the start of a segment.
    Damaged,
}

pub(super) struct Markers {
    pub ending: Ending,
    pub scans: usize,
    /// Whether it has any part of an ICC profile.
    #[cfg_attr(not(feature = "color-profiles"), expect(dead_code))]
    pub has_profile: bool,
}

impl Markers {
    pub fn read(mut bytes: &[u8]) -> Self {
        let (mut scans, mut has_profile, mut progress) = (0, false, Progress::default());
        let ending = loop {
            let marker = match next_marker(&mut bytes) {
                Some(0xd9) => break Ending::Marker,
                Some(marker) => marker,
                None if scans > 0 && progress.is_complete() => {
                    break Ending::InLastScan { is_progressive: progress.is_progressive };
                }
                None => break Ending::Early,
            };
            let Some(segment) = segment(&mut bytes) else {
                break if bytes.ends_with(&[0xff, 0xd9]) { Ending::Damaged } else { Ending::Early };
            };
            match marker {
                0xc0..=0xc3 => progress = Progress::new(segment, marker == 0xc2),
                0xda => {
                    scans += 1;
                    progress.add_scan(segment);
                }
                0xe2 => has_profile |= segment.starts_with(b"ICC_PROFILE\0"),
                _ => {}
            }
        };
        Self { ending, scans, has_profile }
    }
}

/// Moves past the next marker that has a segment or ends the file.
fn next_marker(bytes: &mut &[u8]) -> Option<u8> {
    loop {
        bytes.skip_until(0xff).ok()?;
        // The others are a stuffed byte, padding, and the markers that stand alone.
        if let marker @ (0xc0..=0xcf | 0xd9..=0xfe) = *bytes.first()? {
            *bytes = &bytes[1..];
            return Some(marker);
        }
    }
}

fn segment<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u16::from_be_bytes(*bytes.first_chunk()?).max(2);
    Some(&bytes.split_off(..usize::from(length))?[2..])
}

/// What the scans so far have left to come.
#[derive(Default)]
struct Progress {
    is_progressive: bool,
    /// Each component's id, with a bit for each coefficient that is not yet at its full precision.
    missing: Vec<(u8, u64)>,
}

impl Progress {
    fn new(frame: &[u8], is_progressive: bool) -> Self {
        let ids = frame.iter().skip(6).step_by(3).take(4);
        Self { is_progressive, missing: ids.map(|&id| (id, u64::MAX)).collect() }
    }

    fn add_scan(&mut self, scan: &[u8]) {
        let &[_, ref components @ .., first, last, precision] = scan else { return };
        let completed = match (self.is_progressive, precision & 15) {
            (false, _) => u64::MAX,
            (true, 0) => (u64::MAX << first.min(63)) & (u64::MAX >> (63 - last.min(63))),
            (true, _) => 0,
        };
        for (id, missing) in &mut self.missing {
            if components.iter().step_by(2).any(|scanned| scanned == id) {
                *missing &= !completed;
            }
        }
    }

    fn is_complete(&self) -> bool {
        self.missing.iter().all(|&(_, missing)| missing == 0)
    }
}
