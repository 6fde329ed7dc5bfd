//! Tells where layout put a node, and where its ink and glyphs fell.

use super::face;
use crate::geometry::{PixelPoint, PixelRect, Point, Rect, Size};
use crate::paint::{Command, NodeView, Scope, TextCommand, TextLayout, Width};
use crate::render::{Item, Placement};
use crate::text::Font;
use crate::ui::layout::Pass;
use crate::ui::tree::Slot;
use crate::ui::tree::layout::Question;
use crate::ui::tree::placed::Space;
use crate::ui::{NodeId, Ui};

/// One line of a node's text as it is drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextLine {
    /// Its characters, without the line break or the spaces at which it wraps, and with any ellipsis.
    pub text: String,
    /// Its glyphs from left to right, spaces included, but for those that are not shown yet.
    pub glyphs: Vec<TextGlyph>,
}

/// One glyph as it is drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextGlyph {
    /// The family of its font.
    pub font: String,
    /// Its index in that font. 0 is the box that stands for a missing character.
    pub id: u16,
    /// The byte of the whole text at which the characters that it shows begin.
    pub index: usize,
    /// Its origin on screen, after any snapping.
    pub origin: PixelPoint,
}

impl Ui {
    /// The node's box, style and state as its widget sees them, as of the last layout. It is meant for
    /// [`Widget::update`](crate::Widget::update).
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn view(&self, node: impl Into<NodeId>) -> NodeView<'_> {
        let slot = &self.tree.slots[self.live(node)];
        crate::ui::tree::view!(slot, self.theme())
    }
}

/// These bring layout up to date first, which is why they need `&mut self`.
impl Ui {
    /// The node's box in design units from the root, as laid out and offset: before any rotation or scale.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn rect(&mut self, node: impl Into<NodeId>) -> Rect {
        let (slot, space) = self.settled(node);
        Rect::at(space.origin, slot.layout.size)
    }

    /// The size that the node's content needs at the width that the node has, without padding. For a label that is its
    /// widest line and the height of all its lines, whatever its box and its effects.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn content_size(&mut self, node: impl Into<NodeId>) -> Size {
        let key = self.live(node);
        let layout = &self.settled(NodeId(key)).0.layout;
        let (question, padding) = (Question::open(Width::AtMost(layout.size.width)), layout.sizing.padding);
        let column_length = layout.sizing.is_in_columns.then_some(layout.size.height);
        let viewport = self.viewport();
        let mut pass = Pass {
            has_left_out: self.passes.overload.has_left_out(),
            tree: &mut self.tree,
            fonts: &mut self.fonts,
            theme: &self.settings.theme,
            viewport,
            room: self.docking.room(),
            number: self.passes.layouts,
            changed: &mut Vec::new(),
        };
        let mut size = pass.work_out(key, question).size;
        if let height @ Some(_) = column_length.filter(|&length| length < size.height) {
            size = pass.work_out(key, Question { height, ..question }).size;
        }
        Rect::at(Point::ZERO, size).inset(padding).size()
    }

    /// The box around every pixel that the node itself paints, in design units from the root, unless it paints none.
    ///
    /// Outlines, shadows, rotation, scale and a [painter's clips](crate::Painter::clipped) count. Children, other clips
    /// and whether it is visible do not.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn ink_bounds(&mut self, node: impl Into<NodeId>) -> Option<Rect> {
        let viewport = self.viewport();
        let key = self.live(node);
        let space = self.settled(NodeId(key)).1;
        let (slot, theme) = (&self.tree.slots[key], self.theme());
        let (placement, mut items) = (Placement { scissor: PixelRect::EVERYWHERE, ..space.placement }, Vec::new());
        let mut add = |command| placement.lower(&command, &theme.palette, &mut items);
        face::own_box(slot, theme, &mut add);
        if slot.status.ringed {
            face::ring(&self.tree, key, theme, &mut add);
        }
        let commands = &slot.placed.list.commands;
        placement.lower_list(commands, 0..commands.len(), &theme.palette, &mut items);
        items.retain(|item| !item.is_clip());
        let PixelRect { left, top, right, bottom } =
            items.iter().map(Item::inked).filter(|own| !own.is_empty()).reduce(PixelRect::union)?;
        let [from, to] =
            [(left, top), (right, bottom)].map(|(x, y)| viewport.to_design(PixelPoint::new(x as f32, y as f32)));
        Some(Rect::new(from.x, from.y, to.x - from.x, to.y - from.y))
    }

    /// The lines of all the text that the node itself paints. Each ruby is a line, after those of its text.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn text_lines(&mut self, node: impl Into<NodeId>) -> Vec<TextLine> {
        let (slot, space) = self.settled(node);
        let mut drawn = Vec::new();
        for (text, placement) in texts(slot, space.placement) {
            drawn.extend(lines_of(text, placement));
        }
        drawn
    }

    /// The carets and selections of the first text that the node paints, if it paints any. They are in the units that it was
    /// painted in.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn text_layout(&mut self, node: impl Into<NodeId>) -> Option<TextLayout> {
        let (slot, space) = self.settled(node);
        texts(slot, space.placement).next().map(|(text, _)| text.layout())
    }

    #[track_caller]
    pub(in crate::ui) fn settled(&mut self, node: impl Into<NodeId>) -> (&Slot, Space) {
        let node = node.into();
        self.settle();
        self.wake([node.0]);
        let slot = &self.tree.slots[self.live(node)];
        (slot, slot.placed.space.expect("settling places every node"))
    }
}

fn lines_of(text: &TextCommand, placement: Placement) -> Vec<TextLine> {
    let (lines, locate) = (&text.block.lines, placement.glyph_locator(text));
    let all = std::iter::once(&**lines).chain(lines.readings.iter().map(|reading| &reading.lines));
    let texts = all.flat_map(|own| {
        own.lines.iter().map(|line| format!("{}{}", &own.text[line.text.clone()], if line.elided { "…" } else { "" }))
    });
    let mut drawn = Vec::from_iter(texts.map(|text| TextLine { text, glyphs: Vec::new() }));
    let mut add = |line: usize, font: &Font, id, index, origin| {
        drawn[line].glyphs.push(TextGlyph { font: font.family().to_owned(), id, index, origin: locate(origin) })
    };
    if let Some(tableau) = text.tableau() {
        for (element, pose) in tableau.shown() {
            if let Some((glyph, origin)) = element.glyph() {
                add(element.line, &glyph.font, glyph.id, glyph.index, pose.apply(origin));
            }
        }
        return drawn;
    }
    for (number, (line, start)) in text.block.placed_lines().enumerate() {
        for cluster in lines.clusters(line) {
            for &(id, origin) in lines.glyphs(&cluster) {
                let Point { x, y } = start + origin;
                add(number, &lines.type_of(&cluster).font, id, cluster.text.start, [x.into(), y.into()]);
            }
        }
    }
    drawn
}

/// The copy that follows a marquee is left out.
fn texts(slot: &Slot, placement: Placement) -> impl Iterator<Item = (&TextCommand, Placement)> {
    let (list, mut last) = (&slot.placed.list, None);
    let placed = list.commands.iter().zip(placement.of_each(&list.commands)).enumerate();
    placed.filter_map(move |(index, (command, placement))| {
        let Command::Text(text) = command else { return None };
        let lines = Some(std::rc::Rc::as_ptr(&text.block.lines));
        let is_copy = std::mem::replace(&mut last, lines) == lines && list.window.is_some()
            || matches!(list.commands[..index], [.., Command::Begin(Scope::Marquee(_)), _]);
        (!is_copy).then_some((text, placement))
    })
}
