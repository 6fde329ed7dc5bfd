//! A sign of being busy.

use std::cell::RefCell;

use crate::{
    Brush, Color, FillRule, Kind, Look, Measurement, Measurer, Node, NodeView, Painter, Part, Path, Point, Rect, Role,
    Semantics, Size, Skin, Theme, ThemeColor, Widget,
};

/// The angles at which it is drawn. With few enough, each is rasterised once.
const PHASES: u128 = 120;

/// A ring that turns once a second, in the accent or in the node's own colour. Hide it, and frames stop.
///
/// ```
/// use rimlight::{Spinner, Ui};
///
/// let mut ui = Ui::new();
/// let busy = ui.add(ui.root(), Spinner::new());
/// assert!(ui.deadline().is_some());
/// ui[busy].set_visible(false);
/// assert!(ui.deadline().is_none());
/// ```
#[derive(Clone, Debug)]
pub struct Spinner(RefCell<Option<Paths>>);

/// What it draws, kept so that turning allocates nothing.
#[derive(Clone, Debug)]
struct Paths {
    bands: [Band; 2],
    ring: Path,
    arcs: Vec<Option<Path>>,
}

/// The room between two circles.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Band {
    center: Point,
    inner: f32,
    outer: f32,
    /// Half its thickness.
    half: f32,
}

impl Band {
    /// The band of a part, in a box.
    fn of(view: &NodeView<'_>, part: Part, content: Rect) -> Self {
        let track = view.part_size(Spinner::TRACK, Size::new(0.0, f32::INFINITY));
        let (center, outer) = (content.center(), content.width.min(content.height) / 2.0);
        match view.part_size(part, track).height {
            f32::INFINITY => Self { center, inner: outer * 7.0 / 9.0, outer, half: outer / 9.0 },
            thickness => Self { center, inner: (outer - thickness).max(0.0), outer, half: thickness.min(outer) / 2.0 },
        }
    }
}

impl Paths {
    fn new(bands: [Band; 2]) -> Self {
        let Band { center, inner, outer, .. } = bands[0];
        let ring = Path::builder().arc(center, outer, 0.0, 360.0).close().arc(center, inner, 0.0, 360.0).close();
        Self { bands, ring: ring.build(), arcs: vec![None; PHASES as usize] }
    }
}

/// Fills a path with a part's background, in place of its box, and draws its border along the edge. A picture stays in the box.
fn draw_curved(painter: &mut Painter<'_>, part: Part, own: Option<Brush>, path: &Path, rule: FillRule) {
    // The track is dithered only if it is drawn as its part.
    if part != Spinner::TRACK && painter.is_part_plain(part) {
        return own.into_iter().for_each(|brush| painter.fill_path(path, rule, brush));
    }
    let content = painter.content_rect();
    let own = own.into_iter().fold(Look::new().with_radius(content.width), Look::with_background);
    let part = painter.part(part, own);
    let boxless = Look::clone(&part).with_background(Color::TRANSPARENT).with_border(0.0, Color::TRANSPARENT);
    painter.draw_part_with(&part.clone().with_look(boxless), content, |painter, _| {
        if let Some(brush) = part.background() {
            painter.fill_path(path, rule, brush.clone());
        }
        if let Some(border) = part.border() {
            painter.stroke_path(path, border.width(), border.color().clone());
        }
    });
}

fn arc(Band { center, inner, outer, half }: Band, phase: u128) -> Path {
    let (tail, sweep) = (phase as f32 * 360.0 / PHASES as f32 - 90.0, 110.0);
    let cap = |degrees: f32| {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        center + Point::new(cos * (outer - half), sin * (outer - half))
    };
    let arc = Path::builder()
        .arc(center, outer, tail, sweep)
        .arc(cap(tail + sweep), half, tail + sweep, 180.0)
        .arc(center, inner, tail + sweep, -sweep)
        .arc(cap(tail), half, tail + 180.0, 180.0);
    arc.close().build()
}

impl Spinner {
    /// The ring, which its `background` fills. Its `size` is [diameter, thickness].
    pub const TRACK: Part =
        Part::new("track", "The ring, which its `background` fills. Its `size` is [diameter, thickness].").dithered();
    /// The arc that turns, which its `background` fills. The height in its `size` is its thickness.
    pub const FILL: Part = Part::new(
        "fill",
        "The arc that turns, which its `background` fills. The height in its `size` is its thickness.",
    );

    /// A spinner that is twice the font size across.
    pub fn new() -> Node<Self> {
        Node::new(Self(RefCell::default()))
    }
}

impl Spinner {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("spinner", "A sign of work, which turns for as long as it is on screen.", Self::new)
            .with_part(Self::TRACK)
            .with_part(Self::FILL)
    }
}

impl Widget for Spinner {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (content, color, mut kept) = (painter.content_rect(), painter.color(), self.0.borrow_mut());
        let bands = [Self::TRACK, Self::FILL].map(|part| Band::of(painter, part, content));
        kept.take_if(|paths| paths.bands != bands);
        let Paths { ring, arcs, .. } = kept.get_or_insert_with(|| Paths::new(bands));
        let faint = if let Brush::Solid(color) = color { Some(color.faded(0.18).into()) } else { None };
        draw_curved(painter, Self::TRACK, faint, ring, FillRule::EvenOdd);

        let phase = if painter.is_enabled() { painter.time().as_millis() * PHASES / 1000 % PHASES } else { 0 };
        let arc = arcs[phase as usize].get_or_insert_with(|| arc(bands[1], phase));
        draw_curved(painter, Self::FILL, Some(color), arc, FillRule::NonZero);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let across = measurer.part_size(Self::TRACK, Size::new(2.0 * measurer.font_size(), 0.0)).width;
        Measurement::new(across, across)
    }

    fn skin(&self, _theme: &Theme, _em: f32) -> Skin {
        Skin::new().with_tint(ThemeColor::Accent)
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::ProgressBar)
    }

    fn kind(&self) -> &'static str {
        "spinner"
    }
}
