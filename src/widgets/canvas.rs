//! The user's own paths.

use crate::builders::builders;
use crate::limits;
use crate::{
    Brush, FillRule, Form, Key, Keys, Kind, LineCap, LineJoin, Measurement, Measurer, Node, Painter, Path, Point, Rect,
    Role, Semantics, Stroke, Widget,
};

/// A path with a fill, a stroke or both, for a [`Canvas`]. With neither, it is filled with the text colour.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Shape {
    path: Path,
    rule: FillRule,
    fill: Option<Brush>,
    stroke: Option<Line>,
}

impl Shape {
    /// The shape of this path.
    pub fn new(path: Path) -> Self {
        Self { path, rule: FillRule::default(), fill: None, stroke: None }
    }

    /// The same shape filled.
    pub fn with_fill(self, brush: impl Into<Brush>) -> Self {
        Self { fill: Some(brush.into()), ..self }
    }

    /// The same shape with another rule for where it crosses itself.
    pub fn with_fill_rule(self, rule: FillRule) -> Self {
        Self { rule, ..self }
    }

    /// The same shape with a line along it, over any fill. `None` draws the line in the text colour.
    pub fn with_stroke(self, stroke: impl Into<Stroke>, brush: impl Into<Option<Brush>>) -> Self {
        Self { stroke: Some((stroke.into(), brush.into())), ..self }
    }
}

/// Shapes, drawn in order. [`Ui::on_event`](crate::Ui::on_event) lets the user draw on one.
///
/// ```
/// use rimlight::{Canvas, Color, Path, Point, Rect, Shape, Ui};
///
/// let dot = Shape::new(Path::circle(Point::new(12.0, 12.0), 8.0)).with_fill(Color::RED);
/// let mut ui = Ui::new();
/// ui.add(ui.root(), Canvas::new([dot]).with_view_box(Rect::new(0.0, 0.0, 24.0, 24.0)).with_size(96.0, 96.0));
/// assert_eq!(ui.snapshot().unwrap().pixel(70, 48), Color::RED);
/// ```
#[derive(Clone, Debug)]
pub struct Canvas {
    shapes: Vec<Shape>,
    view_box: Option<Rect>,
}

impl Canvas {
    /// A canvas with these shapes.
    pub fn new(shapes: impl IntoIterator<Item = Shape>) -> Node<Self> {
        Node::new(Self { shapes: shapes.into_iter().collect(), view_box: None })
    }

    /// The shapes.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The shapes, to change. Only those that then differ are repainted.
    pub fn shapes_mut(&mut self) -> &mut Vec<Shape> {
        &mut self.shapes
    }

    /// Replaces the shapes.
    pub fn set_shapes(&mut self, shapes: impl IntoIterator<Item = Shape>) {
        self.shapes = limits::cut_list(shapes, limits::SHAPES, "shapes");
    }

    /// The part of the shapes' plane that is fitted to the node.
    pub fn view_box(&self) -> Option<Rect> {
        self.view_box
    }

    /// Scales the shapes so that this rectangle just fits in the middle of the node. Without one, or with an empty one,
    /// they are in design units from the corner of its padding.
    pub fn set_view_box(&mut self, rect: impl Into<Option<Rect>>) {
        let (at, side) = (limits::COORDINATE, limits::DESIGN_SIDE);
        let clamped =
            |rect: Rect| Rect::new(at.clamp(rect.x), at.clamp(rect.y), side.clamp(rect.width), side.clamp(rect.height));
        self.view_box = rect.into().filter(|rect| rect.width > 0.0 && rect.height > 0.0).map(clamped);
    }
}

impl Node<Canvas> {
    builders! { Canvas:
        with_shapes = set_shapes(shapes: impl IntoIterator<Item = Shape>);
        with_view_box = set_view_box(rect: Rect);
    }
}

impl Canvas {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("canvas", "Filled and stroked paths.", || Self::new([]))
            .with_key(Key::new(
                "shapes",
                "What it draws, in order.",
                shape().one_or_list(limits::SHAPES, "shapes"),
                |own: &Self| own.shapes.clone(),
                Self::set_shapes,
            ))
            .with_key(Key::new(
                "view-box",
                "The [x, y, width, height] that is fitted to the node. Without it, shapes are in design units.",
                Form::rect().optional(),
                Self::view_box,
                Self::set_view_box,
            ))
    }
}

fn shape() -> Form<Shape> {
    let rules = Form::choice("rule", &[("non-zero", FillRule::NonZero), ("even-odd", FillRule::EvenOdd)]);
    let fields = Keys::new()
        .with_key(
            Key::new(
                "path",
                "SVG path data.",
                Form::path(),
                |own: &Shape| own.path.clone(),
                |own, path| own.path = path,
            )
            .required(),
        )
        .with_key(Key::new(
            "fill",
            "A CSS colour or gradient. A shape with no stroke either is filled with the text colour.",
            Form::brush().optional(),
            |own: &Shape| own.fill.clone(),
            |own, fill| own.fill = fill,
        ))
        .with_key(Key::new(
            "fill-rule",
            "Which parts of a path that crosses itself are inside.",
            rules,
            |own: &Shape| own.rule,
            |own, rule| own.rule = rule,
        ))
        .with_key(Key::new(
            "stroke",
            "A line along the path.",
            line().optional(),
            |own: &Shape| own.stroke.clone(),
            |own, line| own.stroke = line,
        ));
    Form::table(|| Shape::new(Path::default()), fields)
}

/// A stroke, and its brush unless that is the text colour.
type Line = (Stroke, Option<Brush>);

fn line() -> Form<Line> {
    let caps = Form::choice("cap", &[("butt", LineCap::Butt), ("round", LineCap::Round), ("square", LineCap::Square)]);
    let joins = [("miter", LineJoin::Miter), ("round", LineJoin::Round), ("bevel", LineJoin::Bevel)];
    let fields = Keys::new()
        .with_key(
            Key::new(
                "width",
                "How thick the line is.",
                Form::distance(),
                |own: &Line| own.0.width(),
                |own, width| own.0 = own.0.clone().with_width(width),
            )
            .required(),
        )
        .with_key(Key::new(
            "color",
            "A CSS colour or gradient; the text colour by default.",
            Form::brush().optional(),
            |own: &Line| own.1.clone(),
            |own, brush| own.1 = brush,
        ))
        .with_key(Key::new(
            "cap",
            "The shape of its ends.",
            caps,
            |own: &Line| own.0.cap(),
            |own, cap| own.0 = own.0.clone().with_cap(cap),
        ))
        .with_key(Key::new(
            "join",
            "The shape of its corners.",
            Form::choice("join", &joins),
            |own: &Line| own.0.join(),
            |own, join| own.0 = own.0.clone().with_join(join),
        ))
        .with_key(Key::new(
            "dashes",
            "The lengths of a dash and of a gap in turn, which repeat. With no gap the line is solid.",
            Form::distance().list(limits::DASHES, "lengths"),
            |own: &Line| own.0.dashes().to_vec(),
            |own, pattern| own.0 = own.0.clone().with_dashes(pattern),
        ))
        .with_key(Key::new(
            "dash-offset",
            "How far into its `dashes` the line starts.",
            Form::coordinate(),
            |own: &Line| own.0.dash_offset(),
            |own, offset| own.0 = own.0.clone().with_dash_offset(offset),
        ));
    Form::table(|| (Stroke::new(0.0), None), fields)
}

fn scaled(stroke: &Stroke, scale: f32) -> Stroke {
    let wide = stroke.clone().with_width(stroke.width() * scale);
    match stroke.dashes() {
        [] => wide,
        pattern => {
            wide.with_dashes(pattern.iter().map(|length| length * scale)).with_dash_offset(stroke.dash_offset() * scale)
        }
    }
}

impl Widget for Canvas {
    fn paint(&self, painter: &mut Painter<'_>) {
        let content = painter.content_rect();
        let (scale, offset) = self.view_box.map_or((1.0, content.origin()), |view| {
            let scale = (content.width / view.width).min(content.height / view.height);
            (scale, content.center() - Point::new(view.center().x * scale, view.center().y * scale))
        });
        for Shape { path, rule, fill, stroke } in &self.shapes {
            let path = path.scaled(scale, offset);
            if fill.is_some() || stroke.is_none() {
                painter.fill_path(&path, *rule, fill.clone().unwrap_or(painter.color()));
            }
            if let Some((stroke, brush)) = stroke {
                painter.stroke_path(&path, scaled(stroke, scale), brush.clone().unwrap_or(painter.color()));
            }
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let Some(view) = self.view_box else {
            let reach =
                |shape: &Shape| shape.path.bounds().inset(-shape.stroke.as_ref().map_or(0.0, |s| s.0.width() / 2.0));
            let far = |(x, y): (f32, f32), rect: Rect| (x.max(rect.right()), y.max(rect.bottom()));
            let (width, height) = self.shapes.iter().map(reach).fold((0.0, 0.0), far);
            return Measurement::new(width, height);
        };
        let scale = measurer.decided_width().map(|width| width / view.width);
        let scale = scale.or(measurer.decided_height().map(|height| height / view.height)).unwrap_or(1.0);
        Measurement::new(view.width * scale, view.height * scale)
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Image)
    }

    fn kind(&self) -> &'static str {
        "canvas"
    }
}
