//! Children of which one is shown at a time.

use std::time::Duration;

use super::look::derefs_to;
use crate::builders::builders;
use crate::{
    Animation, Arrangement, CallbackId, Easing, Form, Handle, Interaction, Key, Keys, Kind, Length, Node, NodeId,
    Painter, Pose, Signal, Tabs, Ui, Widget, Work,
};

/// How one page gives way to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Transition {
    /// At once.
    #[default]
    None,
    /// A later page pushes in from the side towards which text is read, and an earlier one from the other.
    Slide,
    /// One fades into the other. What both have in common stays as it is.
    Fade,
}

/// Which child of a [`Pages`] or a [`Tabs`] is shown, and how it changes.
///
/// Each child that has no position is a page, and fills the node. Its `visible`, `inert`, `offset` and `opacity` are managed.
#[derive(Debug, PartialEq)]
pub struct Paging {
    selected: usize,
    transition: Transition,
    transition_duration: Duration,
    interval: Option<Duration>,
    turn_events: bool,
    /// Whether `selected` has been set since it was last followed.
    asked: bool,
    shown: Option<NodeId>,
    /// The page that is on its way out, and how it goes.
    leaving: Option<(NodeId, Transition)>,
    /// The timer that turns the page, and the interval for which it was set.
    timer: Option<(CallbackId, Duration)>,
    /// Whether the coming change goes forwards, whatever the indices are.
    onwards: bool,
}

impl Paging {
    pub(super) const ABOUT_TURNED: &str =
        "The `interval` brought a page, if `turn-events` is set; the value is its index.";
    const LEAST_INTERVAL: Duration = Duration::from_millis(100);

    pub(super) fn new() -> Self {
        Self {
            selected: 0,
            transition: Transition::None,
            transition_duration: Duration::from_millis(300),
            interval: None,
            turn_events: false,
            asked: false,
            shown: None,
            leaving: None,
            timer: None,
            onwards: false,
        }
    }

    /// The index of the page to show.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// Goes to a page by its index. One past the last shows the last.
    pub fn set_selected(&mut self, index: usize) {
        (self.selected, self.asked) = (index, true);
    }

    /// How one page gives way to another.
    pub fn transition(&self) -> Transition {
        self.transition
    }

    /// Sets how one page gives way to another. Pages take no pointer meanwhile.
    pub fn set_transition(&mut self, transition: Transition) {
        self.transition = transition;
    }

    /// How long a transition takes.
    pub fn transition_duration(&self) -> Duration {
        self.transition_duration
    }

    /// Sets how long a transition takes, which is 0.3 seconds by default.
    pub fn set_transition_duration(&mut self, duration: Duration) {
        self.transition_duration = duration;
    }

    /// The time after which the next page comes by itself.
    pub fn interval(&self) -> Option<Duration> {
        self.interval
    }

    /// Has the next page come after this long, at least a tenth of a second, and the first after the last.
    pub fn set_interval(&mut self, interval: impl Into<Option<Duration>>) {
        self.interval = interval.into().map(|interval| interval.max(Self::LEAST_INTERVAL));
    }

    /// Whether it reports each page that the interval brings.
    pub fn turn_events(&self) -> bool {
        self.turn_events
    }

    /// Has it report each page that the interval brings, by [`Pages::TURNED`] or [`Tabs::TURNED`], unless it is hidden.
    pub fn set_turn_events(&mut self, reported: bool) {
        self.turn_events = reported;
    }

    pub(super) fn keys() -> Keys<Self> {
        let transitions = [("none", Transition::None), ("slide", Transition::Slide), ("fade", Transition::Fade)];
        Keys::new()
            .with_key(
                Key::new(
                    "selected",
                    "The index of the page that is shown, from 0.",
                    Form::index(),
                    Self::selected,
                    Self::set_selected,
                )
                .editable(),
            )
            .with_key(Key::new(
                "transition",
                "How one page gives way to the next.",
                Form::choice("transition", &transitions),
                Self::transition,
                Self::set_transition,
            ))
            .with_key(Key::new(
                "transition-duration",
                "The seconds that a transition takes.",
                Form::seconds(Duration::ZERO),
                Self::transition_duration,
                Self::set_transition_duration,
            ))
            .with_key(Key::new(
                "interval",
                "The seconds after which the next page comes by itself.",
                Form::seconds(Self::LEAST_INTERVAL).optional(),
                Self::interval,
                Self::set_interval,
            ))
            .with_key(Key::new(
                "turn-events",
                "Has it fire `turned` for each page that the `interval` brings, as for proof of play.",
                Form::flag(),
                Self::turn_events,
                Self::set_turn_events,
            ))
    }

    pub(super) fn is_turning(&self) -> bool {
        self.leaving.is_some()
    }

    /// Mixes pages that fade, keeps those that slide inside the node, and keeps pointers away from both.
    pub(super) fn paint(&self, painter: &mut Painter<'_>) {
        let Some((_, transition)) = self.leaving else { return };
        match transition {
            Transition::Fade => painter.cross_fade_children(),
            Transition::Slide | Transition::None => painter.set_clip(painter.rect()),
        }
        painter.intercept(painter.rect());
    }

    fn of(ui: &Ui, node: NodeId) -> Option<&Self> {
        ui.downcast::<Pages>(node).map(|pages| &ui[pages].0).or(ui.downcast::<Tabs>(node).map(|tabs| &**ui[tabs]))
    }

    fn change(ui: &mut Ui, node: NodeId, change: impl Fn(&mut Self)) {
        if let Some(pages) = ui.downcast::<Pages>(node) {
            change(&mut ui[pages]);
        } else if let Some(tabs) = ui.downcast::<Tabs>(node) {
            change(&mut ui[tabs]);
        }
    }

    /// `tabs` is how many can be selected even if they have no page.
    pub(super) fn update(ui: &mut Ui, node: NodeId, tabs: usize) {
        let (pages, Some(was)) = (pages_of(ui, node), Self::of(ui, node).map(|own| Self { ..*own })) else { return };
        let Some(last) = pages.len().max(tabs).checked_sub(1) else { return };
        let old = pages.iter().position(|&other| Some(other) == was.shown);
        // The page stays while others come and go around it.
        let index = old.filter(|_| !was.asked).unwrap_or(was.selected).min(last);
        let (page, mut leaving) = (pages.get(index).copied(), was.leaving.filter(|(page, _)| pages.contains(page)));
        if page != was.shown {
            let arriving = old.map(|old| pages[old]).filter(|_| was.is_turning());
            for stopped in leaving.take().map(|(page, _)| page).into_iter().chain(arriving) {
                ui.stop_animations(stopped);
                come_to_rest(ui, stopped);
            }
            if let Some((old, new)) = old.zip(page).filter(|_| was.transition != Transition::None) {
                leaving = Some((pages[old], was.transition));
                was.turn(ui, node, [pages[old], new], was.onwards || old < index);
            }
        }
        let next = pages.get((index + 1) % pages.len().max(1)).copied();
        for &other in &pages {
            ui.set_upcoming(other, Some(other) == next);
            let visible = [page, leaving.map(|(page, _)| page)].contains(&Some(other));
            if ui[other].visible() != visible {
                ui[other].set_visible(visible);
            }
        }
        let restarts = page != was.shown || was.timer.map(|(_, interval)| interval) != was.interval;
        let timer = if restarts { was.restart_timer(ui, node) } else { was.timer };
        let now = Self { selected: index, asked: false, shown: page, leaving, timer, onwards: false, ..was };
        if now != was {
            Self::change(ui, node, |own| *own = Self { ..now });
        }
    }

    fn turn(&self, ui: &mut Ui, node: NodeId, [old, new]: [NodeId; 2], forwards: bool) {
        let side = if forwards == ui.view(node).is_right_to_left() { -1.0 } else { 1.0 };
        let (width, slid) = (ui.view(node).rect().width, |by| Pose::new().with_offset(by, Length::Units(0.0)));
        let [before, rest, after] = match self.transition {
            Transition::Slide => [side * width, 0.0, -side * width].map(slid),
            _ => [0.0, 1.0, 0.0].map(|opacity| Pose::new().with_opacity(opacity)),
        };
        let between = |from, to| Animation::between(self.transition_duration, from, to).with_easing(Easing::EaseInOut);
        ui[old].set_inert(true);
        ui.animate(new, between(before, rest.clone()));
        ui.animate_then(old, between(rest, after), move |ui| {
            come_to_rest(ui, old);
            Self::change(ui, node, |own| own.leaving = None);
        });
    }

    fn restart_timer(&self, ui: &mut Ui, node: NodeId) -> Option<(CallbackId, Duration)> {
        if let Some((timer, _)) = self.timer {
            ui.remove_callback(timer);
        }
        let turn = move |ui: &mut Ui| {
            let count = ui.get(node).map_or(0, |_| pages_of(ui, node).len());
            Self::change(ui, node, |own| {
                own.set_selected((own.selected + 1) % count.max(1));
                (own.onwards, own.timer) = (true, None);
            });
            if count > 0 {
                Self::report_turn(ui, node);
            }
        };
        self.interval.map(|interval| (ui.after(interval, turn), interval))
    }

    fn report_turn(ui: &mut Ui, node: NodeId) {
        let Some(index) = Self::of(ui, node).filter(|own| own.turn_events).map(Self::selected) else { return };
        if std::iter::successors(Some(node), |&own| ui.parent(own)).any(|own| !ui[own].visible()) {
            return;
        }
        if let Some(pages) = ui.downcast::<Pages>(node) {
            ui.emit(pages, Pages::TURNED, index);
        } else if let Some(tabs) = ui.downcast::<Tabs>(node) {
            ui.emit(tabs, Tabs::TURNED, index);
        }
    }
}

fn pages_of(ui: &Ui, node: NodeId) -> Vec<NodeId> {
    Work::Layout.spend(ui.children(node).len(), 60);
    ui.children(node).filter(|&child| ui[child].position().is_none() && ui[child].overlay().is_none()).collect()
}

fn come_to_rest(ui: &mut Ui, page: NodeId) {
    ui[page].set_offset(0.0, 0.0);
    ui[page].set_opacity(1.0);
    ui[page].set_inert(false);
}

impl Ui {
    /// Goes to the page that is this node or holds it, in each [`Pages`] or [`Tabs`] above it. Tells whether there is one.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn show_page(&mut self, node: impl Into<NodeId>) -> bool {
        let (mut page, mut found) = (node.into(), false);
        while let Some(parent) = self.parent(page) {
            if let Some(index) =
                Paging::of(self, parent).and_then(|_| pages_of(self, parent).iter().position(|&other| other == page))
            {
                Paging::change(self, parent, |own| own.set_selected(index));
                found = true;
            }
            page = parent;
        }
        found
    }
}

/// Shows one of its children at a time. It derefs to its [`Paging`].
///
/// ```
/// use rimlight::{Button, Label, Pages, Transition, Ui};
///
/// let mut ui = Ui::new();
/// let pages = ui.add(ui.root(), Pages::new().with_transition(Transition::Slide).with_size(300.0, 200.0));
/// let (start, done) = (ui.add(pages, Button::new("Start")), ui.add(pages, Label::new("Done")));
/// ui.on(start, Button::CLICKED, move |ui, ()| _ = ui.show_page(done));
/// ```
#[derive(Debug)]
pub struct Pages(Paging);

impl Pages {
    /// The [interval](Paging::set_interval) brought the page with this index. It needs [`Paging::set_turn_events`].
    pub const TURNED: Signal<Self, usize> = Signal::new("turned");

    /// A node with no pages yet.
    pub fn new() -> Node<Self> {
        Node::new(Self(Paging::new()))
    }
}

/// Gives a node the builders of the [`Paging`] that its widget derefs to.
macro_rules! paging_builders {
    ($name:ident) => {
        impl Node<$name> {
            builders! { Paging:
                with_selected = set_selected(index: usize);
                with_transition = set_transition(transition: Transition);
                with_transition_duration = set_transition_duration(duration: Duration);
                with_interval = set_interval(interval: Duration);
                with_turn_events = set_turn_events(reported: bool);
            }
        }
    };
}

pub(super) use paging_builders;

paging_builders!(Pages);
derefs_to!(Pages.0: Paging);

impl Pages {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("pages", "Shows one of its children at a time.", Self::new)
            .with_keys(Paging::keys(), |own| &own.0, |own| &mut own.0)
            .with_signal(Self::TURNED, Paging::ABOUT_TURNED)
    }
}

impl Widget for Pages {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.0.paint(painter);
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Fill
    }

    fn update(ui: &mut Ui, node: Handle<Self>) {
        Paging::update(ui, node.into(), 0);
    }

    fn interaction(&self) -> Interaction {
        if self.is_turning() { Interaction::Pointer } else { Interaction::None }
    }

    fn semantics(&self) -> crate::Semantics {
        crate::Semantics::default().with_value(crate::Value::Index(Some(self.selected)))
    }

    fn kind(&self) -> &'static str {
        "pages"
    }
}
