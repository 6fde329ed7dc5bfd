//! The keys that reveal, highlight, move, bend and turn a caption's letters.

use std::rc::Rc;
use std::time::Duration;

use super::animation::{self, Poses};
use super::{AnyKey, Data, Form, Key, Keys, Read, Reader, Rule, Syntax, layout_keys, node_keys, text_keys};
use crate::brush::Brush;
use crate::geometry::Path;
use crate::limits;
use crate::paint::{Highlight, Letters, Text, TextPath};
use crate::palette::ThemeColor;
use crate::text::WritingMode;
use crate::ui::animation::Property;
use crate::ui::{Node, Pose};

pub(super) fn keys() -> Keys<Text> {
    let modes = [("horizontal-tb", WritingMode::HorizontalTb), ("vertical-rl", WritingMode::VerticalRl)];
    Keys::<Text>::new()
        .with_key(
            Key::new(
                "visible-ratio",
                "A typewriter: the share of the graphemes that are drawn, in reading order.",
                Form::number(limits::OPACITY.range()),
                Text::visible_ratio,
                Text::set_visible_ratio,
            )
            .paint_only(),
        )
        .with_key(
            Key::new(
                "highlight",
                "Karaoke: another fill, up to a share of the text's advance.",
                highlight().optional(),
                |text: &Text| text.highlight().map(highlight_fields),
                |text, new| text.set_highlight(new.map(whole_highlight)),
            )
            .with_start(|text, _| Some(highlight_fields(text.highlight().unwrap_or(&whole_highlight((None, None))))))
            .paint_only(),
        )
        .with_key(Key::new(
            "letters",
            "Plays an animation on each grapheme, about its own centre.",
            letters().optional(),
            |text: &Text| text.letters().cloned(),
            |text, new| {
                // Setting what is playing must not start it again.
                if !text.letters().zip(new.as_ref()).is_some_and(|(old, new)| is_written_alike(old, new)) {
                    text.set_letters(new);
                }
            },
        ))
        .with_key(Key::new(
            "text-path",
            "Sets the text along a circle or a path.",
            text_path().optional(),
            |text: &Text| text.text_path().cloned(),
            Text::set_text_path,
        ))
        .with_key(Key::new(
            "writing-mode",
            "Whether text runs in lines, or in columns from the right.",
            Form::choice("writing mode", &modes),
            Text::writing_mode,
            Text::set_writing_mode,
        ))
}

/// A colour and a ratio, of which a pose may give either.
type Lit = (Option<Brush>, Option<f32>);

fn highlight_fields(highlight: &Highlight) -> Lit {
    (Some(highlight.color().clone()), Some(highlight.ratio()))
}

fn whole_highlight((color, ratio): Lit) -> Highlight {
    Highlight::new(color.unwrap_or(ThemeColor::Accent.into()), ratio.unwrap_or(0.0))
}

fn highlight() -> Form<Lit> {
    let about = "A CSS colour or gradient; the theme's accent by default.";
    let color = Key::new("color", about, Form::brush().optional(), |own: &Lit| own.0.clone(), |own, new| own.0 = new);
    let (about, shares) =
        ("How far it has got, in reading order; 0 by default.", Form::number(limits::OPACITY.range()));
    let ratio = Key::new("ratio", about, shares.optional(), |own: &Lit| own.1, |own, new| own.1 = new);
    Form::table(Lit::default, Keys::new().with_key(color).with_key(ratio)).named("highlight")
}

fn text_path() -> Form<TextPath> {
    type Track = (Option<f32>, Option<Path>);
    const CHOICE: &str = "give either `radius` or `path`";
    let about = "That of a circle. A positive one arches upwards, and 0 is flat.";
    let radius = Key::new("radius", about, Form::coordinate().optional(), |own: &Track| own.0, |own, new| own.0 = new);
    let about = "SVG path data, from the corner of the label's content.";
    let path = Key::new("path", about, Form::path().optional(), |own: &Track| own.1.clone(), |own, new| own.1 = new);
    let check = |track: Track, data: &Data| match track {
        (Some(radius), None) => Ok(TextPath::circle(radius)),
        (None, Some(path)) => Ok(TextPath::along(path)),
        _ => Err(data.fault(CHOICE)),
    };
    let table = Form::table(Track::default, Keys::new().with_key(radius).with_key(path));
    let form = table.try_map(check, |own| (own.radius(), own.path().cloned()));
    let rules = vec![Rule::AnyOf(vec!["radius", "path"]), Rule::Apart("radius", vec!["path"])];
    let circles = [0.0, 3.0, 60.0, -45.5].map(|radius| Data::table([("radius", radius)]));
    let paths =
        ["M0 30 Q40 -10 80 30 T160 30", "M10 10 h40 v30 h-40 z", "M5 5"].map(|path| Data::table([("path", path)]));
    let form = Form { syntax: Syntax::Ruled(Box::new(form.syntax), rules), ..form };
    form.named("text-path").with_examples(circles.into_iter().chain(paths))
}

fn written(letters: &Letters) -> Option<&Data> {
    letters.written.as_ref()?.downcast_ref()
}

fn is_written_alike(old: &Letters, new: &Letters) -> bool {
    written(old).is_some() && (written(old), old.stagger()) == (written(new), new.stagger())
}

fn letters() -> Form<Letters> {
    type Staggered = (Option<Letters>, Duration);
    let animation = Key::new(
        "animation",
        "An animation of `offset`, `scale`, `rotation`, `opacity` and `color`, or the name of one. Percentages are of the font size.",
        letter_animation().map(Some, |own| own.clone().unwrap_or_else(Letters::wave)),
        |own: &Staggered| own.0.clone(),
        |own, new| own.0 = new,
    );
    let (about, seconds) = ("The seconds by which each starts after the one before.", Form::seconds(Duration::ZERO));
    let stagger = Key::new("stagger", about, seconds, |own: &Staggered| own.1, |own, new| own.1 = new);
    let table = Form::wide_table(
        || (None, Letters::USUAL_STAGGER),
        Keys::new().with_key(animation.required()).with_key(stagger),
    );
    let whole = |(letters, stagger): Staggered| letters.unwrap_or_else(Letters::wave).with_stagger(stagger);
    table.map(whole, |own| (Some(own.clone()), own.stagger())).named("letters")
}

fn letter_animation() -> Form<Letters> {
    type Preset = fn() -> Letters;
    const NAMED: &[(&str, Preset)] =
        &[("wave", Letters::wave), ("shake", Letters::shake), ("pop", Letters::pop), ("fade", Letters::fade)];
    let poses = LetterPoses::new();
    let syntax = animation::part_syntax(&[false, true].map(|added| poses.syntax(added)), "letter-animation");
    let read = move |data: &Data, reader: &mut Reader<'_>| {
        let mut letters = match data.as_str() {
            Some(_) => data.choice("animation", NAMED)?(),
            None => Letters::new(animation::read(data, &[], &poses)?),
        };
        animation::check_colors(data, reader.files)?;
        letters.written = Some(Rc::new(data.clone()));
        Ok(letters)
    };
    let write = |letters: &Letters| written(letters).cloned().unwrap_or(Data::UNWRITABLE);
    let pose = Data::table([
        ("rotation", Data::from(40.0)),
        ("scale", 1.5.into()),
        ("opacity", 0.4.into()),
        ("color", "teal".into()),
    ]);
    let own = ["from", "to"].map(|end| Data::table([(end, pose.clone()), ("duration", 0.3.into())]));
    let examples = NAMED.iter().map(|&(name, _)| name.into()).chain(own);
    Form::new(Syntax::choice(NAMED).or(syntax), read, write).with_examples(examples)
}

/// The keys of a node that a letter has too.
struct LetterPoses(Vec<AnyKey<Node>>);

impl LetterPoses {
    fn new() -> Self {
        let inherited = text_keys::inherited().inside(|node: &Node| &*node.text_style, |node| node.text_style.edit());
        let keys = [layout_keys::placement(), node_keys::appearance(), inherited].into_iter().flat_map(|keys| keys.0);
        let is_of_a_letter = |own| !matches!(own, Property::Position | Property::Background);
        Self(keys.filter(|key| Property::built_in(key.info.name).is_some_and(is_of_a_letter)).collect())
    }

    fn syntax(&self, added: bool) -> Syntax {
        let keys = self.0.iter().map(|key| animation::form(&key.info, added));
        Syntax::Gathered(keys.collect()).named(if added { "added-letter-pose" } else { "letter-pose" })
    }
}

impl Poses for LetterPoses {
    fn takes(&self, key: &str) -> bool {
        self.0.iter().any(|own| own.info.name == key)
    }

    fn read(&self, value: &Data, added: bool) -> Read<Pose> {
        value.keys("a pose, which is a table such as { opacity = 0 }")?;
        value.only(self.0.iter().map(|key| key.info.name))?;
        let mut given = self
            .0
            .iter()
            .filter_map(|key| Some((key, Property::built_in(key.info.name)?, value.get(key.info.name)?.present()?)));
        given.try_fold(Pose::new(), |pose, (key, property, value)| {
            Ok(pose.with(property, animation::blend(key, value, added).map_err(|fault| fault.in_key(key.info.name))?))
        })
    }
}
