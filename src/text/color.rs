//! Reads a colour glyph out of a font, as a picture or as layers of data.

use std::f64::consts::PI;

use tiny_skia::{BlendMode, SpreadMode};
use ttf_parser::colr::{self, CompositeMode, GradientExtend};
use ttf_parser::{Face, GlyphId, RasterImageFormat, RgbaColor};

use super::loss::{Loss, table};
use super::outline::Outlines;
use crate::color::Color;
use crate::geometry::{Path, PixelRect, Point, Rect, Transform};
use crate::image::Bitmap;
use crate::order::sort_by_number;
use crate::raster::Picture;
use crate::work::Work;

/// Transforms map into font units with y pointing down.
pub(crate) enum ColorGlyph {
    Bitmap(Picture, Transform),
    Layers(Vec<ColorLayer>),
}

/// One instruction of a COLR glyph. Clips and groups nest.
pub(crate) enum ColorLayer {
    Clip(Path),
    Unclip,
    /// Starts a picture of its own.
    Group,
    /// Combines the innermost group with what is under it.
    Ungroup(BlendMode),
    /// Paints all that the clips let through.
    Fill(Shading, Transform),
}

pub(crate) enum Shading {
    Solid(Color),
    Linear(Point, Point, ColorLine),
    /// From one circle to another, each a centre and a radius.
    Radial([(Point, f32); 2], ColorLine),
    /// About a centre, from one angle in degrees to another.
    Sweep(Point, [f32; 2], ColorLine),
}

pub(crate) struct ColorLine {
    /// In order, and at least one. They need not lie between 0 and 1.
    pub stops: Vec<(f32, Color)>,
    pub beyond: SpreadMode,
}

/// The most instructions that one glyph may have. Emoji need a few hundred.
const MAX_LAYERS: usize = 20_000;

impl ColorGlyph {
    /// `upright` maps the font's own units, whose y points up, to those of the result.
    pub(super) fn read(
        face: &Face<'_>,
        source: &Outlines,
        glyph: GlyphId,
        foreground: Color,
        upright: Transform,
    ) -> Result<Option<Self>, Loss> {
        if !face.is_color_glyph(glyph) {
            return bitmap(face, glyph, upright);
        }
        let (layers, transforms, modes) = (Vec::new(), vec![upright], Vec::new());
        let mut recorder = Recorder { face, source, layers, transforms, modes, outline: None, loss: None };
        let [red, green, blue, alpha] = foreground.to_rgba();
        face.paint_color_glyph(glyph, 0, RgbaColor::new(red, green, blue, alpha), &mut recorder).ok_or(Loss::Layers)?;
        recorder.loss.map_or(Ok(Some(Self::Layers(recorder.layers))), Err)
    }

    /// The box around it, unless it is blank.
    pub(super) fn bounds(&self) -> Option<Rect> {
        let layers = match self {
            Self::Layers(layers) => layers,
            Self::Bitmap(picture, transform) => {
                let whole = Rect::new(0.0, 0.0, picture.bounds().width() as f32, picture.bounds().height() as f32);
                return Some(Rect::from_edges(transform.map_bounds(whole)));
            }
        };
        let mut depth = 0;
        let outermost = layers.iter().filter_map(|layer| {
            depth += i32::from(matches!(layer, ColorLayer::Clip(_))) - i32::from(matches!(layer, ColorLayer::Unclip));
            if let (ColorLayer::Clip(path), 1) = (layer, depth) { path.skia().map(|_| path.bounds()) } else { None }
        });
        outermost.reduce(Rect::union)
    }
}

/// A glyph's largest picture, which serves at every size.
fn bitmap(face: &Face<'_>, glyph: GlyphId, upright: Transform) -> Result<Option<ColorGlyph>, Loss> {
    let Some(bitmap) = face.glyph_raster_image(glyph, u16::MAX).filter(|bitmap| bitmap.pixels_per_em > 0) else {
        return match sbix_format(face, glyph) {
            Some(b"png " | b"dupe") => Err(Loss::Picture),
            Some(_) => Err(Loss::PictureFormat),
            None => Ok(None),
        };
    };
    let picture = match bitmap.format {
        RasterImageFormat::PNG => Bitmap::decode_png(bitmap.data).map_err(|_| Loss::Picture)?.into_picture(),
        RasterImageFormat::BitmapPremulBgra32 if !bitmap.data.is_empty() => {
            let pixels = bitmap.data.as_chunks().0.iter().map(|&[b, g, r, a]| [r, g, b, a]);
            Picture::new(PixelRect::new(0, 0, bitmap.width.into(), bitmap.height.into()), pixels)
        }
        _ => return Ok(None),
    };
    Work::Shapes.spend(picture.bounds().area(), 5);
    let scale = f64::from(face.units_per_em()) / f64::from(bitmap.pixels_per_em);
    let corner = Point::new(bitmap.x.into(), -f32::from(bitmap.y) - f32::from(bitmap.height));
    Ok(Some(ColorGlyph::Bitmap(picture, upright.after(Transform::scale(scale, -scale)).at(corner))))
}

/// The format of a glyph's picture at the largest size in `sbix`, where ttf-parser does not tell an unknown one from none.
fn sbix_format<'a>(face: &Face<'a>, glyph: GlyphId) -> Option<&'a [u8; 4]> {
    let word = |data: &[u8], index: usize| Some(u32::from_be_bytes(*data.as_chunks().0.get(index)?) as usize);
    let sbix = table(face, b"sbix")?;
    let strikes = (0..word(sbix, 1)?.min(256)).map_while(|strike| sbix.get(word(sbix, 2 + strike)?..));
    let strike = strikes.max_by_key(|strike| word(strike, 0))?;
    let index = usize::from(glyph.0) + 1;
    strike.get(word(strike, index)?..word(strike, index + 1)?)?.get(4..)?.first_chunk()
}

struct Recorder<'a, 'f> {
    face: &'a Face<'f>,
    source: &'a Outlines,
    layers: Vec<ColorLayer>,
    /// Never empty.
    transforms: Vec<Transform>,
    modes: Vec<BlendMode>,
    /// A glyph that has been outlined, and not yet used as a clip.
    outline: Option<Path>,
    loss: Option<Loss>,
}

impl Recorder<'_, '_> {
    fn push(&mut self, layer: ColorLayer) {
        if self.layers.len() < MAX_LAYERS {
            self.layers.push(layer);
        } else {
            self.loss = Some(Loss::Layers);
        }
    }

    fn transform(&self) -> Transform {
        self.transforms[self.transforms.len() - 1]
    }

    fn shading(&self, paint: &colr::Paint<'_>) -> Option<Shading> {
        let axes = self.face.variation_coordinates();
        Some(match paint {
            colr::Paint::Solid(solid) => Shading::Solid(color(*solid)),
            colr::Paint::LinearGradient(g) => {
                // The third point gives the direction of the lines of equal colour. The end moves to be square to them.
                let (start, normal) = (Point::new(g.x0, g.y0), Point::new(g.y2 - g.y0, g.x0 - g.x2));
                let along =
                    ((g.x1 - g.x0) * normal.x + (g.y1 - g.y0) * normal.y) / (normal.x * normal.x + normal.y * normal.y);
                Shading::Linear(
                    start,
                    start + Point::new(normal.x * along, normal.y * along),
                    line(g.stops(0, axes), g.extend)?,
                )
            }
            colr::Paint::RadialGradient(g) => {
                let circles = [(Point::new(g.x0, g.y0), g.r0), (Point::new(g.x1, g.y1), g.r1)];
                Shading::Radial(circles, line(g.stops(0, axes), g.extend)?)
            }
            colr::Paint::SweepGradient(g) => {
                let angles = [g.start_angle, g.end_angle].map(|angle| (angle + 1.0) * 180.0);
                Shading::Sweep(Point::new(g.center_x, g.center_y), angles, line(g.stops(0, axes), g.extend)?)
            }
        })
    }
}

fn color(RgbaColor { red, green, blue, alpha }: RgbaColor) -> Color {
    Color::rgba(red, green, blue, alpha)
}

fn line(stops: impl Iterator<Item = colr::ColorStop>, extend: GradientExtend) -> Option<ColorLine> {
    let mut stops: Vec<_> = stops.map(|stop| (stop.stop_offset, color(stop.color))).collect();
    sort_by_number(&mut stops, |stop| stop.0.into());
    let beyond = match extend {
        GradientExtend::Pad => SpreadMode::Pad,
        GradientExtend::Repeat => SpreadMode::Repeat,
        GradientExtend::Reflect => SpreadMode::Reflect,
    };
    (!stops.is_empty()).then_some(ColorLine { stops, beyond })
}

/// ttf-parser makes rotations and skews with the platform's trigonometry. A font gives their angles in 16,384ths of a
/// half turn, so the angle can be found again exactly, and the matrix made with ours.
fn portable(ttf_parser::Transform { a, b, c, d, e, f }: ttf_parser::Transform) -> Transform {
    let [xx, yx, xy, yy, dx, dy] = [a, b, c, d, e, f].map(f64::from);
    let exact = |radians: f64| (radians / PI * 16_384.0).round() / 16_384.0 * PI;
    if xx == 1.0 && yy == 1.0 {
        let [xy, yx] = [xy, yx].map(|slope| libm::tan(exact(libm::atan(slope))));
        Transform { xx, xy, yx, yy, dx, dy }
    } else if xx == yy && xy == -yx && (xx * xx + yx * yx - 1.0).abs() < 1e-6 {
        let (sin, cos) = libm::sincos(exact(libm::atan2(yx, xx)));
        Transform { xx: cos, xy: -sin, yx: sin, yy: cos, dx, dy }
    } else {
        Transform { xx, xy, yx, yy, dx, dy }
    }
}

impl<'f> colr::Painter<'f> for Recorder<'_, 'f> {
    fn outline_glyph(&mut self, glyph: GlyphId) {
        let contours = self.source.read(self.face, glyph).inspect_err(|_| self.loss = Some(Loss::Layers));
        self.outline = Some(contours.unwrap_or_default().transformed(self.transform()));
    }

    /// A layer of COLR version 0 is an outline and a paint, with no clip between them.
    fn paint(&mut self, paint: colr::Paint<'f>) {
        let unclipped = self.outline.is_some();
        if unclipped {
            self.push_clip();
        }
        if let Some(shading) = self.shading(&paint) {
            self.push(ColorLayer::Fill(shading, self.transform()));
        }
        if unclipped {
            self.pop_clip();
        }
    }

    fn push_clip(&mut self) {
        let outline = self.outline.take().unwrap_or_default();
        self.push(ColorLayer::Clip(outline));
    }

    fn push_clip_box(&mut self, clip: colr::ClipBox) {
        let rect = Rect::new(clip.x_min, clip.y_min, clip.x_max - clip.x_min, clip.y_max - clip.y_min);
        self.push(ColorLayer::Clip(Path::rect(rect).transformed(self.transform())));
    }

    fn pop_clip(&mut self) {
        self.push(ColorLayer::Unclip);
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        macro_rules! by_name {
            ($($name:ident)*) => { match mode { $(CompositeMode::$name => BlendMode::$name,)* } };
        }
        self.modes.push(by_name! {
            Clear Source Destination SourceOver DestinationOver SourceIn DestinationIn SourceOut DestinationOut SourceAtop
            DestinationAtop Xor Plus Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference
            Exclusion Multiply Hue Saturation Color Luminosity
        });
        self.push(ColorLayer::Group);
    }

    fn pop_layer(&mut self) {
        let mode = self.modes.pop().unwrap_or_default();
        self.push(ColorLayer::Ungroup(mode));
    }

    fn push_transform(&mut self, transform: ttf_parser::Transform) {
        self.transforms.push(self.transform().after(portable(transform)));
    }

    fn pop_transform(&mut self) {
        self.transforms.truncate((self.transforms.len() - 1).max(1));
    }
}
