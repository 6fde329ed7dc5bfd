//! Converts by a profile's lookup tables, as those of printers and scanners do.

use std::array::from_fn;
use std::sync::OnceLock;

use moxcms::{ColorProfile, DataColorSpace, LutStore, LutType, LutWarehouse, ProfileVersion};

use super::curve::{Curve, WHITE, is_near_srgb, light_to_srgb, lightness_to_light, srgb_levels};
use super::grid::{Grid, Place};
use super::{Channels, DAMAGED, XYZ_TO_SRGB, multiply};

/// The white of every profile's XYZ.
const D50: [f64; 3] = [0.9642, 1.0, 0.8249];
/// The XYZ of black in the perceptual table of a version 4 profile.
const PERCEPTUAL_BLACK: [f64; 3] = [0.003_36, 0.003_473_1, 0.002_87];

pub(in crate::image::codec) struct Tables {
    pipeline: Pipeline,
    /// The whole pipeline in one table, which a header has no need to wait for. It gives levels for inks, else light.
    to_srgb: OnceLock<Grid>,
}

impl Tables {
    /// None if they do what sRGB does.
    pub(super) fn new(profile: &ColorProfile, channels: Channels) -> Result<Option<Box<Self>>, &'static str> {
        let pipeline = |table: &Option<_>| Pipeline::new(table.as_ref()?, profile.pcs, channels == Channels::Inks);
        let [mut perceptual, colorimetric] =
            [&profile.lut_a_to_b_perceptual, &profile.lut_a_to_b_colorimetric].map(pipeline);
        // The perceptual table of ICC's version 4 sRGB restyles the picture for print, so only the other one tells.
        if colorimetric.as_ref().or(perceptual.as_ref()).is_some_and(Pipeline::is_srgb) {
            return Ok(None);
        }
        if let Some(perceptual) = perceptual.as_mut().filter(|_| profile.version() >= ProfileVersion::V4_0) {
            perceptual.black = PERCEPTUAL_BLACK;
        }
        Ok(Some(Box::new(Self { pipeline: perceptual.or(colorimetric).ok_or(DAMAGED)?, to_srgb: OnceLock::new() })))
    }

    pub fn takes_inks(&self) -> bool {
        self.pipeline.takes_inks
    }

    pub fn apply(&self, pixels: &mut [[u8; 4]]) {
        let light = |point| self.pipeline.light(point);
        if self.takes_inks() {
            // The same table as littlecms makes, so that colours at the edge of sRGB come out as in other programs.
            let grid = self.to_srgb.get_or_init(|| Grid::sampled(4, 17, |point| light(point).map(light_to_srgb)));
            let [cyan, magenta, yellow, black] = places(grid, |level| 255 - level);
            for pixel in pixels {
                let [c, m, y, k] = pixel.map(usize::from);
                let color = grid.at_four([cyan[c], magenta[m], yellow[y], black[k]]);
                let level = |channel: usize| (color[channel] * 255.0 + 0.5) as u8;
                *pixel = [level(0), level(1), level(2), 255];
            }
        } else {
            let (grid, levels) = (self.to_srgb.get_or_init(|| Grid::sampled(3, 52, light)), srgb_levels());
            let [red, green, blue] = places(grid, |level| level);
            for pixel in pixels {
                let [r, g, b, _] = pixel.map(usize::from);
                let light = grid.at_three(0, [red[r], green[g], blue[b]]);
                for i in 0..3 {
                    pixel[i] = levels[usize::from((light[i] * WHITE as f32 + 0.5) as u16).min(WHITE)];
                }
            }
        }
    }
}

/// Where each level lies on each axis.
fn places<const AXES: usize>(grid: &Grid, amount: fn(usize) -> usize) -> [[Place; 256]; AXES] {
    from_fn(|axis| from_fn(|level| grid.place(axis, amount(level) as f32 / 255.0)))
}

/// The steps from a device's values to light.
struct Pipeline {
    takes_inks: bool,
    stages: Vec<Stage>,
    encoding: Encoding,
    /// The XYZ of the darkest colour, which becomes sRGB's black.
    black: [f64; 3],
}

enum Stage {
    Curves(Vec<Curve>),
    Grid(Grid),
    Matrix([[f64; 3]; 3], [f64; 3]),
}

/// What the values from 0 to 1 of the last stage mean.
#[derive(Clone, Copy)]
enum Encoding {
    Xyz,
    Lab,
    /// The 16-bit tables of version 2, in which white is 0xff00.
    OldLab,
}

impl Pipeline {
    /// None if the table makes no sense.
    fn new(table: &LutWarehouse, space: DataColorSpace, takes_inks: bool) -> Option<Self> {
        let inputs = if takes_inks { 4 } else { 3 };
        let is_old = matches!(table, LutWarehouse::Lut(table) if table.lut_type == LutType::Lut16);
        let encoding = match space {
            DataColorSpace::Xyz => Encoding::Xyz,
            DataColorSpace::Lab if is_old => Encoding::OldLab,
            DataColorSpace::Lab => Encoding::Lab,
            _ => return None,
        };
        let mut pipeline = Self { takes_inks, stages: stages(table, inputs)?, encoding, black: [0.0; 3] };
        let darkest = pipeline.xyz([if takes_inks { 1.0 } else { 0.0 }; 4]);
        pipeline.black = darkest.map(|value| value.clamp(0.0, lightness_to_light(0.5)));
        Some(pipeline)
    }

    fn xyz(&self, device: [f32; 4]) -> [f64; 3] {
        let mut values = device.map(f64::from);
        for stage in &self.stages {
            match stage {
                Stage::Curves(curves) => {
                    for (value, curve) in values.iter_mut().zip(curves) {
                        *value = curve.at(*value);
                    }
                }
                Stage::Grid(grid) => {
                    [values[0], values[1], values[2]] = grid.at(values.map(|x| x as f32)).map(f64::from)
                }
                Stage::Matrix(rows, offsets) => {
                    let product = multiply(rows, [values[0], values[1], values[2]]);
                    [values[0], values[1], values[2]] = from_fn(|i| product[i] + offsets[i]);
                }
            }
        }
        let values = [values[0], values[1], values[2]];
        match self.encoding {
            Encoding::Xyz => values.map(|value| value * 65535.0 / 32768.0),
            Encoding::Lab => lab_to_xyz(values),
            Encoding::OldLab => lab_to_xyz(values.map(|value| value * 65535.0 / 65280.0)),
        }
    }

    /// Linear sRGB, which may be out of its range.
    fn light(&self, device: [f32; 4]) -> [f64; 3] {
        let xyz = self.xyz(device);
        multiply(&XYZ_TO_SRGB, from_fn(|i| (xyz[i] - self.black[i]) * D50[i] / (D50[i] - self.black[i])))
    }

    /// Whether a spread of colours comes out as it went in. A table is coarser than a curve, and is allowed more.
    fn is_srgb(&self) -> bool {
        let mut colors = (0..216_u8).map(|i| [i % 6 * 51, i / 6 % 6 * 51, i / 36 * 51, 0]);
        !self.takes_inks
            && colors.all(|color| {
                let light = self.light(color.map(|level| f32::from(level) / 255.0));
                light.into_iter().zip(color).all(|(light, level)| is_near_srgb(light, level, 3.0))
            })
    }
}

fn stages(table: &LutWarehouse, inputs: usize) -> Option<Vec<Stage>> {
    let has_shape = |from: u8, to: u8| usize::from(from) == inputs && to == 3;
    match table {
        LutWarehouse::Lut(table) if has_shape(table.num_input_channels, table.num_output_channels) => {
            let curves = |store, count: usize| {
                let values = fractions(store);
                let tables = values.chunks_exact(Some(values.len() / count).filter(|&length| length > 1)?);
                Some(Stage::Curves(tables.map(|table| Curve::Table(table.to_vec())).collect()))
            };
            let grid = Grid::new(&[table.num_clut_grid_points; 4][..inputs], &fractions(&table.clut_table))?;
            Some(vec![curves(&table.input_table, inputs)?, Stage::Grid(grid), curves(&table.output_table, 3)?])
        }
        LutWarehouse::Multidimensional(table) if has_shape(table.num_input_channels, table.num_output_channels) => {
            let curves = |curves: &[_]| curves.iter().map(Curve::from_icc).collect::<Option<_>>().map(Stage::Curves);
            let mut stages = vec![curves(&table.a_curves)?];
            match &table.clut {
                Some(values) => stages.push(Stage::Grid(Grid::new(&table.grid_points[..inputs], &fractions(values))?)),
                None if inputs == 3 => {}
                None => return None,
            }
            if !table.m_curves.is_empty() {
                stages.extend([curves(&table.m_curves)?, Stage::Matrix(table.matrix.v, table.bias.v)]);
            }
            stages.push(curves(&table.b_curves)?);
            Some(stages)
        }
        LutWarehouse::Lut(_) | LutWarehouse::Multidimensional(_) => None,
    }
}

fn fractions(store: &LutStore) -> Vec<f32> {
    match store {
        LutStore::Store8(values) => values.iter().map(|&value| f32::from(value) / 255.0).collect(),
        LutStore::Store16(values) => values.iter().map(|&value| f32::from(value) / 65535.0).collect(),
    }
}

fn lab_to_xyz([lightness, a, b]: [f64; 3]) -> [f64; 3] {
    let [a, b] = [a, b].map(|value| (value * 255.0 - 128.0) * 1.16);
    let along = [lightness + a / 500.0, lightness, lightness - b / 200.0];
    from_fn(|i| lightness_to_light(along[i]) * D50[i])
}
