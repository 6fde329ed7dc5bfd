//! Where a node goes that floats over the rest.

use crate::color::Color;
use crate::geometry::{Insets, Point, Rect, Size};
use crate::paint::clamped;
use crate::render::NodeKey;
use crate::ui::NodeId;
use crate::ui::tree::Tree;

/// How a [`Widget`](crate::Widget) floats over the rest of the tree.
///
/// An overlay inherits from its parent, and is hidden and removed with it, but no ancestor clips, fades or turns it, and
/// no event bubbles out of it. It is kept within the visible part of the design, by its margin. One that is placed by its
/// parent, as a menu or a tooltip is, takes the scale of that.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Overlay {
    place: Place,
    target: Option<Rect>,
    over_docks: bool,
    pub(in crate::ui) solid_part: Option<Rect>,
    pub(in crate::ui) updates_parent: bool,
    pub(in crate::ui) plain_text: bool,
    pub(in crate::ui) modal: bool,
    pub(in crate::ui) scope: Option<NodeId>,
    pub(in crate::ui) scrim: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Center,
    Below,
    Above,
    After,
    Before,
    At(Point),
    Hanging([f32; 2]),
    Docked,
    Stacked,
}

impl Overlay {
    const fn new(place: Place) -> Self {
        Self {
            place,
            target: None,
            over_docks: false,
            solid_part: None,
            updates_parent: false,
            plain_text: false,
            modal: false,
            scope: None,
            scrim: None,
        }
    }

    /// In the middle of the screen.
    pub const fn centered() -> Self {
        Self::new(Place::Center)
    }

    /// Under its parent and flush with its start, or over it if only there it fits.
    pub const fn below() -> Self {
        Self::new(Place::Below)
    }

    /// Centred over its parent, or under it if only there it fits.
    pub const fn above() -> Self {
        Self::new(Place::Above)
    }

    /// Past the end of its parent, with its content level with the top of that, as a submenu is. It goes to the other side
    /// if only there it fits, and under or over its parent if it fits on neither.
    pub const fn after() -> Self {
        Self::new(Place::After)
    }

    /// As [`after`](Self::after), but it tries the start of its parent first.
    pub const fn before() -> Self {
        Self::new(Place::Before)
    }

    /// With a corner at this point of its parent.
    pub const fn at(point: Point) -> Self {
        Self::new(Place::At(point))
    }

    /// Hanging from the middle of its parent's bottom edge, by the point that is these fractions of its own width and
    /// height. It is not moved to stay on screen.
    pub const fn hanging(x: f32, y: f32) -> Self {
        Self::new(Place::Hanging([x, y]))
    }

    /// Along the bottom of the visible part, as an on-screen keyboard is. Where its size is `auto`, it is as wide as
    /// that, and at most half as high.
    ///
    /// Other overlays keep above it, and the page scrolls or moves up to keep the focus in view. It takes input over a
    /// modal overlay too. Its widget is [updated](crate::Widget::update) whenever the [focus](crate::Ui::settled_focus)
    /// moves or the focused node changes.
    pub const fn docked() -> Self {
        Self::new(Place::Docked)
    }

    /// At the middle of the bottom of the visible part, as a toast is. Each that is shown pushes up those that were shown
    /// before it, by its height and its top margin. Those that no longer fit are out of sight until they do.
    ///
    /// While it is visible, its widget is [updated](crate::Widget::update) whenever any node changes or the focus moves.
    pub const fn stacked() -> Self {
        Self::new(Place::Stacked)
    }

    /// The same overlay, modal or not. While a modal one is shown, nothing under it takes input. It takes the focus,
    /// and gives it back when it goes. One with no scrim is hidden as soon as it cannot take input.
    pub const fn with_modal(self, modal: bool) -> Self {
        Self { modal, ..self }
    }

    /// The same modal overlay, which lets pointers and shortcuts reach this ancestor and all inside it, as a submenu does
    /// the menus that it came from. Other keys and the focus still stay in the overlay.
    pub const fn with_scope(self, ancestor: NodeId) -> Self {
        Self { scope: Some(ancestor), ..self }
    }

    /// The same overlay, with this colour laid over all that is under it.
    pub const fn with_scrim(self, color: Color) -> Self {
        Self { scrim: Some(color), ..self }
    }

    /// The same overlay, above, below or hanging from this part of its parent in place of the whole. Unless it is modal,
    /// it does not show while that part is out of sight.
    pub const fn with_target(self, part: Rect) -> Self {
        Self { target: Some(part), ..self }
    }

    /// The same overlay, which may lie over a [docked](Self::docked) one, or keeps above it as by default.
    pub const fn with_over_docks(self, over_docks: bool) -> Self {
        Self { over_docks, ..self }
    }

    /// The same overlay, of which only this part keeps pointers from other controls. The rest widens it for a finger, over
    /// its parent, what holds that, and empty space.
    pub const fn with_solid_part(self, part: Rect) -> Self {
        Self { solid_part: Some(part), ..self }
    }

    /// The same overlay, whose parent is [updated](crate::Widget::update) whenever any node changes, or only as usual. The
    /// parent can then put it away once it is [covered](crate::Ui::is_obscured).
    pub const fn with_parent_updates(self, updates_parent: bool) -> Self {
        Self { updates_parent, ..self }
    }

    /// The same overlay, which inherits only the fonts, size, language and direction of its parent's text, or all its style
    /// as by default.
    pub const fn with_plain_text(self, plain_text: bool) -> Self {
        Self { plain_text, ..self }
    }

    pub(in crate::ui) fn keeps_above_docks(self) -> bool {
        !self.is_docked() && !self.over_docks
    }

    /// Whether its target, if it has one, reaches into each of these boxes.
    pub(in crate::ui) fn is_target_in(self, boxes: [Rect; 2], locate: impl Fn(Rect) -> Rect) -> bool {
        self.target.map(|part| locate(clamped(part))).is_none_or(|part| {
            let across = |own: &Rect| part.x <= own.right() && own.x <= part.right();
            boxes.iter().all(|own| across(own) && part.y < own.bottom() && own.y < part.bottom())
        })
    }

    pub(in crate::ui) fn is_docked(self) -> bool {
        self.place == Place::Docked
    }

    pub(in crate::ui) fn is_stacked(self) -> bool {
        self.place == Place::Stacked
    }

    pub(in crate::ui) fn follows_parent(self) -> bool {
        !self.modal && self.is_attached() && !matches!(self.place, Place::At(_))
    }

    /// Whether its parent decides where it goes.
    fn is_attached(self) -> bool {
        !matches!(self.place, Place::Center | Place::Docked | Place::Stacked)
    }

    /// Its corner. `locate` gives the box, in design units from the root, around a part of its parent.
    pub(in crate::ui) fn corner(
        self,
        size: Size,
        (margin, padding, mirrored): (Insets, Insets, bool),
        parent: Size,
        locate: impl Fn(Rect) -> Rect,
        visible: Rect,
    ) -> Point {
        let room = visible.inset(margin);
        let anchor = locate(if let Place::At(point) = self.place {
            Rect::at(clamped(Rect::at(point, Size::ZERO)).origin(), Size::ZERO)
        } else {
            self.target.map_or(Rect::at(Point::ZERO, parent), clamped)
        });
        let (under, over) = (anchor.bottom() + margin.top, anchor.y - margin.bottom - size.height);
        let (fits_under, fits_over) = (under + size.height <= room.bottom(), over >= room.y);
        let under_or_over = if fits_under || !fits_over { under } else { over };
        let centered = |on: Rect| on.center() - Point::new(size.width / 2.0, size.height / 2.0);
        let Point { x, y } = match self.place {
            Place::Center => centered(room),
            Place::Hanging(fractions) => {
                let [x, y] = fractions.map(|fraction| crate::limits::COORDINATE.clamp(fraction));
                return Point::new(anchor.center().x - x * size.width, anchor.bottom() - y * size.height);
            }
            Place::Docked | Place::Stacked => Point::new(centered(room).x, room.bottom() - size.height),
            Place::Above => Point::new(centered(anchor).x, if fits_over || !fits_under { over } else { under }),
            Place::Below | Place::At(_) => {
                Point::new(if mirrored { anchor.right() - size.width } else { anchor.x }, under_or_over)
            }
            Place::After | Place::Before => {
                let (left, right) = (anchor.x - margin.right - size.width, anchor.right() + margin.left);
                let sides = if (self.place == Place::After) == mirrored { [left, right] } else { [right, left] };
                match sides.into_iter().find(|&x| room.x <= x && x + size.width <= room.right()) {
                    Some(x) => Point::new(x, anchor.y - padding.top),
                    None => Point::new(sides[0], under_or_over),
                }
            }
        };
        Point::new(x.min(room.right() - size.width).max(room.x), y.min(room.bottom() - size.height).max(room.y))
    }
}

/// The scale along x and y that an overlay takes from the node that it is attached to. It never mirrors.
pub(in crate::ui) fn zoom(tree: &Tree, key: NodeKey) -> [f32; 2] {
    // A closed one is not laid out again for each frame of an ancestor's animation.
    if !tree.slots[key].node().visible() {
        return [1.0; 2];
    }
    let is_attached = |key: NodeKey| {
        let slot = &tree.slots[key];
        !slot.floats || slot.node().overlay().is_some_and(Overlay::is_attached)
    };
    let above = |&key: &NodeKey| tree.slots[key].parent.filter(|_| is_attached(key));
    let scales = std::iter::successors(above(&key), above).map(|key| tree.slots[key].node().scale());
    // Layout divides the screen by it.
    scales.fold([1.0; 2], |all, own| [0, 1].map(|axis| (all[axis] * own[axis].abs()).clamp(1e-3, 1e3)))
}

/// An overlay's margin or padding in the units of the design.
pub(in crate::ui) fn zoomed(Insets { top, right, bottom, left }: Insets, [x, y]: [f32; 2]) -> Insets {
    [top * y, right * x, bottom * y, left * x].into()
}
