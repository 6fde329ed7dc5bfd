//! Makes the nodes of a row from one of a list's `items` and its `template`.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::bound::Context;
use super::structure::{CHILDREN, ID, KIND};
use crate::error::{quote, suggestion, unknown};
use crate::property::{Content, Data, Entry, Fault, Read};
use crate::scene::limits::EXACT;
use crate::work;
use crate::{ImageSource, ItemFields, ItemView};

/// The key that an item's plain text is given to.
const TEXT: &str = "text";

/// Pictures by the paths that name them.
pub type Pictures = HashMap<String, ImageSource>;

#[derive(Clone, Default)]
pub struct Rows {
    pub items: Rc<VecDeque<Data>>,
    /// A number for the key of each, if they have keys.
    pub keys: Rc<VecDeque<u64>>,
    pub template: Option<Rc<[Data]>>,
    /// The field that tells items apart.
    pub item_key: Option<Rc<str>>,
    /// Kept so that no row reads a file as it scrolls into view.
    pub pictures: Rc<RefCell<Pictures>>,
    /// Where the template was written.
    pub context: Context,
    /// Whether it has warned of a column that no item fills. A feed may set the items for ever.
    pub has_warned: Rc<Cell<bool>>,
}

/// What a widget asks of its rows.
#[derive(Default)]
pub struct RowShape {
    pub columns: Option<Vec<String>>,
    /// Whether they are as high as they need, so that a label need not be cut.
    wraps: bool,
}

impl RowShape {
    pub fn of(view: &dyn ItemView) -> Self {
        Self { columns: view.column_keys(), wraps: view.measures_rows() }
    }
}

/// Every string in a value.
fn strings<'a>(value: &'a Data, found: &mut HashSet<&'a str>) {
    found.extend(value.as_str());
    value.parts().for_each(|part| strings(part, found));
}

/// The ids in some nodes and below them, in order.
fn ids<'a>(nodes: &'a [Data], found: &mut Vec<&'a str>) {
    for node in nodes {
        found.extend(node.get(ID).and_then(Data::as_str));
        if let Some(children) = node.get(CHILDREN) {
            ids(children.one_or_list(), found);
        }
    }
}

/// Gives each of some nodes, and those below them, the keys that `fields` has for its id. The id then gets `prefix`.
pub fn fill(nodes: &mut [Data], fields: &[Entry], prefix: Option<&str>) {
    for node in nodes {
        let Content::Table(entries) = &mut node.content else { continue };
        if let Some(Content::List(children)) =
            entries.iter_mut().find(|own| own.key == CHILDREN).map(|own| &mut own.value.content)
        {
            fill(children, fields, prefix);
        }
        let Some(id) = Entry::find(entries, ID).and_then(Data::as_str).map(str::to_owned) else { continue };
        let mut keys = match Entry::find(fields, &id) {
            Some(Data { content: Content::Table(keys), .. }) => keys.clone(),
            Some(Data { content: Content::Number(number), at }) => {
                vec![Entry { at: *at, ..Entry::new(TEXT, number.to_string()) }]
            }
            Some(text) => vec![Entry { at: text.at, ..Entry::new(TEXT, text.clone()) }],
            None => Vec::new(),
        };
        keys.retain(|own| own.key != ID);
        keys.push(Entry::new(ID, prefix.map(|prefix| format!("{prefix}.{id}"))));
        entries.retain(|own| keys.iter().all(|other| other.key != own.key));
        entries.append(&mut keys);
    }
}

impl Rows {
    /// Those of a row, with one for each of `columns` if it has such. Nodes with no id, such as a menu, come after those.
    pub fn nodes(&self, RowShape { columns, wraps }: &RowShape) -> Vec<Data> {
        let cut = || (!wraps).then_some(("overflow", "ellipsis"));
        let label = |id: &str| Data::table([(KIND, "label"), (ID, id)].into_iter().chain(cut()));
        let Some(columns) = columns else {
            return self.template.as_deref().map_or_else(|| vec![label(TEXT)], <[_]>::to_vec);
        };
        let given = || self.template.iter().flat_map(|nodes| nodes.iter());
        let cell = |key: &String| {
            given().find(|node| node.get(ID).and_then(Data::as_str) == Some(key)).cloned().unwrap_or_else(|| label(key))
        };
        columns.iter().map(cell).chain(given().filter(|node| node.get(ID).is_none()).cloned()).collect()
    }

    /// The fields of the items. One that is not a table has its value in every field.
    pub fn fields(&self) -> ItemFields {
        let items = self.items.clone();
        Rc::new(move |index, key| {
            items.get(index).and_then(|item| item.entries().map_or(Some(item), |_| item.get(key))).cloned().into()
        })
    }

    /// The nodes of the row for an item. One that is not a table is the text of the first node that has an id.
    pub fn expand(&self, item: &Data, prefix: Option<&str>, shape: &RowShape) -> Read<Vec<Data>> {
        let columns = &shape.columns;
        let bytes: usize = self.template.iter().flat_map(|nodes| nodes.iter()).map(Data::bytes).sum();
        item.afford(
            2 * work::BYTE
                * (bytes + columns.iter().flat_map(|keys| keys.iter()).map(|key| 200 + key.len()).sum::<usize>()),
        )?;
        let (template, mut known) = (self.nodes(shape), Vec::new());
        ids(&template, &mut known);
        let mut fields = match (item.entries(), known.first()) {
            (Some(fields), _) => fields.to_vec(),
            (None, _)
                if columns.is_some() && matches!(item.content, Content::Bool(_) | Content::List(_) | Content::Date) =>
            {
                return Err(item.expected("a table of fields by column key"));
            }
            (None, Some(&first)) => vec![Entry { at: item.at, ..Entry::new(first, item.clone()) }],
            (None, None) if columns.is_some() => Vec::new(),
            (None, None) => return Err(item.fault("the `template` has no node with an `id` to take this text")),
        };
        for field in fields.iter_mut().filter(|_| columns.is_some()) {
            if let Some(flag) = field.value.as_bool() {
                field.value.content = Content::Text(flag.to_string());
            }
        }
        known.extend(self.item_key.as_deref());
        // A table need not have a column for every field.
        if let Some(stray) = fields.iter().find(|field| columns.is_none() && !known.contains(&field.key.as_str())) {
            return Err(Fault::new(stray.at, unknown("id of the template", &stray.key, known)));
        }
        let mut nodes = template.clone();
        fill(&mut nodes, &fields, prefix);
        Ok(nodes)
    }

    /// Warns of a column that stays empty while the items have a field that nothing uses, since that suggests a slip in its key.
    pub fn warn_of_empty_column(&self, columns: &[String]) {
        if self.has_warned.get() || self.items.iter().any(|item| item.entries().is_none()) {
            return;
        }
        let entries = self.items.iter().flat_map(|item| item.entries().unwrap_or_default());
        let (mut fields, mut cells) = (HashSet::default(), Vec::new());
        for entry in entries {
            fields.insert(entry.key.as_str());
        }
        ids(self.template.as_deref().unwrap_or_default(), &mut cells);
        let is_empty = |key: &&String| !fields.contains(key.as_str()) && !cells.contains(&key.as_str());
        let Some(empty) = columns.iter().find(is_empty) else { return };
        for used in columns.iter().map(String::as_str).chain(cells).chain(self.item_key.as_deref()) {
            fields.remove(used);
        }
        if !fields.is_empty() {
            let unused = BTreeSet::from_iter(fields);
            warn!("no item of a table has a field for its column {}{}", quote(empty), suggestion(empty, unused));
            self.has_warned.set(true);
        }
    }

    /// The value of an item's `item-key`, if the list has one. An item that is not a table is its own key.
    pub fn key_of<'a>(&self, item: &'a Data) -> Read<Option<&'a Data>> {
        let Some(field) = self.item_key.as_deref() else { return Ok(None) };
        let missing = || item.fault(format!("this item has no {}, which is the `item-key`", quote(field)));
        let key = item.entries().map_or(Some(item), |fields| Entry::given(fields, field)).ok_or_else(missing)?;
        match key.content {
            Content::Text(_) => Ok(Some(key)),
            Content::Number(number) if number.abs() < EXACT => Ok(Some(key)),
            Content::Number(_) => Err(key.fault("this key is too large to be kept exactly; give it as a string")),
            _ => Err(key.expected("a string or a number as the item's key")),
        }
    }

    /// A number for each item that stands for its key, if they have keys.
    pub fn hashes(&self) -> Read<Vec<u64>> {
        let mut rows = HashMap::default();
        let number = |(index, item): (usize, &Data)| {
            let Some(key) = self.key_of(item)? else { return Ok(None) };
            let mut hasher = DefaultHasher::new();
            (key.as_str(), key.as_f64().map(|number| (number + 0.0).to_bits())).hash(&mut hasher);
            match rows.insert(hasher.finish(), index) {
                Some(first) => Err(key.fault(format!("items {first} and {index} have the same key"))),
                None => Ok(Some(hasher.finish())),
            }
        };
        let keys: Read<Option<_>> = self.items.iter().enumerate().map(number).collect();
        Ok(keys?.unwrap_or_default())
    }

    /// Lets go of the pictures that only earlier items showed.
    pub fn forget_pictures(&mut self) {
        let (mut pictures, mut named) = (self.pictures.borrow().clone(), HashSet::default());
        if !pictures.is_empty() {
            let values = self.items.iter().chain(self.template.as_deref().unwrap_or_default());
            values.for_each(|value| strings(value, &mut named));
        }
        pictures.retain(|name, _| named.contains(name.as_str()));
        self.pictures = Rc::new(RefCell::new(pictures));
    }
}
