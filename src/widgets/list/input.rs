//! What pointers and keys do to a list's selection and its scroll.

use super::{Host, List, News, RowSelection};
use crate::widgets::look::is_plain;
use crate::{Action, Context, Event, Handle, KeyEvent, Modifiers, PointerEvent, Ui, Value};

/// What picking a row does to a selection of several.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    /// It alone is selected, by so many clicks.
    Alone(u32),
    Toggle,
    /// The rows from the pivot to it are selected, and those that were stay so or not.
    Extend {
        keeps: bool,
    },
    /// Only the keyboard goes there.
    Pass,
}

impl Manner {
    fn of(modifiers: Modifiers, with_primary: Self, plain: Self) -> Self {
        match (modifiers.contains(Modifiers::SHIFT), modifiers.contains(Modifiers::PRIMARY)) {
            (true, keeps) => Self::Extend { keeps },
            (false, true) => with_primary,
            (false, false) => plain,
        }
    }

    /// A finger has no Control key, so each tap toggles.
    pub fn of_click(at: &PointerEvent, is_multiple: bool) -> Self {
        let plain = if is_multiple && at.pointer.is_touch() { Self::Toggle } else { Self::Alone(at.count) };
        Self::of(at.modifiers, Self::Toggle, plain)
    }
}

impl List {
    fn select(&mut self, index: usize, manner: Manner) -> News {
        let (before, old) = (self.selected(), self.selection.clone());
        self.selected = Some(index);
        match manner {
            _ if !self.multiple => {}
            Manner::Alone(_) => (self.selection, self.pivot) = ([index].into(), Some(index)),
            Manner::Toggle => {
                self.selection.toggle(index);
                self.pivot = Some(index);
            }
            Manner::Extend { keeps } => {
                let pivot = self.pivot.filter(|&pivot| pivot < self.count).or(before).unwrap_or(index);
                (self.selection, self.pivot) = (if keeps { old.clone() } else { RowSelection::default() }, Some(pivot));
                self.selection.add(pivot.min(index)..pivot.max(index) + 1);
            }
            Manner::Pass => {}
        }
        let keeps_others = matches!(manner, Manner::Toggle | Manner::Extend { keeps: true });
        let changed = (before != Some(index)).then_some(index);
        News { changed, is_selection_new: self.selection != old, keeps_others, ..News::default() }
    }

    fn pick(&mut self, index: usize, manner: Manner, context: &mut Context<'_>) -> News {
        self.wanted = Some(index);
        context.reveal(self.box_in_view(index, context));
        self.select(index, manner)
    }

    /// Goes to a row as an arrow key does.
    pub(in crate::widgets) fn go_to<W: Host>(&mut self, index: usize, context: &mut Context<'_>) {
        let news = self.pick(index, Manner::Alone(1), context);
        Self::tell::<W>(news, context);
    }

    /// Selects the row that a context menu is asked for, without a click. Among several that are selected, they all stay so.
    pub(super) fn point_at<W: Host>(ui: &mut Ui, list: Handle<W>, index: usize) {
        let own = ui[list].list_mut();
        own.menu_row = Some(index);
        if own.selectable {
            let news = own.select(index, if own.selection.contains(index) { Manner::Pass } else { Manner::Alone(1) });
            W::report(ui, list, news);
        }
    }

    fn key(&mut self, event: &KeyEvent, context: &mut Context<'_>) -> Option<News> {
        let (modifiers, primary) = (event.modifiers(), Modifiers::PRIMARY);
        let is_selecting = [Modifiers::SHIFT, primary, Modifiers::SHIFT | primary].contains(&modifiers);
        if !(is_plain(event) || event.is_down() && self.multiple && is_selecting) {
            return None;
        }
        let page = match self.measures_rows() {
            true => self.on_screen(context).len().saturating_sub(2),
            false => (context.content_rect().height / self.pitch(context)) as usize,
        };
        let index = match (event.key(), self.selected()) {
            ("a" | "A", _) if modifiers == primary => {
                let old = std::mem::replace(&mut self.selection, (0..self.count).into());
                return Some(News { is_selection_new: old != self.selection, ..News::default() });
            }
            (" ", Some(index)) if self.multiple => {
                return Some(self.pick(index, Manner::of(modifiers, Manner::Toggle, Manner::Toggle), context));
            }
            ("Enter" | " ", Some(index)) if is_plain(event) => {
                return Some(News { clicked: Some(index), ..self.pick(index, Manner::Pass, context) });
            }
            ("Home", _) => 0,
            ("End", _) => usize::MAX,
            ("ArrowDown" | "ArrowUp" | "PageDown" | "PageUp", None) => self.on_screen(context).start,
            ("ArrowDown", Some(index)) => index + 1,
            ("ArrowUp", Some(index)) => index.saturating_sub(1),
            ("PageDown", Some(index)) => index.saturating_add(page.max(1)),
            ("PageUp", Some(index)) => index.saturating_sub(page.max(1)),
            _ => return None,
        };
        Some(self.pick(index.min(self.count - 1), Manner::of(modifiers, Manner::Pass, Manner::Alone(1)), context))
    }

    fn tell<W: Host>(news: News, context: &mut Context<'_>) {
        if news != News::default() {
            Self::afterwards::<W>(context, move |ui, list| W::report(ui, list, news));
        }
    }

    /// Has `job` run with the node once this event has been dealt with, if that is still there.
    pub(in crate::widgets) fn afterwards<W: Host>(
        context: &mut Context<'_>,
        job: impl FnOnce(&mut Ui, Handle<W>) + 'static,
    ) {
        let node = context.node();
        context.defer(move |ui| {
            if let Some(list) = ui.get(node).and_then(|_| ui.downcast(node)) {
                job(ui, list);
            }
        });
    }

    pub(in crate::widgets) fn event_in<W: Host>(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let before = (self.scroll_events || context.is_heard(W::SCROLLED)).then(|| self.shown_rows(context));
        let news = match event {
            Event::Key(key) if context.is_focused() && self.selectable && self.count > 0 => self.key(key, context),
            &Event::Action(Action::SetValue(Value::Index(Some(index)))) if self.selectable && index < self.count => {
                let manner = self.manner.take().unwrap_or(Manner::Toggle);
                let is_click = !self.multiple || matches!(manner, Manner::Alone(_));
                let (clicked, is_double) = (is_click.then_some(index), manner == Manner::Alone(2));
                Some(News { clicked, is_double, ..self.pick(index, manner, context) })
            }
            _ => None,
        };
        match news {
            Some(news) => Self::tell::<W>(news, context),
            None if !self.scroller.event(event, context, self.scroll_bars) => return false,
            None => {
                self.wanted = None;
                match event {
                    Event::Reveal(_) => self.anchor.note_revealing(),
                    _ => self.anchor.note_scrolling(),
                }
            }
        }
        if let Some(before) = before {
            Self::afterwards::<W>(context, move |ui, list| {
                ui.update_layout();
                let shown = ui.get(list).and_then(|own| own.list().shown_rows(&ui.view(list)));
                if let Some(shown) =
                    shown.filter(|now| before.is_none_or(|old| (old.first, old.last) != (now.first, now.last)))
                {
                    ui.emit(list, W::SCROLLED, shown);
                }
            });
        }
        true
    }
}
