//! Text to edit.

mod bindings;
mod edit_menu;
mod editor;
mod filter;
mod handles;
mod history;
mod host;
mod keyboard;
mod keys;
mod menu;
mod menu_nodes;
mod paint;
mod pointer;
mod segments;
mod selectable;
mod view;
mod words;

pub use self::edit_menu::EditMenu;
pub use self::filter::TextFilter;
pub(super) use self::host::{Field, Host, Usage};
pub(super) use self::keys::ALIGNS;
pub(super) use self::paint::muted;
pub(super) use self::segments::digit_value;
pub(super) use self::selectable::SelectableText;

use std::cell::Cell;
use std::fmt;
use std::ops::Range;
use std::time::Duration;

use self::editor::Editor;
use self::handles::SelectionHandle;
use self::host::Access;
use self::menu::{OpenMenu, Opening};
use self::menu_nodes::MenuNodes;
use self::pointer::Grip;
use self::view::Composition;
use crate::builders::builders;
use crate::{
    Align, CallbackId, Caret, Context, Event, Handle, InputMode, Interaction, Measurement, Measurer, Node, Overflow,
    Painter, Part, PixelPoint, Point, Role, Semantics, Signal, Skin, States, Text, Theme, Ui, Value, VerticalAlign,
    Widget, Width,
};

/// Text to edit, on one line or several.
///
/// ```
/// use rimlight::{Input, Label, TextField, Ui};
///
/// let mut ui = Ui::new();
/// let name = ui.add(ui.root(), TextField::new().with_placeholder("Your name").with_max_length(20));
/// let greeting = ui.add(ui.root(), Label::new("").with_position(0.0, 50.0));
/// ui.on(name, TextField::CHANGED, move |ui, name| ui[greeting].set_text(format!("Hello, {name}")));
/// ui.set_focus(name);
/// ui.input(Input::Text("Ada".into()));
/// assert_eq!(ui[greeting].text(), "Hello, Ada");
/// ```
#[derive(Clone)]
pub struct TextField {
    editor: Editor,
    composition: Option<Composition>,
    /// The text as it is drawn: masked, and with the composition.
    shown: Text,
    placeholder: Text,
    /// An empty line. The field is measured by it, so that typing never changes its size.
    strut: Text,
    lines: u32,
    password: bool,
    invalid: bool,
    read_only: bool,
    input_mode: InputMode,
    align: Align,
    edit_menu: Option<EditMenu>,
    scroll: Point,
    /// Whether the caret is kept in view, as it is until the user scrolls away.
    follows_caret: bool,
    /// The x that moves up and down return to after a shorter line.
    column: Option<f32>,
    grip: Option<Grip>,
    /// Whether the right button went down on it, and no callback of its own used that.
    right_pressed: bool,
    /// Whether the selection is a finger's, and so has handles.
    has_handles: bool,
    menu: Option<OpenMenu>,
    attached: Attached,
    /// When the caret started to blink.
    active_at: Duration,
    /// The node's state, copied because a skin is not told of it.
    hovered: bool,
    focused: bool,
    right_to_left: bool,
    /// Whether the input that brought the focus is still being dealt with.
    gaining_focus: bool,
    /// Whether the text that comes next is that of a shortcut's key.
    declines_text: bool,
    usage: Usage,
    access: Access,
    is_edited: bool,
    /// What its host takes of the content box, at the left and at the right.
    margins: Cell<[f32; 2]>,
}

/// What a field has added to its `Ui`, for as long as it needs it.
#[derive(Default)]
struct Attached {
    /// At the start of the selection, and at its end.
    handles: Option<[Handle<SelectionHandle>; 2]>,
    menu: Option<MenuNodes>,
    menu_key: Option<CallbackId>,
    /// When and where a finger last left the field, a handle or the bar.
    last_lift: Option<(Duration, PixelPoint)>,
}

/// A copy of a field must not work the nodes of the original.
impl Clone for Attached {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl TextField {
    /// The hint that shows while it is empty.
    pub const PLACEHOLDER: Part = Part::new("placeholder", "The hint that shows while it is empty.");
    /// The bar at which text goes in.
    pub const CARET: Part = Part::new("caret", "The bar at which text goes in.");
    /// What lies behind selected text. Its `color` is that of the text.
    pub const SELECTION: Part =
        Part::new("selection", "What lies behind selected text. Its `color` is that of the text.");
    /// The bar that shows which of its lines are in view.
    pub const SCROLL_BAR: Part = super::scroller::SCROLL_BAR;
    /// The drop at each end of a selection that a finger has made.
    pub const HANDLE: Part = Part::new("handle", "The drop at each end of a selection that a finger has made.");
    /// The box of its menu of edits.
    pub const MENU: Part = Part::new("menu", "The box of its menu of edits.");
    /// The box of each edit in its menu, over the style of the kind `menu-item`. The one that the keys have reached is selected.
    pub const ITEM: Part = Part::new(
        "item",
        "The box of each edit in its menu, over the style of the kind `menu-item`. The one that the keys have reached is selected.",
    );
    /// The user changed the text to this.
    pub const CHANGED: Signal<Self, String> = Signal::new("changed");
    /// The user pressed Enter on this text. In a multiline field that takes [`PRIMARY`](crate::Modifiers::PRIMARY) too.
    pub const SUBMITTED: Signal<Self, String> = Signal::new("submitted");

    /// An empty field of one line.
    pub fn new() -> Node<Self> {
        Node::new(Self::hosted::<Self>(Usage::Alone))
    }

    /// The same for a `W` to hold.
    pub(super) fn hosted<W: Host>(usage: Usage) -> Self {
        let mut field = Self {
            editor: Editor::default(),
            composition: None,
            shown: Text::default().with_even_lines(true),
            placeholder: Text::default().with_overflow(Overflow::Ellipsis).with_even_lines(true),
            strut: Text::default(),
            lines: 3,
            password: false,
            invalid: false,
            read_only: false,
            input_mode: InputMode::default(),
            align: Align::default(),
            edit_menu: Some(EditMenu::new()),
            scroll: Point::ZERO,
            follows_caret: false,
            column: None,
            grip: None,
            right_pressed: false,
            has_handles: false,
            menu: None,
            attached: Attached::default(),
            active_at: Duration::ZERO,
            hovered: false,
            focused: false,
            right_to_left: false,
            gaining_focus: false,
            declines_text: false,
            usage,
            access: Access::of::<W>(),
            is_edited: false,
            margins: Cell::default(),
        };
        field.set_multiline(false);
        field
    }

    /// The text, without what an input method is still composing.
    pub fn text(&self) -> &str {
        self.editor.text()
    }

    /// Replaces the text, which loses control characters as pasted text does. Unless it is the same as before, there is
    /// then nothing to undo. The caret stays at its index, or at the end if it was there.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        if self.editor.set_text(text.as_ref()) {
            (self.composition, self.column, self.grip) = (None, None, None);
            self.close_overlays();
            self.refresh();
        }
    }

    /// Leaves nothing to undo or redo, as before a kiosk's next user.
    pub fn clear_history(&mut self) {
        self.editor.clear_history();
    }

    /// The selected bytes of the text. With nothing selected, both ends are at the caret.
    pub fn selection(&self) -> Range<usize> {
        self.editor.selection().range()
    }

    /// Selects from the start of `range` to its end, where the caret goes, and which may be the lesser. An index inside
    /// a grapheme goes to its start, and one past the text to its end.
    pub fn set_selection(&mut self, Range { start, end }: Range<usize>) {
        self.end_composition();
        self.editor.select(start, if start < end { Caret::after(end) } else { Caret::before(end) });
        (self.follows_caret, self.column) = (true, None);
    }

    /// Selects all the text.
    pub fn select_all(&mut self) {
        self.set_selection(0..self.text().len());
    }

    /// The byte at which the caret stands, which is one end of the selection.
    pub fn caret(&self) -> usize {
        self.editor.selection().caret.index()
    }

    /// The hint that shows while it is empty.
    pub fn placeholder(&self) -> &str {
        self.placeholder.text()
    }

    /// Sets the hint that shows while it is empty.
    pub fn set_placeholder(&mut self, placeholder: impl AsRef<str>) {
        self.placeholder.set_text(placeholder);
    }

    /// Whether its text is hidden.
    pub fn password(&self) -> bool {
        self.password
    }

    /// Shows a bullet for each grapheme, and keeps the text from the clipboard, screen readers and `Debug`. The signals
    /// still carry it.
    pub fn set_password(&mut self, password: bool) {
        self.password = password;
        self.refresh();
    }

    /// The most graphemes that the user can make it hold.
    pub fn max_length(&self) -> Option<usize> {
        self.editor.max_length
    }

    /// Sets the most graphemes that the user can make it hold. Text that the program sets is never cut.
    pub fn set_max_length(&mut self, graphemes: impl Into<Option<usize>>) {
        self.editor.max_length = graphemes.into();
    }

    /// Whether it is marked as wrong.
    pub fn invalid(&self) -> bool {
        self.invalid
    }

    /// Marks it as wrong, to the eye and to screen readers. It can still be edited and submitted.
    pub fn set_invalid(&mut self, invalid: bool) {
        self.invalid = invalid;
    }

    /// Whether its text wraps, and may have line breaks.
    pub fn multiline(&self) -> bool {
        self.editor.multiline()
    }

    /// Sets whether its text wraps, and may have line breaks.
    pub fn set_multiline(&mut self, multiline: bool) {
        self.editor.set_multiline(multiline);
        self.placeholder.set_max_lines((!multiline).then_some(1));
        self.placeholder.set_vertical_align(if multiline { VerticalAlign::Top } else { VerticalAlign::Center });
        self.refresh();
    }

    /// How many lines high a multiline field is where its height is `auto`.
    pub fn lines(&self) -> u32 {
        self.lines
    }

    /// Sets how many lines high a multiline field is where its height is `auto`: at least one, and three by default.
    pub fn set_lines(&mut self, lines: u32) {
        self.lines = lines.max(1);
    }

    /// Whether the user can only select and copy.
    pub fn read_only(&self) -> bool {
        self.read_only
    }

    /// Sets whether the user can only select and copy.
    pub fn set_read_only(&mut self, read_only: bool) {
        self.read_only = read_only;
        if read_only {
            self.end_composition();
        }
    }

    /// The on-screen keys that suit it.
    pub fn input_mode(&self) -> InputMode {
        self.input_mode
    }

    /// Sets which keys a docked [`Keyboard`](crate::Keyboard) shows for it. A number or a PIN also runs from left to
    /// right, whatever the node's direction.
    pub fn set_input_mode(&mut self, mode: InputMode) {
        self.input_mode = mode;
        self.orient();
    }

    /// Where the text and the placeholder sit between left and right.
    pub fn align(&self) -> Align {
        self.align
    }

    /// Sets where the text and the placeholder sit between left and right.
    pub fn set_align(&mut self, align: Align) {
        self.align = align;
        self.orient();
    }

    /// The captions of its menu, unless it has none.
    pub fn edit_menu(&self) -> Option<&EditMenu> {
        self.edit_menu.as_ref()
    }

    /// Sets the captions of the menu that the right button, the menu key or a finger opens. With `None` there is no menu.
    pub fn set_edit_menu(&mut self, menu: impl Into<Option<EditMenu>>) {
        self.edit_menu = menu.into();
    }

    /// Has the handles and the menu go at the next update.
    fn close_overlays(&mut self) {
        (self.has_handles, self.menu) = (false, None);
    }
}

impl Node<TextField> {
    builders! { TextField:
        with_text = set_text(text: impl AsRef<str>);
        with_placeholder = set_placeholder(placeholder: impl AsRef<str>);
        with_password = set_password(password: bool);
        with_max_length = set_max_length(graphemes: impl Into<Option<usize>>);
        with_filter = set_filter(filter: TextFilter);
        with_filters = set_filters(filters: impl IntoIterator<Item = TextFilter>);
        with_filter_fn = set_filter_fn(filter: impl Fn(&str) -> Option<String> + 'static);
        with_invalid = set_invalid(invalid: bool);
        with_multiline = set_multiline(multiline: bool);
        with_lines = set_lines(lines: u32);
        with_read_only = set_read_only(read_only: bool);
        with_input_mode = set_input_mode(mode: InputMode);
        with_align = set_align(align: Align);
        with_edit_menu = set_edit_menu(menu: impl Into<Option<EditMenu>>);
    }
}

impl Widget for TextField {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.draw(painter);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let (em, line) = (measurer.font_size(), measurer.text_in(&self.strut, Width::Natural));
        let width = match measurer.available_width() {
            Width::Natural => 12.0 * em,
            Width::Narrowest => 2.0 * em,
            Width::AtMost(width) => width.min(12.0 * em).max(2.0 * em),
        };
        let (height, baseline) = (line.size().height, line.baseline().unwrap_or(0.0));
        match self.multiline() {
            true => Measurement::new(width, height * self.lines as f32).with_baseline(baseline),
            false => Measurement::new(width, height)
                .with_baseline(baseline + (measurer.decided_height().unwrap_or(height) - height) / 2.0),
        }
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        self.box_skin(theme, em)
    }

    fn states(&self) -> States {
        States::NONE.with(States::INVALID, self.invalid)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Text
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        match event {
            // The release of the Tab that brought the focus here.
            Event::Key(key) if key.key() == "Tab" && !key.is_down() && !self.multiline() => {
                self.select_all();
                false
            }
            Event::Key(key) => self.key(key, context),
            Event::Text(text) => self.type_text(text, context),
            Event::Compose(text, cursor) => self.compose(text, cursor.clone(), context),
            Event::Commit => self.commit(context),
            Event::Action(action) => self.act(action, context),
            Event::Focus => {
                self.gaining_focus = true;
                self.defer(context, |ui, field| ui[field].gaining_focus = false);
                true
            }
            Event::Blur => {
                self.end_composition();
                self.editor.end_run();
                self.close_overlays();
                true
            }
            _ => self.point(event, context),
        }
    }

    fn update(ui: &mut Ui, node: Handle<Self>) {
        Field::of(node).update(ui);
    }

    fn semantics(&self) -> Semantics {
        let selection = self.editor.selection();
        Semantics {
            selection: Some([Caret::before(selection.anchor), selection.caret].map(|end| self.masked(end).index())),
            placeholder: self.placeholder().to_owned(),
            invalid: self.invalid,
            password: self.password,
            multiline: self.multiline(),
            read_only: self.read_only,
            input_mode: self.input_mode,
            ..Semantics::new(Role::TextField).with_value(Value::Text(self.mask(self.text())))
        }
    }

    fn kind(&self) -> &'static str {
        "text-field"
    }
}

impl fmt::Debug for TextField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextField").field("text", &self.mask(self.text())).finish_non_exhaustive()
    }
}
