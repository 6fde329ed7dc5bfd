//! Puts laid-out nodes on screen: finds each one's transform and clip, records its widget, and hands both to the stage.

use super::tree::{Slot, Tree};
use super::{Arrangement, Node};
use crate::brush::Brush;
use crate::color::Color;
use crate::geometry::{PixelRect, Point, Rect, Size, Transform};
use crate::paint::{Command, DisplayList, Painter};
use crate::render::{Clip, Drawing, Group, Key, Placement, Stage};
use crate::text::Fonts;
use crate::viewport::Viewport;

/// What a node's content and children are placed in.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Space {
    pub placement: Placement,
    /// The node's corner from the root's, leaving aside every rotation and scale.
    pub origin: Point,
    content: Rect,
}

#[derive(Default)]
pub(super) struct Placed {
    pub space: Option<Space>,
    pub list: DisplayList,
    /// The size, the content box and the scale for which the list was recorded, unless the node has changed since.
    pub recorded: Option<(Size, Rect, f32)>,
    due: bool,
}

pub(super) struct Pass<'a> {
    pub tree: &'a mut Tree,
    pub fonts: &'a mut Fonts,
    pub stage: &'a mut Stage,
    pub viewport: Viewport,
    /// Memory for the next drawing.
    pub spare: &'a mut Drawing,
}

impl Pass<'_> {
    pub fn run(&mut self, changed: &mut Vec<Key>) {
        changed.sort_unstable_by_key(|&key| self.tree.slots[key].depth);
        changed.iter().for_each(|&key| self.tree.slots[key].placed.due = true);
        for key in changed.drain(..) {
            if self.tree.slots[key].placed.due {
                self.place(key);
            }
        }
    }

    fn place(&mut self, key: Key) {
        let (mut space, opacity) = self.space_of(&self.tree.slots[key]);
        let slot = &mut self.tree.slots[key];
        slot.placed.due = false;
        record(slot, space.placement.transform, self.fonts);

        let (node, drawing) = (slot.node(), &mut *self.spare);
        drawing.background.clear();
        background(node, slot.layout.size).for_each(|command| space.placement.lower(&command, &mut drawing.background));
        let mut clip = Clip::default();
        if node.clip() || slot.placed.list.clipped {
            let border = node.border().map_or(0.0, |border| border.width());
            (space.placement.scissor, clip) = space.placement.clip(slot.layout.size, node.radius(), border);
        }
        drawing.content.clear();
        slot.placed.list.commands.iter().for_each(|command| space.placement.lower(command, &mut drawing.content));
        drawing.group = Group { order: (node.z(), slot.sequence), opacity, clip };
        self.stage.replace(key, drawing);

        if slot.placed.space.replace(space) != Some(space) {
            (0..slot.children.len()).for_each(|index| self.place(self.tree.slots[key].children[index]));
        }
    }

    /// A node's space before its own clip, and its opacity out of 255.
    fn space_of(&self, slot: &Slot) -> (Space, u8) {
        let (node, size) = (slot.node(), slot.layout.size);
        let pivot = Point::new(node.anchor()[0] * size.width, node.anchor()[1] * size.height);
        let (mut placement, corner, origin) = match slot.parent.and_then(|parent| self.tree.slots[parent].placed.space)
        {
            None => {
                let (transform, scissor) = (self.viewport.transform(), self.viewport.pixels());
                (Placement { transform, snapped: true, scissor }, Point::ZERO, Point::ZERO)
            }
            Some(Space { placement, origin, .. }) if slot.layout.sizing.arrangement == Arrangement::SafeArea => {
                (placement, self.viewport.visible().origin() - origin, self.viewport.visible().origin())
            }
            Some(Space { placement, origin, content }) => {
                let corner = node.position().map_or(slot.layout.offset, |[x, y]| {
                    content.origin() + Point::new(x.resolve(content.width), y.resolve(content.height)) - pivot
                });
                (placement, corner, origin + corner)
            }
        };
        placement.transform = placement.transform.at(corner);
        let [x, y] = node.scale().map(f64::from);
        let own = Transform::rotation(node.rotation()).after(Transform::scale(x, y));
        if own != Transform::IDENTITY {
            placement.transform = placement.transform.at(pivot).after(own).at(Point::ZERO - pivot);
            placement.snapped = false;
        }
        let opacity = (node.opacity() * 255.0 + 0.5) as u8;
        if !node.visible() || opacity == 0 {
            placement.scissor = PixelRect::EMPTY;
        }
        (Space { placement, origin, content: slot.layout.content() }, opacity)
    }
}

fn record(slot: &mut Slot, transform: Transform, fonts: &mut Fonts) {
    let [across, down] = transform.reach();
    let (size, content, scale) = (slot.layout.size, slot.layout.content(), across.max(down).min(1e6) as f32);
    if slot.placed.recorded.replace((size, content, scale)) != Some((size, content, scale)) {
        slot.placed.list.commands.clear();
        slot.placed.list.clipped = false;
        let mut painter = Painter { list: &mut slot.placed.list, fonts, style: &slot.style, size, content, scale };
        slot.node.node().paint(&mut painter);
    }
}

/// The commands for a node's shadows, background and border.
pub(super) fn background(node: &Node, size: Size) -> impl Iterator<Item = Command> {
    let (rect, radius, covered) =
        (Rect::at(Point::ZERO, size), node.radius(), node.background().is_some_and(Brush::is_opaque));
    let shadows =
        node.box_shadows().iter().rev().map(move |&shadow| Command::BoxShadow { rect, radius, shadow, covered });
    shadows.chain((node.background().is_some() || node.border().is_some()).then(|| {
        let fill = node.background().cloned().unwrap_or(Color::TRANSPARENT.into());
        Command::Box { rect, radius, fill, border: node.border().cloned() }
    }))
}
