//! Makes art of a file, and decodes no more of it than it takes to know that it is whole.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, Weak};

use foldhash::HashMap;

use super::codec::{self, Frames};
use super::encoded::{Encoded, Reel};
use super::origin::{Origin, fingerprint};
use super::rendition::Want;
use super::{Art, markup};
use crate::assets::Store;
use crate::error::{Error, ErrorKind, Result};
use crate::lock::lock;
use crate::raster::Picture;
use crate::work::Work;

/// A still of no more pixels than this is decoded once and for all.
const TINY: usize = 128 * 128;
/// Even a PNG of one colour has fewer pixels than this for each byte, so a file with more may lack its data.
const MOST_PIXELS_A_BYTE: usize = 1100;

/// The art of each file that is in use, by its path and its fingerprint. A scene that is loaded again so decodes nothing.
type InUse = HashMap<(PathBuf, u64), Weak<Art>>;
static IN_USE: LazyLock<Mutex<InUse>> = LazyLock::new(Mutex::default);

pub(super) fn open(store: &Store, path: &Path) -> Result<Arc<Art>> {
    let bytes = store.read_asset(path, "read the picture")?;
    let key = (path.to_owned(), fingerprint(&bytes));
    let known = lock(&IN_USE).get(&key).and_then(Weak::upgrade);
    if let Some(known) = known.filter(|art| art.encoded().is_some_and(Encoded::is_sound)) {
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
        encoded.make(&Want::level(0, 0), true);
    }
    art.failure().cloned().map_or(Ok(()), Err)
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
    let (pixels, is_animated) = (header.size.area(), header.timeline.is_some());
    Work::Shapes.spend(length / 4 + 12_000, 1);
    if pixels <= TINY && !is_animated {
        Work::Shapes.spend(pixels + length, 12);
        return codec::decode(&bytes).map(Art::from).map_err(|cause| invalid(&name, cause));
    }
    let (is_doubtful, origin) = (!header.is_whole || pixels / MOST_PIXELS_A_BYTE > length, origin(bytes));
    let (is_on_loan, reel) = (origin.is_on_loan(), Decoder { name, origin, is_animated, frames: None });
    let art = Art::Encoded(Box::new(Encoded::new(header, length, is_on_loan, Box::new(reel))));
    if is_doubtful {
        decode(&art)?;
    }
    Ok(art)
}

struct Decoder {
    name: String,
    origin: Origin,
    is_animated: bool,
    /// An animation that is playing, and how many of its frames have passed.
    frames: Option<(Frames, u32)>,
}

impl Reel for Decoder {
    fn decode(&mut self, frame: u32, may_differ: bool) -> Result<Picture> {
        let fault = |cause| invalid(&self.name, cause);
        let (mut frames, passed) = match self.frames.take().filter(|&(_, passed)| passed <= frame + 1) {
            Some(playing) => playing,
            None => match self.origin.read()? {
                (_, false) if !may_differ => {
                    return Err(invalid(&self.name, "the file has changed since it was loaded"));
                }
                (bytes, true) if self.is_animated => (Frames::new(bytes).map_err(fault)?, 0),
                (bytes, _) => return Ok(codec::decode((*bytes).as_ref()).map_err(fault)?.into_picture()),
            },
        };
        (passed..=frame).try_for_each(|_| frames.advance()).map_err(fault)?;
        let picture = frames.picture().map_err(fault)?.into_picture();
        self.frames = Some((frames, frame + 1));
        Ok(picture)
    }

    fn rest(&mut self) {
        self.frames = None;
    }
}
