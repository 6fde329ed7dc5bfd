//! Makes art of a file, and decodes no more of it than it takes to know that it is whole.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, Weak};

use foldhash::HashMap;

use super::codec::{self, Frames};
use super::encoded::{Decoded, Encoded, Failure, Reel};
use super::origin::{Origin, fingerprint};
use super::{Art, Bitmap, markup};
use crate::assets::Store;
use crate::error::{Error, ErrorKind, Result};
use crate::lock::lock;
use crate::work::Work;

/// A still of no more pixels than this is decoded once and for all.
const TINY: usize = 128 * 128;
/// Even a PNG of one colour has fewer pixels than this for each byte, so a file with more may lack its data.
const MOST_PIXELS_A_BYTE: usize = 1100;

/// The art of each file that is in use, by its path and its fingerprint. A scene that is loaded again so decodes nothing.
type InUse = HashMap<(PathBuf, u64), Weak<Art>>;
static IN_USE: LazyLock<Mutex<InUse>> = LazyLock::new(Mutex::default);

/// Whether art has bytes of its own, or may go back to its file for them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tenure {
    Owned,
    Borrowed,
}

pub(super) fn open(store: &Store, path: &Path, tenure: Tenure) -> Result<Arc<Art>> {
    let bytes = store.read_asset(path, "read the picture")?;
    if tenure == Tenure::Owned {
        return read(path.display().to_string(), bytes, Origin::owned).map(Arc::new);
    }
    let key = (path.to_owned(), fingerprint(&bytes));
    let known = lock(&IN_USE).get(&key).and_then(Weak::upgrade);
    if let Some(known) = known.filter(|art| art.encoded().is_some_and(Encoded::is_as_opened)) {
        Work::Shapes.spend(bytes.len() / 4, 1);
        return Ok(known);
    }
    let art = Arc::new(read(path.display().to_string(), bytes, |bytes| Origin::of_file(store, path, bytes, key.1))?);
    if art.encoded().is_some() {
        let mut in_use = lock(&IN_USE);
        if in_use.len() == in_use.capacity() {
            in_use.retain(|_, art| art.strong_count() > 0);
        }
        in_use.insert(key, Arc::downgrade(&art));
    }
    Ok(art)
}

pub(super) fn from_bytes(bytes: &[u8]) -> Result<Art> {
    read("picture in memory".into(), bytes.to_vec().into(), Origin::in_memory)
}

/// Decodes the first frame of art, unless that has been done, and keeps it for as long as the budget allows.
pub(super) fn decode(art: &Art) -> Result<()> {
    if let Some(encoded) = art.encoded() {
        encoded.decode_now();
    }
    art.failure().map_or(Ok(()), Err)
}

fn invalid(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Invalid, format!("{name}: {cause}"))
}

fn read(name: String, bytes: Cow<'static, [u8]>, origin: impl FnOnce(Cow<'static, [u8]>) -> Origin) -> Result<Art> {
    let length = bytes.len();
    if let Some(svg) = markup::read(&name, &bytes) {
        let svg = svg.map_err(|cause| invalid(&name, cause))?;
        Work::Shapes.spend(svg.bulk() + length + 1000, 60);
        return Ok(svg);
    }
    let header = codec::header(&name, &bytes).map_err(|cause| invalid(&name, cause))?;
    let (pixels, count) = (header.size.area(), header.timeline.as_ref().map_or(1, |own| own.delays.len() as u32));
    Work::Shapes.spend(length / 4 + 12_000, 1);
    if pixels <= TINY && count == 1 {
        Work::Shapes.spend(pixels + length, 12);
        return codec::decode(&bytes).map(Art::from).map_err(|cause| invalid(&name, cause));
    }
    let (is_doubtful, origin) = (!header.is_whole || pixels / MOST_PIXELS_A_BYTE > length, origin(bytes));
    let (is_on_loan, reel) = (origin.is_on_loan(), Decoder { name, origin, count, playing: Vec::new() });
    let art = Art::Encoded(Box::new(Encoded::new(header, length, is_on_loan, Box::new(reel))));
    if is_doubtful {
        decode(&art)?;
    }
    Ok(art)
}

struct Decoder {
    name: String,
    origin: Origin,
    /// Of its frames.
    count: u32,
    /// An animation that is playing, with the frame that it stands at. Nodes that started it at other times each have one.
    playing: Vec<(Frames, u32)>,
}

impl Decoder {
    const MOST_PLAYING: usize = 4;

    /// The animation from which a frame is reached, unless it is as soon reached from the start, and the frames that takes.
    fn nearest(&self, frame: u32) -> (Option<usize>, u32) {
        let distances = self.playing.iter().map(|&(_, at)| (frame + self.count - at) % self.count).enumerate();
        // One that has just gone round goes on, rather than being left behind.
        let nearest = distances.min_by_key(|&(_, distance)| distance).filter(|&(_, distance)| distance <= frame + 8);
        nearest.map_or((None, frame + 1), |(index, distance)| (Some(index), distance))
    }

    fn play(&mut self, mut frames: Frames, steps: u32, frame: u32) -> Result<Bitmap, String> {
        (0..steps).try_for_each(|_| frames.advance())?;
        let picture = frames.picture();
        self.playing.truncate(Self::MOST_PLAYING - 1);
        self.playing.insert(0, (frames, frame));
        picture
    }
}

impl Reel for Decoder {
    fn frames_until(&self, frame: u32) -> usize {
        self.nearest(frame).1.max(1) as usize
    }

    fn decode(&mut self, frame: u32, may_differ: bool) -> Result<Decoded, Failure> {
        let ((nearest, steps), mut is_same) = (self.nearest(frame), true);
        let bitmap = match nearest.map(|index| self.playing.remove(index).0) {
            Some(frames) => self.play(frames, steps, frame),
            None => {
                let bytes;
                (bytes, is_same) = self.origin.read().map_err(|error| Failure { error, may_pass: true })?;
                match is_same {
                    true if self.count > 1 => Frames::new(bytes).and_then(|frames| self.play(frames, steps, frame)),
                    true => codec::decode((*bytes).as_ref()),
                    false if may_differ => codec::decode((*bytes).as_ref()).inspect(|_| {
                        self.origin.adopt((*bytes).as_ref());
                        self.count = 1;
                    }),
                    false => Err("the file has changed since it was loaded".into()),
                }
            }
        };
        let bitmap = bitmap.map_err(|cause| Failure { error: invalid(&self.name, cause), may_pass: !is_same })?;
        Ok(Decoded { picture: bitmap.into_picture(), is_same })
    }

    fn rest(&mut self) {
        self.playing.clear();
    }
}
