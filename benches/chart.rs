//! Charts.

fn main() {}
