//! Reads the poses of an animation, which may name any key that blends.

use std::any::{Any, TypeId};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::subject::Subject;
use crate::error::quote;
use crate::property::animation::{COLOR_IS_NOT_ADDED, blend, form};
use crate::property::{AnyKey, Data, Entry, Fault, KeyScope, NoFiles, Read, Reader, Registry, Syntax};
use crate::ui::animation::{Animated, Blend, Declared, Property, Restore};
use crate::{Brush, Form, Key, KeyInfo, Keys, KindInfo, Node, NodeView, Pose, Size, limits};

/// In a pose, it is either [the whole value](is_whole) of the key of that name, or a part of the innermost ring.
const OUTLINE: &str = "outline";

/// Whether a pose's `outline` stands for all the rings: it is a list, or a table with more than a width and a colour.
fn is_whole(outline: &Data) -> bool {
    outline.as_list().is_some() || ["join", "miter-limit"].iter().any(|key| outline.get(key).is_some())
}

/// A key of a kind, for an animation to play.
struct Playable {
    key: AnyKey<Node>,
    kind: Arc<KindInfo>,
}

impl Playable {
    fn key_of(&self, node: &Node) -> Option<&AnyKey<Node>> {
        self.widget().is_none_or(|widget| (&**node as &dyn Any).type_id() == widget).then_some(&self.key)
    }
}

impl Animated for Playable {
    fn name(&self) -> &'static str {
        self.key.info.name
    }

    fn widget(&self) -> Option<TypeId> {
        (self.key.info.scope == KeyScope::Kind).then_some(self.kind.widget)
    }

    fn starts_from_view(&self) -> bool {
        self.key.info.has_start
    }

    fn is_paint_only(&self) -> bool {
        self.key.info.paint_only
    }

    fn start(&self, node: &Node, view: &NodeView<'_>) -> Option<Blend> {
        self.key_of(node)?.start(node, view)
    }

    fn write(&self, node: &mut Node, value: &Blend, whole: Size) {
        if let Some(key) = self.key_of(node) {
            key.blend(node, value, whole);
        }
    }

    fn save(&self, node: &Node) -> Restore {
        let saved = Cell::new(self.key_of(node).map(|key| key.setter(key.save(node))));
        Rc::new(move |node| {
            if let Some(set) = saved.take() {
                set(node);
            }
        })
    }
}

/// The width and the colour of the innermost ring, of which a pose may give either.
type Ring = (Option<f32>, Option<Brush>);

fn ring() -> AnyKey<Ring> {
    let widths = Form::number(limits::EFFECT.range()).optional();
    let width = Key::new("width", "How thick it is.", widths, |own: &Ring| own.0, |own, width| own.0 = width);
    let about = "A CSS colour or gradient.";
    let color =
        Key::new("color", about, Form::brush().optional(), |own: &Ring| own.1.clone(), |own, color| own.1 = color);
    let form = Form::table(Ring::default, Keys::new().with_key(width).with_key(color));
    Key::new(OUTLINE, "The innermost outline of its text, or a list of all.", form, Ring::clone, |own, ring| {
        *own = ring
    })
    .into()
}

/// A pose for a node of any kind.
pub fn syntax(registry: &Registry, added: bool) -> Syntax {
    let keys = registry.all_keys().map(|key| &key.info).filter(|key| key.blends() && !is_ring(key));
    let ring = ring().info;
    let of_ring = Syntax::Table(ring.fields().into_iter().map(|key| form(key, added)).collect());
    let rings = if added { of_ring } else { of_ring.or(Form::outlines().syntax) };
    let keys = keys.map(|key| form(key, added)).chain([KeyInfo::new(ring.name, ring.about, rings)]);
    Syntax::Gathered(keys.collect()).named(if added { "added-pose" } else { "pose" })
}

fn is_ring(key: &KeyInfo) -> bool {
    key.name == OUTLINE && key.scope == KeyScope::Caption
}

/// Even the root can be moved, scaled and turned.
fn key<'a>(subject: &'a Subject, name: &str) -> Option<&'a AnyKey<Node>> {
    subject.registry.key(&subject.kind, subject.is_root && Property::built_in(name).is_none(), name)
}

/// The key that an entry of a pose gives the whole value of. On a node with no caption, `outline` does nothing.
pub fn whole_key<'a>(subject: &'a Subject, Entry { key: name, value, .. }: &Entry) -> Option<&'a AnyKey<Node>> {
    let of_captions = || subject.registry.all_keys().find(|key| name == OUTLINE && is_ring(&key.info));
    key(subject, name).or_else(of_captions).filter(|key| !is_ring(&key.info) || is_whole(value))
}

/// Whether a pose for `subject` can name this key.
pub fn takes(subject: &Subject, name: &str) -> bool {
    name == OUTLINE || key(subject, name).is_some_and(|key| key.info.blends())
}

/// Whether a pose's `outline` stands for all the rings, if it has one.
pub fn gives_all_rings(pose: &Data, subject: &Subject) -> Option<bool> {
    let is_own = key(subject, OUTLINE).is_some_and(|key| !is_ring(&key.info));
    Some(is_whole(pose.get(OUTLINE).filter(|_| !is_own)?.present()?))
}

pub fn read(value: &Data, added: bool, subject: &Subject) -> Read<Pose> {
    let entries = value.keys("a pose, which is a table such as { opacity = 0 }")?;
    entries.iter().try_fold(Pose::new(), |pose, entry| extend(pose, entry, added, subject))
}

/// The same pose with one more key, whose numbers may be out of range if it is `added`.
pub fn extend(pose: Pose, entry: &Entry, added: bool, subject: &Subject) -> Read<Pose> {
    let (Entry { key: name, value, .. }, key) = (entry, whole_key(subject, entry));
    if key.is_some_and(|key| !key.info.blends) {
        let message = format!("{} cannot be animated, since it has nothing in between", quote(name));
        return Err(Fault::new(entry.at, message));
    } else if !takes(subject, name) {
        let blending = subject.keys().map(|key| key.info.name).filter(|name| takes(subject, name));
        return Err(subject.unknown(entry, blending.chain([OUTLINE]).collect()));
    } else if value.is_null() {
        return Ok(pose);
    }
    let Some(key) = key else { return with_ring(pose, value, added).map_err(|fault| fault.in_key(name)) };
    let declared = || Property::Declared(Declared(Arc::new(Playable { key: key.clone(), kind: subject.kind.clone() })));
    let built_in = Property::built_in(name).filter(|_| key.info.scope != KeyScope::Kind);
    Ok(pose.with(built_in.unwrap_or_else(declared), blend(key, value, added).map_err(|fault| fault.in_key(name))?))
}

fn with_ring(mut pose: Pose, value: &Data, added: bool) -> Read<Pose> {
    let (key, mut ring) = (ring(), Ring::default());
    key.setter(key.read_given(value, &mut Reader { files: &mut NoFiles, added })?)(&mut ring);
    if let Some(width) = ring.0 {
        pose = pose.with_outline_width(width);
    }
    match ring.1.zip(value.get("color")) {
        Some((_, written)) if added => Err(written.fault(COLOR_IS_NOT_ADDED)),
        Some((color, _)) => Ok(pose.with_outline_color(color)),
        None => Ok(pose),
    }
}
