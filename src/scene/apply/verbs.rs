//! What each step does.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::append::APPEND;
use super::events::{Answer, GOT, SCREENSHOT};
use super::expect::{self, EXPECT};
use super::pointing::{PLACE, POINTING, at, pixels, point};
use super::raw_input::{self, INPUT};
use super::structure::INCLUDE;
use super::{Batch, Query, animation, bound};
use crate::error::{quote, unknown};
use crate::property::{ANY, Data, Entry, Fault, NULL, Read, Syntax};
use crate::work::{self, Work};
use crate::{Form, Input, KeyInfo, Moment, NodeId, Pages, PixelSize, Shortcut, Tabs, Tree, Ui, Wheel, limits};

#[cfg_attr(not(feature = "schema"), expect(dead_code, reason = "only the schema describes a step"))]
pub struct Verb {
    pub name: &'static str,
    /// One line on what it does.
    pub about: &'static str,
    /// The value of its own key.
    pub form: fn() -> Syntax,
    pub others: Others,
    /// Is given the whole step, and the value of its own key.
    pub(super) plan: for<'a> fn(&mut Batch<'a>, &'a Data, &'a Data) -> Read<()>,
}

/// A step's keys beside its verb.
#[cfg_attr(not(feature = "schema"), expect(dead_code, reason = "only the schema describes a step"))]
pub enum Others {
    Table(fn() -> Syntax),
    /// The keys of a node.
    Keys,
    /// Those of an animation.
    Animation,
    /// Those that the kinds take for `append`.
    Appended,
}

pub(super) const ALONE: Others = Others::Table(|| Syntax::Table(Vec::new()));
impl Verb {
    /// Whether it acts as the user or the clock would.
    #[cfg(feature = "data")]
    pub fn is_input(&self) -> bool {
        [WAIT, "click", "press", "move", "release", "wheel", "type", "compose", "key", INPUT].contains(&self.name)
    }

    #[cfg(feature = "data")]
    pub fn is_for_scripts(&self) -> bool {
        [EXPECT, INCLUDE].contains(&self.name)
    }
}

const ID: fn() -> Syntax = || Syntax::Text;
/// A minimised window reports a side of zero, which changes nothing.
const LONGEST_SIDE: i32 = PixelSize::MAX_SIDE as i32;
const WAIT: &str = "wait";

const VERBS: &[Verb] = &[
    Verb {
        name: "set",
        about: "Replaces each key given on the node with this id; `null` restores a default.",
        form: ID,
        others: Others::Keys,
        plan: |batch, step, id| batch.set(batch.named(id)?, step.keys("")?, &["set"]),
    },
    Verb {
        name: EXPECT,
        about: "An error unless the node with this id has each key given, or an event with these fields has fired.",
        form: expect::syntax,
        others: Others::Table(|| Syntax::Map(Box::new([Syntax::Text, Syntax::Anything]), ANY)),
        plan: expect::plan,
    },
    Verb {
        name: "get",
        about: "Fires the event `got`, with the keys that the node with this id has now.",
        form: ID,
        others: Others::Table(|| {
            let names = Syntax::Like("key", &["visible"]).list(0, ANY);
            Syntax::Table(vec![KeyInfo::new("keys", "The names of the keys to give; all by default.", names)])
        }),
        plan: get,
    },
    Verb {
        name: "add",
        about: "Appends `node` to the node with this id.",
        form: ID,
        others: Others::Table(|| Syntax::Table(vec![KeyInfo::new("node", "The node to add.", Syntax::Node).needed()])),
        plan: |batch, step, parent| {
            let parent = batch.named(parent)?;
            beside(step, "add", ["node"])?;
            batch.add(parent, step.required("node")?)
        },
    },
    Verb {
        name: APPEND,
        about: "Adds to the end of the list, table, tree or chart with this id.",
        form: ID,
        others: Others::Appended,
        plan: |batch, step, id| batch.append(step, id),
    },
    Verb {
        name: "remove",
        about: "Removes the node with this id, and all below it.",
        form: ID,
        others: ALONE,
        plan: |batch, step, id| match batch.named(step.fields(["remove"])?[0])? {
            node if node == batch.root() => Err(id.fault("the root cannot be removed")),
            node => {
                batch.remove(node);
                Ok(())
            }
        },
    },
    Verb {
        name: "animate",
        about: "Starts an animation on the node with this id.",
        form: ID,
        others: Others::Animation,
        plan: |batch, step, id| {
            let node = batch.named(id)?;
            let subject = batch.subject(node);
            let start = animation::read(step, &["animate"], &subject)?;
            animation::check_colors(step, batch)?;
            batch.check_is_unbound(node, &animation::destination(step, &subject))?;
            batch.change_node(node, |ui, node| start.on(ui, node));
            batch.report_keys(node, animation::destination(step, &subject));
            Ok(())
        },
    },
    Verb {
        name: "page",
        about: "Turns to the page that is, or holds, the node with this id.",
        form: ID,
        others: ALONE,
        plan: |batch, step, id| {
            let page = alone(step, "page", |id| batch.named(id))?;
            let has_pages = |kind: &crate::KindInfo| kind.is::<Pages>() || kind.is::<Tabs>();
            if !batch.lineage(page).skip(1).any(|above| has_pages(&batch.subject(above).kind)) {
                return Err(id.fault(format!("{} is not inside `pages` or `tabs`", quote(id.string()?))));
            }
            batch.act(page, |ui, page| _ = ui.show_page(page));
            Ok(())
        },
    },
    Verb {
        name: "reveal",
        about: "Scrolls the node with this id into view.",
        form: ID,
        others: Others::Table(|| {
            Syntax::Table(vec![
                KeyInfo::new("row", "The index of the row of a list to scroll to, from 0.", Form::index().syntax),
                KeyInfo::new("item", "The key of the item of a tree to open the way to, and scroll to.", Syntax::Text),
            ])
        }),
        plan: reveal,
    },
    Verb {
        name: "resize",
        about: "Changes the screen to [width, height] in pixels; in a window, asks for that size.",
        form: || Syntax::Whole(0, LONGEST_SIDE).list(2, 2),
        others: Others::Table(|| {
            let about = "The display's scale factor; a window keeps its own.";
            Syntax::Table(vec![KeyInfo::new("scale", about, Syntax::number(limits::SCALE_FACTOR.range()))])
        }),
        plan: resize,
    },
    Verb {
        name: "now",
        about: "Sets the wall clock to this date and time; a live screen sets it back.",
        form: || Syntax::Like("time", &["2024-12-31T18:30+01:00"]),
        others: ALONE,
        plan: |batch, step, _| {
            alone(step, "now", Data::parsed::<Moment>).map(|now| batch.act(batch.root(), move |ui, _| ui.set_now(now)))
        },
    },
    Verb {
        name: WAIT,
        about: "Advances the clock by seconds; on a live screen, holds back the steps after it.",
        form: || Form::seconds(Duration::ZERO).syntax,
        others: ALONE,
        plan: |batch, step, _| {
            alone(step, WAIT, Data::seconds).map(|time| batch.act(batch.root(), move |ui, _| ui.advance(time)))
        },
    },
    Verb {
        name: "click",
        about: "Clicks the node with this id, or [x, y] in screen pixels.",
        form: PLACE,
        others: POINTING,
        plan: |batch, step, _| point(batch, step, "click", Ui::click_at),
    },
    Verb {
        name: "press",
        about: "Presses on the node with this id, or at [x, y] in screen pixels.",
        form: PLACE,
        others: POINTING,
        plan: |batch, step, _| point(batch, step, "press", |ui, pointer, at| ui.input(Input::Press(pointer, at))),
    },
    Verb {
        name: "move",
        about: "Moves the pointer to the node with this id, or to [x, y] in screen pixels.",
        form: PLACE,
        others: POINTING,
        plan: |batch, step, _| point(batch, step, "move", |ui, pointer, at| ui.input(Input::Move(pointer, at))),
    },
    Verb {
        name: "release",
        about: "Lets go on the node with this id, or at [x, y] in screen pixels.",
        form: PLACE,
        others: POINTING,
        plan: |batch, step, _| point(batch, step, "release", |ui, pointer, at| ui.input(Input::Release(pointer, at))),
    },
    Verb {
        name: "wheel",
        about: "Turns the wheel over the node with this id, or at [x, y] in screen pixels.",
        form: PLACE,
        others: Others::Table(|| {
            Syntax::Table(vec![
                KeyInfo::new("by", "How far it scrolls, as [x, y] in screen pixels.", pixels()).needed(),
            ])
        }),
        plan: |batch, step, place| {
            beside(step, "wheel", ["by"])?;
            let by = step.required("by")?;
            let [x, y] = by
                .pair("[x, y]", |pixels| pixels.number(limits::COORDINATE.range()))
                .map_err(|fault| fault.in_key("by"))?;
            at(batch, place, move |ui, at| ui.input(Input::Wheel(at, Wheel::Pixels(x, y))))
        },
    },
    Verb {
        name: "type",
        about: "Strikes a key for each grapheme of this text.",
        form: || Syntax::Text,
        others: ALONE,
        plan: |batch, step, _| {
            batch.bound.note_act();
            alone(step, "type", Data::string).map(|text| batch.change(move |ui| _ = ui.type_keys(text)))
        },
    },
    Verb {
        name: "compose",
        about: "Shows this in the focused field, as what an input method is composing.",
        form: || Syntax::Text,
        others: ALONE,
        plan: |batch, step, _| {
            let compose = |text: &str| Input::Compose(text.to_owned(), Some(text.len()..text.len()));
            alone(step, "compose", Data::string)
                .map(compose)
                .map(|input| batch.act(batch.root(), |ui, _| _ = ui.input(input)))
        },
    },
    Verb {
        name: "key",
        about: "Strikes a key by its name, such as `Enter` or `Shift+Tab`.",
        form: || Form::shortcut().syntax,
        others: ALONE,
        plan: |batch, step, _| {
            alone(step, "key", Data::parsed::<Shortcut>)
                .map(|key| batch.act(batch.root(), move |ui, _| _ = ui.strike(&key)))
        },
    },
    Verb {
        name: INPUT,
        about: "Gives one report of a device, as a recording does.",
        form: raw_input::syntax,
        others: ALONE,
        plan: raw_input::plan,
    },
    Verb {
        name: "clipboard",
        about: "Puts this text on the clipboard.",
        form: || Syntax::Text,
        others: ALONE,
        plan: |batch, step, _| {
            alone(step, "clipboard", Data::string).map(|text| batch.change(|ui| ui.clipboard().set_text(text)))
        },
    },
    Verb {
        name: SCREENSHOT,
        about: "If true, fires the event `screenshot`, with the screen as a PNG in Base64.",
        form: || Syntax::Flag,
        others: ALONE,
        plan: screenshot,
    },
    Verb {
        name: INCLUDE,
        about: "Stands for the steps in this file. It needs a line of its own, in a file of steps.",
        form: || Syntax::Text,
        others: ALONE,
        plan: |_, step, _| Err(step.fault("`include` works only on a line of its own, in a file of steps")),
    },
    Verb {
        name: "focus",
        about: "Moves the focus to the node with this id; `null` drops it.",
        form: || Syntax::Text.or(Syntax::Null),
        others: ALONE,
        plan: |batch, step, id| {
            match alone(step, "focus", |id| id.optional(|id| batch.named(id)))? {
                Some(node) => batch.act(node, |ui, node| {
                    if !ui.set_focus(node) {
                        warn!("{} cannot take the focus", quote(id.as_str().unwrap_or_default()));
                    }
                }),
                None => batch.act(batch.root(), |ui, _| ui.clear_focus()),
            }
            Ok(())
        },
    },
    Verb {
        name: "quit",
        about: "If true, closes the window or ends the script.",
        form: || Syntax::Flag,
        others: ALONE,
        plan: |batch, step, _| {
            if alone(step, "quit", Data::boolean)? {
                batch.change(Ui::quit);
            }
            Ok(())
        },
    },
];

pub fn all() -> impl Iterator<Item = &'static Verb> {
    VERBS.iter().chain(bound::VERBS)
}

/// A step's verb, and the value of that. `set` and `expect` come first, so a key of a node may have the name of a verb.
pub fn verb(step: &Data) -> Option<(&'static Verb, &Data)> {
    all().find_map(|verb| Some((verb, step.get(verb.name)?)))
}

/// How long a step holds back those after it.
pub fn pause(step: &Data) -> Option<Duration> {
    verb(step).filter(|(verb, _)| verb.name == WAIT)?.1.seconds().ok()
}

/// The same, or else what is wrong with the step.
pub(super) fn required_verb(step: &Data) -> Read<(&'static Verb, &Data)> {
    let entries = step.keys(r#"a step such as {"set": "ID", "text": "new"}"#)?;
    verb(step).ok_or_else(|| {
        let names = Vec::from_iter(all().map(|verb| verb.name));
        match entries.first() {
            Some(first) => Fault::new(first.at, unknown("step", &first.key, names)),
            None => step.fault(format!("this step is empty; it needs one of the keys {}", names.join(", "))),
        }
    })
}

/// Whether a step only changes the data. The tree follows a run of such steps as one.
pub(super) fn is_of_data(step: &Data) -> bool {
    verb(step).is_some_and(|(verb, _)| bound::changes_data(verb))
}

/// Whether a step has this verb.
pub fn is(name: &str, step: &Data) -> bool {
    step.get(name).is_some() && verb(step).is_some_and(|(verb, _)| verb.name == name)
}

/// Whether a step only asks, and changes nothing.
#[cfg(feature = "data")]
pub fn is_question(step: &Data) -> bool {
    verb(step).is_some_and(|(verb, _)| ["get", EXPECT, SCREENSHOT].contains(&verb.name))
}

/// The parts in which a line is played if it cannot be played at once.
pub fn runs(steps: &[Data]) -> impl Iterator<Item = &[Data]> {
    steps.chunk_by(|one, next| is_of_data(one) && is_of_data(next))
}

/// Checks some steps, and queues what they do.
pub fn plan<'a>(batch: &mut Batch<'a>, steps: &'a [Data]) -> Read<()> {
    batch.is_one_step = steps.len() == 1;
    steps.iter().try_for_each(|step| plan_one(batch, step))?;
    batch.refresh()
}

pub(super) fn plan_one<'a>(batch: &mut Batch<'a>, step: &'a Data) -> Read<()> {
    let (verb, value) = required_verb(step)?;
    if !bound::changes_data(verb) {
        batch.refresh()?;
    }
    (verb.plan)(batch, step, value)?;
    batch.end_step();
    step.afford(1000)
}

fn get<'a>(batch: &mut Batch<'a>, step: &'a Data, id: &'a Data) -> Read<()> {
    let ([keys], node) = (beside(step, "get", ["keys"])?, batch.named(id)?);
    let query = Query::new(batch.subject(node), batch.bound_names(node));
    let wanted = keys.optional(|keys| {
        keys.list("a list of the names of keys")?.iter().try_fold(Vec::new(), |mut names, name| {
            names.extend(Some(query.key(name)?).filter(|name| !names.contains(name)));
            Ok(names)
        })
    });
    let (wanted, asker) = (wanted.map_err(|fault| fault.in_key("keys"))?, batch.asker);
    batch.act(node, move |ui, node| {
        // Layout decides some keys, such as how far a view can be scrolled.
        if is_still_there(ui, node) {
            let keys = query.table(ui, node, wanted.as_deref());
            if Work::Events.spend(keys.bytes(), 2 * work::BYTE) {
                Answer { asker, value: keys }.give(ui, node, GOT);
            }
        }
    });
    Ok(())
}

fn screenshot<'a>(batch: &mut Batch<'a>, step: &'a Data, _: &'a Data) -> Read<()> {
    let asker = batch.asker;
    if alone(step, SCREENSHOT, Data::boolean)? {
        // A live screen gets its turn only between lines.
        if std::mem::replace(&mut batch.has_screenshot, true) {
            return Err(step.fault("a line may ask for only one screenshot"));
        }
        batch.act(batch.root(), move |ui, root| {
            if Work::Events.spend(ui.screen_size().area(), 30) {
                match ui.draw_aside(crate::PixelFormat::Rgba8888) {
                    Ok(picture) => {
                        Answer { asker, value: BASE64_STANDARD.encode(picture.to_png()).into() }
                            .give(ui, root, SCREENSHOT);
                    }
                    Err(error) => warn!("there is no screenshot: {error}"),
                }
            }
        });
    }
    Ok(())
}

fn resize<'a>(batch: &mut Batch<'a>, step: &'a Data, size: &'a Data) -> Read<()> {
    let [scale] = beside(step, "resize", ["scale"])?;
    let scale =
        scale.optional(|own| own.number(limits::SCALE_FACTOR.range())).map_err(|fault| fault.in_key("scale"))?;
    let side = |side: &Data| side.whole(0..=LONGEST_SIDE).map(i32::unsigned_abs);
    let [width, height] = size.pair("[width, height]", side).map_err(|fault| fault.in_key("resize"))?;
    if !PixelSize::new(width, height).fits_a_screen() {
        return Err(size.fault(PixelSize::screen_limits()).in_key("resize"));
    }
    batch.change(move |ui| {
        ui.set_screen_size(width, height);
        ui.set_scale_factor(scale.unwrap_or(ui.scale_factor()));
    });
    Ok(())
}

fn reveal<'a>(batch: &mut Batch<'a>, step: &'a Data, id: &'a Data) -> Read<()> {
    let [row, item] = beside(step, "reveal", ["row", "item"])?;
    let key = item.optional(Data::string).map_err(|fault| fault.in_key("item"))?;
    let (node, index) = (batch.named(id)?, index(row).map_err(|fault| fault.in_key("row"))?);
    let view = batch.subject(node).kind.item_view.as_ref().map(|view| view.of);
    if index.is_some() && view.is_none() {
        return Err(row.fault("only a list has rows"));
    }
    if key.is_some() && !batch.subject(node).kind.is::<Tree>() {
        return Err(item.fault("only a tree has items to reveal by key"));
    }
    batch.act(node, move |ui, node| {
        if let Some((key, tree)) = key.zip(ui.downcast::<Tree>(node))
            && !ui[tree].scroll_to_item(key)
        {
            warn!("the tree has no item with the key {}", quote(key));
        }
        if let Some((index, view)) = index.zip(view) {
            view(&mut ui[node]).show_row(index);
        }
        ui.reveal(node);
        if !is_still_there(ui, node) {
            return;
        }
        let is_row = |row: &crate::Node| row.overlay().is_none() && row.row_place() != crate::RowPlace::Header;
        let row = ui.children(node).find(|&row| is_row(&ui[row]) && Some(ui[row].row_index()) == index);
        if let Some(row) = row {
            ui.reveal(row);
        }
    });
    Ok(())
}

pub(super) fn index(value: &Data) -> Read<Option<usize>> {
    value.optional(|value| value.whole(0..=i32::MAX).map(|index| index as usize))
}

/// Reads the value of a step that has no other key.
pub fn alone<'a, T>(step: &'a Data, verb: &str, read: impl FnOnce(&'a Data) -> Read<T>) -> Read<T> {
    read(step.fields([verb])?[0]).map_err(|fault| fault.in_key(verb))
}

/// The value of each of `keys` in a step that has no further key but its verb.
pub(super) fn beside<'a, const N: usize>(step: &'a Data, verb: &str, keys: [&str; N]) -> Read<[&'a Data; N]> {
    let entries = step.entries().unwrap_or_default();
    match entries.iter().find(|entry| entry.key != verb && !keys.contains(&entry.key.as_str())) {
        Some(stray) => Err(stray.unknown([verb].into_iter().chain(keys))),
        None => Ok(keys.map(|key| Entry::find(entries, key).unwrap_or(&NULL))),
    }
}

/// A row goes only with the layout that follows a change of its list.
pub(super) fn is_still_there(ui: &mut Ui, node: NodeId) -> bool {
    ui.looks_different();
    ui.get(node).is_some()
}
