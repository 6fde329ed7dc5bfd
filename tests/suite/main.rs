//! Tests through the public API and the command. They need no display and no installed font.

mod boxes;
mod brushes;
mod carets;
mod command;
mod common;
mod damage;
mod distance;
mod examples;
mod goldens;
mod images;
mod layout;
mod outlines;
mod paragraphs;
mod random_edits;
mod rich_text;
mod scenes;
mod steps;
mod targets;
mod text;
mod tree;
mod viewport;
