//! Lowers a whole display list, through the clips and the transforms that it opens and closes.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Ink, Item, Placement, Positioned};
use crate::geometry::{PixelRect, Point, Radius, Transform};
use crate::paint::{Command, Scope};
use crate::palette::Palette;
use crate::work::{BYTE, Work};

/// Where the units inside a scope lie on screen.
#[derive(Clone, Copy)]
struct Level {
    placement: Placement,
    /// The same from the node's snapped corner. Paths go by this, and so does all that is turned or scaled, so that a needle
    /// stays on the centre of its dial wherever the node lies.
    anchored: Transform,
}

impl Level {
    fn outermost(placement: Placement) -> Self {
        Self { placement, anchored: placement.anchored(Point::ZERO) }
    }

    /// The level inside `scope`. `cut` is given each part of a clip that the scissor cannot do.
    fn enter(self, scope: &Scope, cut: impl FnMut((PixelRect, Positioned))) -> Self {
        let (outer, anchored) = (self.placement, scope.inside(self.anchored));
        let placement = match *scope {
            Scope::Clip(rect, radius) => Placement { scissor: outer.clip(rect, radius, 0.0, cut), ..outer },
            Scope::Marquee(rect) => Placement { scissor: outer.clip(rect, Radius::default(), 0.0, cut), ..outer },
            Scope::Move(by) => Placement { transform: outer.transform.at(by), ..outer },
            Scope::Warp(_) => Placement { transform: anchored, snapped: false, ..outer },
        };
        Self { placement, anchored }
    }

    fn placement_of(&self, command: &Command) -> Placement {
        match command {
            Command::Path { .. } | Command::Graph { .. } => {
                Placement { transform: self.anchored, snapped: false, ..self.placement }
            }
            _ => self.placement,
        }
    }
}

impl Placement {
    /// Lowers those of `commands` that lie in `range`, which may begin or end inside a scope.
    pub fn lower_list(&self, commands: &[Command], range: Range<usize>, palette: &Palette, items: &mut Vec<Item>) {
        if range.is_empty() || self.scissor.is_empty() {
            return;
        }
        // Each scope that is open, with the items that begin its clip.
        let mut open = SmallVec::<[(Level, Range<usize>); 8]>::new();
        for (index, command) in commands.iter().enumerate().take(range.end) {
            match (command, open.last()) {
                (Command::Begin(scope), outer) => {
                    let (outer, first) = (outer.map_or_else(|| Level::outermost(*self), |own| own.0), items.len());
                    let level = outer.enter(scope, |(area, shape)| {
                        let bounds = area.intersection(outer.placement.scissor);
                        items.extend((!bounds.is_empty()).then_some(Item { bounds, ink: Ink::BeginClip(shape) }));
                    });
                    open.push((level, first..items.len()));
                    if !Work::Shapes.spend(2 * (items.len() - first) * size_of::<Item>() * BYTE + 100, 1) {
                        break;
                    }
                }
                (Command::End, _) => {
                    if let Some((_, cuts)) = open.pop() {
                        end_clip(cuts, items)
                    }
                }
                _ if index < range.start => {}
                (_, None) => self.lower(command, palette, items),
                (_, Some((level, _))) => level.placement_of(command).lower(command, palette, items),
            }
        }
        while let Some((_, cuts)) = open.pop() {
            end_clip(cuts, items);
        }
    }

    /// The placement of each of `commands`.
    pub fn of_each(self, commands: &[Command]) -> impl Iterator<Item = Self> {
        let mut open = SmallVec::<[Level; 4]>::from_elem(Level::outermost(self), 1);
        commands.iter().map(move |command| {
            let level = open[open.len() - 1];
            match command {
                Command::Begin(scope) => open.push(level.enter(scope, drop)),
                Command::End => _ = open.pop(),
                _ => {}
            }
            level.placement_of(command)
        })
    }
}

/// Ends the clip that these items begin, or takes them away if nothing was drawn in it.
fn end_clip(cuts: Range<usize>, items: &mut Vec<Item>) {
    if items.len() == cuts.end {
        return items.truncate(cuts.start);
    }
    for index in cuts.rev() {
        items.push(Item { bounds: items[index].bounds, ink: Ink::EndClip });
    }
}
