//! Describes keys and the values that they take, for the schemas, the manual and the random tests.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::data::Data;
use super::form::Increment;
use crate::limits;

/// The length of a list that has no limit.
pub(crate) const ANY: usize = usize::MAX;

/// How the values of a form are written.
#[derive(Clone, Debug)]
pub(crate) enum Syntax {
    Null,
    Flag,
    Number(f64, f64),
    Whole(i32, i32),
    Text,
    /// A string that only the reader can judge, by what it is called and at least one example.
    Like(&'static str, &'static [&'static str]),
    /// A string that matches a regular expression, and an example.
    Pattern(&'static str, &'static str),
    /// A string of a number from the first to the second, and this unit.
    Amount(f64, f64, &'static str),
    /// The path of a picture.
    Picture,
    /// A font's family, file name or path.
    Font,
    /// A word that stands in for a number.
    Word(&'static str),
    Choice(Vec<String>),
    /// A list with an item of each form.
    Tuple(Vec<Self>),
    /// A list of items of one form, with its least and its greatest length.
    List(Box<Self>, usize, usize),
    Table(Vec<KeyInfo>),
    /// A table whose keys come from several others. One that comes twice takes either form.
    Gathered(Vec<KeyInfo>),
    /// A table with keys of the first form and values of the second, and the most that it may have.
    Map(Box<[Self; 2]>, usize),
    /// A table whose keys depend on each other.
    Ruled(Box<Self>, Vec<Rule>),
    Node,
    /// A node with its props.
    #[cfg_attr(not(feature = "data"), expect(dead_code))]
    Component,
    #[cfg_attr(not(feature = "data"), expect(dead_code))]
    Step,
    /// What only its use can judge.
    Anything,
    Either(Vec<Self>),
    /// A form that the schema spells out once.
    Named(&'static str, Box<Self>),
    /// The named form that this lies in. Only so can a form hold itself. The second word is what that is, such as "list".
    Again(&'static str, &'static str),
    /// A form of which not every value is sound by itself, with some that are.
    Sampled(Box<Self>, Vec<Data>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Suits {
    No,
    /// It is a list whose first item is of another sort, or a string that is none of the names.
    Roughly,
    Well,
}

/// A condition on which keys of a table are given. One that is `null` is not.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    /// This key excludes all of those.
    Apart(&'static str, Vec<&'static str>),
    /// Any of those keys needs this one.
    Need(Vec<&'static str>, &'static str),
    /// At least one of these keys is needed.
    AnyOf(Vec<&'static str>),
}

/// The bounds go through their text, so that they gain no digits.
fn bounds(range: &RangeInclusive<f32>) -> [f64; 2] {
    [*range.start(), *range.end()].map(|bound| Data::from(bound).as_f64().unwrap_or_default())
}

impl Syntax {
    pub fn number(range: RangeInclusive<f32>) -> Self {
        let [min, max] = bounds(&range);
        Self::Number(min, max)
    }

    pub fn amount(range: RangeInclusive<f32>, unit: &'static str) -> Self {
        let [min, max] = bounds(&range);
        Self::Amount(min, max, unit)
    }

    pub fn choice<T>(choices: &[(&str, T)]) -> Self {
        Self::Choice(choices.iter().map(|(word, _)| (*word).to_owned()).collect())
    }

    pub fn list(self, least: usize, most: usize) -> Self {
        Self::List(Box::new(self), least, most)
    }

    pub fn one_or_list(self, most: usize) -> Self {
        self.clone().or(self.list(0, most))
    }

    pub fn or(self, other: Self) -> Self {
        Self::Either(vec![self, other])
    }

    pub fn named(self, name: &'static str) -> Self {
        Self::Named(name, Box::new(self))
    }

    /// The forms that lie directly in this one, but for those of a table's keys.
    fn parts(&self) -> &[Self] {
        match self {
            Self::Tuple(parts) | Self::Either(parts) => parts,
            Self::Map(parts, _) => &parts[1..],
            Self::List(part, ..) | Self::Ruled(part, _) | Self::Named(_, part) | Self::Sampled(part, _) => {
                std::slice::from_ref(part)
            }
            _ => &[],
        }
    }

    /// Whether it or a part of it, short of a table's keys, meets `test`.
    pub fn has(&self, test: fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.has(test))
    }

    fn fields(&self) -> Vec<&KeyInfo> {
        match self {
            Self::Table(fields) | Self::Gathered(fields) => fields.iter().collect(),
            other => other.parts().iter().map(Self::fields).find(|fields| !fields.is_empty()).unwrap_or_default(),
        }
    }

    /// How well `value` suits it, whatever its size or its spelling.
    pub fn suits(&self, value: &Data) -> Suits {
        let is_right = match self {
            Self::Null => value.is_null(),
            Self::Flag => value.as_bool().is_some(),
            Self::Number(..) | Self::Whole(..) => value.as_f64().is_some(),
            Self::Text | Self::Like(..) | Self::Pattern(..) | Self::Amount(..) => value.as_str().is_some(),
            Self::Picture | Self::Font | Self::Word(_) => value.as_str().is_some(),
            Self::Choice(names) => match value.as_str() {
                Some(name) if names.iter().all(|known| known != name) => return Suits::Roughly,
                name => name.is_some(),
            },
            Self::List(item, ..) => match value.as_list() {
                Some([first, ..]) if item.suits(first) != Suits::Well => return Suits::Roughly,
                items => items.is_some(),
            },
            Self::Tuple(_) => value.as_list().is_some(),
            Self::Table(_) | Self::Gathered(_) | Self::Map(..) | Self::Node | Self::Component | Self::Step => {
                value.entries().is_some()
            }
            Self::Anything | Self::Again(..) => true,
            Self::Either(_) | Self::Ruled(..) | Self::Named(..) | Self::Sampled(..) => {
                return self.parts().iter().map(|part| part.suits(value)).max().unwrap_or(Suits::No);
            }
        };
        if is_right { Suits::Well } else { Suits::No }
    }

    /// The same in a pose, which has no word that cannot be blended. The numbers of one that is `added` may be negative.
    pub fn in_pose(&self, added: bool) -> Self {
        let each = |parts: &[Self]| {
            parts.iter().filter(|part| !matches!(part, Self::Choice(_))).map(|part| part.in_pose(added)).collect()
        };
        let [least, most] = bounds(&limits::COORDINATE.range());
        match self {
            &Self::Number(min, max) if added => Self::Number(min.min(-max).min(least), max.max(-min).max(most)),
            Self::Amount(.., unit) if added => Self::Amount(least, most, unit),
            Self::Tuple(parts) => Self::Tuple(each(parts)),
            Self::Either(parts) => Self::Either(each(parts)),
            Self::List(item, least, most) => item.in_pose(added).list(*least, *most),
            Self::Named(_, part) if added => part.in_pose(added),
            other => other.clone(),
        }
    }

    /// In a few words.
    fn summary(&self) -> String {
        let each =
            |parts: &[Self]| Vec::from_iter(parts.iter().filter(|part| !matches!(part, Self::Null)).map(Self::summary));
        let short =
            |bound: f64| if bound != 0.0 && bound.abs() < 1e-6 { format!("{bound:e}") } else { bound.to_string() };
        let bounded = |noun: &str, min: f64, max: f64| match (min > -1e6, max < 1e6) {
            (true, true) => format!("{noun} from {} to {}", short(min), short(max)),
            (true, false) => format!("{noun} from {}", short(min)),
            (false, _) => noun.to_owned(),
        };
        match self {
            Self::Null => "`null`".into(),
            Self::Flag => "`true` or `false`".into(),
            &Self::Number(min, max) => bounded("number", min, max),
            Self::Whole(min, max) if min == max => format!("`{min}`"),
            &Self::Whole(min, max) => bounded("whole number", min.into(), max.into()),
            Self::Text | Self::Pattern(..) | Self::Font => "string".into(),
            Self::Like(noun, _) => (*noun).into(),
            Self::Amount(.., "%") => "percentage".into(),
            Self::Amount(.., unit) => format!("string such as `\"1{unit}\"`"),
            Self::Picture => "path".into(),
            Self::Word(word) => format!("`{word}`"),
            Self::Choice(words) => Vec::from_iter(words.iter().map(|word| format!("`{word}`"))).join(", "),
            Self::Tuple(parts) => format!("list of {}", parts.len()),
            Self::List(_, least, most) if least == most => format!("list of {most}"),
            Self::List(..) => "list".into(),
            Self::Table(_) | Self::Gathered(_) | Self::Map(..) => "table".into(),
            Self::Again(_, noun) => (*noun).into(),
            Self::Node | Self::Component => "node".into(),
            Self::Step => "step".into(),
            Self::Anything => "anything".into(),
            Self::Either(_) | Self::Ruled(..) | Self::Named(..) | Self::Sampled(..) => {
                let mut alternatives = each(self.parts());
                alternatives.dedup();
                alternatives.join(" or ")
            }
        }
    }
}

/// Which nodes have a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KeyScope {
    /// Those of the kind that declares it.
    Kind,
    /// Those whose widget has a [caption](crate::Widget::caption).
    Caption,
    /// Every node.
    Node,
    /// Every node but the root, since it places a node in its parent.
    Placement,
    /// Every node but the root, and only as it is added. No step can set it later, and no style can give it.
    Addition,
    /// Every node, which hands it down to those below that do not set it.
    Inherited,
    /// The root, since it holds for the whole UI.
    Root,
    /// The top level of a scene file.
    File,
}

/// What is declared of a key, for tools that work on any kind. [`Loader::kinds`](crate::Loader::kinds) leads to each.
#[derive(Clone, Debug)]
pub struct KeyInfo {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) syntax: Arc<Syntax>,
    pub(crate) default: Data,
    pub(crate) scope: KeyScope,
    pub(crate) blends: bool,
    /// How an animation adds to it, if it can.
    pub(crate) increment: Option<Arc<Increment>>,
    /// Whether it says where an animation starts.
    pub(crate) has_start: bool,
    pub(crate) editable: bool,
    pub(crate) paint_only: bool,
    pub(crate) may_be_secret: bool,
    /// Whether it must be in its table, and not `null`.
    pub(crate) required: bool,
    /// The key that is another form of the same thing.
    pub(crate) excludes: Option<&'static str>,
    /// The key whose number this one's may not be below.
    pub(crate) floor: Option<&'static str>,
    /// The key that makes up for a picture of this one's that does not load.
    pub(crate) fallback: Option<&'static str>,
}

impl KeyInfo {
    pub(crate) fn new(name: &'static str, about: &'static str, syntax: Syntax) -> Self {
        Self {
            name,
            about,
            syntax: Arc::new(syntax),
            default: Data::NULL,
            scope: KeyScope::Kind,
            blends: false,
            increment: None,
            has_start: false,
            editable: false,
            paint_only: false,
            may_be_secret: false,
            required: false,
            excludes: None,
            floor: None,
            fallback: None,
        }
    }

    pub(crate) fn needed(self) -> Self {
        Self { required: true, ..self }
    }

    /// What scenes and steps call it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on what it means.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The values that it takes, in a few words of Markdown. The schema has them exactly.
    pub fn form(&self) -> String {
        self.syntax.summary()
    }

    /// The keys of its value, if that can be a table with known keys, or a list of such tables.
    pub fn fields(&self) -> Vec<&Self> {
        self.syntax.fields()
    }

    /// Its value on a new node. That is null if it is unset at first.
    pub fn default_value(&self) -> &Data {
        &self.default
    }

    /// Which nodes have it.
    pub fn scope(&self) -> KeyScope {
        self.scope
    }

    /// Whether it can be animated.
    pub fn blends(&self) -> bool {
        self.blends
    }

    /// Whether the user can change it, so that a reload keeps it.
    pub fn is_editable(&self) -> bool {
        self.editable
    }

    /// Whether the table that it belongs to must give it.
    pub fn is_required(&self) -> bool {
        self.required
    }
}
