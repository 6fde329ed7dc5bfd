//! Reads animations.

use super::pose;
use super::state::Scene;
use super::subject::Subject;
use crate::error::quote;
use crate::property::{ANY, Data, Entry, Fault, Files, Read, Registry, Rule, Syntax};
use crate::{Animation, Brush, Easing, Emitted, Form, KeyInfo, NodeId, Pose, Ui, limits};

/// What an animation plays.
const CONTENT: [&str; 6] = ["from", "to", "by", "duration", "sequence", "parallel"];
/// How it plays that.
const TIMING: [&str; 4] = ["delay", "easing", "repeat", "alternate"];
/// Only the outermost animation has one.
const NAME: &str = "name";

/// The keys of an animation for a node of any kind.
pub fn syntax(registry: &Registry) -> Syntax {
    const PART: &str = "animation-part";
    let part = table(registry, Syntax::Again(PART), None).named(PART);
    table(
        registry,
        part,
        Some(KeyInfo::new(NAME, "Fires the event `finished` with this value at the end.", Syntax::Text)),
    )
}

fn table(registry: &Registry, part: Syntax, name: Option<KeyInfo>) -> Syntax {
    let ([from, to, by, duration, sequence, parallel], [delay, easing, repeat, alternate]) = (CONTENT, TIMING);
    let (seconds, parts) = (Form::seconds(Default::default()).syntax, part.list(0, ANY));
    let [x, y] = [limits::OPACITY, limits::SCALE].map(|limit| Syntax::number(limit.range()));
    let easings = Syntax::choice(EASINGS).or(Syntax::Tuple(vec![x.clone(), y.clone(), x, y]));
    let keys = [
        (from, "The pose at the start. A key that it leaves out starts as it is.", pose::syntax(registry, false)),
        (to, "The pose at the end. A key that it leaves out ends as it was before.", pose::syntax(registry, false)),
        (by, "A pose that is added, again in each round.", pose::syntax(registry, true)),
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

/// An animation, and the name under which its end is reported.
pub struct Start(Animation, Option<String>);

impl Start {
    pub fn on(self, ui: &mut Ui, node: NodeId) {
        Scene::of(ui).animated.insert(node.0, ());
        match self.1 {
            Some(name) => ui.animate_then(node, self.0, move |ui| ui.announce(Emitted::new(node, "finished", name))),
            None => ui.animate(node, self.0),
        };
    }
}

/// Reads a table of an animation's keys, which may also have those in `taken`.
pub fn read(value: &Data, taken: &[&'static str], subject: &Subject) -> Read<Start> {
    let animation = part(value, &[taken, &[NAME]].concat(), subject, 0)?;
    check_rings(value, subject, &mut None)?;
    let name = value.get(NAME).and_then(Data::present).map(Data::string).transpose();
    Ok(Start(animation, name.map_err(|fault| fault.in_key(NAME))?.map(str::to_owned)))
}

/// The two forms of `outline` are played apart, so one animation may use only the form that it `first` does.
fn check_rings(value: &Data, subject: &Subject, first: &mut Option<bool>) -> Read<()> {
    for pose in ["from", "to", "by"].into_iter().filter_map(|key| value.get(key)) {
        if pose::lists_rings(pose, subject).is_some_and(|is_list| *first.get_or_insert(is_list) != is_list) {
            return Err(
                pose.fault("give `outline` as a list in every pose of this animation, or as a table in every one")
            );
        }
    }
    let mut parts = ["sequence", "parallel"].into_iter().filter_map(|key| value.get(key)).flat_map(Data::one_or_list);
    parts.try_for_each(|part| check_rings(part, subject, first))
}

/// The keys that an animation leaves on its node, as far as its `to` tells.
pub fn destination<'a>(value: &'a Data, subject: &Subject) -> Vec<&'a Entry> {
    let given = |key| value.get(key).and_then(Data::present);
    let rounds = given("repeat").map_or(Ok(1), |rounds| rounds.whole(1..=i32::MAX));
    let alternates = given("alternate").and_then(Data::as_bool) == Some(true);
    if !rounds.is_ok_and(|rounds| !alternates || rounds % 2 == 1) {
        return Vec::new();
    }
    let parts = given("sequence").or(given("parallel")).map_or(&[][..], Data::one_or_list);
    let own = given("to").and_then(Data::entries).unwrap_or_default();
    let is_kept = |entry: &Entry| pose::whole_key(subject, entry).and(subject.key(&entry.key)).is_some();
    let own = own.iter().filter(|entry| is_kept(entry) && !entry.value.is_null());
    parts.iter().flat_map(|part| destination(part, subject)).chain(own).collect()
}

fn part(value: &Data, taken: &[&'static str], subject: &Subject, depth: usize) -> Read<Animation> {
    let entries = value.keys("an animation, which is a table such as { to = { opacity = 0 }, duration = 1 }")?;
    let known = || CONTENT.into_iter().chain(TIMING).chain(taken.iter().copied());
    if let Some(stray) = entries.iter().find(|entry| known().all(|key| key != entry.key)) {
        return Err(match pose::takes(subject, &stray.key) {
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
            let parts = list.list("a list of animations")?.iter().map(|own| part(own, &[], subject, depth + 1));
            let parts = parts.collect::<Read<Vec<_>>>()?;
            if sequence.is_some() { Animation::sequence(parts) } else { Animation::parallel(parts) }
        }
        None => {
            let read = |key| {
                let pose = given(key).map_or(Ok(Pose::new()), |own| pose::read(own, key == "by", subject));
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

/// Checks the names of the colours in an animation that has been read.
pub fn check_colors(value: &Data, files: &mut dyn Files) -> Read<()> {
    if let Some(brush) = value.as_str().filter(|text| text.contains("var(")).and_then(|text| text.parse::<Brush>().ok())
    {
        brush.needed_names().into_iter().try_for_each(|name| files.color(name, value))?;
    }
    value.parts().try_for_each(|part| check_colors(part, files))
}
