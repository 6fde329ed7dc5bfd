//! Holds the decoded pixels of the pictures that are on stage, and finds something to show while others are being decoded.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::damage::Damage;
use super::lower::Positioned;
use super::shape::{Geometry, Shape};
use super::tiles::Tile;
use super::{Item, NodeKey};
use crate::color::Premultiplied;
use crate::error::Error;
use crate::geometry::{PixelRect, PixelSize};
use crate::image::{Art, Bell, Rendition, Request, View, Worker};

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
    rendition: Arc<Rendition>,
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
    pub lacking: Vec<Lack>,
}

/// A picture that a frame lacks, since it cannot be decoded.
pub(crate) struct Lack {
    pub node: NodeKey,
    pub error: Error,
    /// Whether its item has only now found that out.
    pub is_new: bool,
}

impl Gallery {
    /// Begins a frame. With a `bell`, it waits for no decoding that would be felt.
    pub fn begin(&mut self, bell: Option<&Arc<Bell>>, screen: PixelSize) {
        self.quick = if std::mem::replace(&mut self.has_drawn, true) { QUICK } else { QUICK_AT_FIRST };
        (self.bell, self.screen) = (bell.cloned(), screen.area());
        self.lacking.clear();
    }

    /// Ends a frame, and lets go of what is no longer on stage.
    pub(super) fn end(&mut self, damage: &mut Damage) {
        self.outdated.drain(..).for_each(|rect| damage.add(rect));
        self.arrived.clear();
        self.held.retain(|held| {
            Rc::strong_count(held) > 1 || {
                held.take().let_go();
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
        if let Some(shown) = held.shown.as_mut().filter(|shown| shown.placed.shape == placed.shape) {
            (shown.placed.origin, shown.colors, held.request) = (placed.origin, colors.into(), None);
            held.stand_in = PixelRect::EMPTY;
            return Some(shown.clone());
        }
        let (view, cuts) = sprite.stretching(placed.shape.transform)?;
        let want = encoded.want(view, cuts, self.screen);
        let shown = |rendition: Arc<Rendition>, view: View| {
            let shape = Shape { geometry: Geometry::Sprite(sprite.with_view(view)), ..placed.shape.clone() };
            let is_whole = view.rough.is_none() && want.is_scaled() && sprite.is_plain();
            let picture = || Arc::new(Tile::Picture(rendition.picture.clone(), rendition.is_opaque()));
            let whole = (is_whole && shape.paints.as_deref() == Some(&[])).then(picture);
            let placed = Positioned { shape, origin: placed.origin, only_tile: Default::default() };
            Some(Shown { placed, colors: colors.into(), whole, art: art.clone(), rendition })
        };

        // An animation that is decoded more slowly than it plays shows each frame that is finished, however late.
        let mut request = held.request.take().filter(|request| request.is_like(&art, &want));
        let done = request.take_if(|request| request.is_done()).and_then(|request| request.made());
        if let Some(late) = done.as_ref().filter(|done| done.want != want) {
            held.show(shown(late.clone(), View { frame: late.want.frame(), ..view }));
        }
        let pixels = encoded.pixels_to_decode(&want);
        let bell = self.bell.as_ref().filter(|_| pixels > if request.is_some() { 0 } else { self.quick });
        // What lies outside the damage still has the stand-in.
        let is_new = bell.is_none() || done.is_some();
        self.outdated.extend((is_new && !held.stand_in.is_empty()).then_some(bounds));
        held.stand_in = if bell.is_some() { bounds } else { PixelRect::EMPTY };
        if let Some(bell) = bell {
            let request = request.or_else(|| self.arrived.iter().find(|other| other.is_for(&art, &want)).cloned());
            held.request = Some(request.unwrap_or_else(|| self.worker.request(&art, want, view.is_part, bell)));
        } else {
            self.quick = self.quick.saturating_sub(pixels);
            if let Some(rendition) = encoded.make(&want, view.is_part) {
                return held.show(shown(rendition, view));
            }
        }

        if let Some(error) = encoded.failure() {
            let is_new = !held.failed.replace(art.clone()).is_some_and(|other| Arc::ptr_eq(&other, &art));
            self.lacking.push(Lack { node, error, is_new });
            return held.show(None);
        }
        // The picture that was here stays until the next is ready. A list's row that has come from elsewhere has none.
        let stays = |before: &&Shown| match Arc::ptr_eq(&before.art, &art) {
            true => before.rendition.want.is_like(&want) && before.placed.bounds() == placed.bounds(),
            false => before.placed.bounds().overlaps(bounds),
        };
        if let Some(before) = held.shown.as_ref().filter(stays).filter(|_| held.request.is_some()) {
            return Some(before.clone());
        }
        let rough = encoded.rough(cuts);
        held.show(rough.and_then(|rough| shown(rough.clone(), View { rough: Some(rough.id), ..view })))
    }
}

impl Held {
    fn let_go(mut self) {
        self.show(None);
        self.failed.as_deref().and_then(Art::encoded).inspect(|encoded| encoded.rest());
    }

    fn show(&mut self, new: Option<Shown>) -> Option<Shown> {
        let old = std::mem::replace(&mut self.shown, new.clone());
        if let Some(old) = old.filter(|old| new.as_ref().is_none_or(|new| !Arc::ptr_eq(&old.art, &new.art))) {
            old.art.encoded().inspect(|encoded| encoded.rest());
        }
        new
    }
}
