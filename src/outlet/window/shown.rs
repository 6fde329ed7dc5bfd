//! One open window with its `Ui`: passes input in, and presents frames.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Instant;

use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{UserAttentionType, Window, WindowId};

use super::dressing::{self, Dressing};
use super::fullscreen::Fullscreen;
use super::ime::{self, InputMethod};
use super::pointer::Mouse;
use super::{failure, keyboard};
use crate::outlet::options::Options;
use crate::outlet::scheduler::Scheduler;
use crate::{Error, Input, KeyEvent, Modifiers, PixelRect, PixelSize, Result, Target, Ui};

type Native = Rc<Window>;

/// What the windows of one run share.
pub(super) struct Desktop {
    proxy: EventLoopProxy<()>,
    app_id: Option<String>,
    #[cfg(feature = "clipboard")]
    clipboard: super::clipboard::Lender,
}

impl Desktop {
    pub fn new(proxy: EventLoopProxy<()>, app_id: Option<String>) -> Self {
        Self {
            proxy,
            app_id,
            #[cfg(feature = "clipboard")]
            clipboard: Default::default(),
        }
    }

    /// Has every window take another turn.
    pub fn wake(&self) {
        // Once the loop has ended there is nobody to wake.
        let _ = self.proxy.send_event(());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum System {
    /// A compositor keeps the picture, and says when it wants the next. Elsewhere a request to redraw means that part of the
    /// picture was lost, so our own frames must not go through one.
    Wayland,
    X11,
    Other,
}

pub(super) struct Shown {
    pub ui: Box<Ui>,
    options: Options,
    #[cfg(feature = "accessibility")]
    access: super::access::Access,
    #[cfg(feature = "clipboard")]
    clipboard: Option<super::clipboard::Loan>,
    surface: softbuffer::Surface<Native, Native>,
    window: Native,
    system: System,
    /// The size that the `Ui` was last told of.
    size: PixelSize,
    dressing: Dressing,
    fullscreen: Fullscreen,
    /// As of when the settings were last passed on.
    was_fullscreen: bool,
    modifiers: Modifiers,
    mouse: Mouse,
    ime: InputMethod,
    scheduler: Scheduler,
    /// Whether something else has destroyed the window.
    is_destroyed: bool,
    error: Option<Error>,
}

impl Shown {
    /// Takes the tree out of `ui`, unless it fails.
    pub fn open(events: &ActiveEventLoop, desktop: &mut Desktop, options: Options, ui: &mut Ui) -> Result<Box<Self>> {
        ui.enter_window(options.fullscreen);
        if let Some(factor) = options.scale_factor {
            ui.set_scale_factor(factor);
        }
        let (pixels, logical) = (ui.screen_size(), ui.logical_size());
        let size: winit::dpi::Size = match ui.has_screen_size() || options.scale_factor.is_some() {
            true => PhysicalSize::new(pixels.width, pixels.height).into(),
            false => LogicalSize::new(logical.width, logical.height).into(),
        };
        let dressing = Dressing::new(ui, &options);
        // AccessKit must be attached before the window is first shown.
        let attributes = Window::default_attributes()
            .with_visible(false)
            .with_title(dressing.title())
            .with_inner_size(size)
            .with_fullscreen(Fullscreen::mode(ui.fullscreen()));
        let attributes = dressing::with_app_id(attributes, options.app_id.as_deref().or(desktop.app_id.as_deref()));
        let window = Rc::new(events.create_window(attributes).map_err(|cause| failure("open a window", cause))?);
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| softbuffer::Surface::new(&context, window.clone()))
            .map_err(|cause| failure("draw in the window", cause))?;
        let system = match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Wayland(_)) => System::Wayland,
            Ok(RawWindowHandle::Xlib(_)) => System::X11,
            _ => System::Other,
        };
        let proxy = std::sync::Mutex::new(desktop.proxy.clone());
        // The UI's clock does not count the time that the window took to open.
        let scheduler = Scheduler::start(&options, ui, Instant::now())?;
        ui.set_live(true);
        // Once the loop has ended there is nobody to wake.
        ui.set_waker(move || drop(proxy.lock().map(|proxy| proxy.send_event(()))));
        let mut own = Box::new(Self {
            scheduler,
            #[cfg(feature = "accessibility")]
            access: super::access::Access::new(events, &window, desktop.proxy.clone()),
            #[cfg(feature = "clipboard")]
            clipboard: desktop.clipboard.lend(events, ui),
            fullscreen: Fullscreen::new(ui, &window),
            was_fullscreen: ui.fullscreen(),
            ui: Box::new(std::mem::take(ui)),
            options,
            surface,
            window,
            system,
            size: pixels,
            dressing,
            modifiers: Modifiers::NONE,
            mouse: Mouse::default(),
            ime: InputMethod::default(),
            is_destroyed: false,
            error: None,
        });
        own.agree_on_size();
        own.follow_settings();
        own.window.set_visible(true);
        own.follow_monitor();
        Ok(own)
    }

    pub fn id(&self) -> WindowId {
        self.window.id()
    }

    /// Whether it is to be closed.
    pub fn has_ended(&self) -> bool {
        self.ui.has_quit() || self.is_destroyed || self.error.is_some()
    }

    /// Whether it will stay on screen, once closed, until winit says that it has been destroyed.
    pub fn lingers(&self) -> bool {
        !self.is_destroyed && self.system != System::X11
    }

    pub fn close(mut self: Box<Self>) -> (Ui, Result<()>) {
        self.scheduler.finish(&mut self.ui);
        #[cfg(feature = "accessibility")]
        self.ui.forget_touched();
        #[cfg(feature = "clipboard")]
        if let Some(loan) = self.clipboard.take() {
            loan.end(&mut self.ui);
        }
        // winit does not flush its request to destroy a window, as it does this one.
        if self.system == System::X11 && !self.is_destroyed {
            self.window.set_visible(false);
        }
        (*self.ui, self.error.take().map_or(Ok(()), Err))
    }

    pub fn raise(&self) {
        if self.is_destroyed {
            return;
        }
        if self.system == System::Wayland {
            self.window.request_user_attention(Some(UserAttentionType::Informational));
        } else {
            self.window.set_minimized(false);
            self.window.focus_window();
        }
    }

    /// Runs a callback of the `Ui`.
    pub fn call(&mut self, callback: Box<dyn FnOnce(&mut Ui)>) {
        self.scheduler.tick(&mut self.ui, Instant::now());
        self.ui.run_callback(callback);
    }

    /// Tells whether the `Ui` used it.
    pub fn input(&mut self, input: Input) -> bool {
        self.scheduler.tick(&mut self.ui, Instant::now());
        let lull = ime::is_lull(&input);
        let is_used = self.ui.input(input);
        // The next key may already be waiting, and must find the input method ready.
        self.ime.follow(&mut self.ui, &self.window, lull);
        is_used
    }

    /// Gives back a key that the `Ui` did not use.
    pub fn handle(&mut self, event: WindowEvent) -> Option<KeyEvent> {
        if self.is_destroyed {
            return None;
        }
        #[cfg(feature = "accessibility")]
        self.access.window_event(&self.window, &event);
        let input = match event {
            WindowEvent::Destroyed => {
                self.is_destroyed = true;
                None
            }
            WindowEvent::CloseRequested => Some(Input::CloseRequested),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } | WindowEvent::Moved(_) => {
                self.fullscreen.note_reshaping();
                self.follow_monitor();
                self.agree_on_size();
                None
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = keyboard::modifiers(modifiers.state());
                Some(Input::Modifiers(self.modifiers))
            }
            WindowEvent::Focused(false) => Some(Input::FocusLost),
            // Only some platforms make up presses and releases as the focus comes and goes.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let key = keyboard::event(&event, self.modifiers);
                return (!self.input(key.clone().into())).then_some(key);
            }
            WindowEvent::Ime(event) => self.ime.input(event),
            WindowEvent::RedrawRequested if !self.has_ended() => {
                self.agree_on_size();
                self.scheduler.tick(&mut self.ui, Instant::now());
                self.present(self.system != System::Wayland);
                None
            }
            _ => self.mouse.input(&event),
        };
        self.input(input?);
        None
    }

    /// Runs what is due, brings the window up to date, and tells when it needs its next turn.
    pub fn take_turn(&mut self) -> Option<Instant> {
        self.scheduler.tick(&mut self.ui, Instant::now());
        #[cfg(feature = "accessibility")]
        self.access.receive(&mut self.ui);
        self.ui.receive();
        if self.has_ended() {
            return None;
        }
        self.fullscreen.report(&mut self.ui, &self.window);
        if self.size != self.ui.screen_size() {
            self.agree_on_size();
        }
        self.scheduler.check(&mut self.ui, false);
        // That has run the bindings, which may have changed these.
        if self.follow_settings() {
            self.scheduler.check(&mut self.ui, false);
        }
        #[cfg(feature = "accessibility")]
        self.access.publish(&mut self.ui, self.dressing.title());
        self.ime.follow(&mut self.ui, &self.window, false);
        self.mouse.show(self.ui.cursor(), &self.window);
        if self.system == System::Wayland {
            if self.scheduler.take_unpaced_frame() {
                self.window.request_redraw();
            }
        } else if self.scheduler.take_frame() {
            self.present(false);
        }
        self.scheduler.end_turn(&mut self.ui)
    }

    /// Passes on the title, the icon, the least size and full screen, and tells whether the size may have changed.
    fn follow_settings(&mut self) -> bool {
        self.fullscreen.follow(&self.ui, &self.window);
        let has_new_limit = self.dressing.follow(&self.ui, &self.options, &self.window);
        let has_left = std::mem::replace(&mut self.was_fullscreen, self.ui.fullscreen()) && !self.was_fullscreen;
        if has_left {
            // With no window manager it has its old size back by now, which may be less than the least.
            self.agree_on_size();
        }
        if has_new_limit || has_left {
            self.resize(self.size);
            self.agree_on_size();
        }
        has_new_limit || has_left
    }

    fn follow_monitor(&mut self) {
        self.scheduler.set_rate(self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()));
    }

    /// Asks for this size, or for the least that is allowed. The answer comes as an event, or shows in the window's size at once.
    fn resize(&self, wish: PixelSize) {
        let wish = if self.ui.fullscreen() { wish } else { self.dressing.at_least(wish) };
        if wish != self.size {
            let _ = self.window.request_inner_size(PhysicalSize::new(wish.width, wish.height));
        }
    }

    /// Passes on the app's wish for another size, and tells the `Ui` the size that the window really has.
    fn agree_on_size(&mut self) {
        if self.ui.screen_size() != self.size {
            self.resize(self.ui.screen_size());
        }
        let PhysicalSize { width, height } = self.window.inner_size();
        self.ui.set_screen_size(self.size.width, self.size.height);
        self.ui.set_screen_size(width, height);
        self.ui.set_scale_factor(self.options.scale_factor.unwrap_or(self.window.scale_factor() as f32));
        self.size = self.ui.screen_size();
    }

    /// Draws a frame and presents it: all of it if `lost`, else what changed.
    fn present(&mut self, lost: bool) {
        let Self { window, surface, size, .. } = self;
        let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) else { return };
        let presented = surface.resize(width, height).and_then(|()| surface.buffer_mut()).and_then(|mut buffer| {
            let age = buffer.age().into();
            let target = Target::from_words(&mut buffer, size.width, size.height).with_age(age);
            let damage = self.scheduler.draw(&mut self.ui, target);
            window.pre_present_notify();
            match lost {
                true => buffer.present(),
                false => buffer.present_with_damage(&Vec::from_iter(damage.into_iter().filter_map(native_rect))),
            }
        });
        self.error = presented.err().map(|cause| failure("draw in the window", cause));
    }
}

fn native_rect(rect: PixelRect) -> Option<softbuffer::Rect> {
    let (width, height) = (NonZeroU32::new(rect.width())?, NonZeroU32::new(rect.height())?);
    Some(softbuffer::Rect { x: rect.x().unsigned_abs(), y: rect.y().unsigned_abs(), width, height })
}
