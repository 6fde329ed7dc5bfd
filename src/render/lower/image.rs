//! Lowers a picture: fits it to its box, picks a variant, and snaps its edges and its cuts.

use super::{Ink, Item, Placement, Positioned, shared};
use crate::geometry::{Insets, PixelRect, Rect, Size, Transform, snap};
use crate::image::View;
use crate::paint::{ImageCommand, ImageOptions};
use crate::raster::{Cuts, Paint};
use crate::render::shape::{Geometry, RoundedBox, Sprite};
use crate::render::video::Video;
use crate::style::{ImageFit, Sampling};

impl Placement {
    pub(super) fn lower_image(&self, image: &ImageCommand, items: &mut Vec<Item>) {
        let ImageCommand { source, rect, options, radius, alpha, played } = image;
        let ImageOptions { fit, slice, tint, region, sampling, dither, .. } = options;
        let (part, pixels) = (source.within(*region), source.pixel_size());
        let [room, natural, pixels] =
            [rect.size(), source.size_of(*region), pixels].map(|size| [size.width, size.height].map(f64::from));
        if natural.contains(&0.0) {
            return;
        }
        let ratios = [0, 1].map(|axis| room[axis] / natural[axis]);
        let zoom = match fit {
            ImageFit::Contain => [ratios[0].min(ratios[1]); 2],
            ImageFit::Cover => [ratios[0].max(ratios[1]); 2],
            ImageFit::Fill | ImageFit::NineSlice => ratios,
        };
        let frame = (*fit == ImageFit::NineSlice).then(|| Frame::new(*slice, natural, room));
        let transform @ Transform { xx, xy, yx, yy, dx, dy } = self.transform.at(rect.origin());
        let scale = [(xx * xx + yx * yx).sqrt(), (xy * xy + yy * yy).sqrt()];
        let detail = frame.as_ref().map_or(zoom, |frame| [frame.zoom; 2]);
        let art = source.variant((scale[0] * detail[0]).max(scale[1] * detail[1]));

        // A snapped picture is laid out in screen pixels, and any other in units from the corner of its box.
        let [(left, x), (top, y)] = [0, 1].map(|axis| {
            let ends = |margin: f64| match [margin, room[axis] - margin] {
                ends if self.snapped => {
                    let [start, end] = ends.map(|at| snap([dx, dy][axis] + at * scale[axis]));
                    [start, end.max(start + 1.0)]
                }
                ends => ends,
            };
            let margin = if zoom[axis] == ratios[axis] { 0.0 } else { (room[axis] - natural[axis] * zoom[axis]) / 2.0 };
            let [first, side] = [[part.x, part.width], [part.y, part.height]][axis]
                .map(|length| f64::from(length) * (art.size()[axis] / pixels[axis]));
            let side = if region.is_some() { side } else { art.size()[axis] };
            let (whole, shown) = (ends(margin), ends(margin.max(0.0)));
            let from = shown.map(|at| first + ((at - whole[0]) / (whole[1] - whole[0]) * side).clamp(0.0, side));
            let mut cuts = Cuts::even(from, [0.0, shown[1] - shown[0]]);
            if let Some(Frame { insets, zoom }) = frame {
                cut(&mut cuts.from, insets[axis], side / natural[axis], art.is_bitmap());
                cut(&mut cuts.to, insets[axis], zoom * if self.snapped { scale[axis] } else { 1.0 }, self.snapped);
            }
            (shown[0], cuts)
        });
        if !(x.to[3] as f32 > 0.0 && y.to[3] as f32 > 0.0) {
            return;
        }

        let corner = Transform::IDENTITY.with_offset([left, top]);
        let (placed, units) = if self.snapped { (corner, scale) } else { (transform.after(corner), [1.0; 2]) };
        // A picture that does not reach the ends of its box loses less of its corners.
        let margin = (0..2).map(|axis| (room[axis] - natural[axis] * zoom[axis]) / 2.0).fold(0.0, f64::max);
        let corners =
            radius.fitted(rect.size()).map(|own| ((f64::from(own) - margin).max(0.0) * units[0].min(units[1])) as f32);
        let frame = art.encoded().map_or(0, |encoded| encoded.frame_at(*played).0);
        let view = View { frame, is_nearest: *sampling == Sampling::Nearest, is_part: region.is_some(), rough: None };
        let mut sprite = Sprite::new(art.into(), view, [x, y], self.snapped, corners, *alpha);
        sprite.dither = *dither;
        let shown = || Rect::from_edges([0.0, 0.0, x.to[3] / units[0], y.to[3] / units[1]]);
        let paint = |transform: Transform| {
            tint.as_ref().map(|tint| Paint::new(tint, shown, transform.after(Transform::scale(units[0], units[1]))))
        };
        if let Some(stream) = art.stream() {
            let video =
                Video { art: art.clone(), still: stream.latest(), sprite, transform: placed, tint: paint(placed) };
            return self.push_video(video, corners, items);
        }
        let mut shape = Positioned::new(Geometry::Sprite(sprite), placed, None);
        let paint = paint(shape.shape.transform);
        shape.shape.paints = paint.is_none().then(|| shared(&[]));
        self.push_shape(shape, PixelRect::EVERYWHERE, paint.as_slice(), items);
    }

    /// Adds a stream's frame, inside a clip if its edges are not those of pixels.
    fn push_video(&self, video: Video, corners: [f32; 4], items: &mut Vec<Item>) {
        let edge = RoundedBox::new(video.sprite.rect(), corners.map(|radius| Size::new(radius, radius)));
        let edge = Positioned::new(Geometry::Box(edge, None), video.transform, None);
        let bounds = edge.bounds().intersection(self.scissor);
        let item = |ink| (!bounds.is_empty()).then_some(Item { bounds, ink });
        match self.snapped && corners == [0.0; 4] {
            true => items.extend(item(Ink::Video(video))),
            false => items.extend([Ink::BeginClip(edge), Ink::Video(video), Ink::EndClip].into_iter().filter_map(item)),
        }
    }
}

/// The corners of a nine-slice.
#[derive(Clone, Copy)]
struct Frame {
    /// For x and y, from either end of the source. They do not overlap.
    insets: [[f64; 2]; 2],
    /// One factor shrinks all the corners to fit the box, so that they keep their shape.
    zoom: f64,
}

impl Frame {
    fn new(Insets { top, right, bottom, left }: Insets, natural: [f64; 2], room: [f64; 2]) -> Self {
        let fitting = |[start, end]: [f64; 2], side: f64| if start + end > side { side / (start + end) } else { 1.0 };
        let given = [[left, right], [top, bottom]].map(|ends| ends.map(f64::from));
        let insets = [0, 1].map(|axis| given[axis].map(|inset| inset * fitting(given[axis], natural[axis])));
        Self { insets, zoom: fitting(insets[0], room[0]).min(fitting(insets[1], room[1])) }
    }
}

/// Moves the inner cuts in from the ends. In whole pixels, an edge keeps one however thin it is, as a border does.
fn cut(cuts: &mut [f64; 4], insets: [f64; 2], scale: f64, whole: bool) {
    let [start, end] =
        insets.map(|inset| if whole && inset > 0.0 { snap(inset * scale).max(1.0) } else { inset * scale });
    cuts[1] = (cuts[0] + start).min(cuts[3]);
    cuts[2] = (cuts[3] - end).max(cuts[1]);
}
