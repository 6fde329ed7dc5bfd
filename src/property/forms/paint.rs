//! The forms of colours, pictures, borders, outlines and shadows.

use std::str::FromStr;

use crate::brush::Brush;
use crate::color::Color;
use crate::error::Error;
use crate::geometry::Point;
use crate::image::ImageSource;
use crate::limits::{self, Limit};
use crate::paint::{Border, Outline, Shadow};
use crate::property::data::Data;
use crate::property::fault::Read;
use crate::property::form::{Blending, Form};
use crate::property::key::{Key, Keys};
use crate::property::syntax::Syntax;
use crate::ui::animation::Blend;

/// The first four are plain colours.
const EXAMPLES: [&str; 7] = [
    "#ff8800",
    "navy",
    "#00ff0080",
    "transparent",
    "var(--accent)",
    "linear-gradient(50deg, red, gold, lime, teal)",
    "radial-gradient(circle at 20% 30%, #ff0c, #00f2)",
];

fn read_color<T: FromStr<Err = Error>>(data: &Data) -> Read<T> {
    data.string().map_err(|_| data.expected(r##"a colour in quotes, such as "red" or "#ff8800""##))?;
    data.parsed()
}

impl Form<Color> {
    /// A plain CSS colour.
    pub fn color() -> Self {
        let split = |&color: &Color| Some(Blend::Paint(color.into()));
        let join = |blend: &Blend, _| if let Brush::Solid(color) = blend.paint() { color } else { Color::TRANSPARENT };
        Self::new(
            Syntax::Like("plain colour", &EXAMPLES[..4]),
            |data, _| read_color(data),
            |own: &Color| own.to_string().into(),
        )
        .blended(Blending::new(0, split, join))
    }
}

impl Form<Brush> {
    /// A CSS colour or gradient, or a colour of the theme such as `"var(--accent)"`.
    pub fn brush() -> Self {
        let blending = Blending::new(0, |brush: &Brush| Some(Blend::Paint(brush.clone())), |blend, _| blend.paint());
        Self::new(Syntax::Like("colour", &EXAMPLES), |data, _| read_color(data), |own: &Brush| own.to_string().into())
            .blended(blending)
    }
}

impl Form<ImageSource> {
    /// A PNG, JPEG or SVG file, by its path from the scene. A scene that is watched is reloaded when the file changes.
    pub fn picture() -> Self {
        let write = |picture: &ImageSource| picture.name().map_or(Data::UNWRITABLE, Into::into);
        Self::new(Syntax::Picture, |data, reader| reader.files.picture(data), write)
    }
}

/// The width and the colour of a border or an outline.
type Band = (f32, Brush);

fn band(limit: Limit) -> Form<Band> {
    let width = Key::new(
        "width",
        "How thick it is.",
        Form::number(limit.range()),
        |own: &Band| own.0,
        |own, width| own.0 = width,
    );
    let color = Key::new(
        "color",
        "A CSS colour or gradient.",
        Form::brush(),
        |own: &Band| own.1.clone(),
        |own, color| own.1 = color,
    );
    Form::table(|| (0.0, Color::BLACK.into()), Keys::new().with(width.required()).with(color))
}

impl Form<Border> {
    /// A table of `width` and `color`.
    pub fn border() -> Self {
        band(limits::DISTANCE).map(|(width, color)| Border::new(width, color), |own| (own.width(), own.color().clone()))
    }
}

impl Form<Outline> {
    pub(crate) fn ring() -> Self {
        let ring = band(limits::EFFECT).named("ring");
        ring.map(|(width, color)| Outline::new(width, color), |own| (own.width(), own.color().clone()))
    }
}

impl Form<Vec<Outline>> {
    pub(crate) fn outlines() -> Self {
        Form::ring().one_or_list(limits::RINGS, "rings")
    }
}

impl Form<Vec<Shadow>> {
    /// The shadow of a box, or a list of them with the topmost first.
    pub fn box_shadows() -> Self {
        shadow(limits::SPREAD).named("box-shadow").one_or_list(limits::SHADOWS, "shadows")
    }

    pub(crate) fn text_shadows() -> Self {
        shadow(limits::EFFECT).named("text-shadow").one_or_list(limits::SHADOWS, "shadows")
    }
}

fn shadow(spread: Limit) -> Form<Shadow> {
    let fields = Keys::<Shadow>::new()
        .with(Key::new(
            "offset",
            "[x, y]: how far the shadow lies from what casts it.",
            Form::coordinate().pair("[x, y]").map(|[x, y]| Point::new(x, y), |at| [at.x, at.y]),
            Shadow::offset,
            |own, at| *own = own.clone().with_offset(at.x, at.y),
        ))
        .with(Key::new(
            "blur",
            "How soft its edge is: twice the standard deviation, as in CSS.",
            Form::number(limits::EFFECT.range()),
            Shadow::blur,
            |own, blur| *own = own.clone().with_blur(blur),
        ))
        .with(Key::new(
            "spread",
            "How far it is grown before it is blurred.",
            Form::number(spread.range()),
            Shadow::spread,
            |own, spread| *own = own.clone().with_spread(spread),
        ))
        .with(Key::new("color", "A plain CSS colour.", Form::color(), Shadow::color, |own, color| {
            *own = own.clone().with_color(color);
        }))
        .with(Key::new("opacity", "How opaque it is.", Form::number(0.0..=1.0), Shadow::opacity, |own, opacity| {
            *own = own.clone().with_opacity(opacity);
        }));
    Form::table(Shadow::new, fields)
}
