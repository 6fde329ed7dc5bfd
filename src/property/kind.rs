//! Declares a kind of node: the widget that it makes, its keys and its signals.

use std::any::{Any, TypeId};
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use super::append::Appending;
use super::data::Data;
use super::form::Form;
use super::key::{AnyKey, Key, Keys};
use super::look_keys::{OF_SOME_KINDS, PARTS, STATES, VARIANTS};
use super::syntax::{ANY, KeyInfo, KeyScope, Syntax};
use super::{caption_keys, look_keys};
use crate::error::quote;
use crate::style::Part;
use crate::ui::{AnyNode, Emitted, Node, NodeId, Signal, Ui, Widget};

/// What scenes and steps read themselves, so that no kind can have a key of that name.
const RESERVED: &[&str] = &[
    "kind",
    "id",
    "children",
    "style",
    "animation",
    "set",
    "expect",
    "tag",
    STATES,
    PARTS,
    VARIANTS,
    "bind",
    "on",
    "for",
    "key",
    "slot",
];

/// A kind of node that scenes can name, whose widget is a `W`. Give it to [`Loader::with_kind`](crate::Loader::with_kind).
///
/// Beside its own keys it has those of every node, and those of a label if the widget has a [caption](Widget::caption).
/// If the widget is a built-in one, it has that one's keys and signals too. Its own win over all those. The built-in kinds are declared in just this way.
///
/// ```
/// use rimlight::{Color, Form, Key, Kind, Loader, Node, Painter, Rect, Widget};
///
/// #[derive(Default)]
/// struct Tank {
///     level: f32,
/// }
///
/// impl Widget for Tank {
///     fn paint(&self, painter: &mut Painter<'_>) {
///         let all = painter.content_rect();
///         painter.fill_box(Rect { width: all.width * self.level, ..all }, 0.0, Color::BLUE);
///     }
/// }
///
/// let level = Key::new("level", "How full it is.", Form::number(0.0..=1.0), |own: &Tank| own.level, |own, level| {
///     own.level = level;
/// });
/// let tank = Kind::new("tank", "A tank of water.", || Node::new(Tank::default())).with_key(level);
/// let scene = r#"children = [{ kind = "tank", id = "east", level = 0.25, size = [100, 20] }]"#;
/// let mut ui = Loader::new().with_kind(tank).from_toml(scene)?;
///
/// let east = ui.find::<Tank>("east")?;
/// ui.set_property(east, "level", 0.4)?;
/// assert_eq!((ui[east].level, ui.property(east, "level")?), (0.4, 0.4.into()));
/// # Ok::<(), rimlight::Error>(())
/// ```
#[must_use]
pub struct Kind<W>(KindInfo, PhantomData<fn() -> W>);

/// What is declared of a kind, for tools that work on any. [`Loader::kinds`](crate::Loader::kinds) gives each.
#[derive(Clone)]
pub struct KindInfo {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) widget: TypeId,
    pub(crate) new: Arc<dyn Fn() -> Box<dyn AnyNode> + Send + Sync>,
    /// Those beyond the keys of every node.
    pub(crate) keys: Vec<AnyKey<Node>>,
    /// Those of every node that the user can change on this kind.
    pub(crate) editable: Vec<&'static str>,
    signals: Vec<SignalInfo>,
    parts: Vec<Part>,
    pub(crate) is_built_in: bool,
    /// Whether it lies over the rest of the tree, and takes no room in its parent.
    pub(crate) floats: bool,
    pub(crate) item_view: Option<ItemAccess>,
    pub(crate) appending: Option<Appending>,
    /// Whether its widget makes rows, which a step can name only once they have been laid out.
    #[cfg_attr(not(feature = "scene"), expect(dead_code))]
    pub(crate) has_rows: bool,
}

/// What is declared of a signal.
#[derive(Clone, Copy, Debug)]
pub struct SignalInfo {
    name: &'static str,
    about: &'static str,
    pub(crate) value: fn(&Emitted) -> Option<Data>,
}

/// Has a row, which is the node, show the item at an index. It fills an empty row, and updates in place one that it has
/// filled before. Rows that have moved must all have their new [`row_index`](Node::row_index) before it is called for any.
pub type RowBuilder = Rc<dyn Fn(&mut Ui, NodeId, usize)>;

/// Gives what the item with an index has in a field, or else null.
pub type ItemFields = Rc<dyn Fn(usize, &str) -> Data>;

/// A widget that makes a child for each of some items, as a [`List`](crate::List) does. Scenes fill those from its
/// `items` and its `template`. Each row has its [`row_index`](Node::row_index).
pub trait ItemView {
    /// The number of rows.
    fn row_count(&self) -> usize;

    /// Sets the number of rows, and has the builder called for those for which `changed` holds.
    fn update_rows(&mut self, count: usize, changed: &dyn Fn(usize) -> bool);

    /// Takes away the first items, as the step `append` does with `keep`.
    fn drop_rows(&mut self, count: usize) {
        self.update_rows(self.row_count().saturating_sub(count), &|_| true);
    }

    /// The keys of its columns, if it has such. A row then gets one node for each: that of the `template` with the key as its id, or
    /// else a label.
    fn column_keys(&self) -> Option<Vec<String>> {
        None
    }

    /// Whether each row is as high as it needs. The labels that it gets with no `template` then wrap.
    fn measures_rows(&self) -> bool {
        false
    }

    /// Takes the fields of the items, for a widget that sorts them. It is called before [`update_rows`](Self::update_rows), with `None`
    /// if they are not known.
    fn set_fields(&mut self, _fields: Option<ItemFields>) {}

    /// The index of the item that a row shows, if it sorts them.
    fn item_in_row(&self, row: usize) -> usize {
        row
    }

    /// Replaces what fills a row, and has all that exist built again.
    fn set_row_builder(&mut self, build: RowBuilder);

    /// Brings a row into view, as the step `reveal` asks.
    fn show_row(&mut self, index: usize);

    /// Takes a number for each item, which is the same as long as its `item-key` is, so that rows can move with their
    /// items. It is called before [`update_rows`](Self::update_rows).
    fn set_row_keys(&mut self, _keys: Option<Vec<u64>>) {}

    /// The row that the widget's own signals are about.
    fn selected_row(&self) -> Option<usize> {
        None
    }

    /// The row that the signals of its own menu are about.
    fn menu_row(&self) -> Option<usize> {
        self.selected_row()
    }
}

#[derive(Clone)]
pub(crate) struct ItemAccess {
    pub of: fn(&mut Node) -> &mut dyn ItemView,
    pub read: fn(&Node) -> &dyn ItemView,
    /// `items`, `template` and `item-key`.
    pub keys: [KeyInfo; 3],
}

const OF_ITS_KIND: &str = "a kind's keys are only used on its own widget";

pub(super) fn widget<W: Widget>(node: &Node) -> &W {
    (&**node as &dyn Any).downcast_ref().expect(OF_ITS_KIND)
}

pub(super) fn widget_mut<W: Widget>(node: &mut Node) -> &mut W {
    (&mut **node as &mut dyn Any).downcast_mut().expect(OF_ITS_KIND)
}

impl<W: Widget> Kind<W> {
    /// A kind called `name`, whose nodes `new` makes with every key at its default. `about` is one sentence, which an
    /// editor shows. `new` is also called to learn those defaults, so it should do nothing else.
    ///
    /// # Panics
    /// If the name is not plain: ASCII letters, digits, `-` and `_`, which TOML takes without quotes.
    #[track_caller]
    pub fn new(name: &'static str, about: &'static str, new: impl Fn() -> Node<W> + Send + Sync + 'static) -> Self {
        Self(KindInfo::new(name, about, TypeId::of::<W>(), Arc::new(move || Box::new(new()))), PhantomData)
    }

    /// The same kind with one more key, in place of any of that name.
    ///
    /// # Panics
    /// If the name is not [plain](Self::new), or is `kind`, `id`, `children`, `style`, `animation`, `set`, `states`, `parts`,
    /// `variants`, `bind`, `on`, `for`, `key` or `slot`. Also if the key is [required](Key::required).
    #[track_caller]
    pub fn with_key<T: 'static>(mut self, key: Key<W, T>) -> Self {
        self.0.declare(Keys::new().with_key(key).inside(widget::<W>, widget_mut::<W>));
        self
    }

    /// The same kind with the keys of a part of its widget, such as [`Flex::keys`](crate::Flex::keys).
    ///
    /// # Panics
    /// As for [`with_key`](Self::with_key).
    #[track_caller]
    pub fn with_keys<S: 'static>(mut self, keys: Keys<S>, get: fn(&W) -> &S, get_mut: fn(&mut W) -> &mut S) -> Self {
        self.0.declare(keys.inside(get, get_mut).inside(widget::<W>, widget_mut::<W>));
        self
    }

    /// Says that the user can change one of the keys that every node has, as when they hide a dialog.
    pub fn with_editable(mut self, key: &'static str) -> Self {
        self.0.editable.push(key);
        self
    }

    /// The same kind with a signal, whose value [`Ui::signal_value`](crate::Ui::signal_value) can then give to code that
    /// does not know its type. `about` is one sentence.
    pub fn with_signal<T: Clone + Into<Data> + 'static>(mut self, signal: Signal<W, T>, about: &'static str) -> Self {
        let value = |emitted: &Emitted| emitted.value::<T>().cloned().map(Into::into);
        self.0.signals.push(SignalInfo { name: signal.name(), about, value });
        self
    }

    /// The same kind with a part that its widget paints, which `parts` can then restyle. Every kind has the focus ring.
    ///
    /// # Panics
    /// If the name is not [plain](Self::new).
    #[track_caller]
    pub fn with_part(mut self, part: Part) -> Self {
        assert_plain(part.name());
        self.0.parts.retain(|other| other.name() != part.name());
        self.0.parts.extend((part.name() != Part::FOCUS_RING.name()).then_some(part));
        self
    }

    /// The same kind, to whose key `key` the step `append` can add. `step` is the [table](Form::table) of that step's other keys.
    /// `check` says what is wrong with one for a widget, and `add` plays one that has passed.
    pub fn with_append<T: 'static>(
        mut self,
        key: &'static str,
        step: Form<T>,
        check: fn(&W, &T) -> Result<(), String>,
        add: fn(&mut W, T),
    ) -> Self {
        self.0.appending = Some(Appending::new(key, step, check, add));
        self
    }

    /// The same kind with the keys `items`, `template` and `item-key`, from which it makes its children.
    pub fn with_items(mut self) -> Self
    where
        W: ItemView,
    {
        let has_columns = widget::<W>((self.0.new)().node()).column_keys().is_some();
        self.0.item_view = Some(ItemAccess {
            of: |node| widget_mut::<W>(node),
            read: |node| widget::<W>(node),
            keys: item_keys(has_columns),
        });
        self
    }
}

fn item_keys(has_columns: bool) -> [KeyInfo; 3] {
    let table = |values| Syntax::Map(Box::new([Syntax::Text, values]), ANY);
    let text = Syntax::Either(vec![Syntax::Text, Syntax::Number(f64::NEG_INFINITY, f64::INFINITY), Syntax::Null]);
    let (field, about) = match has_columns {
        true => {
            (Syntax::Anything, "One for each row: a table that gives each column, by key, its cell's text or keys.")
        }
        false => (
            text.clone().or(table(Syntax::Anything)),
            "One for each row: its text, or a table that gives nodes of the template, by id, their text or their keys.",
        ),
    };
    let items = text.or(table(field)).list(0, ANY);
    let cell = Data::table([("kind", "label"), ("id", "cell")]);
    [
        KeyInfo::new("items", about, Syntax::Sampled(Box::new(items), vec![["one", "two"].into(), (1..9).collect()])),
        KeyInfo::new(
            "template",
            "The nodes of a row, laid out as in a `row`. By default, one label.",
            Syntax::Sampled(Box::new(Syntax::Node.one_or_list(ANY)), vec![cell]),
        ),
        KeyInfo::new(
            "item-key",
            "The field that tells items apart. A row then moves with its item, and its events carry `key`.",
            Syntax::Like("field", &["sku"]),
        ),
    ]
}

#[track_caller]
fn assert_plain(name: &str) {
    let is_plain = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    assert!(is_plain, "the name {} may have only ASCII letters, digits, `-` and `_`", quote(name));
}

impl KindInfo {
    #[track_caller]
    fn new(
        name: &'static str,
        about: &'static str,
        widget: TypeId,
        new: Arc<dyn Fn() -> Box<dyn AnyNode> + Send + Sync>,
    ) -> Self {
        assert_plain(name);
        let (mut node, keys, editable, signals) = (new(), Vec::new(), Vec::new(), Vec::new());
        let floats = node.node().overlay().is_some();
        let mut kind = Self {
            name,
            about,
            widget,
            new,
            keys,
            editable,
            signals,
            parts: Vec::new(),
            is_built_in: false,
            floats,
            item_view: None,
            appending: None,
            has_rows: node.node().arrangement() == crate::Arrangement::Rows,
        };
        if node.node().caption().is_some() && node.node_mut().caption_mut().is_some() {
            kind.add(caption_keys::keys());
        }
        kind
    }

    #[track_caller]
    fn declare(&mut self, keys: Keys<Node>) {
        for key in &keys.0 {
            let name = key.info.name;
            assert_plain(name);
            assert!(!key.info.required, "only the field of a table can be required, not {}", quote(name));
            assert!(!RESERVED.contains(&name), "the kind {} cannot have a key {}", quote(self.name), quote(name));
        }
        self.add(keys);
    }

    fn add(&mut self, keys: Keys<Node>) {
        let new = (self.new)();
        for key in keys.0 {
            self.keys.retain(|other| other.info.name != key.info.name);
            self.keys.push(key.defaulting_to(new.node()));
        }
    }

    /// Gives it the forms of `states` and `parts` that suit its keys and its parts, where those of every node do not.
    fn add_looks(&mut self) {
        let key = |name: &str| self.keys.iter().find(|key| key.info.name == name).map(|key| key.info.scope);
        let is_of_image = |name: &str| ["tint", "source"].contains(&name) && key(name).is_some();
        if OF_SOME_KINDS.into_iter().any(is_of_image) {
            let is_had = |&name: &&str| is_of_image(name) || key(name) == Some(KeyScope::Caption);
            self.add(look_keys::states_key(&Vec::from_iter(OF_SOME_KINDS.into_iter().filter(is_had))));
        }
        if !self.parts.is_empty() {
            self.add(look_keys::parts_key(&self.parts));
        }
    }

    /// Takes what `base` declares for the same widget, but for what it declares itself.
    pub(super) fn inherit(&mut self, base: &Self) {
        let own = std::mem::take(&mut self.keys);
        self.add(Keys(base.keys.clone()));
        self.add(Keys(own));
        self.editable.extend(&base.editable);
        let signals = base.signals.iter().filter(|signal| self.signals.iter().all(|own| own.name != signal.name));
        self.signals.extend(Vec::from_iter(signals));
        self.appending = self.appending.take().or_else(|| base.appending.clone());
        self.item_view = self.item_view.take().or_else(|| base.item_view.clone());
        let parts = base.parts.iter().filter(|part| self.parts.iter().all(|own| own.name() != part.name()));
        self.parts.extend(Vec::from_iter(parts));
        self.add_looks();
    }

    /// What scenes call it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on what it is.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The keys that it has beyond [those of every node](crate::Loader::shared_keys).
    pub fn keys(&self) -> impl Iterator<Item = &KeyInfo> {
        self.keys.iter().map(|key| &key.info).chain(self.item_keys())
    }

    /// Its signals.
    pub fn signals(&self) -> &[SignalInfo] {
        &self.signals
    }

    /// Its parts, but for the [focus ring](Part::FOCUS_RING) that every kind has.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The keys that are another form of this one.
    pub(crate) fn rivals_of(&self, name: &str) -> impl Iterator<Item = &'static str> {
        let pairs = self.keys.iter().filter_map(|key| Some((key.info.name, key.info.excludes?)));
        pairs.filter_map(move |(one, other)| if one == name { Some(other) } else { (other == name).then_some(one) })
    }

    pub(crate) fn item_keys(&self) -> &[KeyInfo] {
        self.item_view.as_ref().map_or(&[], |view| &view.keys)
    }

    /// Whether its widget is a `W`.
    pub(crate) fn is<W: Widget>(&self) -> bool {
        self.widget == TypeId::of::<W>()
    }
}

impl SignalInfo {
    /// What events call it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on when it is sent, and with what.
    pub fn about(&self) -> &'static str {
        self.about
    }
}

impl<W> From<Kind<W>> for KindInfo {
    fn from(mut kind: Kind<W>) -> Self {
        kind.0.add_looks();
        kind.0
    }
}

impl<W> Clone for Kind<W> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<W> fmt::Debug for Kind<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for KindInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Kind").field(&self.name).finish()
    }
}
