//! The forms of margins, alignments, and the tracks and the lines of a grid.

use super::{AUTO, SIDES, amount, extents};
use crate::limits;
use crate::property::data::Data;
use crate::property::fault::Read;
use crate::property::form::{Blending, Form, Reader};
use crate::property::syntax::Syntax;
use crate::ui::animation::Blend;
use crate::ui::{AlignContent, AlignItems, GridLines, Margin, Track, TrackBound, Tracks};

fn margin_syntax() -> Syntax {
    Syntax::number(limits::COORDINATE.range()).or(Syntax::Word(AUTO))
}

fn read_margin(data: &Data) -> Read<Margin> {
    match (data.as_f64(), data.as_str()) {
        (Some(units), _) => data.within(units, limits::COORDINATE.range()).map(Margin::Units),
        (_, Some(AUTO)) => Ok(Margin::Auto),
        _ => Err(data.expected(r#"a number or "auto""#)),
    }
}

fn write_margin(margin: &Margin) -> Data {
    match *margin {
        Margin::Auto => AUTO.into(),
        Margin::Units(units) => units.into(),
    }
}

fn split_margin(margin: Margin) -> f64 {
    match margin {
        Margin::Auto => f64::NAN,
        Margin::Units(units) => units.into(),
    }
}

fn join_margin(number: f64) -> Margin {
    if number.is_nan() { Margin::Auto } else { Margin::Units(number as f32).clamped() }
}

impl Form<Margin> {
    /// Design units, or `"auto"`. An animation goes to and from `auto` at once.
    pub(crate) fn margin() -> Self {
        let split = |&own: &Margin| Some(Blend::number(split_margin(own)));
        let blending = Blending::new(1, split, |blend, _| join_margin(blend.numbers()[0]));
        Self::new(margin_syntax(), |data, _| read_margin(data), write_margin).blended(blending)
    }
}

impl Form<[Margin; 4]> {
    /// One margin for every side, `[vertical, horizontal]` or `[top, right, bottom, left]`.
    pub(crate) fn margins() -> Self {
        let side = margin_syntax();
        let syntax = Syntax::Either(vec![side.clone(), side.clone().list(2, 2), side.list(4, 4)]);
        let read = |data: &Data, _: &mut Reader<'_>| match data.as_list() {
            None => Ok([read_margin(data)?; 4]),
            Some([a, b]) => Ok([read_margin(a)?, read_margin(b)?, read_margin(a)?, read_margin(b)?]),
            Some([a, b, c, d]) => Ok([read_margin(a)?, read_margin(b)?, read_margin(c)?, read_margin(d)?]),
            Some(_) => Err(data.expected(&format!(r#"a number, "auto", or {SIDES}"#))),
        };
        let write = |all: &[Margin; 4]| match all {
            [first, ..] if *all == [*first; 4] => write_margin(first),
            [a, b, c, d] if [a, b] == [c, d] => [a, b].into_iter().map(write_margin).collect(),
            _ => all.iter().map(write_margin).collect(),
        };
        let split = |all: &[Margin; 4]| Some(Blend::Numbers(all.map(split_margin)));
        Self::new(syntax, read, write).blended(Blending::new(4, split, |blend, _| blend.numbers().map(join_margin)))
    }
}

impl Form<AlignItems> {
    /// Where children lie across their line.
    pub fn align_items() -> Self {
        use AlignItems::{Baseline, Center, End, Start, Stretch};
        let choices =
            [("stretch", Stretch), ("start", Start), ("center", Center), ("end", End), ("baseline", Baseline)];
        Self::choice("alignment", &choices)
    }
}

impl Form<AlignContent> {
    /// Where lines or tracks lie in the room that they leave.
    pub fn align_content() -> Self {
        let choices = [
            ("start", AlignContent::Start),
            ("center", AlignContent::Center),
            ("end", AlignContent::End),
            ("stretch", AlignContent::Stretch),
            ("space-between", AlignContent::SpaceBetween),
            ("space-around", AlignContent::SpaceAround),
            ("space-evenly", AlignContent::SpaceEvenly),
        ];
        Self::choice("alignment", &choices)
    }
}

impl Form<GridLines> {
    /// One line of a grid, or `[start, end]`.
    pub(crate) fn grid_lines() -> Self {
        const WHAT: &str = "a line such as 2, or [start, end] such as [1, -1]";
        let last = i32::from(GridLines::LAST);
        let line = move |data: &Data| match data.whole(-last..=last)? {
            0 => Err(data.fault("there is no line 0: the first is 1, and the last is -1")),
            line => Ok(line as i16),
        };
        let read = move |data: &Data, _: &mut Reader<'_>| match data.as_f64() {
            Some(_) => line(data).map(GridLines::from),
            None if data.as_str().is_some_and(|text| text.contains("span")) => {
                Err(data.fault(format!("expected {WHAT}; a span is the key `grid-span`")))
            }
            None => data.pair(WHAT, line).map(GridLines::from),
        };
        let write = |lines: &GridLines| match lines.end() {
            Some(end) => [lines.start(), end].map(i32::from).into(),
            None => i32::from(lines.start()).into(),
        };
        let line = Syntax::Whole(1, last).or(Syntax::Whole(-last, -1));
        Self::new(line.clone().or(line.list(2, 2)).named("grid-lines"), read, write)
    }
}

const MIN_CONTENT: &str = "min-content";
const MAX_CONTENT: &str = "max-content";
const MINMAX: Syntax = Syntax::Pattern(r"^\s*minmax\([^,()]+,[^,()]+\)\s*$", "minmax(20, 1fr)");

impl Form<Vec<Track>> {
    /// A number of equal columns or rows, or a list of numbers, percentages, `"auto"`, `"min-content"`, `"max-content"`, shares
    /// such as `"1fr"`, and ranges such as `"minmax(80, 1fr)"`.
    pub fn tracks() -> Self {
        let most = Tracks::MOST;
        let share = Syntax::amount(limits::DISTANCE.range(), "fr");
        let track =
            Syntax::Either(vec![extents(), share, MINMAX, Syntax::Word(MIN_CONTENT), Syntax::Word(MAX_CONTENT)]);
        let read = move |data: &Data, _: &mut Reader<'_>| match (data.as_f64(), data.as_list()) {
            (Some(_), _) => data.whole(1..=most.into()).map(|count| vec![Track::Share(1.0); count as usize]),
            (_, Some(items)) if items.len() <= most.into() => items.iter().map(read_track).collect(),
            _ => Err(data.expected(&format!(r#"a number, or a list of up to {most} such as [80, "1fr", "auto"]"#))),
        };
        let write = |tracks: &Vec<Track>| match !tracks.is_empty() && tracks.iter().all(|&own| own == Track::Share(1.0))
        {
            true => tracks.len().into(),
            false => tracks.iter().map(write_track).collect(),
        };
        Self::new(Syntax::Whole(1, most.into()).or(track.list(0, most.into())), read, write)
    }
}

fn read_track(data: &Data) -> Read<Track> {
    let Some(rest) = data.as_str().and_then(|text| text.trim().strip_prefix("minmax")) else {
        let other = || data.expected(r#"a number, "auto", a percentage, a share such as "1fr", or "minmax(80, 1fr)""#);
        return read_bound(data, data).ok_or_else(other)?.map(Track::from);
    };
    let malformed = || data.expected(r#"a least and a greatest size, with no "px", as in "minmax(80, 1fr)""#);
    let inside = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let (least, most) = inside.and_then(|inside| inside.split_once(',')).ok_or_else(malformed)?;
    let bound = |text: &str| {
        let part = text.trim().parse::<f64>().map_or_else(|_| text.trim().into(), Data::from);
        read_bound(&part, data).ok_or_else(malformed)?
    };
    match (bound(least)?, bound(most)?) {
        (TrackBound::Share(_), _) => Err(data.fault("a share can only be the second value of `minmax()`")),
        (least, most) => Ok(Track::MinMax(least, most)),
    }
}

/// The bound that `part` spells, if any. A number that is out of range is blamed on the `whole` track.
fn read_bound(part: &Data, whole: &Data) -> Option<Read<TrackBound>> {
    let within = |number| whole.within(number, limits::DISTANCE.range());
    Some(match (part.as_f64(), amount(part, "%"), amount(part, "fr"), part.as_str()) {
        (Some(units), ..) => within(units).map(TrackBound::Units),
        (_, Some(percent), ..) => within(percent).map(TrackBound::Percent),
        (_, _, Some(share), _) => within(share).map(TrackBound::Share),
        (.., Some(AUTO)) => Ok(TrackBound::Auto),
        (.., Some(MIN_CONTENT)) => Ok(TrackBound::MinContent),
        (.., Some(MAX_CONTENT)) => Ok(TrackBound::MaxContent),
        _ => return None,
    })
}

fn write_track(track: &Track) -> Data {
    let [least, most] = track.bounds().map(|bound| match bound {
        TrackBound::Auto => AUTO.to_owned(),
        TrackBound::Units(units) => units.to_string(),
        TrackBound::Percent(percent) => format!("{percent}%"),
        TrackBound::Share(share) => format!("{share}fr"),
        TrackBound::MinContent => MIN_CONTENT.to_owned(),
        TrackBound::MaxContent => MAX_CONTENT.to_owned(),
    });
    match *track {
        Track::Units(units) => units.into(),
        Track::MinMax(..) => format!("minmax({least}, {most})").into(),
        Track::Auto | Track::Percent(_) | Track::Share(_) | Track::MinContent | Track::MaxContent => most.into(),
    }
}
