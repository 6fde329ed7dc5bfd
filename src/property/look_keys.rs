//! The keys that give looks to a node's states and styles to its parts, and the forms of those.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::data::{Data, Entry};
use super::fault::{Fault, Read};
use super::form::{Form, Reader};
use super::key::{Key, Keys};
use super::syntax::{ANY, KeyInfo, KeyScope, Syntax};
use super::{layout_keys, node_keys, text_keys};
use crate::error::{quote, suggestion, unknown};
use crate::limits;
use crate::style::{Look, LookKeys, Part, PartStyle, Parts, StateLooks, States};
use crate::ui::Node;

pub(crate) const STATES: &str = "states";
pub(crate) const PARTS: &str = "parts";
pub(crate) const VARIANTS: &str = "variants";

/// The keys of a look that only some kinds have.
pub(crate) const OF_SOME_KINDS: [&str; 4] = ["outline", "shadow", "tint", "source"];
/// Those that mean nothing to a part that a widget paints.
const NOT_OF_PARTS: [&str; 4] = ["tint", "source", "rotation", "cursor"];

/// A field of a look, which is unset by default.
macro_rules! field {
    ($name:literal, $field:ident, $about:literal, $form:expr) => {
        Key::new($name, $about, $form.optional(), |look: &Look| look.$field.clone(), |look, new| look.$field = new)
    };
}

fn shared<T: Clone + 'static>(list: Form<Vec<T>>) -> Form<Arc<[T]>> {
    list.map(Arc::from, |items| items.to_vec())
}

/// The fields of a look that meet `is_wanted`.
fn fields(is_wanted: impl Fn(&str) -> bool) -> Keys<Look> {
    static ALL: LazyLock<Keys<Look>> = LazyLock::new(|| {
        Keys::new()
            .with_key(field!("background", background, "A CSS colour or gradient that fills its box.", Form::brush()))
            .with_key(field!(
                "background-image",
                background_image,
                "A picture that fills its box.",
                Form::background_image()
            ))
            .with_key(field!("border", border, "A line inside the box and over the background.", Form::border()))
            .with_key(field!(
                "radius",
                radius,
                "The radius of its corners, or four clockwise from the top left.",
                Form::radius()
            ))
            .with_key(field!(
                "box-shadow",
                box_shadows,
                "The shadow of its box, or a list of them.",
                shared(Form::box_shadows())
            ))
            .with_key(field!("opacity", opacity, "How opaque it is.", Form::number(limits::OPACITY.range())))
            .with_key(field!("color", color, "The CSS colour or gradient of its text and its signs.", Form::brush()))
            .with_key(field!("underline", underline, "Draws a line under its text.", Form::flag()))
            .with_key(field!("strike-through", strike_through, "Draws a line through its text.", Form::flag()))
            .with_key(field!(
                "outline",
                outlines,
                "A ring around its letters, or a list of them.",
                shared(Form::outlines())
            ))
            .with_key(field!(
                "shadow",
                shadows,
                "The shadow of its letters, or a list of them.",
                shared(Form::text_shadows())
            ))
            .with_key(field!("tint", tint, "The colour of an image.", Form::brush()))
            .with_key(field!(
                "source",
                source,
                "Another picture for an image, whose size stays as it is.",
                Form::picture()
            ))
            .with_key(field!(
                "offset",
                offset,
                "[x, y]: moves it. Percentages are of its own size.",
                Form::length().pair("[x, y]")
            ))
            .with_key(field!(
                "scale",
                scale,
                "A factor, or [x, y].",
                layout_keys::one_or_pair(Form::number(limits::SCALE.range()), "a number or [x, y]", |both| [both; 2])
            ))
            .with_key(field!("rotation", rotation, "Degrees clockwise about its `anchor`.", Form::coordinate()))
            .with_key(field!("cursor", cursor, "The mouse cursor over it.", node_keys::cursor()))
            .with_key(field!(
                "state-duration",
                state_duration,
                "The seconds that it takes to blend into this look.",
                duration()
            ))
    });
    debug_assert!(ALL.0.iter().map(|key| key.info.name).eq(LookKeys::NAMES.iter().map(|&(name, _)| name)));
    Keys(ALL.0.iter().filter(|key| is_wanted(key.info.name)).cloned().collect())
}

fn duration() -> Form<Duration> {
    let seconds = Form::real(0.0..=Look::LONGEST_BLEND.as_secs_f64());
    seconds.try_map(|seconds, _| Ok(Duration::from_secs_f64(seconds.abs())), Duration::as_secs_f64)
}

/// The look of one state.
fn look(name: &'static str, fields: Keys<Look>) -> Form<Look> {
    let names = Vec::from_iter(fields.0.iter().map(|key| key.info.name));
    let table = Form::wide_table(Look::new, fields);
    let read = move |data: &Data, reader: &mut Reader<'_>| {
        let Some(stray) = data.entries().unwrap_or_default().iter().find(|own| !names.contains(&&*own.key)) else {
            return (table.read)(data, reader);
        };
        let key = quote(&stray.key);
        let message = match suggestion(&stray.key, names.iter().copied()) {
            _ if LookKeys::NAMES.iter().any(|&(name, _)| name == stray.key) => {
                format!("this has no {key} for a state to change")
            }
            near if near.ends_with('?') => format!("unknown key {key}{near}"),
            _ => format!(
                "a state cannot change {key}; it takes only keys that leave layout alone: {}",
                Vec::from_iter(names.iter().copied().map(quote)).join(", ")
            ),
        };
        Err(Fault::new(stray.at, message))
    };
    Form::new(table.syntax.named(name), read, move |look| (table.write)(look))
}

fn read_states(Entry { key, at, .. }: &Entry) -> Read<States> {
    key.split('-').try_fold(States::NONE, |states, word| {
        let found = States::NAMES.iter().find(|&&(name, _)| name == word).map(|&(_, state)| states | state);
        found.ok_or_else(|| Fault::new(*at, unknown("state", word, States::NAMES.map(|(name, _)| name))))
    })
}

const COMBINATION: &str = "^(checked|selected|hovered|focused|pressed|invalid|disabled)(-(checked|selected|hovered|focused|pressed|invalid|disabled))+$";

fn state_looks(look: Form<Look>) -> Form<StateLooks> {
    let names = Syntax::choice(&States::NAMES).or(Syntax::Pattern(COMBINATION, "checked-hovered"));
    let syntax = Syntax::Map(Box::new([names, look.syntax.or(Syntax::Null)]), ANY);
    let read = move |data: &Data, reader: &mut Reader<'_>| {
        let mut looks = StateLooks::default();
        for entry in data.at_most(1 << States::NAMES.len(), "states")?.keys("a table of looks by state")? {
            let states = read_states(entry)?;
            let own = entry.value.optional(|value| (look.read)(value, reader));
            looks.set(states, own.map_err(|fault| fault.in_key(&entry.key))?);
        }
        Ok(looks)
    };
    let write = move |looks: &StateLooks| match looks.get(States::NONE) {
        Some(_) => Data::UNWRITABLE,
        None => Data::table(looks.iter().map(|(states, own)| (states.to_string(), (look.write)(own)))),
    };
    Form::new(syntax, read, write)
}

/// The form of `states` on a kind that has `more` of the keys that [only some have](OF_SOME_KINDS).
pub(crate) fn states(more: &[&str]) -> Form<StateLooks> {
    let name = match more {
        [] => "look",
        ["outline", "shadow"] => "look-of-a-caption",
        ["tint", "source"] => "look-of-an-image",
        ["tint"] => "look-with-a-tint",
        ["source"] => "look-with-a-source",
        _ => "any-look",
    };
    let has_all = name == "any-look";
    state_looks(look(name, fields(|key| !OF_SOME_KINDS.contains(&key) || has_all || more.contains(&key))))
}

pub(super) fn states_key(more: &[&str]) -> Keys<Node> {
    let set = |node: &mut Node, looks: Option<StateLooks>| node.set_state_looks(looks.unwrap_or_default());
    let get = |node: &Node| Some(node.state_looks()).filter(|looks| !looks.is_empty());
    let about = "What it looks like in each state, such as `pressed` or `checked-hovered`.";
    Keys::new().with_key(Key::new(STATES, about, states(more).optional(), get, set))
}

fn part_style() -> Form<PartStyle> {
    static FORM: LazyLock<Form<PartStyle>> = LazyLock::new(|| {
        let of_looks = || fields(|key| !NOT_OF_PARTS.contains(&key));
        let side = Form::distance().try_map(|side, _| Ok(Some(side)), |side| side.unwrap_or(0.0));
        let side = Form::choice("size", &[("auto", None)]).or(side).expecting(r#"a number from 0, or "auto""#);
        let size = layout_keys::one_or_pair(side, "a number or [width, height]", |both| [both; 2]);
        let is_font = |name| ["font", "font-size", "font-weight", "font-style", "letter-spacing"].contains(&name);
        let of_text = Keys(text_keys::inherited().0.into_iter().filter(|key| is_font(key.info.name)).collect());
        let mut keys = of_looks()
            .inside(|style: &PartStyle| &style.look, |style| &mut style.look)
            .with_key(Key::new(
                "size",
                "A number, or [width, height], in which `auto` leaves a side to the widget.",
                size,
                PartStyle::size,
                |style, size| style.size = size,
            ))
            .with_key(Key::new(
                "padding",
                "Room between its edge and what it holds.",
                Form::insets().optional(),
                PartStyle::padding,
                |style, padding| style.padding = padding,
            ));
        keys.0
            .extend(of_text.inside(|style: &PartStyle| &style.text, |style| &mut style.text).scoped(KeyScope::Kind).0);
        let keys = keys.with_key(Key::new(
            STATES,
            "What the part looks like in each state.",
            state_looks(look("look-of-a-part", of_looks())),
            |style: &PartStyle| style.states.clone(),
            |style, looks| style.states = looks,
        ));
        Form::wide_table(PartStyle::new, keys).named("part")
    });
    FORM.clone()
}

/// The form of `parts` on a kind that has these.
pub(crate) fn parts(known: Vec<Part>) -> Form<Parts> {
    let (style, names) = (part_style(), Vec::from_iter(known.iter().map(|part| part.name())));
    let syntax = Arc::new(style.syntax);
    let describe =
        |part: &Part| KeyInfo { syntax: syntax.clone(), ..KeyInfo::new(part.name(), part.about(), Syntax::Null) };
    let syntax = Syntax::Table(known.iter().map(describe).collect());
    let read = move |data: &Data, reader: &mut Reader<'_>| {
        let mut parts = Parts::default();
        for Entry { key, at, value } in data.keys("a table of styles by part")? {
            let stray = || Fault::new(*at, unknown("part", key, known.iter().map(|part| part.name())));
            let part = known.iter().find(|part| part.name() == key).ok_or_else(stray)?;
            parts.set(part.name(), value.optional(|own| (style.read)(own, reader)).map_err(|fault| fault.in_key(key))?);
        }
        Ok(parts)
    };
    let write = move |parts: &Parts| match parts.iter().all(|(name, _)| names.contains(name)) {
        true => Data::table(parts.iter().map(|(name, own)| (*name, (style.write)(own)))),
        false => Data::UNWRITABLE,
    };
    Form::new(syntax, read, write)
}

/// The key `parts` of a kind that has these, beside the focus ring.
pub(super) fn parts_key(own: &[Part]) -> Keys<Node> {
    let known = own.iter().copied().chain([Part::FOCUS_RING]).collect();
    let set = |node: &mut Node, parts: Option<Parts>| node.set_part_styles(parts.unwrap_or_default());
    let get = |node: &Node| Some(node.part_styles()).filter(|parts| !parts.is_empty());
    Keys::new().with_key(Key::new(PARTS, "A style for each thing that it paints.", parts(known).optional(), get, set))
}

/// Those that every node has.
pub(super) fn of_every_node() -> Keys<Node> {
    let mut keys = Keys::<Node>::new()
        .with_key(Key::new(
            "background-image",
            "A picture that fills its box, in place of a control's own background and border: a path, a table, or `none`.",
            Form::background_image().optional(),
            |node: &Node| node.background_image().cloned(),
            Node::set_background_image,
        ))
        .with_key(Key::new(
            "state-duration",
            "The seconds that it and its parts take to blend from one state to the next.",
            duration().optional(),
            <Node>::state_duration,
            Node::set_state_duration,
        ))
        .with_key(Key::new(
            "follows-control",
            "Whether it is shown in the states of the control around it. By default it is inside a button or a list's row.",
            Form::flag().optional(),
            <Node>::follows_control,
            Node::set_follows_control,
        ));
    keys.0.extend([states_key(&[]), parts_key(&[])].into_iter().flat_map(|keys| keys.0));
    keys.scoped(KeyScope::Node)
}
