//! The keys of rows, columns and grids.

use super::control_keys::{flag, key};
use super::keys::{Key, number};
use super::kinds::with;
use super::value::{Data, Read, Value};
use crate::{AlignItems, Column, Dialog, Flex, Grid, Justify, Node, Row, ScrollView, Track, Tracks, limits};

fn with_flex(node: &mut Node, change: impl Fn(&mut Flex)) {
    with(node, |row: &mut Row| change(row));
    with(node, |column: &mut Column| change(column));
    with(node, |view: &mut ScrollView| change(view));
    with(node, |dialog: &mut Dialog| change(dialog));
}

pub(super) fn alignment(value: &Value) -> Read<AlignItems> {
    use AlignItems::{Baseline, Center, End, Start, Stretch};
    let choices = [("stretch", Stretch), ("start", Start), ("center", Center), ("end", End), ("baseline", Baseline)];
    value.or(Stretch, |value| value.choice("alignment", &choices))
}

fn distance(value: &Value) -> Read<Option<f32>> {
    value.optional(|value| value.number(limits::DISTANCE))
}

pub(super) const LINE: &[Key] = &[
    ("gap", |node, value| {
        let default = if node.kind() == "dialog" { Dialog::new().gap() } else { 0.0 };
        number(value, default, limits::DISTANCE).map(|gap| with_flex(node, |flex| flex.set_gap(gap)))
    }),
    ("wrap", |node, value| flag(value).map(|wrap| with_flex(node, |flex| flex.set_wrap(wrap)))),
    ("line-gap", |node, value| distance(value).map(|gap| with_flex(node, |flex| flex.set_line_gap(gap)))),
    ("align-items", |node, value| alignment(value).map(|align| with_flex(node, |flex| flex.set_align_items(align)))),
    ("justify", |node, value| {
        let choices = [
            ("start", Justify::Start),
            ("center", Justify::Center),
            ("end", Justify::End),
            ("space-between", Justify::SpaceBetween),
            ("space-around", Justify::SpaceAround),
            ("space-evenly", Justify::SpaceEvenly),
        ];
        let justify = value.or(Justify::Start, |value| value.choice("justification", &choices));
        justify.map(|justify| with_flex(node, |flex| flex.set_justify(justify)))
    }),
];

pub(super) const GRID: &[Key] = &[
    key!("columns", Grid::set_columns, tracks),
    key!("rows", Grid::set_rows, tracks),
    key!("min-column-width", Grid::set_min_column_width, distance),
    key!("gap", Grid::set_gap, |value| number(value, 0.0, limits::DISTANCE)),
    key!("line-gap", Grid::set_line_gap, distance),
    key!("align-items", Grid::set_align_items, alignment),
];

/// A number of equal tracks, or a list of them.
fn tracks(value: &Value) -> Read<Vec<Track>> {
    let most = Tracks::MOST;
    match &value.data {
        Data::Null => Ok(Vec::new()),
        Data::Number(_) => value.integer(1, most.into()).map(|count| vec![Track::Share(1.0); count as usize]),
        Data::List(items) if items.len() <= most.into() => items.iter().map(track).collect(),
        _ => Err(value.expected(&format!(r#"a number, or a list of up to {most} such as [80, "1fr", "auto"]"#))),
    }
}

fn track(value: &Value) -> Read<Track> {
    let amount = |unit| value.string().ok().and_then(|text| text.trim().strip_suffix(unit)?.trim().parse().ok());
    match (&value.data, amount("%"), amount("fr")) {
        (Data::Number(_), ..) => value.number(limits::DISTANCE).map(Track::Units),
        (Data::String(word), ..) if word == "auto" => Ok(Track::Auto),
        (_, Some(percent), _) => value.within(percent, limits::DISTANCE).map(Track::Percent),
        (.., Some(share)) => value.within(share, limits::DISTANCE).map(Track::Share),
        _ => Err(value.expected(r#"a number, "auto", a percentage, or a share such as "1fr""#)),
    }
}
