//! The most that a scene or a file of steps may hold.

/// The bytes of a scene, or of a file of steps.
pub(super) const SCRIPT_BYTES: usize = 32 << 20;
/// The tokens of a scene. One that opens a table or a list counts as `OPENING_TOKEN`, for the memory that it takes.
pub(super) const TOKENS: usize = 8_000_000;
pub(super) const OPENING_TOKEN: usize = 8;
/// The lines in a file of steps. A stream may have any number.
pub(super) const STEPS: usize = 1_000_000;
/// The bytes of one line of steps.
pub(super) const STEP_BYTES: usize = 4 << 20;
/// How deep a scene may nest. That leaves room in the tree for the nodes that widgets add.
pub(super) const DEPTH: usize = 100;
/// How deep files of scenes, or of steps, may include each other.
pub(super) const INCLUDE_DEPTH: usize = 16;
/// The most files under a theme, each the base of the one before.
pub(super) const BASES: usize = 8;
/// The most colours that a theme names.
pub(super) const COLORS: usize = 1000;
/// Whole numbers from here on are rounded as they are read.
pub(super) const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

#[cfg(feature = "data")]
pub(super) use self::of_data::*;

#[cfg(feature = "data")]
mod of_data {
    /// About how much memory the data may take, and how deep it may nest.
    pub const DATA_BYTES: usize = 256 << 20;
    pub const DATA_DEPTH: usize = 64;
    pub const EXPRESSION_BYTES: usize = 4096;
    /// What one evaluation may spend. An operation, an item and a byte each take about one.
    pub const FUEL: u64 = 5_000_000;
    /// The items of a repeat, or of a list that an expression makes.
    pub const ITEMS: usize = 1_000_000;
    /// How many files a scene may include in all.
    pub const INCLUDES: usize = 256;
    /// How many components may lie inside each other.
    pub const COMPONENT_DEPTH: usize = 32;
    /// The props of a component.
    pub const PROPS: usize = 100;
}
