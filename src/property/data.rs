//! The value of a key, as scenes, steps and other languages give it.

/// The value of a key: null, a flag, a number, a text, a list or a table, as in JSON.
///
/// It converts from Rust's own values, and `None` is null. With the `scene` feature it also parses from JSON, and serde
/// can write it.
///
/// ```
/// use rimlight::Data;
///
/// let shadow = Data::table([("offset", Data::from([0, 2])), ("color", "navy".into())]);
/// assert_eq!(shadow.get("color").and_then(Data::as_str), Some("navy"));
/// assert_eq!(Data::from(0.4_f32), Data::from(0.4_f64));
/// ```
#[derive(Clone, Default)]
pub struct Data {
    /// The byte at which it starts, if it was written in a text.
    pub(crate) at: usize,
    pub(crate) content: Content,
}

pub(crate) static NULL: Data = Data::NULL;

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Content {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Data>),
    Table(Vec<Entry>),
    /// TOML has these, and no key takes one.
    Date,
    /// What a getter gives for a value that cannot be written down, such as a picture that came from no file.
    Unwritable,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub key: String,
    /// The byte at which the key starts.
    pub at: usize,
    pub value: Data,
}

impl Entry {
    /// One that stands in no text.
    pub fn new(key: impl Into<String>, value: impl Into<Data>) -> Self {
        Self { key: key.into(), at: 0, value: value.into() }
    }

    pub fn find<'a>(entries: &'a [Self], key: &str) -> Option<&'a Data> {
        entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    /// The value of `key`, unless it is left out or `null`.
    pub fn given<'a>(entries: &'a [Self], key: &str) -> Option<&'a Data> {
        Self::find(entries, key)?.present()
    }
}

impl Data {
    /// No value. Setting a key to it restores the key's default.
    pub const NULL: Self = Self { at: 0, content: Content::Null };
    pub(crate) const EMPTY: Self = Self { at: 0, content: Content::Table(Vec::new()) };
    pub(crate) const UNWRITABLE: Self = Self { at: 0, content: Content::Unwritable };

    /// A table of these keys, in this order.
    pub fn table(entries: impl IntoIterator<Item = (impl Into<String>, impl Into<Self>)>) -> Self {
        Content::Table(entries.into_iter().map(|(key, value)| Entry::new(key, value)).collect()).into()
    }

    /// Whether it is null.
    pub fn is_null(&self) -> bool {
        matches!(self.content, Content::Null)
    }

    /// The flag, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Content::Bool(flag) = self.content { Some(flag) } else { None }
    }

    /// The number, if it is one.
    pub fn as_f64(&self) -> Option<f64> {
        if let Content::Number(number) = self.content { Some(number) } else { None }
    }

    /// The text, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Content::List(items) = &self.content { Some(items) } else { None }
    }

    /// The keys and their values in order, if it is a table.
    pub fn as_table(&self) -> Option<impl Iterator<Item = (&str, &Self)>> {
        Some(self.entries()?.iter().map(|entry| (entry.key.as_str(), &entry.value)))
    }

    /// The value of a key, if it is a table that has the key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        Entry::find(self.entries()?, key)
    }

    pub(crate) fn entries(&self) -> Option<&[Entry]> {
        if let Content::Table(entries) = &self.content { Some(entries) } else { None }
    }

    /// The value, unless it is `null`.
    pub(crate) fn present(&self) -> Option<&Self> {
        (!self.is_null()).then_some(self)
    }

    /// The items of a list, no item for `null`, or else the value as the only item.
    pub(crate) fn one_or_list(&self) -> &[Self] {
        if self.is_null() { &[] } else { self.as_list().unwrap_or(std::slice::from_ref(self)) }
    }

    /// The items of a list, or the values of a table.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Self> {
        let values = self.entries().unwrap_or_default().iter().map(|entry| &entry.value);
        self.as_list().unwrap_or_default().iter().chain(values)
    }

    /// Whether all of it could stand in a scene.
    pub(crate) fn is_writable(&self) -> bool {
        self.content != Content::Unwritable && self.parts().all(Self::is_writable)
    }

    /// About how much memory a copy of it takes.
    pub(crate) fn bytes(&self) -> usize {
        let keys = self.entries().unwrap_or_default().iter().map(|entry| entry.key.len());
        size_of::<Self>() + self.as_str().map_or(0, str::len) + keys.chain(self.parts().map(Self::bytes)).sum::<usize>()
    }
}

/// Where each was written makes no difference. The order of a table's keys does.
impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        self.content == other.content
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        (&self.key, &self.value) == (&other.key, &other.value)
    }
}

impl std::fmt::Debug for Data {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.content {
            Content::Null | Content::Date | Content::Unwritable => f.write_str("null"),
            Content::Bool(flag) => flag.fmt(f),
            Content::Number(number) => write!(f, "{number}"),
            Content::Text(text) => text.fmt(f),
            Content::List(items) => items.fmt(f),
            Content::Table(entries) => f.debug_map().entries(entries.iter().map(|own| (&own.key, &own.value))).finish(),
        }
    }
}

/// A whole number is written without a point, and zero without a sign.
#[cfg(feature = "scene")]
impl serde::Serialize for Data {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.content {
            Content::Null | Content::Date | Content::Unwritable => serializer.serialize_unit(),
            Content::Bool(flag) => serializer.serialize_bool(*flag),
            &Content::Number(number) if number as i64 as f64 == number => serializer.serialize_i64(number as i64),
            Content::Number(number) => serializer.serialize_f64(*number),
            Content::Text(text) => serializer.serialize_str(text),
            Content::List(items) => serializer.collect_seq(items),
            Content::Table(entries) => serializer.collect_map(entries.iter().map(|own| (&own.key, &own.value))),
        }
    }
}

macro_rules! converts {
    ($($type:ty => |$value:pat_param| $content:expr;)*) => {$(
        impl From<$type> for Data {
            fn from($value: $type) -> Self {
                Self { at: 0, content: $content }
            }
        }
    )*};
}

converts! {
    Content => |content| content;
    () => |()| Content::Null;
    bool => |flag| Content::Bool(flag);
    f64 => |number| Content::Number(number);
    // Going through its text keeps the shortest digits: 36.3, not 36.29999923706055.
    f32 => |number| Content::Number(number.to_string().parse().unwrap_or(f64::NAN));
    i32 => |number| Content::Number(number.into());
    u32 => |number| Content::Number(number.into());
    usize => |number| Content::Number(number as f64);
    &str => |text| Content::Text(text.to_owned());
    String => |text| Content::Text(text);
}

impl<T: Into<Data>> From<Option<T>> for Data {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NULL, Into::into)
    }
}

impl<T: Into<Data>> FromIterator<T> for Data {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Content::List(items.into_iter().map(Into::into).collect()).into()
    }
}

impl<T: Into<Data>> From<Vec<T>> for Data {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Data>, const N: usize> From<[T; N]> for Data {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}
