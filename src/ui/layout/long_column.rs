//! Lays out a long column from its ledger, so that only the children which have changed are measured.
//!
//! taffy measures each of those as if it were alone. A column in which that would not do is left to taffy whole.

use smallvec::SmallVec;

use super::{Pass, flow};
use crate::geometry::{Extent, Rect, Size};
use crate::render::NodeKey;
use crate::ui::tree::layout::{Question, Sizing};
use crate::ui::tree::ledger::{Across, Entry, Role, Tally, Totals};
use crate::ui::{Arrangement, Axes, Flex, Justify};
use crate::work::Work;

/// A column is asked its natural width, its narrowest, and its height at one or two widths.
const MOST_TALLIES: usize = 4;

fn is_percent(extent: Extent) -> bool {
    matches!(extent, Extent::Percent(_))
}

fn follows_height(sizing: &Sizing) -> bool {
    [sizing.size[1], sizing.min_size[1], sizing.max_size[1]].into_iter().any(is_percent) || sizing.has_auto_margin(1)
}

/// Whether a child's keys alone show that its box may depend on its siblings, or on the column's height.
fn is_flexible(sizing: &Sizing) -> bool {
    let overlaps = sizing.margin.top < 0.0 || sizing.margin.bottom < 0.0;
    sizing.in_flow && (sizing.grow > 0.0 || sizing.is_flexed() || follows_height(sizing) || overlaps)
}

impl Pass<'_> {
    /// The settings of a node that is a long column whose children follow each other from its top.
    fn long_column(&self, key: NodeKey) -> Option<Flex> {
        let slot = &self.tree.slots[key];
        let (Arrangement::Column(flex) | Arrangement::Scroll(flex, Axes::Vertical | Axes::Both)) =
            slot.layout.arrangement
        else {
            return None;
        };
        let is_plain = flex.justify() == Justify::Start && !flex.reverse() && !flex.wraps_either_way();
        (is_plain && self.tree.is_crowded(key)).then_some(flex)
    }

    /// The size of a long column, unless it takes taffy to tell.
    pub(super) fn measure_long_column(&mut self, key: NodeKey, question: Question) -> Option<Size> {
        let flex = self.long_column(key).filter(|_| !question.baseline)?;
        let across = question.width.map_or(Across::Open(question.available), Across::Decided);
        let (totals, height) = self.add_up(key, flex, across, question.height)?;
        let least = self.tree.slots[key].layout.sizing.padding.horizontal();
        Some(Size::new(question.width.unwrap_or(totals.widest).max(least), height))
    }

    /// Whether any child's width is a percentage of a long column's, if the tally that has just measured it can tell.
    pub(super) fn follows_in_long_column(&mut self, key: NodeKey) -> Option<bool> {
        self.long_column(key)?;
        let tally = self.tree.slots[key].layout.ledger.as_mut()?.tallies.last_mut()?;
        let totals = tally.is_known().then(|| tally.add_up())?;
        (!totals.has(Role::Flexible)).then_some(totals.follows_width)
    }

    /// Gives the children of a long column that have changed their boxes, unless it takes taffy to. Tells whether it did.
    pub(super) fn arrange_long_column(&mut self, key: NodeKey) -> bool {
        let Size { width, height } = self.tree.slots[key].layout.scroll_size;
        let added = self.long_column(key).and_then(|flex| self.add_up(key, flex, Across::Decided(width), Some(height)));
        let Some(ledger) = &mut self.tree.slots[key].layout.ledger else { return false };
        let before = std::mem::replace(&mut ledger.arranged_for, added.map(|_| width));
        ledger.has_moved = true;
        self.changed.push(key);
        let Some((totals, _)) = added else { return false };

        let (mut tally, is_new) = (ledger.tallies.pop().expect("it has just been added up"), before != Some(width));
        let first = std::mem::replace(&mut tally.first_unassigned, usize::MAX);
        let first = if is_new || totals.has(Role::Following) { 0 } else { first.min(tally.entries.len()) };
        for (index, entry) in tally.entries.iter_mut().enumerate().skip(first) {
            if entry.is_assigned && !is_new && entry.role != Role::Following {
                continue;
            }
            entry.is_assigned = true;
            let child = self.tree.slots[key].children[index];
            match entry.role {
                Role::Apart | Role::Following => self.size_alone(child),
                _ => self.assign(
                    child,
                    Rect::new(entry.x, self.tree.slots[child].layout.offset.y, entry.width, entry.height),
                ),
            }
        }
        self.tree.ledger_of(key).tallies.push(tally);
        true
    }

    /// Brings a tally up to date and makes it the latest. Gives its totals and the column's height, if no child gives way to the others.
    fn add_up(&mut self, key: NodeKey, flex: Flex, across: Across, height: Option<f32>) -> Option<(Totals, f32)> {
        let mut tally = self.take_tally(key, flex, across);
        Work::Layout.spend(tally.entries.len() - tally.first_unknown, 4);
        let unknown =
            (tally.first_unknown..tally.entries.len()).filter(|&index| tally.entries[index].role == Role::Unknown);
        let unknown = SmallVec::<[_; 4]>::from_iter(unknown.map(|index| (index, self.tree.slots[key].children[index])));
        if unknown.iter().any(|&(_, child)| is_flexible(&self.tree.slots[child].layout.sizing)) {
            self.tree.ledger_of(key).tallies.push(tally);
            return None;
        }
        for (index, child) in unknown {
            tally.entries[index] = self.entry(key, child, across);
        }
        let totals = tally.add_up();
        self.tree.ledger_of(key).tallies.push(tally);

        let padding = self.tree.slots[key].layout.sizing.padding.vertical();
        let gaps = flex.gap() * totals.count.saturating_sub(1) as f32;
        let height = height.unwrap_or(totals.counted + gaps + padding);
        let is_squeezed = totals.has(Role::Squeezable) && totals.heights + gaps > height - padding;
        (totals.count > 0 && !totals.has(Role::Flexible) && !is_squeezed).then_some((totals, height))
    }

    fn take_tally(&mut self, key: NodeKey, flex: Flex, across: Across) -> Tally {
        let slot = &self.tree.slots[key];
        let (count, top) = (slot.children.len(), slot.layout.sizing.padding.top);
        let ledger = self.tree.ledger_of(key);
        if let Some(index) = ledger.tallies.iter().position(|tally| tally.across == across) {
            return ledger.tallies.remove(index);
        }
        if ledger.tallies.len() == MOST_TALLIES {
            let is_in_use = Some(ledger.tallies[0].across) == ledger.arranged_for.map(Across::Decided);
            ledger.tallies.remove(usize::from(is_in_use));
        }
        Tally::new(across, count, top, flex.gap())
    }

    fn entry(&mut self, key: NodeKey, child: NodeKey, across: Across) -> Entry {
        let slot = &self.tree.slots[child];
        let (sizing, has_scrollers) = (slot.layout.sizing, slot.layout.scrollers > 0);
        if !sizing.in_flow {
            // One that scrolls sideways may be resized and keep its tally.
            let may_be_wider = matches!(self.tree.slots[key].layout.arrangement, Arrangement::Scroll(_, Axes::Both));
            let follows = slot.floats || may_be_wider || follows_height(&sizing);
            return Entry { role: if follows { Role::Following } else { Role::Apart }, ..Entry::default() };
        }
        let mut alone = flow::Alone::new(self, key, child, across);
        let known = Entry { role: Role::Rigid, follows_width: sizing.follows_width(), ..Entry::default() };
        let margins = sizing.margin.vertical();
        // Such a child cannot shrink, and counts for just what it gets, so one run of taffy tells all.
        let is_plain = !(sizing.is_limited(1) || sizing.gives_way || has_scrollers || sizing.aspect_ratio.is_some())
            && (margins == 0.0 || sizing.size[1] == Extent::Auto);
        match across {
            Across::Open(_) if is_plain => {
                let Size { width, height } = alone.size();
                Entry { width, height, counted: height, ..known }
            }
            Across::Decided(_) if is_plain => {
                let Rect { x, width, height, .. } = alone.rect();
                Entry { x, width, height, margins, counted: height + margins, ..known }
            }
            Across::Open(_) | Across::Decided(_) => {
                let (size, Rect { x, width, height, .. }) = (alone.size(), alone.rect());
                let role = if alone.is_squeezable() { Role::Squeezable } else { Role::Rigid };
                let role =
                    if (size.height - (height + margins)).abs() <= size.height * 1e-6 { role } else { Role::Flexible };
                Entry {
                    role,
                    x,
                    width: if let Across::Open(_) = across { size.width } else { width },
                    height,
                    margins,
                    counted: size.height,
                    ..known
                }
            }
        }
    }
}
