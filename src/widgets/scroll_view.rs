//! A window on content that is larger than it.

use super::look::derefs_to;
use super::scroller::{Scroller, offset_form, range_of};
use crate::builders::builders;
use crate::{
    AlignItems, Arrangement, Axes, Context, Event, Flex, Form, Interaction, Justify, Key, Kind, Node, Painter, Part,
    Role, Semantics, Widget,
};

/// A column, or a row if it scrolls sideways only, that scrolls by wheel, drag, bar and key. It derefs to its [`Flex`].
///
/// In a column it is as high as its content, and shrinks to what room there is. Elsewhere it needs a size.
///
/// ```
/// use rimlight::{Label, ScrollView, Ui};
///
/// let mut ui = Ui::new();
/// let terms = ui.add(ui.root(), ScrollView::new().with_size(200.0, 100.0).with_gap(8.0));
/// let clauses = Vec::from_iter((1..=20).map(|number| ui.add(terms, Label::new(format!("Clause {number}")))));
/// ui.reveal(clauses[19]);
/// assert_eq!(ui.rect(clauses[19]).bottom().round(), 100.0);
/// ```
#[derive(Clone, Debug)]
pub struct ScrollView {
    flex: Flex,
    axes: Axes,
    scroll_bars: bool,
    scroller: Scroller,
    /// Whether it was last set to the end of whichever axis it has.
    to_end: bool,
}

impl ScrollView {
    /// The bar that shows how far it is scrolled.
    pub const SCROLL_BAR: Part = super::scroller::SCROLL_BAR;
    /// The lane in which that runs.
    pub const SCROLL_TRACK: Part = super::scroller::SCROLL_TRACK;

    /// An empty view that scrolls up and down.
    pub fn new() -> Node<Self> {
        Node::new(Self {
            flex: Flex::default(),
            axes: Axes::default(),
            scroll_bars: true,
            scroller: Scroller::new(),
            to_end: false,
        })
    }

    /// The ways in which it scrolls.
    pub fn axes(&self) -> Axes {
        self.axes
    }

    /// Sets the ways in which it scrolls.
    pub fn set_axes(&mut self, axes: Axes) {
        if std::mem::replace(&mut self.axes, axes) != axes && self.to_end {
            self.scroll_to_end();
        }
    }

    /// How far it is scrolled from the start along x and y, within what the last layout allows.
    pub fn scroll(&self) -> [f64; 2] {
        self.scroller.offset()
    }

    /// Scrolls it. A distance that is past the end keeps it at the end as its content grows.
    pub fn set_scroll(&mut self, x: f64, y: f64) {
        self.scroller.set_offset([x, y]);
        self.to_end = false;
    }

    /// Scrolls it to its bottom, or its far side if it scrolls sideways only, and keeps it there as its content grows.
    pub fn scroll_to_end(&mut self) {
        self.scroller.set_offset(if self.axes == Axes::Horizontal {
            [f64::INFINITY, 0.0]
        } else {
            [0.0, f64::INFINITY]
        });
        self.to_end = true;
    }

    /// Whether it has bars when there is more than fits.
    pub fn scroll_bars(&self) -> bool {
        self.scroll_bars
    }

    /// Sets whether it has bars when there is more than fits. They lie over the content.
    pub fn set_scroll_bars(&mut self, shown: bool) {
        self.scroll_bars = shown;
    }
}

impl Node<ScrollView> {
    builders! { ScrollView:
        with_axes = set_axes(axes: Axes);
        with_scroll = set_scroll(x: f64, y: f64);
        with_scroll_bars = set_scroll_bars(shown: bool);
    }
}

derefs_to!(ScrollView.flex: Flex);
super::line::flex_builders!(ScrollView);

impl ScrollView {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("scroll-view", "A column or a row that scrolls.", Self::new)
            .with_keys(Flex::keys(), |own| &own.flex, |own| &mut own.flex)
            .with_key(Key::new(
                "axes",
                "The ways in which it scrolls.",
                Form::choice("axes", AXES),
                Self::axes,
                Self::set_axes,
            ))
            .with_key(
                Key::new(
                    "scroll",
                    "How far a view is scrolled, as [x, y]. `end`, alone or for either, stays at the end as content grows.",
                    scroll_form(),
                    |own: &Self| Some(own.scroller.offset_or_end()),
                    |own, offset| match offset {
                        Some([x, y]) => own.set_scroll(x, y),
                        None => own.scroll_to_end(),
                    },
                )
                .editable()
                .paint_only()
                .with_start(|own, _| Some(own.scroll())),
            )
            .with_key(Key::new(
                "scroll-bars",
                "If false, the scroll bars are hidden.",
                Form::flag(),
                Self::scroll_bars,
                Self::set_scroll_bars,
            ))
.with_part(Self::SCROLL_BAR)
.with_part(Self::SCROLL_TRACK)
    }
}

/// `None` is the end of the view's own axis.
fn scroll_form() -> Form<Option<[f64; 2]>> {
    let pair = offset_form().pair(r#"[x, y], or "end""#).map(Some, |offset| offset.unwrap_or([0.0, f64::INFINITY]));
    pair.or(Form::choice("end", &[("end", None)])).expecting(r#"[x, y], or "end""#)
}

const AXES: &[(&str, Axes)] = &[("vertical", Axes::Vertical), ("horizontal", Axes::Horizontal), ("both", Axes::Both)];

impl Widget for ScrollView {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.scroller.paint(painter, range_of(painter), self.scroll_bars);
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Scroll(self.flex, self.axes)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Pointer
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        self.scroller.event(event, context, self.scroll_bars)
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::ScrollView)
    }

    fn kind(&self) -> &'static str {
        "scroll-view"
    }
}
