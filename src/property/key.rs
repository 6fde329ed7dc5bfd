//! Declares a key: its name, description and form, with its getter and its setter.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::data::Data;
use super::fault::Read;
use super::form::{Blending, Form, Reader};
use super::syntax::{KeyInfo, KeyScope};
use crate::geometry::Size;
use crate::paint::NodeView;
use crate::ui::animation::Blend;

/// One key of an `S`, which is usually a widget, whose value is a `T`.
///
/// This is all that a key needs. Scenes, `set` and `get`, styles, animations, reloading and the schema work from it. Its
/// default is what the getter gives on a new node, and setting null restores that.
///
/// ```
/// use rimlight::{Form, Key};
///
/// struct Tank {
///     level: f32,
/// }
///
/// let level = Key::new("level", "How full it is.", Form::number(0.0..=1.0), |tank: &Tank| tank.level, |tank, level| {
///     tank.level = level;
/// });
/// ```
#[must_use]
pub struct Key<S: ?Sized, T> {
    info: KeyInfo,
    form: Form<T>,
    access: Direct<S, T>,
}

impl<S: ?Sized + 'static, T: 'static> Key<S, T> {
    /// A key called `name`. `about` is one sentence, which an editor and the manual show.
    ///
    /// The order in which keys are set should make no difference, and setting what `get` gave should change nothing.
    pub fn new(
        name: &'static str,
        about: &'static str,
        form: Form<T>,
        get: impl Fn(&S) -> T + Send + Sync + 'static,
        set: impl Fn(&mut S, T) + Send + Sync + 'static,
    ) -> Self {
        Self::boxed(name, about, form, Box::new(get), Box::new(set))
    }

    fn boxed(name: &'static str, about: &'static str, form: Form<T>, get: Getter<S, T>, set: Setter<S, T>) -> Self {
        let (blends, increment) = (form.blending.is_some(), form.increment.clone().map(Arc::new));
        let info = KeyInfo { blends, increment, ..KeyInfo::new(name, about, form.syntax.clone()) };
        let blending = form.blending.clone();
        Self { info, form, access: Direct { get, set, default: None, in_effect: None, is_secret: None, blending } }
    }

    /// Says that the user can change it, so that a reload keeps what they made of it.
    pub fn editable(mut self) -> Self {
        self.info.editable = true;
        self
    }

    /// Says that it changes only what the widget paints inside its box, and no size. An animation of it then lets the UI sleep
    /// while the node is out of sight.
    pub fn paint_only(mut self) -> Self {
        self.info.paint_only = true;
        self
    }

    /// Says that a [table](Form::table) must give it.
    pub fn required(mut self) -> Self {
        self.info.required = true;
        self
    }

    /// Says that it is another form of the key `other`, so that giving both at once is an error. The getter of the one
    /// that is not in use gives `None`, and null then changes nothing.
    pub fn excluding(mut self, other: &'static str) -> Self {
        self.info.excludes = Some(other);
        self
    }

    /// Says that giving it a number below that of the key `other`, at the same time, is an error.
    pub fn not_below(mut self, other: &'static str) -> Self {
        self.info.floor = Some(other);
        self
    }

    /// Says that while the key `other` is set, a picture that does not load is a warning and not an error. The setter then gets a
    /// source with an [error](crate::ImageSource::error).
    pub fn with_fallback(mut self, other: &'static str) -> Self {
        self.info.fallback = Some(other);
        self
    }

    /// Has null set this, in place of what the getter gives on a new node.
    pub fn with_default(mut self, default: fn() -> T) -> Self {
        self.access.default = Some(default);
        self
    }

    /// Has an animation start from what `in_effect` gives, as for a key that follows the font size while it is unset.
    /// Otherwise an unset key jumps to its first value.
    pub fn with_start(mut self, in_effect: fn(&S, &NodeView<'_>) -> T) -> Self {
        (self.access.in_effect, self.info.has_start) = (Some(in_effect), true);
        self
    }

    /// Has it read back as null while `is_secret` holds. A reload still keeps it.
    pub fn secret_if(mut self, is_secret: fn(&S) -> bool) -> Self {
        (self.access.is_secret, self.info.may_be_secret) = (Some(is_secret), true);
        self
    }
}

/// Keys that belong together: those of a part that several widgets have, or the fields of a [table](Form::table).
#[must_use]
pub struct Keys<S: ?Sized>(pub(crate) Vec<AnyKey<S>>);

impl<S: ?Sized + 'static> Keys<S> {
    /// No keys yet.
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// The same keys and one more.
    pub fn with_key<T: 'static>(mut self, key: Key<S, T>) -> Self {
        self.0.push(key.into());
        self
    }

    pub(crate) fn scoped(mut self, scope: KeyScope) -> Self {
        self.0.iter_mut().for_each(|key| key.info.scope = scope);
        self
    }

    /// The same keys, of something that holds an `S`.
    pub(crate) fn inside<O: ?Sized + 'static>(
        self,
        get: impl Fn(&O) -> &S + Copy + Send + Sync + 'static,
        get_mut: impl Fn(&mut O) -> &mut S + Copy + Send + Sync + 'static,
    ) -> Keys<O> {
        self.inside_some(
            move |outer| Some(get(outer)),
            move |outer| Some(get_mut(outer)),
            || unreachable!("it is always there"),
        )
    }

    /// The same, of something that may hold one. Without one, the keys read as on what `blank` makes, and take no value.
    pub(crate) fn inside_some<O: ?Sized + 'static>(
        self,
        get: impl Fn(&O) -> Option<&S> + Copy + Send + Sync + 'static,
        get_mut: impl Fn(&mut O) -> Option<&mut S> + Copy + Send + Sync + 'static,
        blank: fn() -> Box<S>,
    ) -> Keys<O> {
        let inside = |AnyKey { info, values, access }| AnyKey {
            info,
            values,
            access: Arc::new(Inside { access, get, get_mut, blank }),
        };
        Keys(self.0.into_iter().map(inside).collect())
    }
}

/// A value of some key's type, which only that key can use.
pub(crate) struct Setting(Box<dyn Any>);

/// A [`Key`], whatever the type of its value.
pub(crate) struct AnyKey<S: ?Sized> {
    pub info: KeyInfo,
    values: Arc<dyn Values>,
    access: Arc<dyn Access<S>>,
}

impl<S: ?Sized + 'static> AnyKey<S> {
    /// The value, secret or not.
    pub fn get(&self, subject: &S) -> Data {
        self.values.write(&self.save(subject))
    }

    pub fn is_secret(&self, subject: &S) -> bool {
        self.access.is_secret(subject)
    }

    /// The value, to set again later.
    pub fn save(&self, subject: &S) -> Setting {
        self.access.get(subject)
    }

    /// Checks a value that is not null.
    pub fn read_given(&self, value: &Data, reader: &mut Reader<'_>) -> Read<Setting> {
        self.values.read(value, reader)
    }

    /// Checks a value. Null is the default, which `of_new` is asked for unless the key declares one.
    pub fn read(&self, value: &Data, reader: &mut Reader<'_>, of_new: impl FnOnce() -> Setting) -> Read<Setting> {
        if value.is_null() { Ok(self.access.default().unwrap_or_else(of_new)) } else { self.read_given(value, reader) }
    }

    /// What sets a value that has been read or saved.
    pub fn setter(&self, setting: Setting) -> impl FnOnce(&mut S) + use<S> {
        let access = self.access.clone();
        move |subject| access.set(subject, setting)
    }

    /// Notes the value that it has on `new` as its default.
    pub fn defaulting_to(mut self, new: &S) -> Self {
        self.info.default = Some(self.get(new)).filter(Data::is_writable).unwrap_or_default();
        self
    }

    /// What an animation blends of a value, unless that has nothing in between, or is unset.
    pub fn split(&self, setting: &Setting) -> Option<Blend> {
        self.values.split(setting)
    }

    /// Where an animation starts.
    pub fn start(&self, subject: &S, view: &NodeView<'_>) -> Option<Blend> {
        self.split(&self.access.in_effect(subject, view).unwrap_or_else(|| self.save(subject)))
    }

    /// Sets a value on the way between two others. `whole` is what percentages are of.
    pub fn blend(&self, subject: &mut S, blend: &Blend, whole: Size) {
        if *blend != Blend::Unset {
            self.access.blend(subject, blend, whole);
        }
    }
}

/// A [`Form`], whatever its type.
trait Values: Send + Sync {
    fn read(&self, value: &Data, reader: &mut Reader<'_>) -> Read<Setting>;
    fn write(&self, setting: &Setting) -> Data;
    fn split(&self, setting: &Setting) -> Option<Blend>;
}

/// How a key's value is reached in an `S`.
trait Access<S: ?Sized>: Send + Sync {
    fn get(&self, subject: &S) -> Setting;
    fn set(&self, subject: &mut S, setting: Setting);
    fn blend(&self, subject: &mut S, blend: &Blend, whole: Size);
    fn default(&self) -> Option<Setting>;
    fn in_effect(&self, subject: &S, view: &NodeView<'_>) -> Option<Setting>;
    fn is_secret(&self, subject: &S) -> bool;
}

const ITS_OWN: &str = "a key is only given the settings that it made";

impl<T: 'static> Values for Form<T> {
    fn read(&self, value: &Data, reader: &mut Reader<'_>) -> Read<Setting> {
        Ok(Setting(Box::new((self.read)(value, reader)?)))
    }

    fn write(&self, setting: &Setting) -> Data {
        (self.write)(setting.0.downcast_ref().expect(ITS_OWN))
    }

    fn split(&self, setting: &Setting) -> Option<Blend> {
        (self.blending.as_ref()?.split)(setting.0.downcast_ref().expect(ITS_OWN))
    }
}

type Getter<S, T> = Box<dyn Fn(&S) -> T + Send + Sync>;
type Setter<S, T> = Box<dyn Fn(&mut S, T) + Send + Sync>;

/// The functions of a [`Key`].
struct Direct<S: ?Sized, T> {
    get: Getter<S, T>,
    set: Setter<S, T>,
    default: Option<fn() -> T>,
    in_effect: Option<fn(&S, &NodeView<'_>) -> T>,
    is_secret: Option<fn(&S) -> bool>,
    blending: Option<Blending<T>>,
}

impl<S: ?Sized, T: 'static> Access<S> for Direct<S, T> {
    fn get(&self, subject: &S) -> Setting {
        Setting(Box::new((self.get)(subject)))
    }

    fn set(&self, subject: &mut S, setting: Setting) {
        (self.set)(subject, *setting.0.downcast().expect(ITS_OWN));
    }

    fn blend(&self, subject: &mut S, blend: &Blend, whole: Size) {
        if let Some(blending) = &self.blending {
            (self.set)(subject, (blending.join)(blend, whole));
        }
    }

    fn default(&self) -> Option<Setting> {
        Some(Setting(Box::new(self.default?())))
    }

    fn in_effect(&self, subject: &S, view: &NodeView<'_>) -> Option<Setting> {
        Some(Setting(Box::new(self.in_effect?(subject, view))))
    }

    fn is_secret(&self, subject: &S) -> bool {
        self.is_secret.is_some_and(|is_secret| is_secret(subject))
    }
}

/// The access to a key of an `S`, and the ways to that from what holds it.
struct Inside<S: ?Sized, Get, GetMut> {
    access: Arc<dyn Access<S>>,
    get: Get,
    get_mut: GetMut,
    blank: fn() -> Box<S>,
}

impl<O: ?Sized, S: ?Sized, Get, GetMut> Access<O> for Inside<S, Get, GetMut>
where
    Get: Fn(&O) -> Option<&S> + Send + Sync,
    GetMut: Fn(&mut O) -> Option<&mut S> + Send + Sync,
{
    fn get(&self, outer: &O) -> Setting {
        (self.get)(outer).map_or_else(|| self.access.get(&(self.blank)()), |inner| self.access.get(inner))
    }

    fn set(&self, outer: &mut O, setting: Setting) {
        if let Some(inner) = (self.get_mut)(outer) {
            self.access.set(inner, setting);
        }
    }

    fn blend(&self, outer: &mut O, blend: &Blend, whole: Size) {
        if let Some(inner) = (self.get_mut)(outer) {
            self.access.blend(inner, blend, whole);
        }
    }

    fn default(&self) -> Option<Setting> {
        self.access.default()
    }

    fn in_effect(&self, outer: &O, view: &NodeView<'_>) -> Option<Setting> {
        self.access.in_effect((self.get)(outer)?, view)
    }

    fn is_secret(&self, outer: &O) -> bool {
        (self.get)(outer).is_some_and(|inner| self.access.is_secret(inner))
    }
}

impl<S: ?Sized + 'static, T: 'static> From<Key<S, T>> for AnyKey<S> {
    fn from(Key { info, form, access }: Key<S, T>) -> Self {
        Self { info, values: Arc::new(form), access: Arc::new(access) }
    }
}

impl<S: ?Sized> Clone for AnyKey<S> {
    fn clone(&self) -> Self {
        Self { info: self.info.clone(), values: self.values.clone(), access: self.access.clone() }
    }
}

impl<S: ?Sized> Clone for Keys<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: ?Sized + 'static> Default for Keys<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: ?Sized, T> fmt::Debug for Key<S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Key").field(&self.info.name).finish()
    }
}

impl<S: ?Sized> fmt::Debug for Keys<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|key| key.info.name)).finish()
    }
}
