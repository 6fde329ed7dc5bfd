//! The forms of the values that the library knows.

mod geometry;
mod paint;
mod plain;
