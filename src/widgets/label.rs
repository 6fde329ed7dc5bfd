//! Text with outlines and shadows.

use std::fmt;
use std::ops::{Deref, DerefMut, Range};

use super::look::{captioned, derefs_to_caption};
use super::text_field::{Host, SelectableText};
use crate::builders::builders;
use crate::{
    Context, EditMenu, Event, Form, Handle, Interaction, Key, Kind, Measurement, Measurer, Node, Painter, Part, Role,
    Semantics, Text, TextField, Ui, Widget,
};

/// Plain or rich text, of one line or several. It derefs to its [`Text`], and takes its font and colour from its [`Node`].
///
/// It wraps at the width that its size, or a row or a column, gives it; otherwise it does not wrap. Outlines and
/// shadows never move a glyph, and are not cut by its box.
///
/// ```
/// use rimlight::{Color, Label, Outline, Ui};
///
/// let rings = [Outline::new(3.0, Color::WHITE), Outline::new(2.0, Color::BLACK)];
/// let mut ui = Ui::new();
/// let title = ui.add(ui.root(), Label::new("Level 1").with_font_size(48.0).with_color(Color::RED).with_outlines(rings));
/// ui[title].set_text("Level 2");
/// assert!(ui.ink_bounds(title).unwrap().x < 0.0);
/// ```
#[derive(Clone)]
pub struct Label(Content);

/// It takes no more room than its `Text`.
enum Content {
    Plain(Text),
    Selectable(Box<dyn Selecting>),
}

/// All that a label calls of a [`SelectableText`] by itself. Only a program that makes one so links the editor.
trait Selecting {
    fn get(&self) -> &SelectableText;
    fn get_mut(&mut self) -> &mut SelectableText;
    fn boxed_clone(&self) -> Box<dyn Selecting>;
    fn paint(&self, painter: &mut Painter<'_>);
    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool;
    fn updater(&self) -> fn(&mut Ui, Handle<Label>);
}

impl Label {
    /// What lies behind selected text. Its `color` is that of the text.
    pub const SELECTION: Part = TextField::SELECTION;
    /// The bar from which keys select.
    pub const CARET: Part = Part::new("caret", "The bar from which keys select.");
    /// The drop at each end of a selection that a finger has made.
    pub const HANDLE: Part = TextField::HANDLE;
    /// The box of its menu.
    pub const MENU: Part = TextField::MENU;
    /// The box of each item in its menu.
    pub const ITEM: Part = TextField::ITEM;

    /// A label that shows `text`.
    pub fn new(text: impl AsRef<str>) -> Node<Self> {
        Node::new(Self(Content::Plain(Text::new(text))))
    }

    /// Whether the user can select and copy its text.
    pub fn selectable(&self) -> bool {
        self.selecting().is_some_and(|own| own.is_on)
    }

    /// Lets the user select and copy its text. It then takes the focus, and shows its selection while it has that.
    ///
    /// ```
    /// use rimlight::{Action, Label, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let serial = ui.add(ui.root(), Label::new("Serial 7741-B").with_selectable(true));
    /// ui[serial].set_selection(7..13);
    /// ui.perform(serial, Action::Copy);
    /// assert_eq!(ui.clipboard().text().as_deref(), Some("7741-B"));
    /// ```
    pub fn set_selectable(&mut self, selectable: bool) {
        if selectable != self.selectable() {
            let own = self.make_selecting();
            own.is_on = selectable;
            own.select(0..0);
        }
    }

    /// The selected bytes of its text. A new text keeps them only if nothing up to their end differs.
    pub fn selection(&self) -> Range<usize> {
        let [anchor, caret] = self.selecting().map_or([0, 0], SelectableText::ends);
        anchor.min(caret)..anchor.max(caret)
    }

    /// Selects [as in a field](TextField::set_selection), if it is selectable.
    pub fn set_selection(&mut self, range: Range<usize>) {
        if self.selectable() {
            self.make_selecting().select(range);
        }
    }

    /// The captions of the menu that it has while it is selectable, unless it has none.
    pub fn edit_menu(&self) -> Option<&EditMenu> {
        static ENGLISH: EditMenu = EditMenu::ENGLISH;
        self.selecting().map_or(Some(&ENGLISH), |own| own.field().edit_menu())
    }

    /// Sets the captions of Copy and Select all. With `None` there is no menu.
    pub fn set_edit_menu(&mut self, menu: impl Into<Option<EditMenu>>) {
        let menu = menu.into();
        if menu.as_ref() != self.edit_menu() {
            self.make_selecting().field_mut().set_edit_menu(menu);
        }
    }

    fn selecting(&self) -> Option<&SelectableText> {
        match &self.0 {
            Content::Plain(_) => None,
            Content::Selectable(own) => Some(own.get()),
        }
    }

    fn make_selecting(&mut self) -> &mut SelectableText {
        if let Content::Plain(text) = &mut self.0 {
            self.0 = Content::Selectable(Box::new(SelectableText::new::<Self>(std::mem::take(text))));
        }
        let Content::Selectable(own) = &mut self.0 else { unreachable!("it has just been made selectable") };
        own.get_mut()
    }

    pub(super) fn declare() -> Kind<Self> {
        Kind::new("label", "Text, with its outlines and shadows.", || Self::new(""))
            .with_key(Key::new(
                "selectable",
                "Lets the user select and copy its text.",
                Form::flag(),
                Self::selectable,
                Self::set_selectable,
            ))
            .with_key(Key::new(
                "edit-menu",
                "The captions of Copy and Select all in a selectable label's menu, or `none` for no menu.",
                EditMenu::form(),
                |own: &Self| own.edit_menu().cloned(),
                Self::set_edit_menu,
            ))
            .with_part(Self::SELECTION)
            .with_part(Self::CARET)
            .with_part(Self::HANDLE)
            .with_part(Self::MENU)
            .with_part(Self::ITEM)
    }
}

derefs_to_caption!(Label.0);

impl Node<Label> {
    builders! { Label:
        with_selectable = set_selectable(selectable: bool);
        with_edit_menu = set_edit_menu(menu: impl Into<Option<EditMenu>>);
    }
}

impl Widget for Label {
    fn paint(&self, painter: &mut Painter<'_>) {
        match &self.0 {
            Content::Plain(text) => painter.text(text, painter.content_rect()),
            Content::Selectable(own) => own.paint(painter),
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        measurer.text(&self.0)
    }

    fn interaction(&self) -> Interaction {
        if self.selectable() { Interaction::Text } else { Interaction::None }
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        match &mut self.0 {
            Content::Plain(_) => false,
            Content::Selectable(own) => own.event(event, context),
        }
    }

    fn update(ui: &mut Ui, label: Handle<Self>) {
        if let Content::Selectable(own) = &ui[label].0 {
            own.updater()(ui, label);
        }
    }

    fn semantics(&self) -> Semantics {
        let selection = self.selecting().filter(|own| own.is_on).map(SelectableText::ends);
        Semantics { selection, read_only: selection.is_some(), ..Semantics::new(Role::Label).with_name(self.text()) }
    }

    captioned!(0);

    fn kind(&self) -> &'static str {
        "label"
    }
}

impl Host for Label {
    fn field(&self) -> Option<&TextField> {
        self.selecting().map(SelectableText::field)
    }

    fn field_mut(&mut self) -> Option<&mut TextField> {
        match &mut self.0 {
            Content::Plain(_) => None,
            Content::Selectable(own) => Some(own.get_mut().field_mut()),
        }
    }
}

impl Selecting for SelectableText {
    fn get(&self) -> &Self {
        self
    }

    fn get_mut(&mut self) -> &mut Self {
        self
    }

    fn boxed_clone(&self) -> Box<dyn Selecting> {
        Box::new(self.clone())
    }

    fn paint(&self, painter: &mut Painter<'_>) {
        self.paint(painter);
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        self.event(event, context)
    }

    fn updater(&self) -> fn(&mut Ui, Handle<Label>) {
        |ui, label| {
            if Self::update(ui, label, Label::selecting) {
                let content = &mut ui[label].0;
                *content = Content::Plain(std::mem::take(&mut **content));
            }
        }
    }
}

impl Deref for Content {
    type Target = Text;

    fn deref(&self) -> &Text {
        match self {
            Self::Plain(text) => text,
            Self::Selectable(own) => own.get().text(),
        }
    }
}

impl DerefMut for Content {
    fn deref_mut(&mut self) -> &mut Text {
        match self {
            Self::Plain(text) => text,
            Self::Selectable(own) => own.get_mut().text_mut(),
        }
    }
}

impl Clone for Content {
    fn clone(&self) -> Self {
        match self {
            Self::Plain(text) => Self::Plain(text.clone()),
            Self::Selectable(own) => Self::Selectable(own.boxed_clone()),
        }
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Label").field(&*self.0).finish()
    }
}
