//! Text that a widget keeps, measures and draws.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use smallvec::SmallVec;

use super::block::Hang;
use super::lettering::Lettering;
use super::{Align, Measurement, NodeView, Span, SpanPaints, TextBlock, TextCommand, TextLayout, VerticalAlign, Width};
use crate::brush::Brush;
use crate::builders::builders;
use crate::cache::LastTwo;
use crate::geometry::{Point, Rect};
use crate::limits;
use crate::rare::Rare;
use crate::style::{Look, Outline, Shadow};
use crate::text::{Fonts, Lines, Overflow, Room, Shaped, Stretch, TextStyle};
use crate::work::Work;

/// A string or spans, with alignment and effects, for a [`Painter`](crate::Painter) to draw.
///
/// It keeps its glyphs, so a widget that holds one shapes only when the characters or the fonts change. It takes its
/// style from the node that draws it, except for what [`set_style`](Self::set_style) overrides.
#[derive(Clone, Default)]
pub struct Text {
    text: Rc<str>,
    spans: Vec<Span>,
    style: Rare<TextStyle>,
    align: Align,
    vertical_align: VerticalAlign,
    overflow: Overflow,
    max_lines: Option<u32>,
    min_font_size: Option<f32>,
    marquee_speed: Option<f32>,
    even_lines: bool,
    /// When these characters first scrolled.
    scrolling_since: Cell<Option<Duration>>,
    pub(crate) outlines: Arc<[Outline]>,
    pub(crate) shadows: Arc<[Shadow]>,
    pub(super) lettering: Option<Box<Lettering>>,
    layout: RefCell<Option<Box<Layout>>>,
}

/// The shaped text, and what it was shaped for.
#[derive(Clone)]
struct Layout {
    fonts: u64,
    style: TextStyle,
    stretches: Vec<Stretch>,
    is_vertical: bool,
    shaped: Rc<Shaped>,
    unbounded: Option<Rc<Lines>>,
    /// Text is measured in one room, and often drawn in another.
    bounded: LastTwo<Room, Rc<Lines>>,
}

impl Layout {
    fn lines(&mut self, room: Room) -> Rc<Lines> {
        let lay_out = || Rc::new(Lines::new(&self.shaped, &room));
        if self.shaped.is_free_in(&room) {
            return self.unbounded.get_or_insert_with(lay_out).clone();
        }
        self.bounded.get_or_insert(room, lay_out)
    }
}

impl Text {
    /// Plain text, in which `\n` breaks a line.
    pub fn new(text: impl AsRef<str>) -> Self {
        Self { text: limits::cut_text(text.as_ref(), 0).into(), ..Self::default() }
    }

    /// The string, or those of all the spans.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the string, and any spans. It is never read as markup, and `\n` breaks a line. It is cut after 2,000,000
    /// bytes, with a warning.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        self.spans.clear();
        let text = limits::cut_text(text.as_ref(), 0);
        if *self.text != *text {
            self.text = text.into();
            self.layout.get_mut().take_if(|own| !own.shaped.has_several_paragraphs());
            self.scrolling_since.set(None);
            if let Some(lettering) = &mut self.lettering {
                lettering.restart();
            }
        }
    }

    /// The spans. Plain text has none.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// Replaces the text by spans, each with a style of its own.
    pub fn set_spans(&mut self, spans: impl IntoIterator<Item = Span>) {
        let (mut spans, mut used) = (limits::cut_list(spans, limits::SPANS, "spans"), 0);
        for span in &mut spans {
            if used + span.text().len() > limits::TEXT_BYTES {
                span.set_text(limits::cut_text(span.text(), used).to_owned());
            }
            used += span.text().len();
        }
        self.set_text(spans.iter().map(Span::characters).collect::<String>());
        if spans.iter().any(|span| span.shadows.is_some() || span.inset().is_some()) {
            self.lettering_mut();
        }
        self.spans = spans;
    }

    /// What becomes of text that does not fit.
    pub fn overflow(&self) -> Overflow {
        self.overflow
    }

    /// Sets what becomes of text that does not fit. With an ellipsis or shrinking, and neither a height nor
    /// [`max_lines`](Self::max_lines), the text takes only as many lines as it was written in.
    pub fn set_overflow(&mut self, overflow: Overflow) {
        self.overflow = overflow;
    }

    /// The most lines that are shown.
    pub fn max_lines(&self) -> Option<u32> {
        self.max_lines
    }

    /// Sets the most lines that are shown, at least one.
    pub fn set_max_lines(&mut self, lines: impl Into<Option<u32>>) {
        self.max_lines = lines.into().map(|lines| lines.max(1));
    }

    /// The least font size to which [`Overflow::Shrink`] goes.
    pub fn min_font_size(&self) -> f32 {
        self.min_font_size.unwrap_or(8.0)
    }

    /// Sets the least font size to which [`Overflow::Shrink`] goes, which is 8 by default.
    pub fn set_min_font_size(&mut self, size: impl Into<Option<f32>>) {
        self.min_font_size = size.into().map(|size| limits::FONT_SIZE.clamp(size));
    }

    /// The design units a second at which [`Overflow::Marquee`] scrolls, if that is set.
    pub fn marquee_speed(&self) -> Option<f32> {
        self.marquee_speed
    }

    /// Sets the design units a second at which [`Overflow::Marquee`] scrolls. The default is three times the font size.
    pub fn set_marquee_speed(&mut self, speed: impl Into<Option<f32>>) {
        self.marquee_speed = speed.into().map(|speed| limits::DISTANCE.clamp(speed));
    }

    /// Whether every line is as high as an empty one.
    pub fn even_lines(&self) -> bool {
        self.even_lines
    }

    /// Keeps every line as high as an empty one, so that a fallback font moves a baseline only where its ink would run
    /// into the line before. By default a line grows for any taller font on it.
    pub fn set_even_lines(&mut self, even: bool) {
        if std::mem::replace(&mut self.even_lines, even) != even {
            *self.layout.get_mut() = None;
        }
    }

    /// Lets go of its lines, and of its glyphs too unless they would take long to shape again.
    pub(crate) fn forget_glyphs(&self) {
        const QUICK_TO_SHAPE: usize = 2000;
        let mut layout = self.layout.borrow_mut();
        layout.take_if(|_| self.text.len() <= QUICK_TO_SHAPE);
        if let Some(layout) = &mut *layout {
            (layout.unbounded, layout.bounded) = Default::default();
            if let Some(shaped) = Rc::get_mut(&mut layout.shaped) {
                shaped.forget_lines();
            }
        }
    }

    pub(super) fn scrolled_for(&self, now: Duration) -> Duration {
        let since = self.scrolling_since.get().unwrap_or(now);
        self.scrolling_since.set(Some(since));
        now.saturating_sub(since)
    }

    /// What it overrides of the style of the node that draws it.
    pub fn style(&self) -> &TextStyle {
        &self.style
    }

    /// Overrides part of the style of the node that draws it.
    pub fn set_style(&mut self, style: TextStyle) {
        self.style.change(|own| *own = style);
    }

    /// Where lines sit between left and right.
    pub fn align(&self) -> Align {
        self.align
    }

    /// Sets where lines sit between left and right.
    pub fn set_align(&mut self, align: Align) {
        self.align = align;
    }

    /// Where lines sit between top and bottom.
    pub fn vertical_align(&self) -> VerticalAlign {
        self.vertical_align
    }

    /// Sets where lines sit between top and bottom.
    pub fn set_vertical_align(&mut self, align: VerticalAlign) {
        self.vertical_align = align;
    }

    /// The rings around the letters, innermost first.
    pub fn outlines(&self) -> &[Outline] {
        &self.outlines
    }

    /// Replaces the rings around the letters by one. It moves no glyph, and takes no room.
    pub fn set_outline(&mut self, width: f32, color: impl Into<Brush>) {
        self.set_outlines([Outline::new(width, color)]);
    }

    /// Replaces the rings around the letters. The first is innermost, and each starts where the one before ends.
    pub fn set_outlines(&mut self, outlines: impl IntoIterator<Item = Outline>) {
        self.outlines = limits::cut_list(outlines, limits::RINGS, "outlines").into();
    }

    /// The shadows, topmost first.
    pub fn shadows(&self) -> &[Shadow] {
        &self.shadows
    }

    /// Replaces the shadows by one. It moves no glyph, and takes no room.
    pub fn set_shadow(&mut self, shadow: Shadow) {
        self.set_shadows([shadow]);
    }

    /// Replaces the shadows. As in CSS, the first is topmost.
    pub fn set_shadows(&mut self, shadows: impl IntoIterator<Item = Shadow>) {
        self.shadows = limits::cut_list(shadows, limits::SHADOWS, "shadows").into();
    }

    builders! { Self:
        with_spans = set_spans(spans: impl IntoIterator<Item = Span>);
        with_style = set_style(style: TextStyle);
        with_align = set_align(align: Align);
        with_vertical_align = set_vertical_align(align: VerticalAlign);
        with_overflow = set_overflow(overflow: Overflow);
        with_max_lines = set_max_lines(lines: u32);
        with_min_font_size = set_min_font_size(size: f32);
        with_marquee_speed = set_marquee_speed(speed: f32);
        with_even_lines = set_even_lines(even: bool);
        with_outline = set_outline(width: f32, color: impl Into<Brush>);
        with_outlines = set_outlines(outlines: impl IntoIterator<Item = Outline>);
        with_shadow = set_shadow(shadow: Shadow);
        with_shadows = set_shadows(shadows: impl IntoIterator<Item = Shadow>);
    }

    pub(crate) fn gives_way(&self) -> bool {
        matches!(self.overflow, Overflow::Ellipsis | Overflow::Shrink)
    }

    /// Whether it is a marquee. Only straight, level lines can be.
    pub(super) fn scrolls(&self) -> bool {
        self.overflow == Overflow::Marquee && self.text_path().is_none() && !self.is_vertical()
    }

    /// The most that any of its outlines reaches, in widths.
    pub(crate) fn longest_mitre(&self) -> f32 {
        let rings = self.spans.iter().filter_map(Span::outlines).flatten().chain(&*self.outlines);
        rings.filter_map(Outline::longest_mitre).fold(1.0, f32::max)
    }

    /// For columns, `width` is their length and `height` the room across them.
    fn room(&self, width: f32, height: Option<f32>) -> Room {
        let path = self.text_path();
        Room {
            width: match path {
                Some(path) => path.length().filter(|_| self.gives_way()).unwrap_or(f32::INFINITY),
                None if self.scrolls() => f32::INFINITY,
                None => width,
            },
            height: height.filter(|_| self.gives_way() && path.is_none()),
            max_lines: self.max_lines.map(|lines| lines as usize),
            gives_way: self.gives_way(),
            least_size: (self.overflow == Overflow::Shrink).then(|| self.min_font_size()),
            justify: self.align == Align::Justify,
        }
    }

    /// Each span that has any text, and where that ends.
    pub(super) fn span_ends(&self) -> impl Iterator<Item = (usize, &Span)> {
        let lengths = self.spans.iter().map(|span| (span.characters().len(), span));
        lengths.filter(|&(length, _)| length > 0).scan(0, |end, (length, span)| {
            let start = std::mem::replace(end, self.text.len().min(*end + length));
            (start < *end).then_some((*end, span))
        })
    }

    fn with_layout<T>(&self, inherited: &TextStyle, fonts: &mut Fonts, read: impl FnOnce(&mut Layout) -> T) -> T {
        let (style, is_vertical) = (self.style.inherit(inherited).without_paint(), self.is_vertical());
        let mut stretches: Vec<Stretch> = Vec::new();
        Work::Text.spend(self.spans.len() + 1, 100);
        for (end, span) in self.span_ends() {
            let (style, inset) = (span.style.inherit(&style).without_paint(), span.inset());
            stretches.pop_if(|before| before.style == style && before.inset.is_none() && inset.is_none());
            stretches.push(Stretch { end, style, inset });
        }
        stretches.pop_if(|last| last.style == style && last.inset.is_none());

        let mut layout = self.layout.borrow_mut();
        layout.take_if(|own| {
            (own.fonts, own.is_vertical, &own.style, &own.stretches) != (fonts.epoch(), is_vertical, &style, &stretches)
        });
        let last = layout.take_if(|own| !own.shaped.is_of(&self.text)).and_then(|own| Rc::into_inner(own.shaped));
        read(layout.get_or_insert_with(|| {
            let mut shaped = Shaped::after(last, self.text.clone(), &style, &stretches, is_vertical, fonts);
            shaped.even_lines = self.even_lines;
            let (shaped, unbounded, bounded) = (Rc::new(shaped), None, LastTwo::default());
            Box::new(Layout { fonts: fonts.epoch(), style, stretches, is_vertical, shaped, unbounded, bounded })
        }))
    }

    pub(super) fn measure(
        &self,
        width: Width,
        height: Option<f32>,
        style: &TextStyle,
        fonts: &mut Fonts,
    ) -> Measurement {
        self.with_layout(style, fonts, |layout| {
            if let Some(path) = self.text_path() {
                let bounds = path.bounds(&layout.lines(self.room(f32::INFINITY, None)));
                return Measurement::new(bounds.width, bounds.height);
            } else if self.is_vertical() {
                let across = if let Width::AtMost(width) = width { Some(width.max(0.0)) } else { None };
                let columns = layout.lines(self.room(height.unwrap_or(f32::INFINITY), across));
                return Measurement::new(columns.height, columns.width);
            }
            let limit = match width {
                Width::AtMost(width) => width.max(0.0),
                Width::Narrowest if !self.gives_way() => layout.shaped.widest_word(),
                Width::Narrowest | Width::Natural => f32::INFINITY,
            };
            let lines = layout.lines(self.room(limit, height));
            let top = height.map_or(0.0, |height| (height - lines.height) * self.vertical_align.share());
            let scrolls = self.scrolls();
            let width = match width {
                Width::Narrowest if scrolls || self.gives_way() => 0.0,
                _ if scrolls => lines.width.min(limit),
                _ => lines.width,
            };
            Measurement::new(width, lines.height).with_baseline(top + lines.first_baseline())
        })
    }

    pub(crate) fn lay_out(&self, rect: Rect, inherited: &TextStyle, fonts: &mut Fonts) -> TextLayout {
        let [along, across] = if self.is_vertical() { [rect.height, rect.width] } else { [rect.width, rect.height] };
        let lines = self.with_layout(inherited, fonts, |layout| layout.lines(self.room(along, Some(across))));
        let (spare, share) = (across - lines.height, self.vertical_align.share());
        let (origin, width) = match self.text_path() {
            Some(path) if path.radius().is_some() => {
                let (arch, backwards) =
                    (path.bounds(&lines), lines.lines.first().is_some_and(|line| line.right_to_left));
                let slack =
                    Point::new((along - arch.width) * self.align.share(backwards), (across - arch.height) * share);
                (rect.origin() + slack - arch.origin(), path.room(&lines))
            }
            Some(path) => (rect.origin(), path.room(&lines)),
            None if self.is_vertical() => (Point::new(rect.right() - spare * share, rect.y), along),
            None => (
                Point::new(rect.x, rect.y + spare * share),
                if self.scrolls() { along.max(lines.width) } else { along },
            ),
        };
        let mut block = TextBlock::new(lines, width, self.align);
        if self.text_path().is_some() || self.is_vertical() {
            block.baseline = 0.0;
        }
        let any_hangs = || block.lines.lines.iter().any(|line| !block.hanging(line).0.is_empty());
        if *block.lines.has_hanging.get_or_init(any_hangs) {
            let style = self.style.inherit(inherited);
            let space = Self::new(" ").measure(Width::Natural, None, &style, fonts).size().width;
            let space = (space + style.letter_spacing().unwrap_or(0.0)).max(0.0);
            block.hang = Some(Hang { width, space, em: style.used_size() });
        }
        TextLayout { block, origin }
    }

    /// `look` overrides its outlines and its shadows.
    pub(super) fn command(
        &self,
        rect: Rect,
        view: &NodeView<'_>,
        look: Option<&Look>,
        fonts: &mut Fonts,
    ) -> TextCommand {
        let NodeView { style: inherited, theme, .. } = *view;
        let outlines = look.and_then(|look| look.outlines.as_ref()).unwrap_or(&self.outlines);
        let shadows = look.and_then(|look| look.shadows.as_ref()).unwrap_or(&self.shadows).clone();
        let TextLayout { block, origin } = self.lay_out(rect, inherited, fonts);
        let (style, plain) = (self.style.inherit(inherited), Span::default());
        let (mut paints, mut spans) = (SmallVec::new(), SmallVec::<[_; 4]>::new());
        let whole = (self.spans.is_empty() || self.text.is_empty()).then_some((self.text.len(), &plain));
        for (end, span) in self.span_ends().chain(whole) {
            let rules = [span.underline().or(style.underline()), span.strike_through().or(style.strike_through())];
            spans.push((end, rules.map(|rule| rule == Some(true))));
            paints.push(SpanPaints {
                fill: theme.resolve(span.color().cloned().unwrap_or_else(|| style.used_color())),
                outlines: span.outlines.as_ref().unwrap_or(outlines).clone(),
                own_fill: span.color().is_some(),
                own_outlines: span.outlines.is_some(),
            });
        }
        TextCommand { block: block.with_spans(&spans), origin, paints, shadows, lettered: None }
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Text").field(&self.text).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::Color;

    #[test]
    fn only_a_change_that_can_move_a_glyph_shapes_again() {
        let (mut fonts, mut text) = (Fonts::new(), Text::new("office"));
        let mut shaped =
            |text: &Text, style: TextStyle| text.with_layout(&style, &mut fonts, |layout| layout.shaped.clone());
        let first = shaped(&text, TextStyle::new());
        text.set_spans([Span::new("of").with_color(Color::RED), Span::new("fice").with_outline(2.0, Color::BLUE)]);
        assert!(Rc::ptr_eq(&first, &shaped(&text, TextStyle::new().with_color(Color::GREEN).with_underline(true))));
        assert!(!Rc::ptr_eq(&first, &shaped(&text, TextStyle::new().with_font_weight(700))));
    }
}
