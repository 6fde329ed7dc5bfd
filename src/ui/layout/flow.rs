//! Lays out one row, column or grid with taffy, which sees only that node and its children.

use taffy::{AvailableSpace, LayoutInput, LayoutOutput, NodeId, RequestedAxis, RunMode, SizingMode};

use super::Pass;
use super::flow_style::{Style, grid_style};
use crate::geometry::{Extent, Rect, Size};
use crate::limits::GRID_ROWS;
use crate::order::sort_by_number;
use crate::paint::Width;
use crate::render::NodeKey;
use crate::ui::tree::layout::{Answer, Question};
use crate::ui::tree::ledger::Across;
use crate::ui::{AlignItems, Arrangement, Axes, Flex};
use crate::work::Work;

pub(in crate::ui) fn measure(pass: &mut Pass<'_>, key: NodeKey, mut question: Question) -> Answer {
    let mut line = Line::new(pass, key, question.baseline);
    // A line that is offered less than it would like takes what is offered, and its children shrink or wrap.
    if let (None, Width::AtMost(offered)) = (question.width, question.available) {
        let mut width = |available| line.measure(Question { available, ..question }, RunMode::ComputeSize).size.width;
        question.width = Some(match width(Width::Natural) {
            natural if natural <= offered => natural,
            _ if width(Width::Narrowest) <= offered => offered,
            natural => line.with_all_children().least_width().max(offered).min(natural),
        });
    }
    line.measure(question, if question.baseline { RunMode::PerformLayout } else { RunMode::ComputeSize })
}

/// A column with only one of its children, and no padding above or below.
pub(super) struct Alone<'a, 'b>(Line<'a, 'b>, Question);

impl<'a, 'b> Alone<'a, 'b> {
    pub fn new(pass: &'a mut Pass<'b>, key: NodeKey, child: NodeKey, across: Across) -> Self {
        let mut line = Line::new(pass, key, false);
        (line.own.sizing.padding.top, line.own.sizing.padding.bottom) = (0.0, 0.0);
        line.add_children(Some(child));
        Work::Layout.spend(1, 400);
        match across {
            Across::Decided(width) => Self(line, Question { width: Some(width), ..Question::open(Width::Natural) }),
            Across::Open(available) => Self(line, Question::open(available)),
        }
    }

    /// That of the column.
    pub fn size(&mut self) -> Size {
        let size = self.0.solve(self.1, RunMode::ComputeSize).size;
        Size::new(size.width, size.height)
    }

    /// That of the child, if the column has room to spare.
    pub fn rect(&mut self) -> Rect {
        self.0.solve(Question { height: Some(f32::MAX), ..self.1 }, RunMode::PerformLayout);
        self.0.children[0].rect
    }

    /// Whether the child may be lower than its [`rect`](Self::rect) in a column that has not.
    pub fn is_squeezable(&self) -> bool {
        let Child { style: Style { sizing, least_height, .. }, rect, .. } = self.0.children[0];
        let stated = (sizing.min_size[1] != Extent::Auto).then(|| sizing.limit(1, 0.0, None));
        let is_lower = |least: f32| least < rect.height || sizing.box_sizing.is_some();
        sizing.shrink(1) > 0.0 && least_height.into_iter().chain(stated).any(is_lower)
    }
}

/// The rectangle of each child in the flow, for the size that the node has been given.
pub(in crate::ui) fn arrange(pass: &mut Pass<'_>, key: NodeKey) -> Vec<(NodeKey, Rect)> {
    let Size { width, height } = pass.tree.slots[key].layout.scroll_size;
    let mut line = Line::new(pass, key, false);
    line.with_all_children();
    if let Arrangement::Grid(tracks) = &line.pass.tree.slots[key].layout.arrangement
        && tracks.min_column_width().is_none()
        && line.children.len() > GRID_ROWS * tracks.columns().len().max(1)
    {
        warn!("a grid has at most {GRID_ROWS} rows, so its last children overlap; use a column or a list");
    }
    line.run(
        Question { width: Some(width), height: Some(height), ..Question::open(Width::Natural) },
        RunMode::PerformLayout,
    );
    line.children.into_iter().map(|child| (child.key, child.rect)).collect()
}

/// A child's taffy id is its index. This is the line's own.
const LINE: NodeId = NodeId::new(u64::MAX);

/// taffy's grid algorithm. A grid's tracks carry it, so that a program with no grid does not link it.
#[derive(Clone, Copy, Debug)]
pub(in crate::ui) struct GridSolver(fn(&mut Line<'_, '_>, NodeId, LayoutInput) -> LayoutOutput);

impl Default for GridSolver {
    fn default() -> Self {
        Self(|line, id, input| taffy::compute_grid_layout(line, id, input))
    }
}

impl PartialEq for GridSolver {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

struct Line<'a, 'b> {
    pass: &'a mut Pass<'b>,
    key: NodeKey,
    own: Style,
    grid: Option<(Box<taffy::Style<String>>, GridSolver)>,
    children: Vec<Child>,
    has_children: bool,
    baselines: bool,
}

struct Child {
    key: NodeKey,
    style: Style,
    rect: Rect,
}

impl<'a, 'b> Line<'a, 'b> {
    /// It has no children yet, since a long column may be measured without.
    fn new(pass: &'a mut Pass<'b>, key: NodeKey, baseline: bool) -> Self {
        let slots = &pass.tree.slots;
        let (sizing, arrangement) = (slots[key].layout.sizing, &slots[key].layout.arrangement);
        let (flex, grid) = match arrangement {
            Arrangement::Row(flex) | Arrangement::Column(flex) | Arrangement::Scroll(flex, _) => (*flex, None),
            Arrangement::Grid(tracks) => (tracks.flex, Some((Box::new(grid_style(tracks, sizing)), tracks.solver))),
            Arrangement::Stack | Arrangement::Fill | Arrangement::Rows | Arrangement::SafeArea => {
                (Flex::default(), None)
            }
        };
        let own = Style {
            sizing,
            flex,
            is_line: true,
            in_row: matches!(arrangement, Arrangement::Row(_) | Arrangement::Scroll(_, Axes::Horizontal)),
            least_width: None,
            least_height: None,
        };
        Self { baselines: baseline, pass, key, own, grid, children: Vec::new(), has_children: false }
    }

    /// Takes in one child, or else all that are in the flow.
    fn add_children(&mut self, only: Option<NodeKey>) {
        let (slots, own) = (&self.pass.tree.slots, self.own);
        let keys = if only.is_some() { only.as_slice() } else { &slots[self.key].children };
        let children = keys.iter().map(|&key| Child {
            key,
            style: Style { sizing: slots[key].layout.sizing, is_line: false, ..own },
            rect: Rect::default(),
        });
        self.children.reserve_exact(keys.len());
        self.children.extend(children.filter(|child| child.style.sizing.in_flow));
        let levels =
            |child: &Child| child.style.sizing.align_self.unwrap_or(own.flex.align_items()) == AlignItems::Baseline;
        self.baselines |= self.children.iter().any(levels);
        self.has_children = true;
    }

    fn with_all_children(&mut self) -> &mut Self {
        if !self.has_children {
            self.add_children(None);
        }
        self
    }

    fn measure(&mut self, question: Question, run_mode: RunMode) -> Answer {
        if let Some(size) = self.pass.measure_long_column(self.key, question) {
            return Answer { size, baseline: None };
        }
        let output = self.with_all_children().run(question, run_mode);
        Answer { size: Size::new(output.size.width, output.size.height), baseline: output.baselines.first }
    }

    fn run(&mut self, question: Question, run_mode: RunMode) -> LayoutOutput {
        match Work::Layout.spend(1 + self.children.len() + 2 * self.placed_tracks(question.width), 200) {
            true => self.solve(question, run_mode),
            false => LayoutOutput::HIDDEN,
        }
    }

    fn solve(&mut self, question: Question, run_mode: RunMode) -> LayoutOutput {
        match (self.own.in_row, question.width, question.height) {
            (true, Some(width), _) => self.share_out(width - self.own.sizing.padding.horizontal()),
            (true, None, _) => self.keep_rigid_widths(),
            (false, width, Some(_)) if self.grid.is_none() => self.find_least_heights(width),
            (false, ..) => {}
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
        match self.grid {
            Some((_, GridSolver(solve))) => solve(self, LINE, input),
            None => taffy::compute_flexbox_layout(self, LINE, input),
        }
    }

    /// The tracks that a grid's children span by naming their lines, and those out to the furthest line.
    fn placed_tracks(&self, width: Option<f32>) -> usize {
        let Arrangement::Grid(tracks) = &self.pass.tree.slots[self.key].layout.arrangement else { return 0 };
        let fitted =
            tracks.min_column_width().zip(width).map(|(least, width)| ((width / least) as usize).min(GRID_ROWS));
        let stated = [fitted.unwrap_or(tracks.columns().len()), tracks.rows().len()];
        let (mut spanned, mut furthest) = (0, 0);
        for Child { style: Style { sizing, .. }, .. } in &self.children {
            for (axis, stated) in stated.into_iter().enumerate() {
                let Some(lines) = sizing.grid_lines[axis] else { continue };
                let place = |line: i16| if line < 0 { stated as i32 + 2 + i32::from(line) } else { line.into() };
                let start = place(lines.start());
                spanned += lines.end().map_or(sizing.grid_span[axis].into(), |end| place(end).abs_diff(start) as usize);
                furthest = furthest.max(start.unsigned_abs() as usize);
            }
        }
        spanned + furthest
    }

    /// taffy would measure a row as if a child that may grow could also shrink.
    fn keep_rigid_widths(&mut self) {
        for index in 0..self.children.len() {
            let sizing = &self.children[index].style.sizing;
            if sizing.is_flexed() && sizing.shrink(0) == 0.0 {
                self.children[index].style.least_width = Some(self.flexed_width(index, Width::Narrowest, None));
            }
        }
    }

    /// Text that gives way may shrink down a column as far as the lines that it was written in, and what scrolls to nothing.
    fn find_least_heights(&mut self, width: Option<f32>) {
        let (room, open) =
            (width.map(|width| width - self.own.sizing.padding.horizontal()), Question::open(Width::Natural));
        for Child { key, style, .. } in &mut self.children {
            let sizing = &style.sizing;
            let is_automatic = sizing.min_size[1] == Extent::Auto;
            // taffy would take such a height for that of the content, which nothing shrinks below.
            let has_ratio_and_height = sizing.aspect_ratio.is_some() && sizing.asked(1, None).is_some();
            if self.pass.tree.slots[*key].layout.scrollers > 0 {
                style.least_height = is_automatic.then(|| self.pass.least_height(*key, room));
            } else if sizing.is_flexed() && (sizing.gives_way || has_ratio_and_height) {
                let least = self.pass.ask(*key, open).size.height.min(sizing.asked(1, None).unwrap_or(f32::INFINITY));
                style.least_height = is_automatic.then(|| sizing.limit(1, least, None));
            } else if sizing.gives_way {
                style.least_height = Some(self.pass.ask_sized(*key, open, [None; 2]).size.height);
            }
        }
    }

    /// The width below which a child cannot go: its padding and its fixed content, with text cut after every letter.
    fn floor_of(&mut self, index: usize) -> f32 {
        self.width_of(index, Width::AtMost(0.0))
    }

    fn width_of(&mut self, index: usize, available: Width) -> f32 {
        let Child { key, style: Style { ref sizing, .. }, .. } = self.children[index];
        if self.own.in_row && sizing.is_flexed() {
            return self.flexed_width(index, available, None);
        }
        match sizing.asked(0, None) {
            Some(width) => sizing.limit(0, width, None),
            None => self.pass.ask_sized(key, Question::open(available), [None; 2]).size.width,
        }
    }

    /// The least width of a row's child that has a basis or a shrink factor. As in CSS, that is its content's,
    /// unless its size is less or it states a least of its own.
    fn flexed_width(&mut self, index: usize, available: Width, whole: Option<f32>) -> f32 {
        let Child { key, style: Style { ref sizing, .. }, .. } = self.children[index];
        let mut content = |available| self.pass.ask(key, Question::open(available)).size.width;
        let asked = sizing.asked(0, whole);
        let mut least = match sizing.min_size[0] {
            Extent::Auto => content(available).min(asked.unwrap_or(f32::INFINITY)),
            Extent::Units(_) | Extent::Percent(_) => sizing.padding.horizontal(),
        };
        if sizing.shrink(0) == 0.0 {
            least =
                least.max(sizing.outer(0, sizing.basis, whole).or(asked).unwrap_or_else(|| content(Width::Natural)));
        }
        sizing.limit(0, least, whole)
    }

    /// The room that gaps and margins take along a row.
    fn gaps(&self) -> f32 {
        let margins: f32 = self.children.iter().map(|child| child.style.sizing.margin.horizontal()).sum();
        margins + self.own.flex.gap() * self.children.len().saturating_sub(1) as f32
    }

    fn least_width(&mut self) -> f32 {
        let (padding, gaps, all) = (self.own.sizing.padding.horizontal(), self.gaps(), 0..self.children.len());
        padding
            + match self.own.in_row && !self.own.flex.wraps_either_way() {
                true => all.map(|index| self.floor_of(index)).sum::<f32>() + gaps,
                false => all
                    .map(|i| self.floor_of(i) + self.children[i].style.sizing.margin.horizontal())
                    .fold(0.0, f32::max),
            }
    }

    /// In CSS a label shrinks no further than its longest word, and then pushes its siblings out of the row. Here, if
    /// the longest words do not fit together, they share what room is left above the floors, and the longest are cut.
    fn share_out(&mut self, width: f32) {
        for index in 0..self.children.len() {
            let sizing = self.children[index].style.sizing;
            let mut wish = match sizing.is_flexed() {
                true => self.flexed_width(index, Width::Narrowest, Some(width)),
                false => {
                    self.width_of(index, Width::Narrowest).min(sizing.asked(0, Some(width)).unwrap_or(f32::INFINITY))
                }
            };
            let alone = width - sizing.margin.horizontal();
            if self.own.flex.wraps_either_way() && wish > alone {
                wish = self.floor_of(index).max(alone);
            }
            self.children[index].style.least_width = Some(sizing.limit(0, wish, Some(width)));
        }
        let wishes: Vec<f32> = self.children.iter().filter_map(|child| child.style.least_width).collect();
        let mut room = width - self.gaps();
        if self.own.flex.wraps_either_way() || wishes.iter().sum::<f32>() <= room {
            return;
        }
        let mut floors: Vec<_> =
            wishes.iter().enumerate().map(|(index, wish)| (self.floor_of(index).min(*wish), index)).collect();
        room -= floors.iter().map(|(floor, _)| floor).sum::<f32>();
        sort_by_number(&mut floors, |&(floor, index)| (wishes[index] - floor).into());
        for (done, &(floor, index)) in floors.iter().enumerate() {
            let extra = (wishes[index] - floor).min(room.max(0.0) / (floors.len() - done) as f32);
            let style = &mut self.children[index].style;
            style.least_width = Some(style.sizing.limit(0, floor + extra, Some(width)));
            room -= extra;
        }
    }

    fn style(&self, id: NodeId) -> &Style {
        if id == LINE { &self.own } else { &self.children[usize::from(id)].style }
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
        = &'c Style
    where
        Self: 'c;
    type CustomIdent = String;

    fn get_core_container_style(&self, id: NodeId) -> &Style {
        self.style(id)
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &taffy::Layout) {
        let (taffy::Layout { location, size, margin, .. }, child) = (layout, &mut self.children[usize::from(id)]);
        let sizing = &child.style.sizing;
        // taffy may stretch a child to less than its padding, and lets an `auto` margin go below 0. In CSS a child
        // that is too large overflows only at its end.
        let (width, height) = (sizing.holding_padding(0, size.width), sizing.holding_padding(1, size.height));
        let [[left, right], [top, _]] = sizing.auto_margins;
        let lack = |is_auto: bool, margin: f32| if is_auto { (-margin).max(0.0) } else { 0.0 };
        let x = match self.own.sizing.mirrored {
            true => location.x - lack(right, margin.right) - (width - size.width),
            false => location.x + lack(left, margin.left),
        };
        child.rect = Rect::new(x, location.y + lack(top, margin.top), width, height);
    }

    fn compute_child_layout(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        let Child { key, ref style, .. } = self.children[usize::from(id)];
        let question = Question {
            width: input.known_dimensions.width,
            height: input.known_dimensions.height,
            available: match input.available_space.width {
                AvailableSpace::MaxContent => Width::Natural,
                AvailableSpace::MinContent => Width::Narrowest,
                AvailableSpace::Definite(width) => Width::AtMost(width),
            },
            baseline: self.baselines && input.run_mode == RunMode::PerformLayout,
            lowest: false,
        };
        let Answer { size, baseline } = match (input.sizing_mode, style.sizing.aspect_ratio) {
            // taffy limits the width only afterwards, and the height must follow from the width that it will have.
            (SizingMode::ContentSize, None)
                if !style.in_row
                    && question.width.is_none()
                    && style.sizing.is_limited(0)
                    && input.axis == RequestedAxis::Vertical =>
            {
                let width = style.sizing.limit(0, self.pass.ask(key, question).size.width, input.parent_size.width);
                self.pass.ask(key, Question { width: Some(width), ..question })
            }
            (SizingMode::ContentSize, None) => self.pass.ask(key, question),
            _ => self.pass.ask_sized(key, question, [input.parent_size.width, input.parent_size.height]),
        };
        let output = LayoutOutput::from_outer_size(taffy::Size { width: size.width, height: size.height });
        LayoutOutput { baselines: taffy::Baselines::from_first(baseline), ..output }
    }
}

impl taffy::LayoutFlexboxContainer for Line<'_, '_> {
    type FlexboxContainerStyle<'c>
        = &'c Style
    where
        Self: 'c;
    type FlexboxItemStyle<'c>
        = &'c Style
    where
        Self: 'c;

    fn get_flexbox_container_style(&self, id: NodeId) -> &Style {
        self.style(id)
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> &Style {
        self.style(id)
    }
}

impl taffy::LayoutGridContainer for Line<'_, '_> {
    type GridContainerStyle<'c>
        = &'c taffy::Style<String>
    where
        Self: 'c;
    type GridItemStyle<'c>
        = &'c Style
    where
        Self: 'c;

    fn get_grid_container_style(&self, _id: NodeId) -> &taffy::Style<String> {
        &self.grid.as_ref().expect("only a grid is laid out as one").0
    }

    fn get_grid_child_style(&self, id: NodeId) -> &Style {
        self.style(id)
    }
}
