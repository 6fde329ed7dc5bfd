//! Draws a colour glyph, and finds its silhouette.
//!
//! tiny-skia shades and combines a glyph's layers, but only through whole masks of ours, so its clipping has no say.

use tiny_skia::{BlendMode, GradientStop, IntSize, Pixmap, PixmapPaint, Shader, SpreadMode};

use crate::color::Color;
use crate::geometry::{FillRule, Path, PixelRect, Point, Transform};
use crate::image::{Art, View};
use crate::raster::{self, Coverage, Cuts, Mask, Picture};
use crate::text::{ColorGlyph, ColorLayer, ColorLine, Font, Shading};
use crate::work::Work;

/// The pixels across a layered glyph in which its silhouette is traced.
const TRACED_SIZE: f64 = 256.0;

/// The part `area` of a glyph, which `transform` maps from font units to pixels. One that cannot be read is clear.
pub(super) fn draw(
    font: &Font,
    id: u16,
    foreground: Color,
    transform: Transform,
    area: PixelRect,
    coverage: &mut Coverage,
) -> Picture {
    let drawn = match font.color_glyph(id, foreground) {
        Some(ColorGlyph::Bitmap(picture, to_font)) => {
            Work::Shapes.spend(picture.bounds().area(), 20);
            Some(picture.resample(transform.after(to_font), area))
        }
        Some(ColorGlyph::Layers(layers)) => draw_layers(&layers, transform, area, coverage),
        None => None,
    };
    drawn.unwrap_or_else(|| Picture::new(PixelRect::EMPTY, std::iter::empty()))
}

/// Where a glyph's alpha is at least a half, in font units.
pub(super) fn silhouette(font: &Font, id: u16, coverage: &mut Coverage) -> Path {
    let traced = match (font.color_glyph(id, Color::BLACK), font.ink(id, font.units_per_em())) {
        (Some(ColorGlyph::Bitmap(picture, to_font)), _) => Some((picture, to_font)),
        (Some(ColorGlyph::Layers(layers)), Some(ink)) => {
            let scale = TRACED_SIZE / f64::from(ink.bounds.width.max(ink.bounds.height).max(1.0));
            let transform = Transform::scale(scale, scale);
            let area = PixelRect::around(transform.map_bounds(ink.bounds));
            draw_layers(&layers, transform, area, coverage).map(|picture| (picture, transform.inverse()))
        }
        _ => None,
    };
    traced.map(|(picture, to_font)| raster::silhouette(&picture).transformed(to_font)).unwrap_or_default()
}

/// The same for a picture in a line of text, in a unit square.
pub(super) fn silhouette_of_art(art: &Art) -> Path {
    let size = art.size();
    let sides = size.map(|side| (side * TRACED_SIZE / size[1]).round().clamp(1.0, 16.0 * TRACED_SIZE));
    let cuts = [0, 1].map(|axis| Cuts::even([0.0, size[axis]], [0.0, sides[axis]]));
    let picture = art.stretch(View::default(), cuts, PixelRect::new(0, 0, sides[0] as u32, sides[1] as u32));
    Work::Shapes.spend(picture.bounds().area(), 30);
    raster::silhouette(&picture).transformed(Transform::scale(1.0 / sides[0], 1.0 / sides[1]))
}

fn draw_layers(
    layers: &[ColorLayer],
    transform: Transform,
    area: PixelRect,
    coverage: &mut Coverage,
) -> Option<Picture> {
    let (size, transform) =
        (IntSize::from_wh(area.width(), area.height())?, transform.relative_to([area.left, area.top]));
    let (local, whole) = (area.moved([-area.left, -area.top]), size.to_int_rect(0, 0).to_rect());
    let blank = Pixmap::new(size.width(), size.height())?;
    let (mut groups, mut clips) = (vec![blank.clone()], Vec::<Mask>::new());
    for layer in layers.iter().take_while(|_| Work::Shapes.spend(area.area() + 200, 8)) {
        match layer {
            ColorLayer::Clip(path) => {
                let mut mask = coverage.fill(path, FillRule::NonZero, transform, local);
                if let Some(outer) = clips.last() {
                    mask.multiply(outer, false);
                }
                clips.push(mask);
            }
            ColorLayer::Unclip => drop(clips.pop()),
            ColorLayer::Group => groups.push(blank.clone()),
            ColorLayer::Ungroup(mode) => combine(&groups.pop()?, groups.last_mut()?, *mode),
            ColorLayer::Fill(shading, to_font) => {
                let Some(shader) = shader(shading, transform.after(*to_font).to_skia()) else { continue };
                let paint =
                    tiny_skia::Paint { shader, anti_alias: false, force_hq_pipeline: true, ..Default::default() };
                let clip = clips.last().and_then(|clip| {
                    tiny_skia::Mask::from_vec(clip.tail(0, 0)[..local.area() as usize].to_vec(), size)
                });
                groups.last_mut()?.fill_rect(whole, &paint, tiny_skia::Transform::identity(), clip.as_ref());
            }
        }
    }
    Some(Picture::new(area, groups.first()?.data().as_chunks().0.iter().copied()))
}

/// tiny-skia's dodge and burn use an approximate reciprocal that differs between processors, so those two are done here.
fn combine(top: &Pixmap, below: &mut Pixmap, blend_mode: BlendMode) {
    let mix: fn(f32, f32) -> f32 = match blend_mode {
        BlendMode::ColorDodge => |top, below| if below == 0.0 { 0.0 } else { (below / (1.0 - top)).min(1.0) },
        BlendMode::ColorBurn => |top, below| if below == 1.0 { 1.0 } else { 1.0 - ((1.0 - below) / top).min(1.0) },
        _ => {
            let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
            return below.draw_pixmap(0, 0, top.as_ref(), &paint, tiny_skia::Transform::identity(), None);
        }
    };
    for (pixel, top) in below.data_mut().as_chunks_mut::<4>().0.iter_mut().zip(top.data().as_chunks::<4>().0) {
        let [s, d] = [*top, *pixel].map(|pixel| pixel.map(|channel| f32::from(channel) / 255.0));
        let both = |i: usize| {
            if i == 3 || s[3] * d[3] == 0.0 { 1.0 } else { mix((s[i] / s[3]).min(1.0), (d[i] / d[3]).min(1.0)) }
        };
        *pixel = std::array::from_fn(|i| {
            ((s[i] * (1.0 - d[3]) + d[i] * (1.0 - s[3]) + s[3] * d[3] * both(i)) * 255.0 + 0.5) as u8
        });
    }
}

fn shader(shading: &Shading, transform: tiny_skia::Transform) -> Option<Shader<'static>> {
    let color = |color: Color| {
        let [red, green, blue, alpha] = color.to_rgba();
        tiny_skia::Color::from_rgba8(red, green, blue, alpha)
    };
    // A font's stops may lie anywhere, and tiny-skia's between 0 and 1. The geometry moves to make up the difference.
    let fitted = |ColorLine { stops, .. }: &ColorLine| {
        let (first, length) = (stops[0].0, (stops[stops.len() - 1].0 - stops[0].0).max(1e-3));
        let stops = stops.iter().map(|&(at, own)| GradientStop::new((at - first) / length, color(own)));
        (stops.collect::<Vec<_>>(), [first, first + length])
    };
    let mix = |from: f32, to: f32, part: f32| from + (to - from) * part;
    let between =
        |from: Point, to: Point, part| tiny_skia::Point::from_xy(mix(from.x, to.x, part), mix(from.y, to.y, part));
    let has_no_length =
        |line: &ColorLine| line.stops.len() > 1 && line.stops[0].0 == line.stops[line.stops.len() - 1].0;
    match shading {
        // A gradient with no length is a hard edge if it pads, and has nothing to repeat otherwise.
        Shading::Linear(.., line) | Shading::Radial(_, line) | Shading::Sweep(.., line)
            if line.beyond != SpreadMode::Pad && has_no_length(line) =>
        {
            None
        }
        Shading::Sweep(_, [from, to], line) if line.beyond != SpreadMode::Pad && from == to => None,
        Shading::Solid(own) => Some(Shader::SolidColor(color(*own))),
        Shading::Linear(from, to, line) => {
            let (stops, [start, end]) = fitted(line);
            tiny_skia::LinearGradient::new(
                between(*from, *to, start),
                between(*from, *to, end),
                stops,
                line.beyond,
                transform,
            )
        }
        Shading::Radial([from, to], line) => {
            let (stops, ends) = fitted(line);
            let [start, end] = ends.map(|part| (between(from.0, to.0, part), mix(from.1, to.1, part).max(0.0)));
            tiny_skia::RadialGradient::new(start.0, start.1, end.0, end.1, stops, line.beyond, transform)
        }
        Shading::Sweep(center, [from, to], line) if from > to => {
            let stops = line.stops.iter().rev().map(|&(at, own)| (1.0 - at, own)).collect();
            shader(&Shading::Sweep(*center, [*to, *from], ColorLine { stops, beyond: line.beyond }), transform)
        }
        Shading::Sweep(center, [from, to], line) => {
            let (stops, ends) = fitted(line);
            let [start, end] = ends.map(|part| mix(*from, *to, part));
            tiny_skia::SweepGradient::new(
                between(*center, *center, 0.0),
                start,
                end.max(start + 0.01),
                stops,
                line.beyond,
                transform,
            )
        }
    }
}
