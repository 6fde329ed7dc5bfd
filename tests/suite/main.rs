//! Tests through the public API and the command. They need no display and no installed font.

mod boxes;
mod command;
mod common;
mod damage;
mod distance;
mod goldens;
mod layout;
mod outlines;
mod random_edits;
mod scenes;
mod steps;
mod targets;
mod text;
mod tree;
mod viewport;
