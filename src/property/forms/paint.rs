//! The forms of colours, pictures, borders, outlines and shadows.

use std::str::FromStr;

use crate::brush::Brush;
use crate::color::Color;
use crate::error::Error;
use crate::geometry::{Insets, LineJoin, Point};
use crate::image::ImageSource;
use crate::limits::{self, Limit};
use crate::palette::ColorRef;
use crate::property::data::Data;
use crate::property::fault::Read;
use crate::property::form::{Blending, Form, Reader};
use crate::property::key::{Key, Keys};
use crate::property::syntax::Syntax;
use crate::render::Inks;
use crate::style::{BackgroundImage, Border, ImageFit, Outline, Shadow};
use crate::ui::animation::Blend;

/// The first four are plain colours, and the first six are no gradients.
const EXAMPLES: [&str; 9] = [
    "#ff8800",
    "navy",
    "#00ff0080",
    "transparent",
    "var(--accent)",
    "var(--brand, teal)",
    "linear-gradient(var(--accent), var(--danger))",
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

impl Form<Inks> {
    /// A list of a panel's colours.
    pub fn inks() -> Self {
        let read = |colors, data: &Data| Inks::new(colors).map_err(|error| data.fault(error.to_string()));
        let syntax = Syntax::Like("opaque colour", &EXAMPLES[..2]).list(2, Inks::MOST);
        Self { syntax, ..Form::color().list(Inks::MOST, "inks").try_map(read, |inks| inks.colors().to_vec()) }
    }
}

impl Form<Brush> {
    /// A CSS colour or gradient, or a colour of the theme such as `"var(--accent)"`.
    pub fn brush() -> Self {
        let blending = Blending::new(0, |brush: &Brush| Some(Blend::Paint(brush.clone())), |blend, _| blend.paint());
        let read = |data: &Data, reader: &mut Reader<'_>| {
            let brush: Brush = read_color(data)?;
            brush.needed_names().into_iter().try_for_each(|name| reader.files.color(name, data))?;
            Ok(brush)
        };
        Self::new(Syntax::Like("colour", &EXAMPLES), read, |own: &Brush| own.to_string().into()).blended(blending)
    }
}

impl Form<ColorRef> {
    /// A plain CSS colour, or a colour of the theme.
    pub fn color_ref() -> Self {
        let join = |blend: &Blend, _| match blend.paint() {
            Brush::Solid(color) => color.into(),
            Brush::Theme(role) => role.into(),
            Brush::Named(named) => named.into(),
            Brush::Gradient(_) => Color::TRANSPARENT.into(),
        };
        let read = |data: &Data, reader: &mut Reader<'_>| {
            let color: ColorRef = read_color(data)?;
            color.needed_name().map_or(Ok(()), |name| reader.files.color(name, data)).map(|()| color)
        };
        Self::new(Syntax::Like("one colour", &EXAMPLES[..6]), read, |own: &ColorRef| own.to_string().into())
            .blended(Blending::new(0, |color: &ColorRef| Some(Blend::Paint(color.clone().into())), join))
    }
}

impl Form<ImageFit> {
    /// How a picture fills a box: `contain`, `cover`, `fill` or `nine-slice`.
    pub fn image_fit() -> Self {
        let fits = [
            ("contain", ImageFit::Contain),
            ("cover", ImageFit::Cover),
            ("fill", ImageFit::Fill),
            ("nine-slice", ImageFit::NineSlice),
        ];
        Self::choice("fit", &fits)
    }
}

impl Form<BackgroundImage> {
    /// The path of a picture, a table of `source`, `fit`, `slice` and `tint`, or `"none"`.
    pub fn background_image() -> Self {
        type Image = BackgroundImage;
        let fields = Keys::<Image>::new()
            .with_key(Key::new(
                "slice",
                "Makes it a nine-slice that is cut this far from its edges, written as `padding` is.",
                Form::insets(),
                Image::slice,
                |own, slice| {
                    *own = own.clone().with_slice(slice);
                },
            ))
            .with_key(Key::new(
                "fit",
                "How it fills the box: `fill`, unless it has a `slice`.",
                Form::image_fit().optional(),
                |own: &Image| {
                    let usual = if own.slice() == Insets::default() { ImageFit::Fill } else { ImageFit::NineSlice };
                    Some(own.fit()).filter(|&fit| fit != usual)
                },
                |own, fit| {
                    *own = own.clone().with_fit(fit.unwrap_or(own.fit()));
                },
            ))
            .with_key(Key::new(
                "tint",
                "A colour or a gradient that replaces its own and keeps its alpha.",
                Form::brush().optional(),
                |own: &Image| own.tint().cloned(),
                |own, tint| {
                    *own = own.clone().with_tint(tint);
                },
            ));
        let path = Form { syntax: Syntax::Picture, ..Form::picture().optional() };
        let set = |own: &mut Image, source| *own = own.clone().with_source(source);
        let source =
            Key::new("source", "A PNG, JPEG, WebP, GIF or SVG file.", path, |own: &Image| own.source().cloned(), set);
        // The file is opened last, once all else is known to be sound.
        let table = Self::table(Image::none, fields.with_key(source.required()));
        let read = move |data: &Data, reader: &mut Reader<'_>| match data.as_str() {
            Some("none") => Ok(Image::none()),
            Some(_) => reader.files.picture(data).map(Image::new),
            None if data.entries().is_some() => (table.read)(data, reader),
            None => Err(data.expected(r#"the path of a picture, a table with its `source`, or "none""#)),
        };
        let write = move |image: &Image| match (table.write)(image) {
            _ if image.source().is_none() => "none".into(),
            written if written.parts().count() == 1 => written.get("source").cloned().unwrap_or_default(),
            written => written,
        };
        Self::new(Syntax::Picture.or(Syntax::Word("none")).or(table.syntax).named("background-image"), read, write)
    }
}

impl Form<ImageSource> {
    /// A picture's file, by its path from the scene. A scene that is watched is reloaded when the file changes.
    pub fn picture() -> Self {
        let write = |picture: &ImageSource| picture.name().map_or(Data::UNWRITABLE, Into::into);
        Self::new(Syntax::Picture, |data, reader| reader.files.picture(data), write)
    }
}

/// The fields of a border or an outline.
#[derive(Clone)]
struct Band {
    width: f32,
    color: Brush,
    join: LineJoin,
    miter_limit: f32,
}

impl Band {
    fn of(ring: &Outline) -> Self {
        Self { width: ring.width(), color: ring.color().clone(), join: ring.join(), miter_limit: ring.miter_limit() }
    }

    fn blank() -> Self {
        Self::of(&Outline::new(0.0, Color::BLACK))
    }

    fn keys(limit: Limit) -> Keys<Self> {
        let widths = Form::number(limit.range());
        let width = Key::new("width", "How thick it is.", widths, |own: &Self| own.width, |own, new| own.width = new);
        let about = "A CSS colour or gradient.";
        let color = Key::new("color", about, Form::brush(), |own: &Self| own.color.clone(), |own, new| own.color = new);
        Keys::new().with_key(width.required()).with_key(color)
    }
}

impl Form<Border> {
    /// A table of `width` and `color`.
    pub fn border() -> Self {
        Form::table(Band::blank, Band::keys(limits::DISTANCE)).map(
            |band| Border::new(band.width, band.color),
            |own| Band { width: own.width(), color: own.color().clone(), ..Band::blank() },
        )
    }
}

/// Has a field blend by changing half way. It is taken to a number and back.
fn fixed<T: 'static>(form: Form<T>, to: fn(&T) -> f64, back: fn(f64) -> T) -> Form<T> {
    let join = move |blend: &Blend, _| back(if let Blend::Fixed(number) = blend { *number } else { 0.0 });
    form.blended(Blending::new(0, move |value| Some(Blend::Fixed(to(value))), join))
}

impl Form<Outline> {
    pub(crate) fn ring() -> Self {
        const JOINS: [(&str, LineJoin); 3] =
            [("round", LineJoin::Round), ("miter", LineJoin::Miter), ("bevel", LineJoin::Bevel)];
        let place = |join: &LineJoin| JOINS.iter().position(|(_, own)| own == join).unwrap_or(0) as f64;
        let fields = Band::keys(limits::EFFECT)
            .with_key(Key::new(
                "join",
                "How it turns each convex corner of the ink. Curves stay round.",
                fixed(Form::choice("join", &JOINS), place, |place| JOINS[place as usize].1),
                |own: &Band| own.join,
                |own, join| own.join = join,
            ))
            .with_key(Key::new(
                "miter-limit",
                "A mitre that would be longer than this many widths is a bevel.",
                fixed(Form::number(limits::MITER_LIMIT.range()), |&limit| limit.into(), |limit| limit as f32),
                |own: &Band| own.miter_limit,
                |own, limit| own.miter_limit = limit,
            ));
        let ring =
            |band: Band| Outline::new(band.width, band.color).with_join(band.join).with_miter_limit(band.miter_limit);
        Form::table(Band::blank, fields).named("ring").map(ring, Band::of)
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
        .with_key(Key::new(
            "offset",
            "[x, y]: how far the shadow lies from what casts it.",
            Form::coordinate().pair("[x, y]").map(|[x, y]| Point::new(x, y), |at| [at.x, at.y]),
            Shadow::offset,
            |own, at| *own = own.clone().with_offset(at.x, at.y),
        ))
        .with_key(Key::new(
            "blur",
            "How soft its edge is: twice the standard deviation, as in CSS.",
            Form::number(limits::EFFECT.range()),
            Shadow::blur,
            |own, blur| *own = own.clone().with_blur(blur),
        ))
        .with_key(Key::new(
            "spread",
            "How far it is grown before it is blurred.",
            Form::number(spread.range()),
            Shadow::spread,
            |own, spread| *own = own.clone().with_spread(spread),
        ))
        .with_key(Key::new(
            "color",
            "A CSS colour.",
            Form::color_ref(),
            |own: &Shadow| own.color_ref().clone(),
            |own, color| {
                *own = own.clone().with_color_ref(color);
            },
        ))
        .with_key(Key::new(
            "opacity",
            "How opaque it is.",
            Form::number(0.0..=1.0),
            Shadow::opacity,
            |own, opacity| {
                *own = own.clone().with_opacity(opacity);
            },
        ));
    Form::table(Shadow::new, fields)
}
