//! A bitmap that stays in its file, and is decoded whenever pixels are needed that have not been kept.

use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use foldhash::HashMap;

use super::View;
use super::codec::{Header, Timeline};
use super::pyramid::{halve, halved, level_for, resized, size_of};
use super::rendition::{Kept, Rendition, Scaling, Shelf, Want};
use crate::error::Error;
use crate::geometry::{PixelRect, PixelSize};
use crate::lock::lock;
use crate::raster::{Cuts, Picture};
use crate::work::{self, BYTE, Work};

/// A bitmap of no more pixels than this is stretched tile by tile, and so is a sheet of sprites with 16 times as many.
const SMALL: usize = 1 << 18;
/// The longer side of the copy that is left if the file goes.
const KEEPSAKE: u32 = 64;

/// Gives the frames of a file. It is a trait so that a program which opens no file links no decoder.
pub(super) trait Reel: Send {
    /// Decodes a frame. Only if `may_differ` may it come from a file that has changed since it was opened.
    fn decode(&mut self, frame: u32, may_differ: bool) -> Result<Decoded, Failure>;
    /// How many frames it has to decode to get to this one.
    fn frames_until(&self, frame: u32) -> usize;
    /// Lets go of what it holds for the next frame.
    fn rest(&mut self);
}

pub(super) struct Decoded {
    pub picture: Picture,
    /// Whether the file is as it was.
    pub is_same: bool,
}

pub(super) struct Failure {
    pub error: Error,
    /// Whether it comes of the file's being gone or changed, which may not last.
    pub may_pass: bool,
}

pub(crate) struct Encoded {
    size: PixelSize,
    /// The bytes of the file.
    length: usize,
    /// Whether the file can change or go.
    is_on_loan: bool,
    /// When each frame of an animation ends, and how often it plays.
    timeline: Option<(Box<[Duration]>, Option<u32>)>,
    reel: Mutex<Box<dyn Reel>>,
    made: Mutex<Made>,
}

#[derive(Default)]
struct Made {
    /// They live while they are shown or [kept](Kept).
    renditions: HashMap<Want, Weak<Rendition>>,
    keepsake: Option<Arc<Rendition>>,
    failure: Option<Failure>,
    /// Whether it shows what its file has become since it was opened.
    has_changed: bool,
    /// The count of work under which it was last decoded, and how often.
    decodes: (Option<u64>, u32),
    /// Whether the file has been found changed or gone.
    is_lost: bool,
}

impl Made {
    fn alive(&self) -> impl Iterator<Item = Arc<Rendition>> {
        self.renditions.values().filter_map(Weak::upgrade)
    }
}

impl Encoded {
    pub(super) fn new(header: Header, length: usize, is_on_loan: bool, reel: Box<dyn Reel>) -> Self {
        let timeline = header.timeline.map(|Timeline { delays, plays }| {
            let ends = delays.into_iter().scan(Duration::ZERO, |end, delay| {
                *end += delay;
                Some(*end)
            });
            (ends.collect(), plays)
        });
        Self { size: header.size, length, is_on_loan, timeline, reel: Mutex::new(reel), made: Mutex::default() }
    }

    pub fn size(&self) -> PixelSize {
        self.size
    }

    /// Why it could not be decoded, once that has been tried.
    pub fn failure(&self) -> Option<Error> {
        lock(&self.made).failure.as_ref().map(|failure| failure.error.clone())
    }

    /// Whether what it gives is still what its file held when it was opened.
    pub(super) fn is_as_opened(&self) -> bool {
        self.is_sound() && !lock(&self.made).has_changed
    }

    fn is_sound(&self) -> bool {
        let made = lock(&self.made);
        made.failure.is_none() && !made.is_lost
    }

    pub fn is_animated(&self) -> bool {
        self.timeline.is_some()
    }

    /// The frame that shows after it has played for this long, and for how much longer unless it is the last for good.
    pub fn frame_at(&self, played: Duration) -> (u32, Option<Duration>) {
        let Some((ends, plays)) = &self.timeline else { return (0, None) };
        let (last, length) = (ends.len() - 1, ends[ends.len() - 1].as_nanos());
        let rounds_left = plays.map(|plays| u128::from(plays).saturating_sub(played.as_nanos() / length));
        let within = Duration::from_nanos_u128(played.as_nanos() % length);
        match (ends.partition_point(|&end| end <= within), rounds_left) {
            (_, Some(0)) => (last as u32, None),
            (frame, Some(1)) if frame == last => (last as u32, None),
            (frame, _) => (frame as u32, Some(ends[frame] - within)),
        }
    }

    /// What to hold while it is shown by these cuts, on a screen of so many pixels.
    pub fn want(&self, view: View, cuts: [Cuts; 2], screen: usize) -> Want {
        let want = self.scaled(view, cuts);
        let is_small = self.size.area() <= if view.is_part { 16 * SMALL } else { SMALL };
        let is_huge = want.scaling.is_some_and(|scaling| scaling.area().area() > 2 * screen as u64);
        if is_small || is_huge { Want { scaling: None, ..want } } else { want }
    }

    fn scaled(&self, view: View, cuts: [Cuts; 2]) -> Want {
        let (level, cuts) = level_for(self.size, view, cuts);
        Want { frame: view.frame, level, scaling: Some(Scaling::new(cuts, view.is_nearest)) }
    }

    /// The pixels that would have to be decoded to make it.
    pub fn pixels_to_decode(&self, want: &Want) -> usize {
        if self.find(want).or_else(|| self.find_level(want)).is_some() || !self.is_sound() {
            return 0;
        }
        // Another thread that is decoding it would have to be waited for.
        self.reel.try_lock().map_or(usize::MAX, |reel| self.size.area().saturating_mul(reel.frames_until(want.frame)))
    }

    /// Decodes the first frame, unless it is there, and keeps it for as long as the budget allows.
    pub(super) fn decode_now(&self) {
        let want = Want::level(0, 0);
        if let Some(picture) = self.find(&want).is_none().then(|| self.decode(0)).flatten() {
            let whole = Rendition::new(want, picture);
            self.keep_a_keepsake(&whole);
            self.keep(&whole, Shelf::Lasting);
        }
    }

    fn find(&self, want: &Want) -> Option<Arc<Rendition>> {
        let found = lock(&self.made).renditions.get(want)?.upgrade()?;
        Kept::get().touch(&found);
        Some(found)
    }

    /// The smallest level that is there, and from which it can be made.
    fn find_level(&self, want: &Want) -> Option<Arc<Rendition>> {
        (0..=want.level).rev().find_map(|level| self.find(&Want::level(want.frame, level)))
    }

    /// Finds a rendition or makes it, on any thread. There is none if the file fails or the allowance of work has gone.
    ///
    /// `is_reused` tells that the level which it is made from will be needed again.
    pub fn make(&self, want: &Want, is_reused: bool) -> Option<Arc<Rendition>> {
        if let Some(found) = self.find(want) {
            return Some(found);
        }
        // One that is shown at a second size is being zoomed, or shown twice.
        let is_reused = is_reused || !want.is_scaled() || lock(&self.made).alive().next().is_some();
        let mut level = match self.find_level(want) {
            Some(level) if level.want.level == want.level => level,
            Some(level) => Work::Shapes.spend(level.picture.bounds().area(), 6).then_some(level)?,
            None => Rendition::new(Want::level(want.frame, 0), self.decode(want.frame)?),
        };
        while level.want.level < want.level {
            level = Rendition::new(Want::level(want.frame, level.want.level + 1), halve(&level.picture));
        }
        self.keep_a_keepsake(&level);
        let made = match want.scaling {
            None => level.clone(),
            Some(own) => Rendition::new(*want, level.picture.stretch(own.cuts(), own.is_nearest, own.area())),
        };
        if !Work::Shapes.spend(made.picture.bytes(), BYTE) {
            return None;
        }
        if want.is_scaled() {
            self.keep(&made, Shelf::Passing);
        }
        match self.is_animated() {
            true if !want.is_scaled() => self.keep(&level, Shelf::Passing),
            false if is_reused => self.keep(&level, Shelf::Lasting),
            _ => {}
        }
        Some(made)
    }

    fn keep(&self, rendition: &Arc<Rendition>, shelf: Shelf) {
        let mut made = lock(&self.made);
        made.renditions.retain(|_, other| other.strong_count() > 0);
        made.renditions.insert(rendition.want, Arc::downgrade(rendition));
        drop(made);
        Kept::get().keep(rendition, shelf);
    }

    fn keep_a_keepsake(&self, from: &Rendition) {
        if !self.is_on_loan || lock(&self.made).keepsake.is_some() {
            return;
        }
        let (mut size, mut want) = (size_of(&from.picture), from.want);
        while size.width.max(size.height) > KEEPSAKE {
            (size, want.level) = (halved(size), want.level + 1);
        }
        // Reading every pixel would take as long as decoding did.
        let picked = resized(&from.picture, PixelSize::new(4 * size.width, 4 * size.height), true);
        lock(&self.made).keepsake = Some(Rendition::new(want, resized(&picked, size, false)));
    }

    fn decode(&self, frame: u32) -> Option<Picture> {
        let mut reel = lock(&self.reel);
        if !self.is_sound() || !Work::Shapes.spend(self.decoding_cost(reel.frames_until(frame)), 1) {
            return None;
        }
        Kept::get().make_room(4 * self.size.area());
        let has_keepsake = lock(&self.made).keepsake.is_some();
        let decoded = reel.decode(frame, !has_keepsake);
        let mut made = lock(&self.made);
        made.has_changed |= decoded.as_ref().is_ok_and(|decoded| !decoded.is_same);
        match decoded {
            Ok(Decoded { picture, .. }) if size_of(&picture) == self.size => return Some(picture),
            Ok(Decoded { picture, .. }) => return Some(resized(&picture, self.size, false)),
            Err(Failure { error, may_pass: true }) if has_keepsake => {
                made.is_lost = true;
                warn!("{error}; what is left of the picture is shown, which may be blurred");
            }
            Err(failure) => made.failure = Some(failure),
        }
        None
    }

    /// A photo takes time in proportion to its file, as reading that does, so it is free. What counts is a file that swells
    /// far beyond its size, and one that is decoded again and again.
    fn decoding_cost(&self, frames: usize) -> usize {
        let (pixels, count) = (self.size.area(), work::count());
        let (last, times) = &mut lock(&self.made).decodes;
        *times = if std::mem::replace(last, count) == count { times.saturating_add(1) } else { 1 };
        match self.is_animated() {
            true => pixels.saturating_mul(frames + 3).saturating_mul(2),
            false if *times > 2 => 12 * pixels,
            false => pixels.saturating_sub(self.length.saturating_mul(16)) * if pixels > 25_000_000 { 12 } else { 2 },
        }
    }

    /// The best rendition to make do with for these cuts, which of several frames is the latest.
    pub fn rough(&self, cuts: [Cuts; 2]) -> Option<Arc<Rendition>> {
        let made = lock(&self.made);
        let fineness = |own: &Rendition| Some(own.stand_in(self.size, cuts)?.1 as u64);
        let usable = made.alive().chain(made.keepsake.clone()).filter_map(|own| Some((fineness(&own)?, own)));
        usable.max_by_key(|(fineness, own)| (*fineness, own.id)).map(|(_, own)| own)
    }

    /// Tells that nothing shows it any longer.
    pub fn rest(&self) {
        if let Ok(mut reel) = self.reel.try_lock() {
            reel.rest();
            let mut made = lock(&self.made);
            // The file may be back by the time that it is shown again.
            made.is_lost = false;
            made.failure.take_if(|failure| failure.may_pass);
        }
    }

    pub(super) fn stretch(&self, view: View, cuts: [Cuts; 2], area: PixelRect) -> Picture {
        let exact = || {
            let want = self.scaled(view, cuts);
            if let Some(scaled) = self.find(&want).filter(|own| own.picture.bounds().covers(area)) {
                return Some(scaled.picture.part(area));
            }
            let level = self.make(&Want { scaling: None, ..want }, true)?;
            Some(level.picture.stretch(want.scaling?.cuts(), view.is_nearest, area))
        };
        let rough = || {
            let made = lock(&self.made);
            let named = made.alive().chain(made.keepsake.clone()).find(|own| Some(own.id) == view.rough);
            drop(made);
            let rough = named.or_else(|| self.rough(cuts))?;
            Some(rough.picture.stretch(rough.stand_in(self.size, cuts)?.0, view.is_nearest, area))
        };
        view.rough.is_none().then(exact).flatten().or_else(rough).unwrap_or_else(|| Picture::clear(area))
    }
}

impl Drop for Encoded {
    fn drop(&mut self) {
        lock(&self.made).alive().for_each(|rendition| Kept::get().forget(&rendition));
    }
}
