//! The copy of the screen that viewers are sent, and what each of them lacks of it.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use slotmap::{DefaultKey, SlotMap};

use super::encode::Patch;
use super::protocol::{Format, Message, RAW};
use crate::lock::lock;
use crate::render::{Damage, Region};
use crate::{PixelRect, PixelSize};

/// Nobody encodes or writes while they hold it, so no viewer can hold up a frame.
#[derive(Default)]
pub(super) struct Shared {
    screen: Mutex<Screen>,
    changed: Condvar,
}

#[derive(Default)]
pub(super) struct Screen {
    /// Empty until a frame has been drawn for a viewer.
    pub size: PixelSize,
    pub words: Vec<u32>,
    pub viewers: SlotMap<DefaultKey, Viewer>,
}

pub(super) struct Viewer {
    pub damage: Damage,
    /// If it has asked for only a part, all outside that is damaged too. Kept in cells, that would spill into the part.
    current: Option<PixelRect>,
    /// The size that it knows of.
    size: PixelSize,
    /// The area that it has asked for, and whether it must be answered even if there is nothing to send.
    request: Option<(PixelRect, bool)>,
    format: Format,
    encoding: i32,
    can_resize: bool,
}

pub(super) enum Update {
    Patches(Format, i32, Vec<Patch>),
    Resize([u16; 2]),
    /// The size has changed, and the viewer cannot follow.
    Lost,
}

fn sides(size: PixelSize) -> [u16; 2] {
    [size.width, size.height].map(|side| side as u16)
}

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, Screen> {
        lock(&self.screen)
    }

    /// Changes the screen, and has the viewers look at it again.
    pub fn change<T>(&self, change: impl FnOnce(&mut Screen) -> T) -> T {
        let result = change(&mut self.lock());
        self.changed.notify_all();
        result
    }

    /// Waits until `take` gives something, or the viewer has gone.
    fn wait<T>(
        &self,
        viewer: DefaultKey,
        mut take: impl FnMut(&mut Viewer, PixelSize, &[u32]) -> Option<T>,
    ) -> Option<T> {
        let mut screen = self.lock();
        loop {
            let Screen { size, words, viewers } = &mut *screen;
            let own = viewers.get_mut(viewer)?;
            if let Some(taken) = (!size.is_empty()).then(|| take(own, *size, words)).flatten() {
                return Some(taken);
            }
            screen = self.changed.wait(screen).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Waits for the first frame.
    pub fn size_for(&self, viewer: DefaultKey) -> Option<[u16; 2]> {
        self.wait(viewer, |own, size, _| Some(own.start_over(size)))
    }

    pub fn next_update(&self, viewer: DefaultKey) -> Option<Update> {
        self.wait(viewer, Viewer::take_update)
    }
}

impl Viewer {
    pub fn new() -> Self {
        let (damage, size) = Default::default();
        Self { damage, current: None, size, request: None, format: Format::OWN, encoding: RAW, can_resize: false }
    }

    fn start_over(&mut self, size: PixelSize) -> [u16; 2] {
        (self.size, self.current) = (size, None);
        self.damage.reset(size);
        self.damage.add(size.rect());
        sides(size)
    }

    pub fn take(&mut self, message: &Message) {
        match *message {
            Message::Format(format) => self.format = format,
            Message::Encodings { encoding, can_resize } => (self.encoding, self.can_resize) = (encoding, can_resize),
            Message::Request { area: [x, y, width, height], is_incremental } => {
                let area = PixelRect::new(x.into(), y.into(), width.into(), height.into());
                if !is_incremental {
                    self.damage.add(area);
                }
                let (earlier, is_owed) = self.request.unwrap_or((PixelRect::EMPTY, false));
                self.request = Some((earlier.union(area), is_owed || !is_incremental));
            }
            Message::Key { .. } | Message::Pointer { .. } | Message::CutText => {}
        }
    }

    fn take_update(&mut self, size: PixelSize, words: &[u32]) -> Option<Update> {
        let (area, is_owed) = self.request.map(|(area, is_owed)| (area.intersection(size.rect()), is_owed))?;
        if size != self.size {
            self.request = None;
            return Some(if self.can_resize { Update::Resize(self.start_over(size)) } else { Update::Lost });
        }
        if let Some(current) = self.current.take_if(|current| current.intersection(area) != area) {
            size.rect().without(current).into_iter().for_each(|rest| self.damage.add(rest));
        }
        let mut region = Region::default();
        self.damage.drain_into(&mut region);
        if region.bounds().intersection(area) != region.bounds() {
            self.current = Some(area);
        }
        let inside = region.merged().iter().map(|rect| rect.intersection(area));
        let mut wanted = Vec::from_iter(inside.filter(|rect| !rect.is_empty()));
        if wanted.len() > u16::MAX.into() {
            wanted = vec![area];
        }
        self.request.take_if(|_| is_owed || !wanted.is_empty())?;
        let copy = |rect: PixelRect| {
            let rows =
                (rect.top..rect.bottom).map(|y| &words[size.rect().index(rect.left, y)..][..rect.width() as usize]);
            let area = [rect.left as u32, rect.top as u32, rect.width(), rect.height()];
            (area.map(|own| own as u16), Vec::from_iter(rows).concat())
        };
        Some(Update::Patches(self.format, self.encoding, wanted.into_iter().map(copy).collect()))
    }
}
