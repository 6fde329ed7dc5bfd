//! Lays out the JSON of a report, with a line for each of its fields and for each node.

use std::io::{self, Write};

use serde_json::ser::Formatter;

#[derive(Default)]
pub struct ReportFormatter {
    /// How many objects and lists are open.
    depth: usize,
    /// Whether the report's field that is being written is `nodes`.
    in_nodes: bool,
}

impl ReportFormatter {
    /// Starts a line, if the innermost object or list has one for each item. Its end is indented by a level less.
    fn break_line<W: ?Sized + Write>(&self, out: &mut W, level: usize) -> io::Result<()> {
        if self.depth == 1 || self.depth == 2 && self.in_nodes {
            write!(out, "\n{:1$}", "", 2 * level)?;
        }
        Ok(())
    }

    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        out.write_all(bracket)
    }

    fn start_item<W: ?Sized + Write>(&self, out: &mut W, first: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        self.break_line(out, self.depth)
    }

    fn close<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.break_line(out, self.depth - 1)?;
        self.depth -= 1;
        out.write_all(bracket)
    }
}

impl Formatter for ReportFormatter {
    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.start_item(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.depth == 1 { b": " } else { b":" })
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.start_item(out, first)
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if self.depth == 1 {
            self.in_nodes = text == "nodes";
        }
        out.write_all(text.as_bytes())
    }

    /// A whole number has no point, and zero no sign.
    fn write_f32<W: ?Sized + Write>(&mut self, out: &mut W, number: f32) -> io::Result<()> {
        write!(out, "{}", number + 0.0)
    }
}
