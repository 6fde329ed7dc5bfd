//! Finds the transform of a node from its parent's, and from where layout or its own keys put it.

use super::place::Pass;
use crate::geometry::{PixelPoint, PixelRect, Point, Rect, Size, Transform, snap};
use crate::render::{NodeKey, Placement};
use crate::ui::animation::lengths;
use crate::ui::layout::overlay::{zoom, zoomed};
use crate::ui::tree::placed::Space;
use crate::ui::tree::styled::Pose;
use crate::ui::{Arrangement, Overlay, RowPlace};

impl Pass<'_> {
    /// A node's space before its own clip.
    pub(super) fn space_of(&self, key: NodeKey, pose: Pose) -> Space {
        let slot = &self.tree.slots[key];
        let (node, size, pivot) = (slot.node(), slot.layout.size, slot.anchor_point());
        let parent = slot.parent.map(|parent| &*self.tree.slots[parent]);
        // The corner decides how the subtree snaps to pixels, and the shift then moves it by whole ones.
        let mut shift = pose.shift(size);
        let lifted = Point::new(0.0, -self.room.lift as f32 / self.viewport.scale()[1]);
        let (mut placement, corner, mut origin) = match parent.and_then(|parent| parent.placed.space) {
            None => {
                let (transform, scissor) = (self.viewport.transform(), self.viewport.pixels());
                (Placement { transform, snapped: true, scissor }, Point::ZERO, shift)
            }
            Some(Space { placement: anchor, .. }) if slot.floats => {
                let transform = self.viewport.transform();
                let locate = |part| {
                    let [left, top, right, bottom] =
                        transform.inverse().after(anchor.transform).map_bounds(part).map(|at| at as f32);
                    Rect::new(left, top, right - left, bottom - top)
                };
                let (sizing, owner) = (slot.layout.sizing, parent.map_or(Size::ZERO, |parent| parent.layout.size));
                let overlay = node.overlay().unwrap_or(Overlay::centered());
                let bounds = self.room.bounds(overlay, self.viewport);
                let zoom @ [x, y] = zoom(self.tree, key);
                let size = Size::new(size.width * x, size.height * y);
                let [mut margin, padding] = [sizing.margin, sizing.padding].map(|sides| zoomed(sides, zoom));
                let rise = match overlay.is_stacked() {
                    true => self.overlays.rise_in_stack(self.tree, key, bounds.height),
                    false => Some(margin.bottom),
                };
                margin.bottom = rise.unwrap_or(margin.bottom);
                let corner = overlay.corner(size, (margin, padding, sizing.mirrored), owner, locate, bounds);
                // A hint goes with what it is about, when that is scrolled away.
                let shown = parent.map_or(PixelRect::EMPTY, |parent| parent.placed.shown);
                let [from, to] = [(shown.left, shown.top), (shown.right, shown.bottom)]
                    .map(|(x, y)| self.viewport.to_design(PixelPoint::new(x as f32, y as f32)));
                let in_sight = [Rect::new(from.x, from.y, to.x - from.x, to.y - from.y), bounds];
                let stranded =
                    overlay.follows_parent() && (shown.is_empty() || !overlay.is_target_in(in_sight, locate));
                let shows = self.tree.is_shown(key) && !stranded && rise.is_some();
                let scissor = if shows { self.viewport.pixels() } else { PixelRect::EMPTY };
                let transform = transform.at(corner).after(Transform::scale(x.into(), y.into()));
                (Placement { transform, snapped: true, scissor }, Point::ZERO, corner + shift)
            }
            Some(Space { placement, origin, .. }) if slot.layout.arrangement == Arrangement::SafeArea => {
                let is_in_lifted = slot.depth > 1 && self.tree.is_on_page(key);
                let corner = self.viewport.visible().origin() + if is_in_lifted { lifted } else { Point::ZERO };
                (placement, corner - origin + self.viewport.visible_shift(), corner + shift)
            }
            Some(Space { mut placement, origin, content, scroll, .. }) => {
                let is_row = parent.is_some_and(|parent| parent.layout.arrangement == Arrangement::Rows);
                let (down, scroll) = match is_row.then(|| node.row_place()) {
                    None => (0.0, scroll),
                    Some(RowPlace::ByIndex) => (node.row_index() as f64 * f64::from(size.height), scroll),
                    Some(RowPlace::Down(top)) => (top, scroll),
                    Some(RowPlace::Header) => (-f64::from(size.height), [scroll[0], 0.0]),
                };
                if scroll != [0.0; 2] || is_row {
                    placement.transform = scrolled(placement, scroll, down);
                }
                let origin = origin + Point::new(-scroll[0] as f32, (down - scroll[1]) as f32);
                let place = |position| slot.corner_at(position, content);
                let here = node.position().map_or(slot.layout.offset, place);
                let (origin, mut corner) = (origin + here + shift, here);
                if let Some(&destination) = slot.ties.destination.as_deref() {
                    corner = place(lengths(destination, content.size()));
                    shift = shift + (here - corner);
                }
                (placement, corner, origin)
            }
        };
        placement.transform = placement.transform.at(corner);
        if self.room.lift != 0.0 && slot.depth == 1 && !slot.floats {
            let Transform { dx, dy, .. } = placement.transform;
            (placement.transform, origin) =
                (placement.transform.with_offset([dx, dy - self.room.lift]), origin + lifted);
        }
        if shift != Point::ZERO {
            let Placement { transform, snapped, .. } = placement;
            let [x, y] = transform.linear().map(shift).map(|pixels| if snapped { snap(pixels) } else { pixels });
            placement.transform = transform.with_offset([transform.dx + x, transform.dy + y]);
        }
        let [x, y] = pose.scale.map(f64::from);
        let own = Transform::rotation(pose.rotation).after(Transform::scale(x, y));
        if own != Transform::IDENTITY {
            placement.transform = placement.transform.at(pivot).after(own).at(Point::ZERO - pivot);
            placement.snapped = false;
        }
        Space { placement, origin, content: slot.layout.content(), scroll: [0.0; 2], is_upcoming: false }
    }
}

/// The transform for a point `down` from the top of what is scrolled. Only the scrolling is rounded, so every row moves by
/// the same pixels.
fn scrolled(Placement { transform, snapped, .. }: Placement, scroll: [f64; 2], down: f64) -> Transform {
    let [x, y] = transform.linear().apply(scroll).map(|pixels| if snapped { snap(pixels) } else { pixels });
    let [row_x, row_y] = transform.linear().apply([0.0, down]);
    transform.with_offset([transform.dx + (row_x - x), transform.dy + (row_y - y)])
}
