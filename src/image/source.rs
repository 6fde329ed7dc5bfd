//! A picture that is ready to be shown, with its variants for denser screens.

#[cfg(feature = "scene")]
pub(super) mod named;
mod restyled;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::loading::Tenure;
use super::rendition::Kept;
use super::{Art, Bitmap, loading};
use crate::assets::Store;
use crate::error::{Error, Result};
use crate::geometry::{Rect, Size};
use crate::limits;

/// The densities whose files are looked for beside a bitmap.
const DENSITIES: [f32; 4] = [1.5, 2.0, 3.0, 4.0];

/// A picture to show: a file, a [`Bitmap`] or a [stream](crate::PictureStream), with any variants of it for denser screens.
///
/// Clones share their pixels, and only they are equal. It can be loaded on one thread and shown on another. A file's pixels are kept
/// at the size that they are drawn at, and it is decoded again when others are needed.
///
/// ```
/// use rimlight::{Bitmap, ImageSource, Size};
///
/// let plain = Bitmap::from_rgba(1, 1, &[255; 4])?;
/// let dense = Bitmap::from_rgba(2, 2, &[255; 16])?;
/// let source = ImageSource::from_bytes(&plain.to_png())?.with_variant(2.0, dense);
/// assert_eq!(source.size(), Size::new(1.0, 1.0));
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone)]
pub struct ImageSource {
    size: Size,
    /// Each with its pixels to the unit, in ascending order, and at least one.
    variants: Arc<[(f32, Arc<Art>)]>,
    /// The path by which a scene named it.
    name: Option<Arc<String>>,
}

impl ImageSource {
    /// Reads a file, whose content tells its format, and decodes it. Nothing that happens to the file afterwards matters.
    ///
    /// Beside a bitmap `name.png`, the files `name@1.5x.png`, `name@2x.png`, `name@3x.png` and `name@4x.png` are read
    /// as its variants. A file whose own name ends in that way has that density, and only denser ones are looked for.
    ///
    /// # Errors
    /// If it or a variant cannot be read, or would be refused by [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_in(&Store::DISK, path.as_ref(), Tenure::Owned)?.decoded()
    }

    /// The same as [`load`](Self::load), but a bitmap is decoded only when it is shown, and on a [live](crate::Target::with_live)
    /// screen by another thread. That suits many photos, and a callback. Scenes open their pictures in this way.
    ///
    /// The file may be read again then, so replace it by a rename, and do not overwrite it.
    ///
    /// # Errors
    /// As for `load`. A file that is whole, but damaged inside, becomes an [`error`](Self::error) when it is first shown.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_in(&Store::DISK, path.as_ref(), Tenure::Borrowed)
    }

    fn open_in(store: &Store, path: &Path, tenure: Tenure) -> Result<Self> {
        let art = loading::open(store, path, tenure)?;
        if !art.is_bitmap() {
            return Ok(Self::new(art, 1.0));
        }
        let (own, variants) = Self::beside(path);
        variants.filter(|(_, file)| store.is_file(file)).try_fold(Self::new(art, own), |source, (density, file)| {
            Ok(source.with_variant(density, Self::new(loading::open(store, &file, tenure)?, density)))
        })
    }

    pub(crate) fn decoded(self) -> Result<Self> {
        self.variants.iter().try_for_each(|(_, art)| loading::decode(art)).map(|()| self)
    }

    /// The density of the bitmap at `path`, and each greater one with the path that its variant would have.
    pub(crate) fn beside(path: &Path) -> (f32, impl Iterator<Item = (f32, PathBuf)>) {
        let stem = path.file_stem().unwrap_or_default();
        let (stem, own) = stem.to_str().and_then(split_density).map_or((stem, 1.0), |(name, own)| (name.as_ref(), own));
        let variants = DENSITIES.into_iter().filter(move |&density| density > own).map(move |density| {
            let mut name = stem.to_owned();
            name.push(format!("@{density}x"));
            name.extend(path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
            (density, path.with_file_name(name))
        });
        (own, variants)
    }

    /// Decodes the bytes of a file.
    ///
    /// # Errors
    /// If they are not a whole picture in a format that this build has the feature for, or a bitmap has more than 100 million
    /// pixels or a side longer than [`PixelSize::MAX_SIDE`](crate::PixelSize::MAX_SIDE).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::new(loading::from_bytes(bytes)?.into(), 1.0).decoded()
    }

    pub(super) fn new(art: Arc<Art>, density: f32) -> Self {
        let [width, height] = art.size().map(|side| limits::DESIGN_SIDE.clamp(side as f32 / density));
        Self { size: Size::new(width, height), variants: [(density, art)].into(), name: None }
    }

    /// The same picture with a variant that has `density` pixels to the unit, in place of any that had as many.
    ///
    /// The size stays as it is. If `variant` has variants of its own, the least dense is taken.
    #[must_use]
    pub fn with_variant(self, density: f32, variant: impl Into<Self>) -> Self {
        let density = limits::SCALE_FACTOR.clamp(density);
        let mut variants: Vec<_> = self.variants.iter().filter(|(own, _)| *own != density).cloned().collect();
        let place = variants.partition_point(|(own, _)| *own < density);
        variants.insert(place, (density, variant.into().variants[0].1.clone()));
        Self { variants: variants.into(), name: None, ..self }
    }

    /// The width and the height in design units.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The width and the height of its least dense variant, in which a region is measured.
    pub fn pixel_size(&self) -> Size {
        let [width, height] = self.variants[0].1.size();
        Size::new(width as f32, height as f32)
    }

    /// As much of `region` as lies within its [pixels](Self::pixel_size), or with none, all of them.
    pub(crate) fn within(&self, region: Option<Rect>) -> Rect {
        let Size { width, height } = self.pixel_size();
        let Some(region) = region else { return Rect::new(0.0, 0.0, width, height) };
        let [left, right] = [region.x, region.right()].map(|at| at.clamp(0.0, width));
        let [top, bottom] = [region.y, region.bottom()].map(|at| at.clamp(0.0, height));
        Rect::new(left, top, right - left, bottom - top)
    }

    /// The width and the height of a region in design units, or with none, of all of it.
    pub(crate) fn size_of(&self, region: Option<Rect>) -> Size {
        let (part, all) = (self.within(region), self.pixel_size());
        let scaled =
            Size::new(part.width * (self.size.width / all.width), part.height * (self.size.height / all.height));
        if region.is_some() { scaled } else { self.size }
    }

    /// Whether it shows the same pixels as `other`, as a clone does, and a bitmap file that has been opened again unchanged.
    pub(crate) fn has_pixels_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.variants[0].1, &other.variants[0].1)
    }

    /// Whether it is an animation: a GIF, a PNG or a WebP of several frames.
    pub fn is_animated(&self) -> bool {
        self.variants.iter().any(|(_, art)| art.encoded().is_some_and(|own| own.is_animated()))
    }

    /// For how much longer it looks as it does once it has played for this long, unless for good.
    pub(crate) fn frame_lasts(&self, played: Duration) -> Option<Duration> {
        self.variants.iter().filter_map(|(_, art)| art.encoded()?.frame_at(played).1).min()
    }

    /// Why it has nothing to show, if it has turned out that its file cannot be decoded.
    pub fn error(&self) -> Option<Error> {
        self.variants.iter().find_map(|(_, art)| art.failure())
    }

    /// The bytes of decoded pixels that the whole program may keep beside those on screen.
    pub fn budget() -> usize {
        Kept::get().budget()
    }

    /// Sets the bytes of decoded pixels that the whole program may keep beside those on screen, 112 MiB by default. It changes how
    /// often files are decoded, never a pixel.
    pub fn set_budget(bytes: usize) {
        Kept::get().set_budget(bytes);
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref().map(String::as_str)
    }

    /// The least dense variant that has this many pixels to the unit, or else the densest.
    pub(crate) fn variant(&self, density: f64) -> &Arc<Art> {
        // The noise of layout must not turn a scale of exactly 2 into a call for the next variant.
        let too_coarse = self.variants.partition_point(|(own, _)| f64::from(*own) * 1.001 < density);
        &self.variants[too_coarse.min(self.variants.len() - 1)].1
    }
}

/// The two parts of a name such as `icon@2x`.
fn split_density(stem: &str) -> Option<(&str, f32)> {
    let (name, density) = stem.strip_suffix('x')?.rsplit_once('@')?;
    Some((name, density.parse().ok().filter(|&density| limits::SCALE_FACTOR.clamp(density) == density)?))
}

impl From<Bitmap> for ImageSource {
    fn from(image: Bitmap) -> Self {
        Self::new(Arc::new(image.into()), 1.0)
    }
}

impl From<Bitmap> for Option<ImageSource> {
    fn from(image: Bitmap) -> Self {
        Some(image.into())
    }
}

impl PartialEq for ImageSource {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.variants, &other.variants)
    }
}

impl Eq for ImageSource {}

impl Hash for ImageSource {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.variants.as_ptr().hash(state);
    }
}

impl fmt::Debug for ImageSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ImageSource({}x{})", self.size.width, self.size.height)
    }
}
