//! What the targets share: the files that a scene may name, the check of a frame, and a mutator.

mod expression;
mod mutate;

use std::sync::LazyLock;

pub use mutate::mutate;
use rimlight::{Bitmap, Bundle, ErrorKind, Loader, Offscreen, Result, Ui};

static FILES: LazyLock<Bundle> = LazyLock::new(|| {
    let pixels = Vec::from_iter((0..5 * 4 * 4).map(|index: u8| index.wrapping_mul(37)));
    Bundle::new()
        .with_file("picture.png", Bitmap::from_rgba(5, 4, &pixels).unwrap().to_png())
        .with_file("parts.toml", include_bytes!("../files/parts.toml"))
        .with_file("locales/en.ftl", include_bytes!("../files/en.ftl"))
        .with_file("locales/ar.ftl", include_bytes!("../files/ar.ftl"))
});

/// Loads the first of these files as a scene. They lie over the usual ones, all in memory, so no path reaches the disk.
pub fn load<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Ui> {
    let mut files = files.into_iter().peekable();
    let scene = files.peek().unwrap().0;
    let bundle = files.fold(FILES.clone(), |bundle, (name, bytes)| bundle.with_file(name, bytes.to_vec()));
    Loader::new().with_assets(bundle).with_now("2024-02-29T23:59:59+01:00".parse().unwrap()).load(scene)
}

/// Repaints what has changed, and holds that to a fresh render. A frame that is past the limit of work has no picture.
pub fn draw(screen: &mut Offscreen) -> Option<Bitmap> {
    unless_overloaded(screen.draw())?;
    let partial = unless_overloaded(screen.bitmap())?;
    let fresh = unless_overloaded(screen.ui_mut().snapshot())?;
    assert_same(&partial, &fresh, "a partial repaint differs from a fresh render");
    Some(fresh)
}

fn unless_overloaded<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Overloaded, "{error}")).ok()
}

/// Each pixel's column, row and channels.
pub fn pixels(picture: &Bitmap) -> impl Iterator<Item = (i32, i32, [u8; 4])> {
    let width = picture.size().width as i32;
    (0..).zip(picture.as_rgba().as_chunks().0).map(move |(index, &pixel)| (index % width, index / width, pixel))
}

/// Names the first pixel that differs, rather than printing both pictures.
#[track_caller]
pub fn assert_same(one: &Bitmap, other: &Bitmap, what: &str) {
    if one != other {
        panic!("{what}: {:?}", pixels(one).zip(pixels(other)).find(|(one, other)| one != other));
    }
}
