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
/// The most files under a theme, each the base of the one before.
pub(super) const BASES: usize = 8;
/// The most colours that a theme names.
pub(super) const COLORS: usize = 1000;
