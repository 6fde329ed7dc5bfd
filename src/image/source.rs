//! A picture that is ready to be shown, with its variants for denser screens.

#[cfg(feature = "scene")]
pub(super) mod named;
mod restyled;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Art, Bitmap, codec, markup};
use crate::assets::Store;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Size;
use crate::limits;
use crate::work::Work;

/// The densities whose files are looked for beside a bitmap.
const DENSITIES: [f32; 4] = [1.5, 2.0, 3.0, 4.0];

/// A decoded PNG, JPEG or SVG, with any variants of it for denser screens.
///
/// Clones share their pixels, and only they are equal. It can be loaded on one thread and shown on another.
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
    /// Reads a file, whose content tells its format.
    ///
    /// Beside a bitmap `name.png`, the files `name@1.5x.png`, `name@2x.png`, `name@3x.png` and `name@4x.png` are read
    /// as its variants. A file whose own name ends in that way has that density, and only denser ones are looked for.
    ///
    /// # Errors
    /// If it or a variant cannot be read, or would be refused by [`from_bytes`](Self::from_bytes), or they have more than
    /// 150 million pixels together.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_beside(&Store::DISK, path.as_ref(), 0)
    }

    /// `in_use` is the pixels of the pictures that it is to join.
    fn load_beside(store: &Store, path: &Path, in_use: usize) -> Result<Self> {
        let art = read(store, path, in_use)?;
        if !art.is_bitmap() {
            return Ok(Self::new(art, 1.0));
        }
        let (own, variants) = Self::beside(path);
        variants.filter(|(_, file)| store.is_file(file)).try_fold(Self::new(art, own), |source, (density, file)| {
            let variant = Self::new(read(store, &file, in_use + source.bulk())?, density);
            Ok(source.with_variant(density, variant))
        })
    }

    fn bulk(&self) -> usize {
        self.variants.iter().map(|(_, art)| art.bulk()).sum()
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
    /// If they are not a whole PNG, JPEG or SVG, or a bitmap has more than 100 million pixels or a side longer than
    /// [`PixelSize::MAX_SIDE`](crate::PixelSize::MAX_SIDE). SVG needs the `svg` feature.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        decode("picture in memory", bytes, 0).map(|art| Self::new(art, 1.0))
    }

    fn new(art: Art, density: f32) -> Self {
        let [width, height] = art.size().map(|side| limits::DESIGN_SIDE.clamp(side as f32 / density));
        Self { size: Size::new(width, height), variants: [(density, Arc::new(art))].into(), name: None }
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

fn read(store: &Store, path: &Path, in_use: usize) -> Result<Art> {
    decode(&path.display().to_string(), &store.read_asset(path, "read the picture")?, in_use)
}

fn decode(name: &str, bytes: &[u8], in_use: usize) -> Result<Art> {
    let _ = in_use;
    let art = markup::read(name, bytes).unwrap_or_else(|| {
        codec::header(name, bytes)?;
        codec::decode(bytes).map(Art::from)
    });
    let art = art.map_err(|cause| Error::new(ErrorKind::Invalid, format!("{name}: {cause}")))?;
    Work::Shapes.spend(art.bulk() + bytes.len() + 1000, if art.is_bitmap() { 12 } else { 60 });
    Ok(art)
}

impl From<Bitmap> for ImageSource {
    fn from(image: Bitmap) -> Self {
        Self::new(image.into(), 1.0)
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
