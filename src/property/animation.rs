//! Reads and describes an animation, whatever its poses may name.

use super::{ANY, AnyKey, Data, Entry, Fault, Files, Form, KeyInfo, NoFiles, Read, Reader, Rule, Syntax};
use crate::brush::Brush;
use crate::error::quote;
use crate::limits;
use crate::ui::animation::Blend;
use crate::ui::{Animation, Easing, Node, Pose};

/// What an animation plays.
const CONTENT: [&str; 6] = ["from", "to", "by", "duration", "sequence", "parallel"];
/// How it plays that.
const TIMING: [&str; 4] = ["delay", "easing", "repeat", "alternate"];

pub(crate) const COLOR_IS_NOT_ADDED: &str = "a colour cannot be added; put it in `to`";

/// What an animation is for.
pub(crate) trait Poses {
    /// Whether a pose can name this key.
    fn takes(&self, key: &str) -> bool;
    /// The numbers of one that is `added` may be out of range.
    fn read(&self, value: &Data, added: bool) -> Read<Pose>;
}

/// One that holds others of its own form, which the schema calls `name`.
pub(crate) fn part_syntax(poses: &[Syntax; 2], name: &'static str) -> Syntax {
    syntax(poses, Syntax::Again(name, "table"), None).named(name)
}

/// One of these poses, of which the second is added, and of these parts. It may also have a `name`.
pub(crate) fn syntax([pose, added]: &[Syntax; 2], part: Syntax, name: Option<KeyInfo>) -> Syntax {
    let ([from, to, by, duration, sequence, parallel], [delay, easing, repeat, alternate]) = (CONTENT, TIMING);
    let (seconds, parts) = (Form::seconds(Default::default()).syntax, part.list(0, ANY));
    let [x, y] = [limits::OPACITY, limits::SCALE].map(|limit| Syntax::number(limit.range()));
    let easings = Syntax::choice(EASINGS).or(Syntax::Tuple(vec![x.clone(), y.clone(), x, y]));
    let keys = [
        (from, "The pose at the start. A key that it leaves out starts as it is.", pose.clone()),
        (to, "The pose at the end. A key that it leaves out ends as it was before.", pose.clone()),
        (by, "A pose that is added, again in each round.", added.clone()),
        (duration, "The seconds that one round takes.", seconds.clone()),
        (sequence, "Animations that play one after another, in place of poses and a duration.", parts.clone()),
        (parallel, "Animations that play together, in place of poses and a duration.", parts),
        (delay, "The seconds before it starts.", seconds),
        (
            easing,
            "How it gathers and loses speed: a name, or a Bézier curve's [x1, y1, x2, y2]. `linear` by default.",
            easings,
        ),
        (repeat, "The rounds in all, or `forever`.", Syntax::Whole(1, i32::MAX).or(Syntax::Word(FOREVER))),
        (alternate, "Plays every second round backwards.", Syntax::Flag),
    ];
    let rules = vec![
        Rule::AnyOf(vec![duration, sequence, parallel, delay]),
        Rule::Need(vec![from, to, by], duration),
        Rule::Apart(sequence, vec![duration, parallel]),
        Rule::Apart(parallel, vec![duration]),
    ];
    let keys = keys.into_iter().map(|(name, about, syntax)| KeyInfo::new(name, about, syntax)).chain(name);
    Syntax::Ruled(Box::new(Syntax::Gathered(keys.collect())), rules)
}

const FOREVER: &str = "forever";
const MAX_DEPTH: usize = 16;

/// Reads a table of an animation's keys, which may also have those in `taken`.
pub(crate) fn read(value: &Data, taken: &[&'static str], poses: &dyn Poses) -> Read<Animation> {
    part(value, taken, poses, 0)
}

fn part(value: &Data, taken: &[&'static str], poses: &dyn Poses, depth: usize) -> Read<Animation> {
    let entries = value.keys("an animation, which is a table such as { to = { opacity = 0 }, duration = 1 }")?;
    let known = || CONTENT.into_iter().chain(TIMING).chain(taken.iter().copied());
    if let Some(stray) = entries.iter().find(|entry| known().all(|key| key != entry.key)) {
        return Err(match poses.takes(&stray.key) {
            true => Fault::new(stray.at, format!("{} goes inside `to`, `from` or `by`", quote(&stray.key))),
            false => stray.unknown(known()),
        });
    }
    let given = |key| Entry::given(entries, key);
    let [sequence, parallel] = ["sequence", "parallel"].map(given);
    let mut animation = match sequence.or(parallel) {
        Some(list) if depth == MAX_DEPTH => Err(list.fault(format!("animations may nest at most {MAX_DEPTH} deep")))?,
        Some(list) => {
            if let Some(other) = CONTENT.into_iter().filter_map(given).find(|&other| !std::ptr::eq(other, list)) {
                return Err(
                    other.fault("an animation has either poses and a `duration`, or a `sequence`, or a `parallel`")
                );
            }
            let parts = list.list("a list of animations")?.iter().map(|own| part(own, &[], poses, depth + 1));
            let parts = parts.collect::<Read<Vec<_>>>()?;
            if sequence.is_some() { Animation::sequence(parts) } else { Animation::parallel(parts) }
        }
        None => {
            let read = |key| {
                let pose = given(key).map_or(Ok(Pose::new()), |own| poses.read(own, key == "by"));
                pose.map_err(|fault| fault.in_key(key))
            };
            let (from, to, by) = (read("from")?, read("to")?, read("by")?);
            let only_waits = given("delay").is_some() && CONTENT.into_iter().all(|key| given(key).is_none());
            let duration = match only_waits {
                true => Default::default(),
                false => value.required("duration")?.seconds().map_err(|fault| fault.in_key("duration"))?,
            };
            Animation::tween(duration, from, to, by)
        }
    };
    for (key, value) in TIMING.into_iter().filter_map(|key| Some((key, given(key)?))) {
        let changed = match key {
            "delay" => value.seconds().map(|delay| animation.with_delay(delay)),
            "easing" => easing(value).map(|easing| animation.with_easing(easing)),
            "alternate" => value.boolean().map(|alternate| animation.with_alternate(alternate)),
            _ if value.as_str() == Some(FOREVER) => match animation.has_duration() {
                true => Ok(animation.forever()),
                false => Err(value.fault("what takes no time cannot repeat forever")),
            },
            _ => (value.whole(1..=i32::MAX).map(|rounds| animation.with_repeat(rounds.unsigned_abs())))
                .map_err(|_| value.expected(r#"a whole number from 1, or "forever""#)),
        };
        animation = changed.map_err(|fault| fault.in_key(key))?;
    }
    Ok(animation)
}

const EASINGS: &[(&str, Easing)] = &[
    ("linear", Easing::Linear),
    ("ease", Easing::Ease),
    ("ease-in", Easing::EaseIn),
    ("ease-out", Easing::EaseOut),
    ("ease-in-out", Easing::EaseInOut),
    ("back-in", Easing::BackIn),
    ("back-out", Easing::BackOut),
    ("bounce-out", Easing::BounceOut),
    ("elastic-out", Easing::ElasticOut),
];

fn easing(value: &Data) -> Read<Easing> {
    let (x, y) = (|at: &Data| at.number(limits::OPACITY.range()), |at: &Data| at.number(limits::SCALE.range()));
    match value.one_or_list() {
        [x1, y1, x2, y2] => Ok(Easing::CubicBezier([x(x1)?, y(y1)?, x(x2)?, y(y2)?])),
        _ if value.string().is_err() => Err(value.expected("the name of an easing, or [x1, y1, x2, y2]")),
        _ => value.choice("easing", EASINGS),
    }
}

/// How a key that blends is written in a pose. One that is `added` takes only numbers.
pub(crate) fn form(key: &KeyInfo, added: bool) -> KeyInfo {
    match &key.increment {
        _ if !added => KeyInfo::new(key.name, key.about, key.syntax.in_pose(false)),
        Some(increment) => KeyInfo::new(key.name, key.about, increment.syntax.clone()),
        None => KeyInfo::new(key.name, "Only numbers can be added; put this in `to`.", Syntax::Null),
    }
}

/// Reads the value of a key in a pose.
pub(crate) fn blend(key: &AnyKey<Node>, value: &Data, added: bool) -> Read<Blend> {
    match &key.info.increment {
        _ if !added => {
            let setting = key.read_given(value, &mut Reader::new(&mut NoFiles))?;
            key.split(&setting).ok_or_else(|| value.expected("a value that can be blended"))
        }
        Some(increment) => (increment.read)(value),
        None if key.info.syntax.has(|part| matches!(part, Syntax::Like(..))) => Err(value.fault(COLOR_IS_NOT_ADDED)),
        None => Err(value.fault("only numbers can be added; put this in `to`")),
    }
}

/// Checks the names of the colours in an animation that has been read.
pub fn check_colors(value: &Data, files: &mut dyn Files) -> Read<()> {
    if let Some(brush) = value.as_str().filter(|text| text.contains("var(")).and_then(|text| text.parse::<Brush>().ok())
    {
        brush.needed_names().into_iter().try_for_each(|name| files.color(name, value))?;
    }
    value.parts().try_for_each(|part| check_colors(part, files))
}
