//! Large pictures, which are decoded when they are needed: what is kept of them, and what a live screen shows meanwhile.

use std::fs;
use std::sync::LazyLock;

use proptest::prelude::*;
use rimlight::testing::Harness;
use rimlight::{Bitmap, Bundle, Color, ErrorKind, Image, ImageFit, ImageSource, Loader, Rect, Sampling, Ui};

use crate::common::{Live, drawn, millis, noise, seeded};

/// Too large for a live frame to decode itself.
const SIZE: [u32; 2] = [900, 600];
const COLORS: [Color; 3] = [Color::RED, Color::BLUE, Color::BLACK];

static NOISE: LazyLock<(Bitmap, Vec<u8>)> = LazyLock::new(|| {
    let bitmap = noise(641, 419);
    (bitmap.clone(), bitmap.to_png())
});
static SLIDES: LazyLock<[Vec<u8>; 3]> =
    LazyLock::new(|| COLORS.map(|color| drawn(SIZE[0], SIZE[1], |_, _| color).to_png()));

/// A loader whose pictures no other test has open, since those would share their pixels.
fn loader(folder: &str) -> Loader {
    let files = SLIDES.iter().enumerate().map(|(index, bytes)| (format!("{folder}/{index}.png"), bytes.clone()));
    let bundle = files.fold(Bundle::new(), |bundle, (name, bytes)| bundle.with_file(name, bytes));
    Loader::new().with_assets(bundle.with_file("damaged.png", damaged()))
}

/// A PNG whose chunks are all sound, and whose pixels are not.
fn damaged() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, SIZE[0], SIZE[1]).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0xff; 9000]).unwrap();
    drop(writer);
    bytes
}

/// A file that is too large to stay in memory.
fn padded(png: &[u8]) -> Vec<u8> {
    [png, &vec![0; 25 << 20]].concat()
}

fn show(source: impl Into<Option<ImageSource>>, side: f32) -> Bitmap {
    let mut ui = Ui::new();
    ui.add(ui.root(), Image::new(source).with_size(side, side).with_fit(ImageFit::Fill));
    Harness::new(ui, 200, 200).bitmap()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_file_is_drawn_as_its_bitmap_is_whatever_was_drawn_before(
        poses in prop::collection::vec((8.0..400.0_f32, 8.0..400.0_f32, 0..4_usize, 0..4_usize, any::<[bool; 3]>()), 3),
    ) {
        let sources = [NOISE.0.clone().into(), ImageSource::from_bytes(&NOISE.1).unwrap()];
        let mut apps = sources.map(|source| {
            let mut ui = Ui::new();
            let image = ui.add(ui.root(), Image::new(source).with_slice(30.0).with_position(3.3, 4.5));
            (Harness::new(ui, 160, 120), image)
        });
        for (width, height, fit, pose, [is_part, is_nearest, is_tinted]) in poses {
            let [held, decoded] = apps.each_mut().map(|(app, image)| {
                let image = &mut app[*image];
                image.set_size(width, height);
                image.set_fit([ImageFit::Contain, ImageFit::Cover, ImageFit::Fill, ImageFit::NineSlice][fit]);
                image.set_rotation(if pose == 1 { 12.0 } else { 0.0 });
                image.set_scale(if pose == 2 { 0.37 } else { 1.0 }, if pose == 2 { 0.6 } else { 1.0 });
                image.set_region(is_part.then_some(Rect::new(40.0, 7.0, 500.0, 300.0)));
                image.set_sampling(if is_nearest { Sampling::Nearest } else { Sampling::Smooth });
                image.set_tint((is_tinted && pose == 1).then_some(Color::RED.into()));
                app.bitmap()
            });
            prop_assert!(held == decoded);
        }
    }
}

#[test]
fn the_pictures_of_a_scene_have_no_limit_in_all() {
    let mut jpeg = Vec::new();
    jpeg_encoder::Encoder::new(&mut jpeg, 50).encode(&[90; 16 * 16], 16, 16, jpeg_encoder::ColorType::Luma).unwrap();
    // Only what is shown is decoded, so the header alone has to be that of a photo.
    let header = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[header + 5..header + 9].copy_from_slice(&[0x0b, 0xd0, 0x0f, 0xc0]);
    jpeg.splice(jpeg.len() - 2.., [vec![0; 200_000], vec![0xff, 0xd9]].concat());
    let bundle = (0..40).fold(Bundle::new(), |bundle, index| bundle.with_file(format!("{index}.jpg"), jpeg.clone()));
    let pages = String::from_iter(
        (0..40).map(|index| format!("{{ kind = 'image', id = 'p{index}', source = '{index}.jpg' }},")),
    );
    let mut ui = Loader::new().with_assets(bundle).from_toml(&format!("children = [{pages}]")).unwrap();
    assert_eq!(ui.rect(ui.find_node("p39").unwrap()).size(), rimlight::Size::new(4032.0, 3024.0));
}

#[test]
fn a_file_that_goes_or_changes_is_still_drawn_as_it_was() {
    let (folder, expected) = (tempfile::tempdir().unwrap(), show(NOISE.0.clone(), 150.0));
    let [small, large, other] = ["small.png", "large.png", "other.png"].map(|name| folder.path().join(name));
    fs::write(&small, &NOISE.1).unwrap();
    fs::write(&large, padded(&NOISE.1)).unwrap();
    let sources = [&small, &large].map(|path| ImageSource::open(path).unwrap());
    fs::write(&small, b"no picture").unwrap();
    fs::write(&other, &SLIDES[0]).unwrap();
    fs::rename(&other, &large).unwrap();
    drop(folder);
    assert!(sources.into_iter().all(|source| show(source, 150.0) == expected));
}

#[test]
fn a_large_file_that_is_overwritten_leaves_what_was_kept_or_else_shows_what_it_has_become() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["seen.png", "unseen.png"].map(|name| folder.path().join(name));
    let [seen, unseen] = paths.each_ref().map(|path| {
        fs::write(path, padded(&SLIDES[0])).unwrap();
        ImageSource::open(path).unwrap()
    });
    assert_eq!(show(seen.clone(), 20.0).pixel(9, 9), Color::RED);
    paths.iter().for_each(|path| fs::write(path, &SLIDES[1]).unwrap());
    assert_eq!([seen, unseen].map(|source| show(source, 200.0).pixel(190, 190)), [Color::RED, Color::BLUE]);
}

#[test]
fn a_loaded_picture_has_a_copy_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.png");
    fs::write(&path, padded(&NOISE.1)).unwrap();
    let source = ImageSource::load(&path).unwrap();
    fs::write(&path, &SLIDES[0]).unwrap();
    // No other test depends on what is kept.
    let budget = ImageSource::budget();
    ImageSource::set_budget(0);
    ImageSource::set_budget(budget);
    assert!(show(source, 150.0) == show(NOISE.0.clone(), 150.0));
}

#[test]
fn a_file_that_was_being_written_is_tried_again_when_it_is_next_shown() {
    let folder = tempfile::tempdir().unwrap();
    let (path, bytes) = (folder.path().join("busy.png"), padded(&SLIDES[0]));
    fs::write(&path, &bytes).unwrap();
    let mut ui = Ui::new();
    let image = ui.add(ui.root(), Image::new(ImageSource::open(&path).unwrap()).with_size(30.0, 20.0));
    fs::write(&path, &bytes[..99]).unwrap();
    assert!(ui.snapshot().unwrap_err().to_string().contains("busy.png"));
    fs::write(&path, &bytes).unwrap();
    let [_, screen] = [false, true].map(|visible| {
        ui[image].set_visible(visible);
        ui.snapshot().unwrap()
    });
    assert_eq!(screen.pixel(9, 9), Color::RED);
}

#[test]
fn checking_a_scene_finds_a_picture_that_is_damaged_inside() {
    let assets = Bundle::new().with_file("checked.png", damaged());
    let assets = assets.with_file("a.toml", b"children = [{ kind = 'image', source = 'checked.png' }]");
    let errors = Loader::new().with_assets(assets).check("a.toml");
    assert!(errors.len() == 1 && errors[0].to_string().contains("checked.png: not a usable PNG"), "{errors:?}");
}

#[test]
fn a_new_bitmap_in_each_frame_does_not_grow_the_cache() {
    let mut app = Harness::new(Ui::new(), 400, 300);
    let root = app.root();
    let view = app.add(root, Image::new(None));
    let sizes = Vec::from_iter((0..12).map(|shade| {
        app[view].set_source(drawn(220, 165, |_, _| Color::rgb(shade, 0, 0)));
        assert_eq!(app.bitmap().pixel(9, 9), Color::rgb(shade, 0, 0));
        app.cache_bytes()
    }));
    assert!(sizes.iter().all(|&bytes| bytes == sizes[0]), "{sizes:?}");
}

#[test]
fn a_live_screen_keeps_the_last_picture_until_the_next_is_decoded() {
    let scene = "children = [{ kind = 'image', id = 'slide', source = 'swap/0.png', size = [90, 60] }]";
    let mut live = Live::new(loader("swap").from_toml(scene).unwrap(), 100, 100);
    assert_eq!(live.screen().pixel(9, 9), Color::RED);
    live.ui.apply(&r#"{"set": "slide", "source": "swap/1.png"}"#.parse().unwrap()).unwrap();
    live.draw();
    assert!(live.ui.awaits_pictures() && live.screen().pixel(9, 9) == Color::RED);
    live.catch_up();
    assert_eq!(live.screen().pixel(9, 9), Color::BLUE);
    assert!(live.screen() == live.ui.snapshot().unwrap() && !live.draw() && live.ui.deadline().is_none());
}

#[test]
fn a_picture_that_grows_on_a_live_screen_is_shown_roughly_until_it_is_exact() {
    let bitmap = noise(SIZE[0], SIZE[1]);
    let assets = Bundle::new().with_file("grows.png", bitmap.to_png());
    let scene = "children = [{ kind = 'image', id = 'photo', source = 'grows.png', size = [20, 20], fit = 'fill' }]";
    let mut live = Live::new(Loader::new().with_assets(assets).from_toml(scene).unwrap(), 200, 200);
    live.ui.apply(&r#"{"set": "photo", "size": [190, 190]}"#.parse().unwrap()).unwrap();
    live.draw();
    assert!(live.ui.awaits_pictures() && live.screen().pixel(180, 180) != Color::WHITE);
    // A snapshot does not wait, and must not keep the screen from catching up.
    let exact = show(bitmap, 190.0);
    assert!(live.ui.snapshot().unwrap() == exact && live.screen() != exact);
    live.catch_up();
    assert!(live.screen() == exact);
}

#[test]
fn the_next_slide_is_ready_before_its_turn() {
    for (transition, page) in [
        ("none", "kind = 'image', fit = 'cover', source = 'FILE'"),
        ("slide", "kind = 'box', background-image = 'FILE'"),
        (
            "fade",
            "kind = 'column', children = [{ kind = 'image', size = ['100%', 70], fit = 'fill', source = 'FILE' }]",
        ),
    ] {
        let pages = String::from_iter(
            (0..3).map(|at| format!("{{ {} }},", page.replace("FILE", &format!("{transition}/{at}.png")))),
        );
        let keys = format!("size = ['100%', '100%'], interval = 5, transition = '{transition}'");
        let scene = format!("children = [{{ kind = 'pages', {keys}, children = [{pages}] }}]");
        let mut live = Live::new(loader(transition).from_toml(&scene).unwrap(), 120, 80);
        for color in &COLORS[1..] {
            live.sleep();
            live.draw();
            live.ui.advance(millis(5000));
            for _ in 0..3 {
                live.draw();
                assert!(!live.ui.awaits_pictures(), "{transition}");
                live.ui.advance(millis(150));
            }
            assert_eq!(live.screen().pixel(60, 40), *color, "{transition}");
        }
    }
}

#[test]
fn a_reload_decodes_nothing_again() {
    let folder = tempfile::tempdir().unwrap();
    let scene = folder.path().join("scene.toml");
    fs::write(folder.path().join("photo.png"), &SLIDES[1]).unwrap();
    fs::write(&scene, "children = [{ kind = 'image', source = 'photo.png', size = [90, 60] }]").unwrap();
    let mut live = Live::new(Ui::load_reloadable(&scene, |_| ()).unwrap(), 100, 100);
    live.ui.reload().unwrap();
    live.draw();
    assert!(!live.ui.awaits_pictures() && live.screen().pixel(9, 9) == Color::BLUE);
}

#[test]
fn a_fallback_stands_in_for_a_file_that_does_not_load() {
    let (image, spare) = ("kind = 'image', id = 'a', size = [30, 20]", "fallback = 'spare/1.png'");
    for scene in [
        format!("children = [{{ {image}, source = 'gone.png', {spare} }}]"),
        format!("children = [{{ {image}, {spare}, source = 'damaged.png', region = [0, 0, 1, 900] }}]"),
        format!("children = [{{ {image}, {spare} }}]"),
        format!("styles.s = {{ {spare} }}\nchildren = [{{ {image}, source = 'gone.png', style = 's' }}]"),
        format!("theme.kinds.image = {{ {spare} }}\nchildren = [{{ {image}, source = 'gone.png' }}]"),
        format!(
            "data.file = 'gone.png'\nstyles.s = {{ {spare} }}\nchildren = [{{ {image}, bind.source = 'file', style = 's' }}]"
        ),
        format!("data.file = 'spare/1.png'\nchildren = [{{ {image}, source = 'gone.png', bind.fallback = 'file' }}]"),
        format!(
            "data.files = ['gone.png']\nstyles.s = {{ {spare} }}\nchildren = [{{ {image}, for = 'f in files', bind.source = 'f', style = 's' }}]"
        ),
        format!("data.file = 'gone.png'\nchildren = [{{ {image}, bind.source = 'file', {spare} }}]"),
        format!(
            "children = [{{ kind = 'list', size = [90, 90], items = [{{ a.source = 'gone.png' }}], template = [{{ {image}, {spare} }}] }}]"
        ),
    ] {
        let ui = loader("spare").from_toml(&scene).unwrap_or_else(|error| panic!("{scene}: {error}"));
        let screen = Harness::new(ui, 99, 99).bitmap();
        assert!(screen.as_rgba().chunks(4).filter(|&pixel| pixel == Color::BLUE.to_rgba()).count() == 600, "{scene}");
    }

    let scene = format!("children = [{{ {image}, {spare}, source = 'spare/0.png' }}]");
    let mut app = Harness::new(loader("spare").from_toml(&scene).unwrap(), 40, 40);
    assert_eq!(app.bitmap().pixel(9, 9), Color::RED);
    app.step(r#"{"set": "a", "source": "gone.png"}"#);
    assert_eq!(app.bitmap().pixel(9, 9), Color::BLUE);
    assert_eq!(app.property(app.find_node("a").unwrap(), "source").unwrap(), "gone.png".into());
    let error = app.apply(&r#"{"set": "a", "source": "lost.png", "fallback": null}"#.parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("lost.png"), "{error}");
}

#[test]
fn one_node_s_fallback_does_not_excuse_another() {
    let scene = "children = [{ kind = 'image', source = 'gone.png', fallback = 'x/0.png' }, { kind = 'image', source = 'gone.png' }]";
    assert_eq!(loader("x").from_toml(scene).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn the_bitmap_of_a_frame_that_lacks_a_picture_is_an_error_until_the_picture_goes() {
    let toml = "children = [{ kind = 'image', id = 'a', source = 'damaged.png', size = [20, 20] }]";
    let mut screen = rimlight::Offscreen::new(loader("lacking").from_toml(toml).unwrap());
    screen.ui_mut().set_screen_size(20, 20);
    assert!(screen.draw().is_err());
    assert!(screen.bitmap().unwrap_err().to_string().contains("not a usable PNG"));
    screen.ui_mut().apply(&r#"{"remove": "a"}"#.parse().unwrap()).unwrap();
    assert_eq!(screen.bitmap().unwrap().pixel(9, 9), Color::WHITE);
}

#[test]
fn a_picture_that_is_damaged_inside_fails_its_frame_and_on_a_live_screen_only_its_node() {
    assert!(ImageSource::from_bytes(&damaged()).unwrap_err().to_string().contains("not a usable PNG"));
    let scene = "children = [{ kind = 'box', size = [9, 9], background = 'red' }, { kind = 'image', id = 'a', size = [30, 20] }]";
    let step = r#"{"set": "a", "source": "damaged.png"}"#.parse().unwrap();
    let mut live = Live::new(loader("y").from_toml(scene).unwrap(), 40, 40);
    let errors = live.errors();
    // Another test may have found the file out by now, so it comes under a name of its own.
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("own.png"), damaged()).unwrap();
    let image = live.ui.downcast::<Image>(live.ui.find_node("a").unwrap()).unwrap();
    live.ui[image].set_source(ImageSource::open(folder.path().join("own.png")).unwrap());
    live.catch_up();
    live.draw();
    let heard = errors();
    assert!(heard.len() == 1 && heard[0].0.contains("own.png: not a usable PNG") && heard[0].1 == ["a"], "{heard:?}");
    assert_eq!(live.screen().pixel(4, 4), Color::RED);

    let mut ui = loader("y").from_toml(scene).unwrap();
    let error = ui.apply(&step).and_then(|()| ui.snapshot()).unwrap_err();
    assert!(error.to_string().contains("damaged.png: not a usable PNG"), "{error}");
}
