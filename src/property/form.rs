//! How a Rust value is read from data, written back, described and blended, and how such forms combine.

use std::sync::{Arc, OnceLock};

use super::data::Data;
use super::fault::{Fault, Read};
use super::syntax::{Suits, Syntax};
use crate::geometry::Size;
use crate::image::{Bitmap, ImageSource};
use crate::ui::animation::Blend;

/// Opens the files that values name.
pub(crate) trait Files {
    fn picture(&mut self, path: &Data) -> Read<ImageSource>;
    /// Is told each name in a list of fonts, of which some may be paths.
    fn font(&mut self, name: &Data);

    /// Checks that the theme has a colour that `value` names.
    fn color(&mut self, _name: &str, _value: &Data) -> Read<()> {
        Ok(())
    }
}

/// For values that are only being checked.
pub(crate) struct NoFiles;

impl Files for NoFiles {
    fn picture(&mut self, path: &Data) -> Read<ImageSource> {
        path.string()?;
        Bitmap::from_rgba(1, 1, &[0; 4]).map(Into::into).map_err(|error| path.caused(&error))
    }

    fn font(&mut self, _name: &Data) {}
}

/// What a form is told as it reads.
pub(crate) struct Reader<'a> {
    pub files: &'a mut dyn Files,
    /// Whether the value is a step to add to another, so that its numbers may be out of range.
    pub added: bool,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a mut dyn Files) -> Self {
        Self { files, added: false }
    }
}

type ReadFn<T> = Arc<dyn Fn(&Data, &mut Reader<'_>) -> Read<T> + Send + Sync>;
type IncrementFn = Arc<dyn Fn(&Data) -> Read<Blend> + Send + Sync>;
type WriteFn<T> = Arc<dyn Fn(&T) -> Data + Send + Sync>;
type SplitFn<T> = Arc<dyn Fn(&T) -> Option<Blend> + Send + Sync>;
/// It is also given the size that percentages are of.
type JoinFn<T> = Arc<dyn Fn(&Blend, Size) -> T + Send + Sync>;

/// The values that a [`Key`](crate::Key) takes, as a `T`: how they are checked and read, written back, shown in the schema
/// and animated.
///
/// Numbers, lengths and colours blend, as do lists and tables of those, so a key with such a form can be animated.
///
/// ```
/// use rimlight::{Form, Orientation};
///
/// let level = Form::number(0.0..=1.0);
/// let limits = Form::real(-50.0..=150.0).list(8, "limits");
/// let way = Form::choice("direction", &[("across", Orientation::Horizontal), ("up", Orientation::Vertical)]);
/// let even = Form::whole(0..=100)
///     .try_map(|n, data| if n % 2 == 0 { Ok(n) } else { Err(data.expected("an even number")) }, |&n| n);
/// ```
#[must_use]
pub struct Form<T> {
    pub(crate) syntax: Syntax,
    pub(super) read: ReadFn<T>,
    pub(super) write: WriteFn<T>,
    pub(super) blending: Option<Blending<T>>,
    pub(super) increment: Option<Increment>,
}

/// Reads what an animation adds to a value. That need not be a value itself, so it never reaches a function of the user's.
#[derive(Clone)]
pub(crate) struct Increment {
    pub syntax: Syntax,
    pub read: IncrementFn,
}

impl std::fmt::Debug for Increment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.syntax.fmt(f)
    }
}

/// Takes a value apart into what an animation blends, and puts it together again.
pub(super) struct Blending<T> {
    /// How many numbers it makes, or none if it makes anything else.
    pub numbers: usize,
    pub split: SplitFn<T>,
    pub join: JoinFn<T>,
}

impl<T: 'static> Blending<T> {
    pub fn new(
        numbers: usize,
        split: impl Fn(&T) -> Option<Blend> + Send + Sync + 'static,
        join: impl Fn(&Blend, Size) -> T + Send + Sync + 'static,
    ) -> Self {
        Self { numbers, split: Arc::new(split), join: Arc::new(join) }
    }
}

impl<T: 'static> Form<T> {
    pub(crate) fn new(
        syntax: Syntax,
        read: impl Fn(&Data, &mut Reader<'_>) -> Read<T> + Send + Sync + 'static,
        write: impl Fn(&T) -> Data + Send + Sync + 'static,
    ) -> Self {
        Self { syntax, read: Arc::new(read), write: Arc::new(write), blending: None, increment: None }
    }

    pub(crate) fn read(&self, data: &Data, reader: &mut Reader<'_>) -> Read<T> {
        (self.read)(data, reader)
    }

    /// Has one of the library's own forms blend. If it is all numbers, they can be added too.
    pub(super) fn blended(self, blending: impl Into<Option<Blending<T>>>) -> Self {
        let blending = blending.into();
        let increment = blending.as_ref().filter(|own| own.numbers > 0).map(|Blending { split, .. }| {
            let (read, split) = (self.read.clone(), split.clone());
            let read = move |data: &Data| {
                let value = read(data, &mut Reader { files: &mut NoFiles, added: true })?;
                split(&value).ok_or_else(|| data.expected("a number"))
            };
            Increment { syntax: self.syntax.in_pose(true), read: Arc::new(read) }
        });
        Self { blending, increment, ..self }
    }

    /// The same form under a name, so that the schema spells it out once.
    pub(crate) fn named(self, name: &'static str) -> Self {
        Self { syntax: self.syntax.named(name), ..self }
    }

    /// The same form with some sound values, from which [`KeyInfo::sample`](crate::KeyInfo::sample) then picks. It suits one that
    /// would refuse most that are made up.
    pub fn with_examples(self, examples: impl IntoIterator<Item = Data>) -> Self {
        let examples = Vec::from_iter(examples);
        if examples.is_empty() {
            self
        } else {
            Self { syntax: Syntax::Sampled(Box::new(self.syntax), examples), ..self }
        }
    }

    /// The same values as another type. It still blends.
    pub fn map<U: 'static>(self, to: fn(T) -> U, back: fn(&U) -> T) -> Form<U> {
        let blending = self.blending.clone().map(|Blending { numbers, split, join }| {
            Blending::new(numbers, move |value| split(&back(value)), move |blend, whole| to(join(blend, whole)))
        });
        Form { blending, increment: self.increment.clone(), ..self.try_map(move |value, _| Ok(to(value)), back) }
    }

    /// Those of its values that `to` makes something of. That is also given the value as it was written, to
    /// [blame](Data::fault) it or a part of it. The result does not blend, since what lies between might be refused.
    pub fn try_map<U: 'static>(
        self,
        to: impl Fn(T, &Data) -> Result<U, Fault> + Send + Sync + 'static,
        back: impl Fn(&U) -> T + Send + Sync + 'static,
    ) -> Form<U> {
        let Self { syntax, read, write, .. } = self;
        Form::new(syntax, move |data, reader| to(read(data, reader)?, data), move |value| write(&back(value)))
    }

    /// One of its values, or null for `None`.
    pub fn optional(self) -> Form<Option<T>> {
        let Self { syntax, read, write, blending, increment } = self;
        let blending = blending.map(|Blending { numbers, split, join }| {
            let split = move |value: &Option<T>| split(value.as_ref()?);
            Blending::new(numbers, split, move |blend, whole| Some(join(blend, whole)))
        });
        let write = move |value: &Option<T>| value.as_ref().map(&*write).into();
        let read = move |data: &Data, reader: &mut Reader<'_>| data.optional(|data| read(data, reader));
        Form { blending, increment, ..Form::new(syntax.or(Syntax::Null), read, write) }
    }

    /// One of its values, or else one of `other`'s. They are told apart as numbers, strings, lists and tables are, lists by
    /// their first item, and a choice by its names. `other` gives the error for a value of neither sort. It blends as the
    /// first does.
    pub fn or(self, other: Self) -> Self {
        let (first, second) = (self.syntax.clone(), other.syntax.clone());
        let read = move |data: &Data, reader: &mut Reader<'_>| {
            let is_first = first.suits(data) >= second.suits(data).max(Suits::Roughly);
            if is_first { (self.read)(data, reader) } else { (other.read)(data, reader) }
        };
        let write = move |value: &T| {
            Some((self.write)(value)).filter(Data::is_writable).unwrap_or_else(|| (other.write)(value))
        };
        Self {
            blending: self.blending,
            increment: self.increment,
            ..Self::new(self.syntax.or(other.syntax), read, write)
        }
    }

    /// The same form, whose error for any value that is not a list or a table is "expected `what`".
    pub fn expecting(self, what: &'static str) -> Self {
        let read = move |data: &Data, reader: &mut Reader<'_>| {
            (self.read)(data, reader).map_err(|fault| {
                if data.as_list().is_some() || data.entries().is_some() { fault } else { data.expected(what) }
            })
        };
        Self { read: Arc::new(read), ..self }
    }

    /// A list of two of its values, which errors describe as `what`, such as `"[x, y]"`. Numbers and lengths still blend.
    pub fn pair(self, what: &'static str) -> Form<[T; 2]> {
        let Self { syntax, read, write, blending, increment } = self;
        let both = |[first, second]: [Blend; 2]| {
            let ([a, b, ..], [c, d, ..]) = (first.numbers(), second.numbers());
            Blend::Numbers([a, b, c, d])
        };
        let blending = blending.filter(|own| (1..=2).contains(&own.numbers)).map(|Blending { split, join, .. }| {
            let split = move |[first, second]: &[T; 2]| Some(both([split(first)?, split(second)?]));
            Blending::new(4, split, move |blend, whole| {
                let [a, b, c, d] = blend.numbers();
                let part = |(a, b, side)| join(&Blend::Numbers([a, b, 0.0, 0.0]), Size::new(side, side));
                [(a, b, whole.width), (c, d, whole.height)].map(part)
            })
        });
        let increment = increment.filter(|_| blending.is_some()).map(|Increment { syntax, read }| Increment {
            syntax: syntax.list(2, 2),
            read: Arc::new(move |data| data.pair(what, &*read).map(both)),
        });
        let read = move |data: &Data, reader: &mut Reader<'_>| data.pair(what, |item| read(item, reader));
        let write = move |pair: &[T; 2]| pair.iter().map(&*write).collect();
        Form { blending, increment, ..Form::new(syntax.list(2, 2), read, write) }
    }

    /// A list of up to `most` of its values, which errors call `what`, such as `"options"`.
    pub fn list(self, most: usize, what: &'static str) -> Form<Vec<T>> {
        let Self { syntax, read, write, blending, .. } = self;
        let described = format!("a list of {}", if matches!(syntax, Syntax::Text) { "strings" } else { what });
        let read = move |data: &Data, reader: &mut Reader<'_>| {
            data.list(&described)?;
            data.at_most(most, what)?.parts().map(|item| read(item, reader)).collect()
        };
        Form::new(syntax.list(0, most), read, move |items: &Vec<T>| items.iter().map(&*write).collect())
            .blended(blending.map(Blending::of_list))
    }

    /// The same, or one value by itself. A list of one is written back as that.
    pub fn one_or_list(self, most: usize, what: &'static str) -> Form<Vec<T>> {
        let (one, list) = (self.clone(), self.list(most, what));
        let single = one.syntax.clone();
        let read = move |data: &Data, reader: &mut Reader<'_>| {
            let is_list = data.as_list().is_some_and(|items| items.is_empty() || single.suits(data) != Suits::Well);
            if is_list { (list.read)(data, reader) } else { Ok(vec![(one.read)(data, reader)?]) }
        };
        let write = move |items: &Vec<T>| if let [item] = &items[..] { (one.write)(item) } else { (list.write)(items) };
        Form::new(one.syntax.or(list.syntax), read, write).blended(list.blending)
    }
}

impl<T: 'static> Form<Vec<T>> {
    /// A list whose items hold such lists, as those of a tree do. `make` is given the form that it is making. The schema calls it `name`.
    pub fn recursive(name: &'static str, make: impl FnOnce(Self) -> Self) -> Self {
        let whole = Arc::new(OnceLock::<Self>::new());
        let [to_read, to_write] = [(); 2].map(|()| Arc::downgrade(&whole));
        // While it is being made, it is asked only to write the empty list of a default.
        let read = move |data: &Data, reader: &mut Reader<'_>| {
            to_read.upgrade().as_deref().and_then(OnceLock::get).map_or(Ok(Vec::new()), |own| own.read(data, reader))
        };
        let write = move |items: &Vec<T>| {
            to_write.upgrade().as_deref().and_then(OnceLock::get).map_or([(); 0].into(), |own| (own.write)(items))
        };
        let syntax =
            whole.get_or_init(|| make(Self::new(Syntax::Again(name, "list"), read, write))).syntax.clone().named(name);
        let kept = whole.clone();
        Self::new(syntax, move |data, reader| kept.wait().read(data, reader), move |items| (whole.wait().write)(items))
    }

    /// The same [list](Form::list) with at least one item. `message` is the error for an empty one.
    pub fn non_empty(self, message: &'static str) -> Self {
        let Self { mut syntax, read, write, blending, .. } = self;
        if let Syntax::List(_, least, _) = &mut syntax {
            *least = 1;
        }
        let read = move |data: &Data, reader: &mut Reader<'_>| {
            Some(read(data, reader)?).filter(|items| !items.is_empty()).ok_or_else(|| data.fault(message))
        };
        let write = move |items: &Vec<T>| if items.is_empty() { Data::UNWRITABLE } else { write(items) };
        Self::new(syntax, read, write).blended(blending)
    }
}

impl<T: 'static> Blending<T> {
    fn of_list(self) -> Blending<Vec<T>> {
        let Self { split, join, .. } = self;
        Blending::new(
            0,
            move |items: &Vec<T>| items.iter().map(&*split).collect::<Option<_>>().map(Blend::List),
            move |blend, whole| blend.parts().iter().map(|part| join(part, whole)).collect(),
        )
    }
}

impl<T> Clone for Blending<T> {
    fn clone(&self) -> Self {
        Self { numbers: self.numbers, split: self.split.clone(), join: self.join.clone() }
    }
}

impl<T> Clone for Form<T> {
    fn clone(&self) -> Self {
        let (syntax, read, write) = (self.syntax.clone(), self.read.clone(), self.write.clone());
        Self { syntax, read, write, blending: self.blending.clone(), increment: self.increment.clone() }
    }
}

impl<T> std::fmt::Debug for Form<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Form").field(&self.syntax).finish()
    }
}
