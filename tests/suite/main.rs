//! Tests through the public API and the command. They need no display and no installed font.

mod boxes;
mod brushes;
mod carets;
mod command;
mod common;
mod controls;
mod damage;
mod distance;
mod examples;
mod goldens;
mod images;
mod keyboard;
mod layout;
mod outlines;
mod paragraphs;
mod pointers;
mod random_edits;
mod rich_text;
mod scenes;
mod steps;
mod targets;
mod text;
mod themes;
mod time;
mod tree;
mod viewport;
