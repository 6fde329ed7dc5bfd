//! Pictures in memory.

use std::path::PathBuf;

use pyo3::prelude::*;
use rimlight::Bitmap;

use crate::{Outcome, invalid};

/// A picture's pixels, with straight alpha.
#[pyclass(frozen, eq, module = "rimlight._core")]
#[derive(PartialEq)]
pub(crate) struct Pixels(pub Bitmap);

#[pymethods]
impl Pixels {
    /// From rows of grey, grey and alpha, RGB or RGBA, by the number of `channels`.
    #[new]
    fn new(py: Python<'_>, width: u32, height: u32, channels: usize, data: &[u8]) -> Outcome<Self> {
        let widen: fn(&[u8]) -> [u8; 4] = match channels {
            1 => |own| [own[0], own[0], own[0], 255],
            2 => |own| [own[0], own[0], own[0], own[1]],
            3 => |own| [own[0], own[1], own[2], 255],
            4 => |own| [own[0], own[1], own[2], own[3]],
            _ => Err(invalid(format!("a picture has 1 to 4 channels, and this has {channels}")))?,
        };
        let rgba = || Vec::from_iter(data.chunks_exact(channels).map(widen));
        Ok(Self(py.detach(|| Bitmap::from_rgba(width, height, rgba().as_flattened()))?))
    }

    #[getter]
    fn size(&self) -> (u32, u32) {
        (self.0.size().width, self.0.size().height)
    }

    fn rgba(&self) -> &[u8] {
        self.0.as_rgba()
    }

    fn png(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.to_png())
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Outcome<()> {
        Ok(py.detach(|| self.0.save_png(path))?)
    }
}
