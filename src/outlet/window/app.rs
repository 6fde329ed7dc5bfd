//! Answers the event loop: passes input in, and presents frames.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Fullscreen, WindowId};

use super::ime::{self, InputMethod};
use super::pointer::Mouse;
use super::{failure, keyboard};
use crate::outlet::options::Options;
use crate::outlet::scheduler::Scheduler;
use crate::{Error, Input, Modifiers, PixelRect, PixelSize, Result, Target, Ui};

type Native = Rc<winit::window::Window>;

pub(super) struct App {
    options: Options,
    ui: Ui,
    screen: Option<Screen>,
    modifiers: Modifiers,
    mouse: Mouse,
    ime: InputMethod,
    scheduler: Scheduler,
    #[cfg(feature = "accessibility")]
    proxy: winit::event_loop::EventLoopProxy<()>,
    error: Option<Error>,
}

struct Screen {
    #[cfg(feature = "accessibility")]
    access: super::access::Access,
    #[cfg(feature = "clipboard")]
    clipboard: Option<super::clipboard::Loan>,
    window: Native,
    surface: softbuffer::Surface<Native, Native>,
    /// The size that the `Ui` was last told of.
    size: PixelSize,
    /// A Wayland compositor keeps the picture, and says when it wants the next. Elsewhere a request to redraw means
    /// that part of the picture was lost, so our own frames must not go through one.
    wayland: bool,
}

impl App {
    #[cfg_attr(not(feature = "accessibility"), expect(unused_variables))]
    pub fn new(options: Options, ui: Ui, events: &EventLoop<()>) -> Self {
        Self {
            scheduler: Scheduler::new(&options, Instant::now()),
            options,
            ui,
            screen: None,
            modifiers: Modifiers::NONE,
            mouse: Mouse::default(),
            ime: InputMethod::default(),
            #[cfg(feature = "accessibility")]
            proxy: events.create_proxy(),
            error: None,
        }
    }

    pub fn finish(self) -> Result<Ui> {
        self.error.map_or(Ok(self.ui), Err)
    }

    fn stop_if_failed(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.error.get_or_insert(error);
            events.exit();
        }
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        if let Some(factor) = self.options.scale_factor {
            self.ui.set_scale_factor(factor);
        }
        let (pixels, logical) = (self.ui.screen_size(), self.ui.logical_size());
        let size: winit::dpi::Size = match self.ui.has_screen_size() || self.options.scale_factor.is_some() {
            true => PhysicalSize::new(pixels.width, pixels.height).into(),
            false => LogicalSize::new(logical.width, logical.height).into(),
        };
        let title = self.options.title.replace('\0', "");
        // AccessKit must be attached before the window is first shown.
        let mut attributes =
            winit::window::Window::default_attributes().with_visible(false).with_title(&title).with_inner_size(size);
        if self.options.fullscreen {
            attributes = attributes.with_fullscreen(Some(Fullscreen::Borderless(None)));
            // Only a window manager honours that, and a kiosk's X server often has none.
            if let Some(monitor) = events.primary_monitor() {
                attributes = attributes.with_position(monitor.position()).with_inner_size(monitor.size());
            }
        }
        let window = Rc::new(events.create_window(attributes).map_err(|cause| failure("open a window", cause))?);
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| softbuffer::Surface::new(&context, window.clone()))
            .map_err(|cause| failure("draw in the window", cause))?;
        let wayland = window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)));
        let screen = self.screen.insert(Screen {
            #[cfg(feature = "accessibility")]
            access: super::access::Access::new(events, &window, self.proxy.clone(), title),
            #[cfg(feature = "clipboard")]
            clipboard: super::clipboard::Loan::new(events, &mut self.ui),
            window,
            surface,
            size: pixels,
            wayland,
        });
        screen.window.set_visible(true);
        // The UI's clock does not count the time that the window took to open.
        self.scheduler = Scheduler::new(&self.options, Instant::now());
        self.follow_monitor();
        self.agree_on_size();
        Ok(())
    }

    fn follow_monitor(&mut self) {
        self.scheduler.set_rate(
            self.screen.as_ref().and_then(|screen| screen.window.current_monitor()?.refresh_rate_millihertz()),
        );
    }

    fn input(&mut self, input: impl Into<Input>) {
        self.scheduler.tick(&mut self.ui, Instant::now());
        let input = input.into();
        let lull = ime::is_lull(&input);
        self.ui.input(input);
        // The next key may already be waiting, and must find the input method ready.
        if let Some(screen) = &self.screen {
            self.ime.follow(&mut self.ui, &screen.window, lull);
        }
    }

    /// Passes on the app's wish for another size, and tells the `Ui` the size that the window really has.
    fn agree_on_size(&mut self) {
        let Some(screen) = &mut self.screen else { return };
        let wish = self.ui.screen_size();
        if wish != screen.size {
            // The answer comes as an event, or shows in the window's size at once.
            let _ = screen.window.request_inner_size(PhysicalSize::new(wish.width, wish.height));
        }
        let PhysicalSize { width, height } = screen.window.inner_size();
        self.ui.set_screen_size(screen.size.width, screen.size.height);
        self.ui.set_screen_size(width, height);
        self.ui.set_scale_factor(self.options.scale_factor.unwrap_or(screen.window.scale_factor() as f32));
        screen.size = self.ui.screen_size();
    }

    /// Draws a frame and presents it: all of it if `lost`, else what changed.
    fn present(&mut self, lost: bool) -> Result<()> {
        let Some(Screen { window, surface, size, .. }) = &mut self.screen else { return Ok(()) };
        let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) else {
            return Ok(());
        };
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
        presented.map_err(|cause| failure("draw in the window", cause))
    }
}

fn native_rect(rect: PixelRect) -> Option<softbuffer::Rect> {
    let (width, height) = (NonZeroU32::new(rect.width())?, NonZeroU32::new(rect.height())?);
    Some(softbuffer::Rect { x: rect.x().unsigned_abs(), y: rect.y().unsigned_abs(), width, height })
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            let opened = self.open(events);
            self.stop_if_failed(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        #[cfg(feature = "accessibility")]
        if let Some(screen) = &mut self.screen {
            screen.access.window_event(&screen.window, &event);
        }
        match event {
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::CloseRequested => self.input(Input::CloseRequested),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } | WindowEvent::Moved(_) => {
                self.follow_monitor();
                self.agree_on_size();
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = keyboard::modifiers(modifiers.state());
                self.input(Input::Modifiers(self.modifiers));
            }
            WindowEvent::Focused(false) => self.input(Input::FocusLost),
            // Only some platforms make up presses and releases as the focus comes and goes.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.input(keyboard::event(&event, self.modifiers));
            }
            WindowEvent::Ime(event) => {
                if let Some(input) = self.ime.input(event) {
                    self.input(input);
                }
            }
            WindowEvent::RedrawRequested if !events.exiting() => {
                self.agree_on_size();
                self.scheduler.tick(&mut self.ui, Instant::now());
                let presented = self.present(self.screen.as_ref().is_some_and(|screen| !screen.wayland));
                self.stop_if_failed(events, presented);
            }
            _ => {
                if let Some(input) = self.mouse.input(&event) {
                    self.input(input);
                }
            }
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if events.exiting() {
            return;
        }
        self.scheduler.tick(&mut self.ui, Instant::now());
        #[cfg(feature = "accessibility")]
        if let Some(screen) = &mut self.screen {
            screen.access.receive(&mut self.ui);
        }
        self.ui.receive();
        if self.ui.has_quit() {
            return events.exit();
        }
        if self.screen.as_ref().is_some_and(|screen| screen.size != self.ui.screen_size()) {
            self.agree_on_size();
        }
        self.scheduler.check(&mut self.ui, false);
        let Some(screen) = &mut self.screen else { return };
        #[cfg(feature = "accessibility")]
        screen.access.publish(&mut self.ui);
        self.ime.follow(&mut self.ui, &screen.window, false);
        self.mouse.show(self.ui.cursor(), &screen.window);
        if screen.wayland {
            if self.scheduler.take_unpaced_frame() {
                screen.window.request_redraw();
            }
        } else if self.scheduler.take_frame() {
            let presented = self.present(false);
            self.stop_if_failed(events, presented);
        }
        let wake = self.scheduler.wake_time(&mut self.ui);
        events.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        #[cfg(feature = "accessibility")]
        self.ui.forget_touched();
        #[cfg(feature = "clipboard")]
        if let Some(loan) = self.screen.as_mut().and_then(|screen| screen.clipboard.take()) {
            loan.end(&mut self.ui);
        }
        // The surface must not outlive the connection to the display.
        self.screen = None;
    }
}
