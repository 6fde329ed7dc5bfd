//! What a `Ui` keeps of its scene for later steps.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use slotmap::SecondaryMap;

use super::row::Filled;
use super::styles::Styles;
use super::subject::Subject;
use super::template::Rows;
use crate::assets::Store;
use crate::image::NamedPictures;
use crate::property::{Data, Entry, Registry};
use crate::render::NodeKey;
use crate::ui::styling::Author;
use crate::{KindInfo, NodeId, Ui, widgets};

/// The built-in kinds alone.
pub fn built_in() -> Arc<Registry> {
    static REGISTRY: LazyLock<Arc<Registry>> = LazyLock::new(|| Arc::new(Registry::new(widgets::kinds())));
    REGISTRY.clone()
}

/// What a step has done, for whatever keeps track of that.
pub enum Change<'a> {
    Added(NodeId),
    /// It has been added as this table, which names a component.
    #[cfg_attr(not(feature = "data"), expect(dead_code))]
    Instantiated(NodeId, Data),
    /// Its children have been replaced.
    Emptied(NodeId),
    Set(NodeId, Vec<Entry>),
    /// This key of it has been appended to.
    Grown(NodeId, &'static str),
    /// A step that was not valid, or stood on a line that was not.
    Refused(&'a Data),
}

pub struct Scene {
    pub registry: Arc<Registry>,
    pub store: Store,
    /// Where paths start from.
    pub folder: PathBuf,
    pub pictures: NamedPictures,
    pub styles: Styles,
    /// The nodes that have had keys set, with those keys, which no style then changes. Two kinds may make the same widget, so
    /// the kind is kept too.
    pub(super) nodes: SecondaryMap<NodeKey, (Arc<KindInfo>, Box<[&'static str]>)>,
    pub(super) rows: SecondaryMap<NodeKey, Rows>,
    /// Whether items have been set since the ids of rows were last known to be right.
    pub rows_may_move: bool,
    /// The rows that have been built.
    pub(super) filled: SecondaryMap<NodeKey, Filled>,
    /// The nodes on which an animation has been started.
    pub(super) animated: SecondaryMap<NodeKey, ()>,
    pub observer: Option<fn(&mut Ui, Change<'_>)>,
}

impl Scene {
    /// An empty tree that knows these kinds, and whose paths start from `folder`.
    pub fn new_ui(registry: Arc<Registry>, store: Store, folder: PathBuf) -> Ui {
        let mut ui = Ui::new();
        ui.fonts.set_folder(store.clone(), folder.clone());
        ui.extensions.get_or_insert_with(|| Self::new(registry, store, folder));
        ui
    }

    fn new(registry: Arc<Registry>, store: Store, folder: PathBuf) -> Self {
        let (pictures, styles, nodes, rows, filled, animated) = Default::default();
        Self {
            registry,
            store,
            folder,
            pictures,
            styles,
            nodes,
            rows,
            filled,
            animated,
            rows_may_move: false,
            observer: None,
        }
    }

    /// That of a `Ui`, which is made now if Rust built that and no key has been set by name.
    pub fn of(ui: &mut Ui) -> &mut Self {
        ui.extensions.get_or_insert_with(|| Self::new(built_in(), Store::DISK, PathBuf::new()))
    }

    pub fn existing(ui: &Ui) -> Option<&Self> {
        ui.extensions.get()
    }

    pub fn registry(ui: &Ui) -> Arc<Registry> {
        Self::existing(ui).map_or_else(built_in, |scene| scene.registry.clone())
    }

    pub fn subject(ui: &Ui, node: NodeId) -> Subject {
        let registry = Self::registry(ui);
        let kind = Self::kind(ui, node).unwrap_or_else(|| registry.kind_of(&ui[node])).clone();
        Subject { registry, kind, is_root: node == ui.root() }
    }

    /// The kind of a node that has had keys set.
    pub(super) fn kind(ui: &Ui, node: NodeId) -> Option<&Arc<KindInfo>> {
        Some(&Self::existing(ui)?.nodes.get(node.0)?.0)
    }

    /// The keys that such a node has been given.
    pub(super) fn own_keys(ui: &Ui, node: NodeId) -> Option<&[&'static str]> {
        Some(&Self::existing(ui)?.nodes.get(node.0)?.1)
    }

    /// What styles are told of such nodes.
    pub(super) const AUTHOR: Author = Author {
        gave: |ui, node, key| {
            Self::kind(ui, node)
                .zip(Self::own_keys(ui, node))
                .is_some_and(|(kind, own)| own.contains(&key) || kind.rivals_of(key).any(|rival| own.contains(&rival)))
        },
        kind: |ui, node| Some(Self::kind(ui, node)?).filter(|kind| !kind.is_built_in).map(|kind| kind.name),
    };

    /// Replaces the scene's named styles. Those that Rust defined stay, unless one has the name.
    pub fn replace_styles(ui: &mut Ui, styles: Styles) {
        let old = std::mem::take(&mut Self::of(ui).styles);
        ui.styles.named.retain(|name, style| old.0.get(name).is_none_or(|own| !own.style.is(style)));
        ui.styles.named.extend(styles.0.values().map(|own| (own.name.clone(), own.style.clone())));
        Self::of(ui).styles = styles;
    }
}
