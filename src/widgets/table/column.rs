//! A table's columns, and how they share its width.

use crate::builders::builders;
use crate::{Align, Data, Form, Key, Keys, limits};

/// One column of a [`Table`](crate::Table).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct TableColumn {
    key: String,
    title: Option<String>,
    sortable: bool,
    resizable: bool,
    width: Option<f32>,
    min_width: Option<f32>,
    grow: f32,
    align: Align,
}

/// The width that the user has given a column.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ColumnWidth {
    /// The column's key.
    pub column: String,
    /// In design units.
    pub width: f32,
}

impl TableColumn {
    /// A column that shows the field `key` of each item, under `title`.
    pub fn new(key: impl Into<String>, title: impl Into<String>) -> Self {
        Self { key: key.into(), title: Some(title.into()), ..Self::blank() }
    }

    fn blank() -> Self {
        let (key, title, width, min_width, align) = Default::default();
        Self { key, title, sortable: false, resizable: true, width, min_width, grow: 1.0, align }
    }

    builders! { Self:
        with_sortable = set_sortable(sortable: bool);
        with_resizable = set_resizable(resizable: bool);
        with_width = set_width(width: f32);
        with_min_width = set_min_width(width: f32);
        with_grow = set_grow(grow: f32);
        with_align = set_align(align: Align);
    }

    /// The field that it shows.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Its heading.
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.key)
    }

    /// Whether a click on its heading sorts by it.
    pub fn sortable(&self) -> bool {
        self.sortable
    }

    /// Sets whether a click on its heading sorts by it.
    pub fn set_sortable(&mut self, sortable: bool) {
        self.sortable = sortable;
    }

    /// Whether the user can change its width.
    pub fn resizable(&self) -> bool {
        self.resizable
    }

    /// Sets whether the user can change its width. By default they can.
    pub fn set_resizable(&mut self, resizable: bool) {
        self.resizable = resizable;
    }

    /// Its width, if that is set.
    pub fn width(&self) -> Option<f32> {
        self.width
    }

    /// Sets its width. With none, it shares what the others leave.
    pub fn set_width(&mut self, width: impl Into<Option<f32>>) {
        self.width = width.into().map(|width| limits::DISTANCE.clamp(width));
    }

    /// Its least width, if that is set.
    pub fn min_width(&self) -> Option<f32> {
        self.min_width
    }

    /// Sets how narrow the user or a lack of room can make it. The default is 4 times the font size.
    pub fn set_min_width(&mut self, width: impl Into<Option<f32>>) {
        self.min_width = width.into().map(|width| limits::DISTANCE.clamp(width));
    }

    /// Its share of the room, while it has no width.
    pub fn grow(&self) -> f32 {
        self.grow
    }

    /// Sets its share of the room, while it has no width. The default is 1.
    pub fn set_grow(&mut self, grow: f32) {
        self.grow = limits::DISTANCE.clamp(grow);
    }

    /// Where its heading and its cells lie across it.
    pub fn align(&self) -> Align {
        self.align
    }

    /// Sets where its heading and its cells lie across it.
    pub fn set_align(&mut self, align: Align) {
        self.align = align;
    }

    pub(super) fn least_width(&self, em: f32) -> f32 {
        self.min_width.unwrap_or(self.width.map_or(4.0 * em, |width| width.min(4.0 * em)))
    }

    pub(super) fn list_form() -> Form<Vec<Self>> {
        let align = [("start", Align::Start), ("center", Align::Center), ("end", Align::End)];
        let key = Key::new(
            "key",
            "The field of the items that it shows.",
            Form::text(),
            |own: &Self| own.key.clone(),
            |own, key| own.key = key,
        );
        let title = Key::new(
            "title",
            "Its heading; its `key` by default.",
            Form::text().optional(),
            |own: &Self| own.title.clone(),
            |own, title| own.title = title,
        );
        let length = |name, about, get: fn(&Self) -> Option<f32>, set: fn(&mut Self, Option<f32>)| {
            Key::new(name, about, Form::distance().optional(), get, set)
        };
        let keys = Keys::new()
            .with_key(key.required())
            .with_key(title)
            .with_key(Key::new(
                "sortable",
                "Lets a click on its heading sort by it.",
                Form::flag(),
                Self::sortable,
                Self::set_sortable,
            ))
            .with_key(Key::new(
                "resizable",
                "Lets the user drag its edge.",
                Form::flag(),
                Self::resizable,
                Self::set_resizable,
            ))
            .with_key(length(
                "width",
                "With none, it shares what the other columns leave.",
                Self::width,
                Self::set_width,
            ))
            .with_key(length(
                "min-width",
                "How narrow it can get; 4 times the font size by default.",
                Self::min_width,
                Self::set_min_width,
            ))
            .with_key(Key::new(
                "grow",
                "Its share of the room, while it has no width.",
                Form::distance(),
                Self::grow,
                Self::set_grow,
            ))
            .with_key(Key::new(
                "align",
                "Where its heading and its cells lie across it.",
                Form::choice("alignment", &align),
                Self::align,
                Self::set_align,
            ));
        let distinct = |columns: Vec<Self>, data: &Data| {
            let twice = (0..columns.len()).find(|&at| columns[..at].iter().any(|other| other.key == columns[at].key));
            match twice.and_then(|at| data.as_list()?.get(at)) {
                Some(column) => Err(column.fault("an earlier column has the same `key`")),
                None => Ok(columns),
            }
        };
        let column = |key: &str, more: (&'static str, Data)| Data::table([("key", key.into()), more]);
        Form::table(Self::blank, keys).list(limits::COLUMNS, "columns").try_map(distinct, Clone::clone).with_examples([
            [column("a", ("sortable", true.into())), column("b", ("align", "end".into()))].into(),
            [
                column("a", ("width", 30.into())),
                column("c", ("title", "Wavy jig".into())),
                column("b", ("grow", 2.into())),
            ]
            .into(),
            [column("b", ("min-width", 10.into()))].into(),
        ])
    }
}

/// The key by which a table of keys names a column.
pub(super) fn column_key<S: 'static>(get: fn(&S) -> String, set: fn(&mut S, String)) -> Key<S, String> {
    Key::new("column", "The column's `key`.", Form::text(), get, set).required()
}

impl ColumnWidth {
    /// This width for the column with this key.
    pub fn new(column: impl Into<String>, width: f32) -> Self {
        Self { column: column.into(), width }
    }

    pub(super) fn list_form() -> Form<Vec<Self>> {
        let column = column_key(|own: &Self| own.column.clone(), |own, key| own.column = key);
        let width =
            Key::new("width", "Its width.", Form::distance(), |own: &Self| own.width, |own, width| own.width = width);
        Form::table(Self::default, Keys::new().with_key(column).with_key(width.required()))
            .list(limits::COLUMNS, "widths")
    }
}

impl From<ColumnWidth> for Data {
    fn from(ColumnWidth { column, width }: ColumnWidth) -> Self {
        Data::table([("column", Data::from(column)), ("width", width.into())])
    }
}

/// The width of each column in `room`. Together they may be wider.
pub(super) fn widths(columns: &[TableColumn], chosen: &[ColumnWidth], room: f32, em: f32) -> Vec<f32> {
    let fixed = |column: &TableColumn| {
        let own = chosen.iter().find(|own| own.column == column.key).map(|own| own.width).or(column.width);
        own.or((column.grow == 0.0).then_some(0.0)).map(|width| width.max(column.least_width(em)))
    };
    let mut widths = Vec::from_iter(columns.iter().map(fixed));
    loop {
        let open = || columns.iter().zip(&widths).enumerate().filter(|(_, (_, width))| width.is_none());
        let share = (room - widths.iter().flatten().sum::<f32>()) / open().map(|(_, (own, _))| own.grow).sum::<f32>();
        match open().find(|(_, (own, _))| own.grow * share < own.least_width(em)) {
            Some((index, (own, _))) => widths[index] = Some(own.least_width(em)),
            None => {
                return columns
                    .iter()
                    .zip(&widths)
                    .map(|(own, width)| width.unwrap_or(limits::DISTANCE.clamp(own.grow * share)))
                    .collect();
            }
        }
    }
}
