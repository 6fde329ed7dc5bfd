//! Gives nodes their sizes, and the children in a flow their places, redoing as little as it can.
//!
//! A parent learns about a child only by asking it questions, and the child remembers each one with its answer. When a
//! node changes, it answers its remembered questions again. If the answers are the same, nothing above it can differ,
//! and layout climbs no further. Sizes are then handed down, only as far as they change.

pub(super) mod agenda;
pub(super) mod arrangement;
pub(super) mod docking;
mod flow;
mod flow_style;
mod long_column;
pub(super) mod overlay;
pub(super) mod placement;
mod scrolling;
pub(super) mod tracks;

use self::docking::Room;
use crate::geometry::{Extent, Point, Rect, Size};
use crate::paint::{Measurer, Width};
use crate::render::NodeKey;
use crate::style::PartLayers;
use crate::text::Fonts;
use crate::theme::Theme;
use crate::ui::tree::layout::{Answer, Question, Sizing};
use crate::ui::tree::placed::LeftOut;
use crate::ui::tree::{Slot, Tree};
use crate::ui::{Arrangement, Overlay};
use crate::viewport::Viewport;
use crate::work::{self, Billing, Work};

pub(super) struct Pass<'a> {
    pub tree: &'a mut Tree,
    pub fonts: &'a mut Fonts,
    pub theme: &'a Theme,
    pub viewport: Viewport,
    pub room: Room,
    pub number: u32,
    /// Whether any node has been left out.
    pub has_left_out: bool,
    /// The nodes that changed. Those that layout moves or resizes are added.
    pub changed: &'a mut Vec<NodeKey>,
}

pub(super) fn bill(key: NodeKey) -> Billing {
    work::bill(slotmap::Key::data(&key), work::Pass::Layout)
}

impl Pass<'_> {
    /// Whether a node lies below one that is left out whole. It is then taken off the agenda, and laid out when that comes back.
    fn is_left_to_rest(&mut self, key: NodeKey) -> bool {
        let is_left_out = |above: NodeKey| self.tree.slots[above].placed.left_out == Some(LeftOut::Whole);
        let rests = self.has_left_out && self.tree.lineage(key).skip(1).any(is_left_out);
        if rests {
            let layout = &mut self.tree.slots[key].layout;
            (layout.needs_answers, layout.needs_arranging, layout.remembers_all) = (false, false, false);
        }
        rests
    }

    fn answers_hold(&mut self, key: NodeKey) -> bool {
        let layout = &mut self.tree.slots[key].layout;
        layout.needs_answers = false;
        layout.remembers_all
            && (0..layout.answers.len()).all(|index| {
                let (question, answer, _) = self.tree.slots[key].layout.answers[index];
                self.work_out(key, question) == answer
            })
    }

    pub fn ask(&mut self, key: NodeKey, mut question: Question) -> Answer {
        match question {
            Question { width: Some(width), height: Some(height), baseline: false, .. } => {
                return Answer { size: Size::new(width, height), baseline: None };
            }
            Question { width: Some(_), .. } => question.available = Width::Natural,
            Question { width: None, .. } => {}
        }
        let answers = &self.tree.slots[key].layout.answers;
        if !Work::Layout.spend(answers.len() + 20, 2) {
            return Answer { size: Size::ZERO, baseline: None };
        }
        if let Some(&(_, answer, _)) = answers.iter().find(|(asked, ..)| *asked == question) {
            return answer;
        }
        let answer = self.work_out(key, question);
        self.tree.slots[key].layout.remember(question, answer, self.number);
        answer
    }

    /// Asks a node, with what its own size keys decide of the sides that are still open. Percentages are of `whole`.
    pub fn ask_sized(&mut self, key: NodeKey, mut question: Question, whole: [Option<f32>; 2]) -> Answer {
        let sizing = self.tree.slots[key].layout.sizing;
        let limit = |axis: usize, length| sizing.limit(axis, length, whole[axis]);
        let asked = |axis: usize| sizing.asked(axis, whole[axis]).map(|length| limit(axis, length));
        (question.width, question.height) = (question.width.or(asked(0)), question.height.or(asked(1)));
        if let Some(width) = question.height.and_then(|height| sizing.through_ratio(0, height)) {
            question.width.get_or_insert(limit(0, width));
        }
        if sizing.is_in_columns && question.height.is_none() && sizing.is_limited(1) {
            question.height = Some(limit(1, self.ask(key, question).size.height));
        }
        if question.width.is_none() && (sizing.aspect_ratio.is_some() || sizing.is_limited(0)) {
            question.width = Some(limit(0, sizing.limit_by_height(self.ask(key, question).size.width, whole[1])));
        }
        if let Some(height) = question.width.and_then(|width| sizing.through_ratio(1, width)) {
            question.height.get_or_insert(limit(1, height));
        }
        let answer = self.ask(key, question);
        match limit(1, answer.size.height) {
            height if question.height.is_none() && height != answer.size.height => {
                self.ask(key, Question { height: Some(height), ..question })
            }
            _ => answer,
        }
    }

    /// Asks a child of a stack, which is offered a width only if it follows its parent's or fills it.
    fn ask_stacked(&mut self, key: NodeKey, whole: [Option<f32>; 2], available: Width, baseline: bool) -> Answer {
        let slot = &self.tree.slots[key];
        let (sizing, parent) =
            (slot.layout.sizing, slot.parent.map(|parent| &self.tree.slots[parent].layout.arrangement));
        let fills = [matches!(parent, Some(Arrangement::Fill | Arrangement::Rows)), parent == Some(&Arrangement::Fill)];
        let [width, height] = [(0, sizing.margin.horizontal()), (1, sizing.margin.vertical())].map(|(axis, margin)| {
            let stretches = sizing.size[axis] == Extent::Auto && !sizing.has_auto_margin(axis);
            let room = whole[axis].filter(|_| fills[axis] && sizing.fills && stretches)?;
            Some(sizing.limit(axis, (room - margin).max(0.0), whole[axis]))
        });
        let available = if sizing.follows_width() || fills[0] && sizing.fills { available } else { Width::Natural };
        self.ask_sized(key, Question { width, height, baseline, ..Question::open(available) }, whole)
    }

    /// An overlay is as large as it likes, within the screen.
    fn ask_floating(&mut self, key: NodeKey) -> Size {
        let (zoom, slot) = (overlay::zoom(self.tree, key), &mut self.tree.slots[key]);
        slot.layout.zoom = zoom;
        let (sizing, overlay) = (slot.layout.sizing, slot.node().overlay().unwrap_or(Overlay::centered()));
        let bounds = self.room.bounds(overlay, self.viewport);
        let visible = Rect { width: bounds.width / zoom[0], height: bounds.height / zoom[1], ..bounds };
        let (room, whole) = (visible.inset(sizing.margin), [visible.width, visible.height].map(Some));
        let [fills, halves] = sizing.size.map(|side| overlay.is_docked() && side == Extent::Auto);
        let open = Question::open(Width::AtMost(room.width));
        let width = match fills {
            true => sizing.limit(0, room.width, whole[0]),
            false => self.ask_sized(key, open, whole).size.width,
        };
        let width = width.min(room.width);
        let height = self.ask_sized(key, Question { width: Some(width), ..open }, whole).size.height;
        let height = if halves { sizing.limit(1, height.min(visible.height / 2.0), whole[1]) } else { height };
        Size::new(width, height.min(room.height))
    }

    pub fn work_out(&mut self, key: NodeKey, question: Question) -> Answer {
        let (Slot { layout, children, placed, .. }, _billing) = (&*self.tree.slots[key], bill(key));
        if placed.left_out == Some(LeftOut::Whole) {
            let [width, height] = [question.width, question.height].map(Option::unwrap_or_default);
            return Answer { size: Size::new(width, height), baseline: None };
        }
        if !Work::Layout.spend(1 + if layout.ledger.is_some() { 0 } else { children.len() }, 100) {
            return Answer { size: Size::ZERO, baseline: None };
        }
        let answer = match layout.arrangement {
            _ if question.lowest => return self.measure_lowest(key, question),
            Arrangement::Scroll(_, axes) => self.measure_scroll(key, axes, question),
            _ if layout.shares_room() => flow::measure(self, key, question),
            _ => self.measure_stack(key, question),
        };
        let (Size { width, height }, sizing) = (answer.size, &self.tree.slots[key].layout.sizing);
        if sizing.is_in_columns && question.height.is_none() && sizing.limit(1, height, None) < height {
            return self.work_out(key, Question { height: Some(sizing.limit(1, height, None)), ..question });
        }
        if question.width.is_none() && self.has_child_that_follows(key) {
            return self.work_out(key, Question { width: Some(width), ..question });
        }
        Answer {
            size: Size::new(question.width.unwrap_or(width), question.height.unwrap_or(height)),
            baseline: answer.baseline.filter(|_| question.baseline),
        }
    }

    /// Children whose width is a percentage, or comes from a basis, get it only once their parent's is known, and may then wrap.
    fn has_child_that_follows(&mut self, key: NodeKey) -> bool {
        if let Some(known) = self.follows_in_long_column(key) {
            return known;
        }
        self.tree.slots[key].children.iter().any(|&child| {
            let sizing = &self.tree.slots[child].layout.sizing;
            sizing.in_flow && (sizing.follows_width() || sizing.basis != Extent::Auto)
        })
    }

    fn measure_stack(&mut self, key: NodeKey, question: Question) -> Answer {
        let slot = &self.tree.slots[key];
        let padding = slot.layout.sizing.padding;
        let inside = |outer: f32, padding: f32| (outer - padding).max(0.0);
        let width = question.width.map(|width| inside(width, padding.horizontal()));
        let height = question.height.map(|height| inside(height, padding.vertical()));
        let available = match question.width.map_or(question.available, Width::AtMost) {
            Width::AtMost(outer) => Width::AtMost(inside(outer, padding.horizontal())),
            other => other,
        };
        let (style, theme) = (&slot.style, self.theme);
        let parts = PartLayers(&theme.parts, slot.parts());
        let mut measurer =
            Measurer { fonts: self.fonts, style, theme, parts, width: available, decided_width: width, height };
        let own = slot.node().measure(&mut measurer);
        let (mut size, mut baseline) = (own.size(), own.baseline());
        for index in 0..if slot.layout.arrangement == Arrangement::Rows { 0 } else { slot.children.len() } {
            let child = self.tree.slots[key].children[index];
            let Sizing { in_flow, margin, .. } = self.tree.slots[child].layout.sizing;
            if in_flow {
                let answer =
                    self.ask_stacked(child, [width, height], available, question.baseline && baseline.is_none());
                size.width = size.width.max(answer.size.width + margin.horizontal());
                size.height = size.height.max(answer.size.height + margin.vertical());
                baseline = baseline.or(answer.baseline.map(|baseline| baseline + margin.top));
            }
        }
        Answer {
            size: Size::new(size.width + padding.horizontal(), size.height + padding.vertical()),
            baseline: baseline.map(|baseline| baseline + padding.top),
        }
    }

    /// Sizes a node, unless a row, a column or a grid does that.
    fn size_alone(&mut self, key: NodeKey) {
        let slot = &self.tree.slots[key];
        let Some(parent) = slot.parent.map(|parent| &self.tree.slots[parent].layout) else {
            return self.assign(key, Rect::at(Point::ZERO, self.viewport.design_size()));
        };
        if slot.layout.sizing.in_flow && parent.shares_room() {
            return;
        }
        let content = parent.content();
        let size = match slot.layout.arrangement {
            _ if slot.floats => self.ask_floating(key),
            Arrangement::SafeArea => self.viewport.visible().size(),
            _ => self.ask_stacked(key, [content.width, content.height].map(Some), Width::Natural, false).size,
        };
        let margins = self.tree.slots[key].layout.sizing.margins_in(content.size(), size);
        self.assign(key, Rect::at(content.origin() + margins, size));
    }

    fn assign(&mut self, key: NodeKey, rect: Rect) {
        let layout = &mut self.tree.slots[key].layout;
        layout.needs_size = false;
        if Rect::at(layout.offset, layout.size) != rect {
            let resized = layout.size != rect.size();
            (layout.offset, layout.size) = (rect.origin(), rect.size());
            self.changed.push(key);
            if resized {
                self.tree.slots[key].placed.stir();
                self.arrange(key);
            }
        }
    }

    fn arrange(&mut self, key: NodeKey) {
        let (Slot { layout, placed, .. }, _billing) = (&mut *self.tree.slots[key], bill(key));
        layout.needs_arranging = false;
        if placed.left_out == Some(LeftOut::Whole) {
            return;
        }
        let (shares_room, size) = (layout.shares_room(), self.scroll_size(key));
        if std::mem::replace(&mut self.tree.slots[key].layout.scroll_size, size) != size {
            self.tree.slots[key].placed.outdate();
            self.changed.push(key);
        }
        if self.arrange_long_column(key) {
            return;
        }
        if shares_room {
            for (child, rect) in flow::arrange(self, key) {
                self.assign(child, rect);
            }
        }
        for index in 0..self.tree.slots[key].children.len() {
            self.size_alone(self.tree.slots[key].children[index]);
        }
    }
}
