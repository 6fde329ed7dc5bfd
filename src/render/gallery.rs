//! Holds the decoded pixels of the pictures that are on stage, and finds something to show while others are being decoded.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::damage::Damage;
use super::lower::Positioned;
use super::shape::Geometry;
use super::tiles::Tile;
use super::{Item, NodeKey};
use crate::color::Premultiplied;
use crate::error::Error;
use crate::geometry::{PixelRect, PixelSize};
use crate::image::{Art, Bell, Rendition, Request, Worker};

/// The pixels that a frame of a live screen decodes itself, in a few milliseconds.
const QUICK: usize = 1 << 19;
/// The same for its first frame, which holds up nothing but itself.
const QUICK_AT_FIRST: usize = 1 << 24;

/// What one item holds. It is handed on to the item that takes its place.
#[derive(Default)]
pub(super) struct Held {
    shown: Option<Shown>,
    request: Option<Arc<Request>>,
    /// Where something else has been drawn in place of the item.
    stand_in: PixelRect,
    /// The art whose failure has been told of.
    failed: Option<Arc<Art>>,
}

/// A picture as it is drawn, with all that it takes to draw it again.
#[derive(Clone)]
pub(super) struct Shown {
    pub placed: Positioned,
    pub colors: SmallVec<[Premultiplied; 4]>,
    /// All of it as one tile, if its rendition is just that.
    pub whole: Option<Arc<Tile>>,
    art: Arc<Art>,
    _rendition: Arc<Rendition>,
}

#[derive(Default)]
pub(crate) struct Gallery {
    /// Each outlives its item by a frame, so that an item that is made anew finds its pixels.
    held: Vec<Rc<RefCell<Held>>>,
    /// What has been asked for on behalf of nodes that are about to be shown, and for those that just have been.
    upcoming: HashMap<NodeKey, Vec<Arc<Request>>>,
    arrived: Vec<Arc<Request>>,
    worker: Worker,
    /// It is there while decoding is left to the worker.
    bell: Option<Arc<Bell>>,
    has_drawn: bool,
    /// The pixels that this frame may yet decode itself.
    quick: usize,
    screen: usize,
    /// Where stand-ins lie whose pictures have come since.
    outdated: Vec<PixelRect>,
    /// The nodes whose pictures this frame has been the first to find undecodable.
    pub newly_failed: Vec<(NodeKey, Error)>,
    /// Why some picture of this frame is missing.
    pub failure: Option<Error>,
}

impl Gallery {
    /// Begins a frame. With a `bell`, it waits for no decoding that would be felt.
    pub fn begin(&mut self, bell: Option<&Arc<Bell>>, screen: PixelSize) {
        self.quick = if std::mem::replace(&mut self.has_drawn, true) { QUICK } else { QUICK_AT_FIRST };
        (self.bell, self.screen, self.failure) = (bell.cloned(), screen.area(), None);
    }

    /// Ends a frame, and lets go of what is no longer on stage.
    pub(super) fn end(&mut self, damage: &mut Damage) {
        self.outdated.drain(..).for_each(|rect| damage.add(rect));
        self.arrived.clear();
        self.held.retain(|held| {
            Rc::strong_count(held) > 1 || {
                held.borrow_mut().show(None);
                false
            }
        });
    }

    /// Damages the stand-ins whose pictures have been decoded.
    pub(super) fn collect(&mut self, damage: &mut Damage) {
        for mut held in self.held.iter().map(|held| held.borrow_mut()) {
            if held.request.as_ref().is_some_and(|request| request.is_done()) {
                damage.add(std::mem::take(&mut held.stand_in));
            }
        }
    }

    /// Whether anything on screen stands in for a picture that is being decoded.
    pub fn is_waiting(&self) -> bool {
        self.held.iter().any(|held| Rc::strong_count(held) > 1 && !held.borrow().stand_in.is_empty())
    }

    /// Has the pictures among the items that a hidden node would have decoded, and holds them for it.
    pub fn expect(&mut self, node: NodeKey, items: &[Item], screen: PixelSize, bell: &Arc<Bell>) {
        let before = self.upcoming.remove(&node).unwrap_or_default();
        let request = |placed: &Positioned| {
            let Geometry::Sprite(sprite) = &placed.shape.geometry else { return None };
            let (art, (view, cuts)) = (sprite.art()?, sprite.stretching(placed.shape.transform)?);
            let want = art.encoded()?.want(view, cuts, screen.area());
            let known = before.iter().find(|request| request.is_for(&art, &want)).cloned();
            Some(known.unwrap_or_else(|| self.worker.request(&art, want, false, bell)))
        };
        let requests = Vec::from_iter(items.iter().filter_map(Item::positioned).filter_map(request));
        if !requests.is_empty() {
            self.upcoming.insert(node, requests);
        }
    }

    /// Holds what a node was expected to show only until the next frame has been drawn.
    pub fn cease_to_expect(&mut self, node: NodeKey) {
        if !self.upcoming.is_empty() {
            self.arrived.extend(self.upcoming.remove(&node).into_iter().flatten());
        }
    }

    /// What to draw for an item of `node` whose art is encoded.
    pub(super) fn resolve(
        &mut self,
        node: NodeKey,
        art: Arc<Art>,
        (bounds, placed, colors): (PixelRect, &Positioned, &[Premultiplied]),
    ) -> Option<Shown> {
        let (Geometry::Sprite(sprite), Some(encoded)) = (&placed.shape.geometry, art.encoded()) else { return None };
        let held = placed.only_tile.held(|| {
            self.held.push(Rc::default());
            self.held[self.held.len() - 1].clone()
        });
        let held = &mut *held.borrow_mut();
        let here = |shape| Positioned { shape, origin: placed.origin, only_tile: Default::default() };
        if let Some(shown) = held.shown.as_mut().filter(|shown| shown.placed.shape == placed.shape) {
            (shown.placed.origin, shown.colors, held.request) = (placed.origin, colors.into(), None);
            held.stand_in = PixelRect::EMPTY;
            return Some(shown.clone());
        }

        let (view, cuts) = sprite.stretching(placed.shape.transform)?;
        let want = encoded.want(view, cuts, self.screen);
        let request = held.request.take().filter(|request| request.is_for(&art, &want));
        let pixels = encoded.pixels_to_decode(&want);
        let is_slow = pixels > 0 && request.as_ref().map_or(pixels > self.quick, |request| !request.is_done());
        if let Some(bell) = self.bell.as_ref().filter(|_| is_slow) {
            let expected = || self.arrived.iter().find(|request| request.is_for(&art, &want)).cloned();
            let request = request.or_else(expected);
            held.request = Some(request.unwrap_or_else(|| self.worker.request(&art, want, view.is_part, bell)));
            held.stand_in = bounds;
        } else {
            self.quick = self.quick.saturating_sub(pixels);
            let stand_in = std::mem::take(&mut held.stand_in);
            self.outdated.extend((!stand_in.is_empty()).then_some(bounds));
            if let Some(rendition) = encoded.make(&want, view.is_part) {
                let is_whole = want.is_scaled() && sprite.is_plain() && placed.shape.paints.as_deref() == Some(&[]);
                let picture = || Arc::new(Tile::Picture(rendition.picture.clone(), rendition.is_opaque()));
                let (placed, whole) = (here(placed.shape.clone()), is_whole.then(picture));
                return held.show(Some(Shown { placed, colors: colors.into(), whole, art, _rendition: rendition }));
            }
        }

        if let Some(error) = encoded.failure() {
            if !held.failed.replace(art.clone()).is_some_and(|other| Arc::ptr_eq(&other, &art)) {
                self.newly_failed.push((node, error.clone()));
            }
            self.failure = Some(error.clone());
            return held.show(None);
        }
        // The picture that was here stays until the next is ready. A list's row that has come from elsewhere has none.
        let is_before = |shown: &&Shown| !Arc::ptr_eq(&shown.art, &art) && shown.placed.bounds().overlaps(bounds);
        if let Some(before) = held.shown.as_ref().filter(is_before).filter(|_| held.request.is_some()) {
            return Some(before.clone());
        }
        let Some(rendition) = encoded.rough(cuts) else { return held.show(None) };
        let mut rough = placed.shape.clone();
        rough.geometry = Geometry::Sprite(sprite.making_do_with(rendition.id));
        held.show(Some(Shown { placed: here(rough), colors: colors.into(), whole: None, art, _rendition: rendition }))
    }
}

impl Held {
    fn show(&mut self, new: Option<Shown>) -> Option<Shown> {
        let old = std::mem::replace(&mut self.shown, new.clone());
        if let Some(old) = old.filter(|old| new.as_ref().is_none_or(|new| !Arc::ptr_eq(&old.art, &new.art))) {
            old.art.encoded().inspect(|encoded| encoded.rest());
        }
        new
    }
}
