//! Lays out one row or column with taffy, which sees only that node and its children.

use taffy::{
    AvailableSpace, CoreStyle, Dimension, FlexDirection, FlexboxContainerStyle, FlexboxItemStyle, LayoutInput,
    LayoutOutput, LengthPercentage, LengthPercentageAuto, NodeId, RequestedAxis, RunMode, SizingMode,
};

use super::layout::{Answer, Pass, Question, Sizing};
use super::{AlignItems, Arrangement, Flex, Justify};
use crate::geometry::{Extent, Rect, Size};
use crate::paint::Width;
use crate::render::Key;

pub(super) fn measure(pass: &mut Pass<'_>, key: Key, mut question: Question) -> Answer {
    let mut line = Line::new(pass, key, question.baseline);
    // A line that is offered less than it would like takes what is offered, and its children shrink or wrap.
    if let (None, Width::AtMost(offered)) = (question.width, question.available) {
        let mut width = |available| line.run(Question { available, ..question }, RunMode::ComputeSize).size.width;
        question.width = Some(match width(Width::Natural) {
            natural if natural <= offered => natural,
            _ if width(Width::Narrowest) <= offered => offered,
            natural => line.least_width().max(offered).min(natural),
        });
    }
    let output = line.run(question, if question.baseline { RunMode::PerformLayout } else { RunMode::ComputeSize });
    Answer { size: Size::new(output.size.width, output.size.height), baseline: output.baselines.first }
}

/// The rectangle of each child in the flow, for the size that the node has been given.
pub(super) fn arrange(pass: &mut Pass<'_>, key: Key) -> Vec<(Key, Rect)> {
    let Size { width, height } = pass.tree.slots[key].layout.size;
    let mut line = Line::new(pass, key, false);
    line.run(
        Question { width: Some(width), height: Some(height), ..Question::open(Width::Natural) },
        RunMode::PerformLayout,
    );
    line.children.into_iter().map(|child| (child.key, child.rect)).collect()
}

/// A child's taffy id is its index. This is the line's own.
const LINE: NodeId = NodeId::new(u64::MAX);

struct Line<'a, 'b> {
    pass: &'a mut Pass<'b>,
    own: Style,
    children: Vec<Child>,
    baselines: bool,
}

struct Child {
    key: Key,
    style: Style,
    rect: Rect,
}

#[derive(Clone, Copy)]
struct Style {
    sizing: Sizing,
    /// Whether the line that it is, or is in, is a row.
    in_row: bool,
    least_width: Option<f32>,
}

impl<'a, 'b> Line<'a, 'b> {
    fn new(pass: &'a mut Pass<'b>, key: Key, baseline: bool) -> Self {
        let slots = &pass.tree.slots;
        let sizing = slots[key].layout.sizing;
        let style =
            |own| Style { sizing: own, in_row: matches!(sizing.arrangement, Arrangement::Row(_)), least_width: None };
        let children = slots[key].children.iter().map(|&key| Child {
            key,
            style: style(slots[key].layout.sizing),
            rect: Rect::default(),
        });
        let children = children.filter(|child| child.style.sizing.in_flow).collect();
        let own = style(Sizing { size: [Extent::Auto; 2], ..sizing });
        Self { pass, own, children, baselines: baseline || own.flex().align_items() == AlignItems::Baseline }
    }

    fn run(&mut self, question: Question, run_mode: RunMode) -> LayoutOutput {
        if let Some(width) = question.width.filter(|_| self.own.in_row) {
            self.share_out(width - self.own.sizing.padding.horizontal());
        }
        let width = match question.width.map_or(question.available, Width::AtMost) {
            Width::Natural => AvailableSpace::MaxContent,
            Width::Narrowest => AvailableSpace::MinContent,
            Width::AtMost(width) => AvailableSpace::Definite(width),
        };
        let height = question.height.map_or(AvailableSpace::MaxContent, AvailableSpace::Definite);
        let input = LayoutInput {
            run_mode,
            sizing_mode: SizingMode::InherentSize,
            axis: RequestedAxis::Both,
            known_dimensions: taffy::Size { width: question.width, height: question.height },
            available_space: taffy::Size { width, height },
            ..LayoutInput::HIDDEN
        };
        taffy::compute_flexbox_layout(self, LINE, input)
    }

    /// The width below which a child cannot go: its padding and its fixed content, with text cut after every letter.
    fn floor_of(&mut self, index: usize) -> f32 {
        let Child { key, style, .. } = self.children[index];
        style.sizing.size[0]
            .resolve(None)
            .unwrap_or_else(|| self.pass.ask(key, Question::open(Width::AtMost(0.0))).size.width)
    }

    fn gaps(&self) -> f32 {
        self.own.flex().gap() * self.children.len().saturating_sub(1) as f32
    }

    fn least_width(&mut self) -> f32 {
        let (padding, gaps, in_row) = (self.own.sizing.padding.horizontal(), self.gaps(), self.own.in_row);
        let floors = (0..self.children.len()).map(|index| self.floor_of(index));
        padding + if in_row { floors.sum::<f32>() + gaps } else { floors.fold(0.0, f32::max) }
    }

    /// In CSS a label shrinks no further than its longest word, and then pushes its siblings out of the row. Here, if
    /// the longest words do not fit together, they share what room is left above the floors, and the longest are cut.
    fn share_out(&mut self, width: f32) {
        for Child { key, style, .. } in &mut self.children {
            style.least_width = Some(style.sizing.size[0].resolve(None).unwrap_or_else(|| {
                let narrowest = self.pass.ask(*key, Question::open(Width::Narrowest)).size.width;
                style.sizing.size[0].resolve(Some(width)).map_or(narrowest, |asked| asked.min(narrowest))
            }));
        }
        let wishes: Vec<f32> = self.children.iter().filter_map(|child| child.style.least_width).collect();
        let mut room = width - self.gaps();
        if wishes.iter().sum::<f32>() <= room {
            return;
        }
        let mut floors: Vec<_> =
            wishes.iter().enumerate().map(|(index, wish)| (self.floor_of(index).min(*wish), index)).collect();
        room -= floors.iter().map(|(floor, _)| floor).sum::<f32>();
        floors.sort_by(|a, b| (wishes[a.1] - a.0).total_cmp(&(wishes[b.1] - b.0)));
        for (done, &(floor, index)) in floors.iter().enumerate() {
            let extra = (wishes[index] - floor).min(room.max(0.0) / (floors.len() - done) as f32);
            self.children[index].style.least_width = Some(floor + extra);
            room -= extra;
        }
    }

    fn style(&self, id: NodeId) -> Style {
        if id == LINE { self.own } else { self.children[usize::from(id)].style }
    }
}

impl taffy::TraversePartialTree for Line<'_, '_> {
    type ChildIter<'c>
        = std::iter::Map<std::ops::Range<usize>, fn(usize) -> NodeId>
    where
        Self: 'c;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        (0..self.child_count(parent)).map(NodeId::from)
    }

    fn child_count(&self, parent: NodeId) -> usize {
        if parent == LINE { self.children.len() } else { 0 }
    }

    fn get_child_id(&self, _parent: NodeId, index: usize) -> NodeId {
        index.into()
    }
}

impl taffy::LayoutPartialTree for Line<'_, '_> {
    type CoreContainerStyle<'c>
        = Style
    where
        Self: 'c;
    type CustomIdent = String;

    fn get_core_container_style(&self, id: NodeId) -> Style {
        self.style(id)
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &taffy::Layout) {
        let taffy::Layout { location, size, .. } = layout;
        self.children[usize::from(id)].rect = Rect::new(location.x, location.y, size.width, size.height);
    }

    fn compute_child_layout(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        let Child { key, style, .. } = self.children[usize::from(id)];
        let [width, height] =
            if input.sizing_mode == SizingMode::InherentSize { style.sizing.size } else { [Extent::Auto; 2] };
        let question = Question {
            width: input.known_dimensions.width.or(width.resolve(input.parent_size.width)),
            height: input.known_dimensions.height.or(height.resolve(input.parent_size.height)),
            available: match input.available_space.width {
                AvailableSpace::MaxContent => Width::Natural,
                AvailableSpace::MinContent => Width::Narrowest,
                AvailableSpace::Definite(width) => Width::AtMost(width),
            },
            baseline: self.baselines && input.run_mode == RunMode::PerformLayout,
        };
        let Answer { size, baseline } = self.pass.ask(key, question);
        let output = LayoutOutput::from_outer_size(taffy::Size { width: size.width, height: size.height });
        LayoutOutput { baselines: taffy::Baselines::from_first(baseline), ..output }
    }
}

impl taffy::LayoutFlexboxContainer for Line<'_, '_> {
    type FlexboxContainerStyle<'c>
        = Style
    where
        Self: 'c;
    type FlexboxItemStyle<'c>
        = Style
    where
        Self: 'c;

    fn get_flexbox_container_style(&self, id: NodeId) -> Style {
        self.style(id)
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> Style {
        self.style(id)
    }
}

impl Style {
    fn flex(&self) -> Flex {
        match self.sizing.arrangement {
            Arrangement::Row(flex) | Arrangement::Column(flex) => flex,
            Arrangement::Stack | Arrangement::SafeArea => Flex::default(),
        }
    }
}

impl CoreStyle for Style {
    type CustomIdent = String;

    fn size(&self) -> taffy::Size<Dimension> {
        let [width, height] = self.sizing.size.map(|extent| match extent {
            Extent::Auto => Dimension::auto(),
            Extent::Units(units) => Dimension::length(units),
            Extent::Percent(percent) => Dimension::percent(percent / 100.0),
        });
        taffy::Size { width, height }
    }

    fn min_size(&self) -> taffy::Size<LengthPercentageAuto> {
        let auto = LengthPercentageAuto::auto();
        taffy::Size { width: self.least_width.map_or(auto, LengthPercentageAuto::length), height: auto }
    }

    fn padding(&self) -> taffy::Rect<LengthPercentage> {
        let crate::Insets { top, right, bottom, left } = self.sizing.padding;
        taffy::Rect { left, right, top, bottom }.map(LengthPercentage::length)
    }
}

impl FlexboxContainerStyle for Style {
    fn flex_direction(&self) -> FlexDirection {
        if self.in_row { FlexDirection::Row } else { FlexDirection::Column }
    }

    fn gap(&self) -> taffy::Size<LengthPercentage> {
        let gap = LengthPercentage::length(self.flex().gap());
        taffy::Size { width: gap, height: gap }
    }

    fn align_items(&self) -> taffy::AlignItems {
        match self.flex().align_items() {
            AlignItems::Stretch => taffy::AlignItems::STRETCH,
            AlignItems::Start => taffy::AlignItems::START,
            AlignItems::Center => taffy::AlignItems::CENTER,
            AlignItems::End => taffy::AlignItems::END,
            AlignItems::Baseline => taffy::AlignItems::BASELINE,
        }
    }

    fn justify_content(&self) -> taffy::JustifyContent {
        match self.flex().justify() {
            Justify::Start => taffy::JustifyContent::START,
            Justify::Center => taffy::JustifyContent::CENTER,
            Justify::End => taffy::JustifyContent::END,
            Justify::SpaceBetween => taffy::JustifyContent::SPACE_BETWEEN,
            Justify::SpaceAround => taffy::JustifyContent::SPACE_AROUND,
            Justify::SpaceEvenly => taffy::JustifyContent::SPACE_EVENLY,
        }
    }
}

impl FlexboxItemStyle for Style {
    fn flex_grow(&self) -> f32 {
        self.sizing.grow
    }

    /// A size in design units is kept, so that an icon beside a long label is not squeezed with it.
    fn flex_shrink(&self) -> f32 {
        if matches!(self.sizing.size[usize::from(!self.in_row)], Extent::Units(_)) { 0.0 } else { 1.0 }
    }
}
