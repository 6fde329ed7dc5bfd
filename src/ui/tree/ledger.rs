//! What a long column keeps of its children, so that it can add them up, and find those in sight, without visiting them.
//!
//! The sums are taffy's own, in its order, so a column has the same layout to the last bit with a ledger as without.

use std::ops::Range;

use crate::paint::Width;
use crate::render::NodeKey;

/// How many entries lie between two running totals that are kept.
const BLOCK: usize = 32;

/// What a child counts for in its column.
#[derive(Clone, Copy, Default)]
pub(in crate::ui) struct Entry {
    pub role: Role,
    /// Whether the child has been given the box that is here.
    pub is_assigned: bool,
    pub follows_width: bool,
    pub x: f32,
    /// If the column's own width is not decided, the one that it would have for this child alone.
    pub width: f32,
    pub height: f32,
    /// Those above and below it, together.
    pub margins: f32,
    /// What it adds to the height that the column asks for. That is the last two together, but for taffy's rounding.
    pub counted: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::ui) enum Role {
    /// It is new, or has changed.
    #[default]
    Unknown,
    /// It is in the flow, and keeps its height whatever its siblings are.
    Rigid,
    /// The same, unless the column is too short for them all.
    Squeezable,
    /// Its box depends on its siblings, or on the column's height.
    Flexible,
    /// It is not in the flow.
    Apart,
    /// The same, and its box depends on the column's height.
    Following,
}

/// The sums over the entries up to some place.
#[derive(Clone, Copy, Default)]
pub(in crate::ui) struct Totals {
    /// How many are in the flow.
    pub count: u32,
    /// Their heights with their margins, without the gaps.
    pub heights: f32,
    pub counted: f32,
    /// Where the last one ends, from the column's top.
    pub bottom: f32,
    pub widest: f32,
    pub follows_width: bool,
    /// A bit for each [`Role`] among them.
    roles: u8,
}

impl Totals {
    pub fn has(&self, role: Role) -> bool {
        self.roles & 1 << role as u8 != 0
    }

    fn gap_before_next(&self, gap: f32) -> f32 {
        if self.count == 0 { 0.0 } else { gap }
    }

    fn add(&mut self, entry: &Entry, gap: f32) {
        self.roles |= 1 << entry.role as u8;
        if let Role::Rigid | Role::Squeezable = entry.role {
            self.bottom += self.gap_before_next(gap) + entry.margins + entry.height;
            self.heights += entry.height + entry.margins;
            self.widest = if entry.width > self.widest { entry.width } else { self.widest };
            self.follows_width |= entry.follows_width;
            self.counted += entry.counted;
            self.count += 1;
        }
    }
}

/// The width for which a column's children are measured.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) enum Across {
    Decided(f32),
    Open(Width),
}

/// An entry for each child, in their order, for one width of the column.
pub(in crate::ui) struct Tally {
    pub across: Across,
    pub entries: Vec<Entry>,
    /// No entry before this one is unknown, and none before the other is unassigned.
    pub first_unknown: usize,
    pub first_unassigned: usize,
    gap: f32,
    /// The totals before each block, as far as they are up to date. There is always the first.
    marks: Vec<Totals>,
}

impl Tally {
    pub fn new(across: Across, count: usize, padding_top: f32, gap: f32) -> Self {
        let marks = vec![Totals { bottom: padding_top, ..Totals::default() }];
        Self { across, entries: vec![Entry::default(); count], first_unknown: 0, first_unassigned: 0, gap, marks }
    }

    pub fn is_known(&self) -> bool {
        self.first_unknown == self.entries.len()
    }

    fn note_change(&mut self, index: usize) {
        self.first_unknown = self.first_unknown.min(index);
        self.first_unassigned = self.first_unassigned.min(index);
        self.marks.truncate(1 + index / BLOCK);
    }

    /// The totals of all the entries, which must be known.
    pub fn add_up(&mut self) -> Totals {
        self.first_unknown = self.entries.len();
        let mut totals = self.marks[self.marks.len() - 1];
        for block in self.entries.chunks(BLOCK).skip(self.marks.len() - 1) {
            for entry in block {
                totals.add(entry, self.gap);
            }
            self.marks.extend((block.len() == BLOCK).then_some(totals));
        }
        totals
    }

    /// Where the top margin of a child starts.
    pub fn top_of(&self, index: usize) -> f32 {
        let block = (index / BLOCK).min(self.marks.len() - 1);
        let mut totals = self.marks[block];
        for entry in &self.entries[block * BLOCK..index] {
            totals.add(entry, self.gap);
        }
        totals.bottom + totals.gap_before_next(self.gap)
    }

    /// The indices of the children in the flow that lie between two heights, or reach there.
    pub fn between(&self, from: f32, to: f32) -> impl Iterator<Item = usize> {
        let block = self.marks.partition_point(|mark| mark.bottom < from).saturating_sub(1);
        let mut totals = self.marks[block];
        let all = (block * BLOCK..self.entries.len()).map_while(move |index| {
            let before = totals;
            totals.add(&self.entries[index], self.gap);
            (before.bottom <= to).then_some((totals.count > before.count && totals.bottom >= from).then_some(index))
        });
        all.flatten()
    }
}

#[derive(Default)]
pub(in crate::ui) struct Ledger {
    /// The latest last.
    pub tallies: Vec<Tally>,
    /// The width of the tally by which the children lie, unless taffy has arranged them. Their own offsets then say nothing of
    /// how far down they are until they are placed.
    pub arranged_for: Option<f32>,
    /// Whether the children may have moved since they were last placed.
    pub has_moved: bool,
    /// The children that are awake, and perhaps some that no longer are, or have gone.
    pub awake: Vec<NodeKey>,
    /// How far above or below its own box any child that is asleep may draw.
    pub overhang: f32,
}

impl Ledger {
    pub fn insert_last(&mut self) {
        for tally in &mut self.tallies {
            tally.note_change(tally.entries.len());
            tally.entries.push(Entry::default());
        }
    }

    pub fn remove(&mut self, index: usize) {
        for tally in &mut self.tallies {
            tally.note_change(index);
            tally.entries.remove(index);
        }
    }

    pub fn forget(&mut self, children: Range<usize>) {
        for tally in &mut self.tallies {
            tally.note_change(children.start);
            tally.entries[children.clone()].fill(Entry::default());
        }
    }

    /// The tally by which the children lie.
    pub fn arranged(&self) -> Option<&Tally> {
        let across = Across::Decided(self.arranged_for?);
        self.tallies.iter().find(|tally| tally.across == across).filter(|tally| tally.is_known())
    }
}
