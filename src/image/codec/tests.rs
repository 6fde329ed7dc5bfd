//! What the public API does not show: each frame of an animation, and what a header tells.

use std::borrow::Cow;
use std::sync::Arc;

use ::gif::{DisposalMethod, Repeat};
use ::png::{BitDepth, BlendOp, ColorType, DisposeOp};

use super::canvas::Disposal;
use super::*;

/// The letter that stands for each colour. `h` is half-clear blue, and `p` is that over red.
const COLORS: [(char, [u8; 4]); 6] = [
    ('.', [0; 4]),
    ('r', [255, 0, 0, 255]),
    ('g', [0, 255, 0, 255]),
    ('b', [0, 0, 255, 255]),
    ('h', [0, 0, 255, 128]),
    ('p', [127, 0, 128, 255]),
];

/// A frame, as rows of letters with spaces between them.
#[derive(Clone, Copy)]
struct Patch {
    left: u16,
    top: u16,
    rows: &'static str,
    blends: bool,
    disposal: Disposal,
    milliseconds: u16,
}

fn patch(left: u16, top: u16, rows: &'static str, disposal: Disposal) -> Patch {
    Patch { left, top, rows, blends: true, disposal, milliseconds: 50 }
}

fn whole(rows: &'static str) -> Patch {
    patch(0, 0, rows, Disposal::Keep)
}

impl Patch {
    fn size(&self) -> (u16, u16) {
        (self.rows.find(' ').unwrap_or(self.rows.len()) as u16, self.rows.split(' ').count() as u16)
    }

    fn indices(&self) -> Vec<u8> {
        self.rows
            .chars()
            .filter_map(|letter| COLORS.iter().position(|color| color.0 == letter))
            .map(|i| i as u8)
            .collect()
    }

    fn rgba(&self) -> Vec<u8> {
        self.indices().into_iter().flat_map(|index| COLORS[usize::from(index)].1).collect()
    }

    fn gif_frame(&self) -> ::gif::Frame<'static> {
        let (width, height) = self.size();
        let dispose = match self.disposal {
            Disposal::Keep => DisposalMethod::Keep,
            Disposal::Clear => DisposalMethod::Background,
            Disposal::Restore => DisposalMethod::Previous,
        };
        let (left, top, delay, buffer) = (self.left, self.top, self.milliseconds / 10, Cow::Owned(self.indices()));
        ::gif::Frame { left, top, width, height, dispose, delay, buffer, transparent: Some(0), ..Default::default() }
    }
}

fn palette() -> Vec<u8> {
    COLORS.iter().flat_map(|(_, color)| &color[..3]).copied().collect()
}

fn gif_of((width, height): (u16, u16), repeat: Option<Repeat>, frames: &[::gif::Frame<'_>]) -> Vec<u8> {
    let mut encoder = ::gif::Encoder::new(Vec::new(), width, height, &palette()).unwrap();
    if let Some(repeat) = repeat {
        encoder.set_repeat(repeat).unwrap();
    }
    for frame in frames {
        encoder.write_frame(frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn gif(patches: &[Patch]) -> Vec<u8> {
    gif_of(patches[0].size(), Some(Repeat::Finite(2)), &patches.iter().map(Patch::gif_frame).collect::<Vec<_>>())
}

fn apng_of(patches: &[Patch], color: ColorType, first_is_frame: bool) -> Vec<u8> {
    let (mut bytes, (width, height)) = (Vec::new(), patches[0].size());
    let mut encoder = ::png::Encoder::new(&mut bytes, width.into(), height.into());
    encoder.set_color(color);
    if color == ColorType::Indexed {
        encoder.set_palette(palette());
        encoder.set_trns(COLORS.map(|(_, color)| color[3]).to_vec());
    }
    encoder.set_animated(patches.len() as u32 - u32::from(!first_is_frame), 3).unwrap();
    encoder.set_sep_def_img(!first_is_frame).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for patch in patches {
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(patch.size().0.into(), patch.size().1.into()).unwrap();
        writer.set_frame_position(patch.left.into(), patch.top.into()).unwrap();
        writer.set_frame_delay(patch.milliseconds, 1000).unwrap();
        writer.set_blend_op(if patch.blends { BlendOp::Over } else { BlendOp::Source }).unwrap();
        let disposal = match patch.disposal {
            Disposal::Keep => DisposeOp::None,
            Disposal::Clear => DisposeOp::Background,
            Disposal::Restore => DisposeOp::Previous,
        };
        writer.set_dispose_op(disposal).unwrap();
        writer.write_image_data(&if color == ColorType::Indexed { patch.indices() } else { patch.rgba() }).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

fn apng(patches: &[Patch]) -> Vec<u8> {
    apng_of(patches, ColorType::Rgba, true)
}

fn riff_chunk(kind: &[u8], data: &[u8]) -> Vec<u8> {
    [kind, &(data.len() as u32).to_le_bytes(), data, &[0][..data.len() % 2]].concat()
}

fn triples(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| [number as u8, (number >> 8) as u8, 0]).collect()
}

fn webp_frame(patch: &Patch) -> Vec<u8> {
    let (mut still, (width, height)) = (Vec::new(), patch.size());
    let encoder = image_webp::WebPEncoder::new(&mut still);
    encoder.encode(&patch.rgba(), width.into(), height.into(), image_webp::ColorType::Rgba8).unwrap();
    let place = triples(&[patch.left / 2, patch.top / 2, width - 1, height - 1, patch.milliseconds]);
    let flags = u8::from(!patch.blends) * 2 + u8::from(patch.disposal == Disposal::Clear);
    riff_chunk(b"ANMF", &[&place[..], &[flags], &still[12..]].concat())
}

fn webp_of((width, height): (u16, u16), frames: &[u8]) -> Vec<u8> {
    let header = riff_chunk(b"VP8X", &[vec![0x12, 0, 0, 0], triples(&[width - 1, height - 1])].concat());
    let white_and_three_plays = riff_chunk(b"ANIM", &[255, 255, 255, 255, 3, 0]);
    riff_chunk(b"RIFF", &[b"WEBP", &header[..], &white_and_three_plays, frames].concat())
}

fn webp(patches: &[Patch]) -> Vec<u8> {
    webp_of(patches[0].size(), &patches.iter().flat_map(webp_frame).collect::<Vec<_>>())
}

fn letters(bitmap: &Bitmap) -> String {
    let letter = |pixel| COLORS.iter().find(|(_, color)| color == pixel).map_or('?', |color| color.0);
    let rows = bitmap.pixels.chunks(bitmap.size.width as usize);
    rows.map(|row| row.iter().map(letter).collect()).collect::<Vec<String>>().join(" ")
}

/// Every frame. On the way, this checks that the first is the still, and that a second play is like the first.
fn played(bytes: &[u8]) -> Vec<String> {
    let count = header("", bytes).unwrap().timeline.map_or(1, |timeline| timeline.delays.len());
    let mut frames = Frames::new(Arc::new(bytes.to_vec())).unwrap();
    let mut next = |_| frames.advance().and_then(|()| frames.picture()).map(|picture| letters(&picture)).unwrap();
    let [first, second] = [(); 2].map(|()| (0..count).map(&mut next).collect::<Vec<_>>());
    assert_eq!(first, second);
    assert_eq!(first[0], letters(&decode(bytes).unwrap()));
    first
}

fn refusal(bytes: &[u8]) -> String {
    header("", bytes).err().expect("the header is refused")
}

fn warnings(bytes: &[u8]) -> String {
    survey(bytes).unwrap().1.warnings.join("\n")
}

#[test]
fn frames_are_kept_or_cleared_and_show_through_each_other() {
    let patches = [whole("rrrr rrr."), patch(2, 0, "g. .g", Disposal::Clear), whole("b"), whole(".g")];
    for file in [gif(&patches), apng(&patches), apng_of(&patches, ColorType::Indexed, true), webp(&patches)] {
        assert_eq!(played(&file), ["rrrr rrr.", "rrgr rrrg", "br.. rr..", "bg.. rr.."]);
    }
}

#[test]
fn a_restored_frame_leaves_what_was_before_it() {
    let restored = |left, top, rows| patch(left, top, rows, Disposal::Restore);
    let patches =
        [restored(0, 0, "bbb bbb"), whole("rg. gr."), restored(1, 0, "bb bb"), restored(0, 1, "b"), whole(".")];
    for file in [gif(&patches), apng(&patches)] {
        assert_eq!(played(&file), ["bbb bbb", "rg. gr.", "rbb gbb", "rg. br.", "rg. gr."]);
    }
}

#[test]
fn a_translucent_frame_blends_or_replaces() {
    let patches = [whole("rr."), whole("h.h"), Patch { blends: false, ..whole(".h") }];
    for file in [apng(&patches), webp(&patches)] {
        assert_eq!(played(&file), ["rr.", "prh", ".hh"]);
    }
}

#[test]
fn delays_and_plays_are_those_of_browsers() {
    let patches = [0, 10, 20, 1500].map(|milliseconds| Patch { milliseconds, ..whole("r") });
    for file in [gif(&patches), apng(&patches), webp(&patches)] {
        let timeline = header("", &file).unwrap().timeline.unwrap();
        assert_eq!(timeline.delays, [100, 100, 20, 1500].map(Duration::from_millis));
        assert_eq!(timeline.plays, Some(3));
    }
    for (repeat, plays) in [(None, Some(1)), (Some(Repeat::Infinite), None)] {
        let file = gif_of((1, 1), repeat, &patches.map(|patch| patch.gif_frame()));
        assert_eq!(header("", &file).unwrap().timeline.unwrap().plays, plays);
    }
}

#[test]
fn an_animation_of_one_frame_is_a_still() {
    for file in [gif, apng, webp].map(|encode| encode(&[whole("rg")])) {
        assert!(header("", &file).is_ok_and(|header| header.is_whole && header.timeline.is_none()));
        assert_eq!(played(&file), ["rg"]);
    }
}

#[test]
fn a_gif_frame_may_be_interlaced_or_have_its_own_palette() {
    let interlaced = ::gif::Frame { interlaced: true, ..whole("r g b r g").gif_frame() };
    let own = ::gif::Frame { palette: Some(vec![0, 255, 0, 0, 0, 255]), transparent: None, ..whole(". r").gif_frame() };
    assert_eq!(
        played(&gif_of((1, 5), None, &[interlaced, own, whole("r").gif_frame()])),
        ["r r b g g", "g b b g g", "r b b g g"]
    );
}

#[test]
fn a_gif_grows_for_its_first_frame_and_cuts_off_the_others() {
    let patches = [
        patch(1, 0, "rr rr", Disposal::Keep),
        patch(2, 1, "gb bb", Disposal::Restore),
        patch(9, 0, "b", Disposal::Restore),
        patch(0, 9, "b", Disposal::Clear),
        whole("b"),
    ];
    let file = gif_of((2, 1), None, &patches.map(|patch| patch.gif_frame()));
    assert_eq!(played(&file), [".rr .rr", ".rr .rg", ".rr .rr", ".rr .rr", "brr .rr"]);
}

#[test]
fn an_apng_leaves_out_a_default_image_that_is_not_a_frame() {
    let file = apng_of(&[whole("rr"), whole("g."), whole(".b")], ColorType::Rgba, false);
    assert_eq!(played(&file), ["g.", "gb"]);
    assert_eq!(letters(&Bitmap::decode_png(&file).unwrap()), "rr");
}

#[test]
fn an_apng_frame_of_any_colour_type_equals_a_still_of_it() {
    use {BitDepth::*, ColorType::*};
    let kinds = [(Grayscale, One), (Grayscale, Sixteen), (GrayscaleAlpha, Eight), (Rgb, Eight), (Rgba, Sixteen)];
    for (color, depth) in kinds {
        let samples: Vec<_> = (0..color.samples() * depth as usize * 2).map(|i| (i * 37 + 5) as u8).collect();
        let [still, animation] = [1, 2].map(|count| {
            let mut bytes = Vec::new();
            let mut encoder = ::png::Encoder::new(&mut bytes, 8, 2);
            encoder.set_color(color);
            encoder.set_depth(depth);
            if count > 1 {
                encoder.set_animated(count, 0).unwrap();
            }
            let mut writer = encoder.write_header().unwrap();
            if count > 1 {
                writer.write_image_data(&vec![0; samples.len()]).unwrap();
            }
            writer.write_image_data(&samples).and_then(|()| writer.finish()).unwrap();
            bytes
        });
        let mut frames = Frames::new(Arc::new(animation)).unwrap();
        let second = std::thread::spawn(move || frames.advance().and(frames.advance()).and(frames.picture()));
        assert!(second.join().unwrap() == Bitmap::decode_png(&still), "{color:?} {depth:?}");
    }
}

#[test]
fn an_apng_that_lacks_a_frame_is_a_still_with_a_warning() {
    let mut file = apng(&[whole("r"), whole("g"), whole("b")]);
    let last = file.windows(4).rposition(|kind| kind == b"fcTL").unwrap() - 4;
    file.drain(last..file.len() - 12);
    assert_eq!(played(&file), ["r"]);
    assert!(warnings(&file).contains("it has 2 of the 3 frames"));
}

#[test]
fn an_animation_that_is_cut_short_is_refused_by_its_header() {
    let patches = [whole("rg br"), whole("gg"), whole("b")];
    for file in [apng(&patches), webp(&patches)] {
        for length in 12..file.len() {
            assert!(refusal(&file[..length]).ends_with(CUT_SHORT), "{length}");
        }
    }
    // Nothing tells a GIF that ends after a frame from one that lacks only its trailer.
    let (file, ends) = (gif(&patches), [1, 2, 3].map(|count| gif(&patches[..count]).len() - 1));
    for length in 4..file.len() {
        match header("", &file[..length]) {
            Ok(header) => assert!(ends.contains(&length) && !header.is_whole, "{length}"),
            Err(cause) => assert!(!ends.contains(&length) && cause.ends_with(CUT_SHORT), "{length}"),
        }
    }
    assert_eq!(played(&file[..ends[2]]), played(&file));
    assert!(refusal(&[&file[..ends[2] - 3], &[0; 99]].concat()).ends_with(CUT_SHORT));
}

#[test]
fn a_damaged_frame_is_named_and_leaves_the_picture_before_it() {
    let short = ::gif::Frame { buffer: Cow::Borrowed(&[2]), ..whole("g").gif_frame() };
    let mut file = gif_of((2, 1), None, &[whole("rr").gif_frame(), short]);
    let descriptor = file.windows(9).position(|block| block == b",\0\0\0\0\x01\0\x01\0").unwrap();
    file[descriptor + 5] = 2;
    let mut frames = Frames::new(Arc::new(file)).unwrap();
    frames.advance().unwrap();
    assert!(frames.advance().unwrap_err().starts_with("not a usable GIF: frame 2: its pixels are damaged"));
    assert_eq!(letters(&frames.picture().unwrap()), "rr");
}

#[test]
fn an_animation_is_held_to_its_frames_and_their_pixels() {
    let gif_frames = |canvas, count| {
        let [none, one] = [0, 1].map(|count| gif_of(canvas, None, &[whole("r").gif_frame()][..count]));
        let (start, frame) = one[..one.len() - 1].split_at(none.len() - 1);
        [start, &frame.repeat(count), b";"].concat()
    };
    let webp_frames = |canvas, count| webp_of(canvas, &webp_frame(&whole("r")).repeat(count));
    for file in [gif_frames, webp_frames] {
        assert!(header("", &file((1, 1), 10_000)).is_ok() && header("", &file((1000, 1000), 300)).is_ok());
        assert!(refusal(&file((1, 1), 10_001)).contains("more than 10000 frames"));
        assert!(refusal(&file((1000, 1000), 301)).contains("301 million pixels, and the limit is 300 million"));
    }
    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, 1, 1);
    encoder.set_animated(1_000_000, 0).unwrap();
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    assert!(refusal(&file).contains("more than 10000 frames"));
}

#[test]
fn a_webp_frame_is_no_larger_than_it_says_or_than_its_canvas() {
    let mut frame = webp_frame(&whole("rrr"));
    assert!(refusal(&webp_of((2, 2), &frame)).ends_with("a frame of 3x1 at (0, 0) is outside its canvas of 2x2"));
    frame[14] = 0;
    assert!(refusal(&webp_of((2, 2), &frame)).ends_with("a frame of 1x1 holds a picture of 3x1"));
}

fn jpeg(segment: u8, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 90);
    encoder.add_app_segment(segment, data).unwrap();
    encoder.encode(&[200, 100, 50, 0, 9, 255].repeat(128), 16, 16, jpeg_encoder::ColorType::Rgb).unwrap();
    bytes
}

#[test]
fn a_still_is_whole_only_up_to_its_own_end() {
    let with_thumbnail = jpeg(1, &[b"Exif\0\0", &jpeg(5, b"")[..]].concat());
    let png = decode(&with_thumbnail).unwrap().to_png();
    let is_whole = |bytes: &[u8]| header("", bytes).is_ok_and(|header| header.is_whole);
    for file in [&with_thumbnail, &png, &gif(&[whole("rg")]), &webp(&[whole("rg")])] {
        assert!(is_whole(file) && is_whole(&[file, &with_thumbnail[..99]].concat()));
        assert_eq!((0..file.len()).find(|&length| is_whole(&file[..length])), None);
    }
    let mut damaged = png.clone();
    damaged[png.len() - 20] ^= 1;
    assert!(!is_whole(&damaged));
}

#[cfg(feature = "color-profiles")]
#[test]
fn a_profile_that_cannot_be_used_is_a_warning_that_says_why() {
    use moxcms::ColorProfile;
    let tagged = |parts: u8, profile: &[u8]| jpeg(2, &[b"ICC_PROFILE\0\x01", &[parts][..], profile].concat());
    let [p3, grey] =
        [ColorProfile::new_display_p3(), ColorProfile::new_gray_with_gamma(1.8)].map(|own| own.encode().unwrap());
    assert_eq!(warnings(&tagged(1, &p3)), "");
    for (file, cause) in [
        (tagged(1, &p3[..200]), "it is damaged"),
        (tagged(2, &p3), "a part of it is missing"),
        (tagged(1, &grey), "the picture is RGB and the profile is not"),
        (tagged(1, &ColorProfile::new_bt2020_pq().encode().unwrap()), "it is for high dynamic range"),
    ] {
        assert!(warnings(&file).starts_with(&format!("its colour profile is ignored, since {cause}")), "{cause}");
        assert!(decode(&file) == decode(&jpeg(5, b"")));
    }
}
