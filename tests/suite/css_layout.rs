//! The layout keys that follow CSS.
