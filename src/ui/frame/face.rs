//! The commands for what a node shows without its widget's help: a backdrop, its box and its focus ring.

use crate::brush::Brush;
use crate::color::Color;
use crate::geometry::{Point, Rect};
use crate::paint::{Command, Face, ShownPart, in_node};
use crate::palette::ThemeColor;
use crate::render::NodeKey;
use crate::style::{Border, Look, Part};
use crate::theme::Theme;
use crate::ui::tree::{Slot, Tree, view};
use crate::viewport::Viewport;

/// What an overlay lays over the rest of the screen, in design units from the root.
pub(super) fn backdrop(slot: &Slot, theme: &Theme, viewport: Viewport, add: &mut impl FnMut(Command)) {
    let Some(overlay) = slot.node().overlay().filter(|own| own.scrim.is_some() || own.modal) else { return };
    let own = overlay.scrim.map_or_else(Look::new, |scrim| Look::new().with_background(scrim));
    let view = view!(slot, theme);
    let part = ShownPart::new(Part::BACKDROP, slot.status.states, own, &view);
    // A plain colour runs on past the edges, so that no rounding leaves a line.
    let rect = match view.part_layers().of(Part::BACKDROP).next() {
        None => Rect::at(Point::ZERO, viewport.design_size()).inset(-1e3),
        Some(_) => view.part_rect(Part::BACKDROP, viewport.visible().inset(-1.0)),
    };
    record(&part, rect, theme, add);
}

/// A node's shadows, background, picture and border.
pub(super) fn own_box(slot: &Slot, theme: &Theme, add: &mut impl FnMut(Command)) {
    let (skin, look) = (&slot.skin, slot.look());
    let face = Face {
        background: skin.background.as_ref(),
        image: look.and_then(Look::background_image),
        border: skin.border.as_ref(),
        radius: skin.radius,
        shadows: look.and_then(Look::box_shadows).unwrap_or(slot.node().box_shadows()),
        frame: None,
        is_see_through: false,
        is_dithered: slot.node().part().is_some_and(Part::is_dithered),
    };
    face.record(slot.whole(), &theme.palette, add);
}

/// Whether the node's ring lies inside it, where a styled part might cover it. It is then drawn over all that the node paints.
pub(super) fn has_ring_on_top(slot: &Slot, theme: &Theme) -> bool {
    slot.placed.list.ring.is_some() && (slot.styled.is_some() || theme.has_styles())
}

/// The focus ring of a node that shows one.
pub(super) fn ring(tree: &Tree, key: NodeKey, theme: &Theme, add: &mut impl FnMut(Command)) {
    let (slot, accent) = (&tree.slots[key], theme.color(ThemeColor::Accent));
    let (view, around) = (view!(slot, theme), slot.placed.list.ring.unwrap_or(slot.whole()));
    let gap = (view.font_size() / 8.0).max(2.0);
    let mut part = ShownPart::new(Part::FOCUS_RING, slot.status.states, Look::new().with_border(gap, accent), &view);
    let mut look = Look::clone(&part);
    let has_usual_border = look.border == Some(Border::new(gap, accent));
    if let Some(color) = look.color.clone().filter(|_| has_usual_border) {
        look = look.with_border(gap, color);
    }
    let reach = gap + look.border().map_or(gap, Border::width);
    let out = view.part_padding(Part::FOCUS_RING).unwrap_or(reach.into());
    let rect = view.part_rect(Part::FOCUS_RING, around.inset([-out.top, -out.right, -out.bottom, -out.left]));
    if look.radius.is_none() && look.background_image().is_none() {
        look = look.with_radius(slot.skin.radius.fitted(around.size()).map(|radius| radius + out.top));
    }
    part = part.with_look(look);
    if has_usual_border && part.color.is_none() && may_be_lost(tree, key, rect.inset(gap / 2.0), theme) {
        let lining = Look::clone(&part).with_border(1.5 * gap, accent.contrast());
        record(&part.clone().with_look(lining), rect, theme, add);
    }
    record(&part, rect, theme, add);
}

/// Whether styles may have put the accent under a ring of that colour, whose middle runs along the edge of `path`.
fn may_be_lost(tree: &Tree, key: NodeKey, path: Rect, theme: &Theme) -> bool {
    let (slot, accent) = (&tree.slots[key], theme.color(ThemeColor::Accent).to_rgba());
    let is_near = |color: Color| color.to_rgba().into_iter().zip(accent).all(|(a, b)| a.abs_diff(b) < 48);
    let is_accent = |brush: &Brush| brush.has_color(is_near);
    let whole = slot.whole();
    let is_inside = path.x > 0.0 || path.y > 0.0 || path.right() < whole.width || path.bottom() < whole.height;
    if is_inside
        && (slot.styled.is_some() || theme.has_styles())
        && slot.skin.background.as_ref().is_some_and(is_accent)
    {
        return true;
    }
    if has_ring_on_top(slot, theme) {
        let paints_accent = |(command, transform): (&Command, _)| match command {
            Command::Box { rect, fill, .. } => {
                is_accent(fill)
                    && slot.placed.list.ring.is_some_and(|ring| in_node(*rect, transform).contains(ring.center()))
            }
            _ => false,
        };
        if slot.placed.list.mapped().any(paints_accent) {
            return true;
        }
    }
    let mut above = tree.chain(key).skip(1).map(|key| &tree.slots[key]);
    let ground = above.find(|slot| slot.skin.background.as_ref().is_some_and(Brush::is_opaque));
    ground.is_some_and(|ground| {
        let is_styled = slot.styled.is_some() || ground.styled.is_some() || theme.has_styles();
        is_styled && ground.skin.background.as_ref().is_some_and(is_accent)
    })
}

fn record(part: &ShownPart, rect: Rect, theme: &Theme, add: &mut impl FnMut(Command)) {
    part.record(part.posed(rect), &theme.palette, &mut |mut command| {
        if let Some(opacity) = part.opacity.filter(|&opacity| opacity < 1.0) {
            command.fade(opacity, &theme.palette);
        }
        add(command);
    });
}
