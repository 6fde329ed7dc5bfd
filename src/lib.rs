//! A retained-mode UI toolkit that draws on the CPU, with exact text outlines and a design-resolution transform.
//!
//! Build a tree of [`Node`]s in a [`Ui`], or load one from a scene file. Then show it in a window, draw it into a
//! buffer of your own through a [`Target`], or save it as a PNG.
//!
//! ```
//! use rimlight::{Color, Fit, Label, Length::Percent, Ui};
//!
//! let mut ui = Ui::new();
//! ui.set_design(480.0, 320.0, Fit::ShowAll);
//! let title = Label::new("Hello World").with_font_size(48.0).with_color(Color::WHITE).with_outline(3.0, Color::RED);
//! ui.add(ui.root(), title.with_position(Percent(50.0), Percent(50.0)).with_anchor(0.5, 0.5));
//! let png = ui.snapshot().unwrap().to_png();
//! # assert!(png.starts_with(b"\x89PNG"));
//! ```
//!
//! Warnings, such as a font that was not found, go to the [`log`] crate.

// Its macro is for every module after it.
#[macro_use]
mod warning;

mod assets;
mod brush;
mod builders;
mod cache;
mod color;
mod error;
mod file;
mod geometry;
mod image;
mod input;
mod limits;
mod locale;
mod lock;
mod offscreen;
mod order;
#[cfg(any(feature = "window", feature = "kiosk"))]
mod outlet;
mod paint;
mod palette;
mod property;
mod rare;
mod raster;
mod render;
mod replace;
#[cfg(feature = "scene")]
mod scene;
#[cfg(all(unix, any(feature = "listen", all(feature = "vnc", any(feature = "window", feature = "kiosk")))))]
mod socket;
#[cfg(all(unix, feature = "listen"))]
mod spool;
mod style;
#[cfg(feature = "testing")]
pub mod testing;
mod text;
mod theme;
mod ui;
mod unique;
mod viewport;
mod widgets;
mod work;

pub use assets::{Assets, Bundle};
pub use brush::{Brush, Gradient};
pub use color::Color;
pub use error::{Error, ErrorKind, Location, Result};
pub use geometry::{
    Extent, FillRule, Insets, Length, LineCap, LineJoin, Path, PathBuilder, PixelPoint, PixelRect, PixelSize, Point,
    Radius, Rect, Rotation, Size, Stroke,
};
pub use image::{Bitmap, ImageSource, PictureStream, VideoFormat, VideoFrame, YuvColors};
pub use input::{Cursor, Input, KeyEvent, KeyState, Modifiers, Pointer, Shortcut, Wheel};
pub use locale::Moment;
#[cfg(feature = "translations")]
pub use locale::{Argument, Date, DateStyle, Locale, NameStyle, TimeStyle, Translations};
pub use offscreen::Offscreen;
#[cfg(feature = "kiosk")]
pub use outlet::kiosk::{Device, DisplayKind, Kiosk};
#[cfg(all(unix, feature = "vnc", any(feature = "window", feature = "kiosk")))]
pub use outlet::vnc::Vnc;
#[cfg(feature = "window")]
pub use outlet::window::Window;
pub use paint::{
    Align, Caret, Highlight, ImageOptions, Letters, Measurement, Measurer, NodeView, Painter, ShownPart, Span, Text,
    TextLayout, TextPath, VerticalAlign, Width,
};
pub use palette::{ColorRef, NamedColor, ThemeBase, ThemeColor};
pub use property::{
    Data, Fault, Form, ItemFields, ItemView, Key, KeyInfo, KeyScope, Keys, Kind, KindInfo, RowBuilder, SignalInfo,
};
pub use render::public::*;
#[cfg(feature = "scene")]
pub use scene::{Loader, Step, StepFeed};
#[cfg(all(unix, any(feature = "listen", all(feature = "vnc", any(feature = "window", feature = "kiosk")))))]
pub use socket::SocketFile;
pub use style::{
    BackgroundImage, Border, Dither, ImageFit, Look, Outline, Part, PartStyle, Sampling, Shadow, States, Style,
};
pub use text::{
    Direction, FontFeatures, FontList, FontStyle, FontVariations, Overflow, TextStyle, WordBreak, WritingMode,
};
pub use theme::Theme;
pub use ui::{
    Action, AlignContent, AlignItems, Animation, AnimationId, Arrangement, Axes, BoxSizing, CallbackId, Clipboard,
    Context, Easing, Emitted, Event, Feed, Flex, GridLines, Handle, InputMode, Interaction, Justify, Margin, Node,
    NodeId, Overlay, PointerEvent, Pose, PositionFrom, Remote, Role, RowPlace, Semantics, Signal, Skin, State,
    TextGlyph, TextLine, Track, TrackBound, Tracks, Ui, UiIndex, Value, Widget,
};
pub use viewport::{Fit, Viewport};
pub use widgets::*;
pub use work::Work;

/// Runs the code in the manual as tests.
#[cfg(all(doctest, feature = "cli", feature = "window"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../CONTRIBUTING.md")]
#[doc = include_str!("../docs/accessibility.md")]
#[doc = include_str!("../docs/animation.md")]
#[doc = include_str!("../docs/applications.md")]
#[doc = include_str!("../docs/cocos2d-x.md")]
#[doc = include_str!("../docs/data.md")]
#[doc = include_str!("../docs/design-resolution.md")]
#[doc = include_str!("../docs/input.md")]
#[doc = include_str!("../docs/keyboard.md")]
#[doc = include_str!("../docs/kinds.md")]
#[doc = include_str!("../docs/kiosk.md")]
#[doc = include_str!("../docs/languages.md")]
#[doc = include_str!("../docs/lettering.md")]
#[doc = include_str!("../docs/lists.md")]
#[cfg_attr(unix, doc = include_str!("../docs/remote.md"))]
#[doc = include_str!("../docs/text-field.md")]
#[doc = include_str!("../docs/panels.md")]
#[doc = include_str!("../docs/pictures.md")]
#[doc = include_str!("../docs/rust.md")]
#[doc = include_str!("../docs/testing.md")]
#[doc = include_str!("../docs/themes.md")]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/widgets.md")]
#[doc = include_str!("../docs/charts.md")]
#[doc = include_str!("../docs/instruments.md")]
#[doc = include_str!("../docs/desktop.md")]
#[doc = include_str!("../docs/windows.md")]
struct Manual;
