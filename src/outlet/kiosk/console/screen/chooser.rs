//! Chooses among the screens that are there now.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use drm::control::connector::{self, Interface, State};

use super::card::{Card, has_screen};
use super::fbdev::{self, Fbdev};
use super::route::Route;
use super::{cards, frame_buffers, refusal};
use crate::error::{Error, Result, quote};
use crate::outlet::kiosk::console::explain;
use crate::outlet::kiosk::{DisplayKind, Kiosk};

pub(in crate::outlet::kiosk::console) enum Choice {
    Drm(Route),
    Fbdev(Fbdev),
    /// There is no screen for now, for this reason.
    Nothing(String),
}

pub(in crate::outlet::kiosk::console) struct Chooser<'a> {
    pub options: &'a Kiosk,
    /// The card in use, and those on which a better screen may appear. On a card with no master, the kernel lights any
    /// screen that connects, as some monitors do each time that they lose the signal.
    held: Vec<Rc<Card>>,
    history: History<Socket>,
    /// The last choice, until it has shown a frame, and whether it is built in.
    on_trial: Option<(Socket, bool)>,
}

/// A connector, with its card.
type Socket = (PathBuf, connector::Handle);

/// What came of earlier choices.
struct History<S> {
    /// A built-in panel that has shown frames. A monitor that is plugged in beside it must not put it out.
    panel: Option<S>,
    /// Those that could not be lit and have not been unplugged since, the latest last.
    failed: Vec<S>,
}

impl<S: PartialEq> History<S> {
    /// The lower the better. Nothing can beat 0.
    fn rank(&self, socket: &S, state: State) -> usize {
        match self.failed.iter().position(|own| own == socket) {
            Some(place) => 3 + place,
            None if self.panel.as_ref() == Some(socket) => 0,
            None if state == State::Connected => self.panel.is_some().into(),
            None => 2,
        }
    }
}

fn is_built_in(connector: &connector::Info) -> bool {
    use Interface::{DPI, DSI, EmbeddedDisplayPort, LVDS, SPI};
    [DPI, DSI, EmbeddedDisplayPort, LVDS, SPI].contains(&connector.interface())
}

impl<'a> Chooser<'a> {
    pub fn new(options: &'a Kiosk) -> Self {
        Self { options, held: Vec::new(), history: History { panel: None, failed: Vec::new() }, on_trial: None }
    }

    /// Has the next choice open each card afresh.
    pub fn let_go(&mut self) {
        self.held.clear();
    }

    /// Takes in whether the last choice has shown its first frame, or has failed before that.
    pub fn judge(&mut self, works: bool) {
        let Some((socket, is_built_in)) = self.on_trial.take() else { return };
        self.history.failed.retain(|own| *own != socket);
        if !works {
            self.history.failed.push(socket);
        } else if is_built_in {
            self.history.panel = Some(socket);
        }
    }

    pub fn choose(&mut self) -> Result<Choice> {
        self.on_trial = None;
        let (options, held) = (self.options, std::mem::take(&mut self.held));
        let (mut cards, mut frame_buffers) = (cards(), frame_buffers());
        if let Some(given) = &options.device {
            let Ok(real) = given.canonicalize() else {
                return Ok(Choice::Nothing(format!("{} does not exist", given.display())));
            };
            [&mut cards, &mut frame_buffers].into_iter().for_each(|paths| paths.retain(|path| *path == real));
            let fault = match (options.display, cards.is_empty(), frame_buffers.is_empty()) {
                (_, true, true) => {
                    Some("it is neither a card such as /dev/dri/card0 nor a frame buffer such as /dev/fb0")
                }
                (DisplayKind::Drm, true, _) => Some("it is a frame buffer, and DRM was asked for"),
                (DisplayKind::Fbdev, _, true) => Some("it is a DRM card, and fbdev was asked for"),
                _ => None,
            };
            fault.map_or(Ok(()), |fault| Err(refusal(given, fault)))?;
        }

        if options.display != DisplayKind::Fbdev {
            match self.choose_card(&cards, &held)? {
                Some(Choice::Nothing(reason)) => return Ok(self.choose_panel(&frame_buffers, reason)),
                Some(choice) => return Ok(choice),
                None => {}
            }
        }
        match (options.display, frame_buffers.first()) {
            (DisplayKind::Drm, _) => Ok(Choice::Nothing("there is no card with a connector in /dev/dri".into())),
            (_, None) => Ok(Choice::Nothing("there is no graphics device".into())),
            (_, Some(path)) => Fbdev::open(path).map(Choice::Fbdev).map_err(|cause| refusal(path, cause)),
        }
    }

    /// A frame buffer with a panel of its own, for when the cards have nothing to show on.
    fn choose_panel(&self, frame_buffers: &[PathBuf], mut reason: String) -> Choice {
        let Kiosk { display, connector, mode, .. } = self.options;
        if *display != DisplayKind::Drm && connector.is_none() && mode.is_none() {
            for path in frame_buffers.iter().filter(|path| !fbdev::belongs_to_a_card(path)) {
                match Fbdev::open(path) {
                    Ok(screen) => return Choice::Fbdev(screen),
                    Err(cause) => reason = format!("{reason}; {}: {cause}", path.display()),
                }
            }
        }
        Choice::Nothing(reason)
    }

    /// `None` if no card has a connector.
    fn choose_card(&mut self, paths: &[PathBuf], held: &[Rc<Card>]) -> Result<Option<Choice>> {
        let (options, mut survey, mut fault) = (self.options, Survey::default(), None);
        let found = paths.iter().flat_map(|path| survey.connectors(path, held, options));
        let mut unplugged = Vec::new();
        let ranked = found.filter_map(|(card, connector)| {
            let socket = (card.path.clone(), connector.handle());
            if has_screen(&connector) {
                return Some((self.history.rank(&socket, connector.state()), (card, connector, socket)));
            }
            unplugged.push(socket);
            None
        });
        let route = best_usable(ranked, |(card, connector, socket)| {
            let route = Route::new(card.clone(), &connector, options);
            let route = route.map_err(|cause| _ = fault.get_or_insert(refusal(&card.path, cause))).ok()?;
            Some((route, (socket, is_built_in(&connector))))
        });
        self.history.failed.retain(|socket| !unplugged.contains(socket));
        let Survey { to_hold, mut seen, refused } = survey;
        self.held = to_hold;
        if let Some((route, trial)) = route {
            self.on_trial = Some(trial);
            return Ok(Some(Choice::Drm(route)));
        }
        match (fault.or(refused), &options.connector) {
            (Some(error), _) => Err(error),
            _ if seen.is_empty() => Ok(None),
            (None, Some(asked)) if !seen.iter().any(|name| is_asked(name, options)) => {
                Err(refusal(&paths[0], format!("there is no connector {}, only {}", quote(asked), seen.join(", "))))
            }
            _ => {
                seen.retain(|name| is_asked(name, options));
                Ok(Some(Choice::Nothing(format!("nothing is connected to {}", seen.join(", ")))))
            }
        }
    }
}

fn is_asked(name: &str, options: &Kiosk) -> bool {
    options.connector.as_ref().is_none_or(|asked| asked.eq_ignore_ascii_case(name))
}

/// What has been learnt of the cards so far.
#[derive(Default)]
struct Survey {
    to_hold: Vec<Rc<Card>>,
    /// The names of their connectors.
    seen: Vec<String>,
    /// Why the first that could not be opened could not.
    refused: Option<Error>,
}

impl Survey {
    /// The connectors of a card that may be used. Each is probed only when the iterator gets to it.
    fn connectors(
        &mut self,
        path: &Path,
        held: &[Rc<Card>],
        options: &Kiosk,
    ) -> impl Iterator<Item = (Rc<Card>, connector::Info)> + use<> {
        let kept = held.iter().find(|card| card.path == path && !card.connectors().is_empty());
        let mut asked = Vec::new();
        match kept.cloned().map_or_else(|| Card::open(path).map(Rc::new), Ok) {
            Err(cause) => _ = self.refused.get_or_insert(refusal(path, explain(&cause, "video"))),
            Ok(card) => {
                for connector in card.connectors() {
                    let name = connector.to_string();
                    asked.extend(is_asked(&name, options).then(|| (card.clone(), connector)));
                    self.seen.push(name);
                }
                self.to_hold.extend((card.is_ours && !asked.is_empty()).then_some(card));
            }
        }
        asked.into_iter().filter_map(|(card, old)| card.probe(&old).map(|new| (card, new)))
    }
}

/// Tries the screens of rank 0 as they are found, and then the others by their ranks.
fn best_usable<S, T>(found: impl Iterator<Item = (usize, S)>, mut attempt: impl FnMut(S) -> Option<T>) -> Option<T> {
    let mut others = Vec::new();
    for (rank, screen) in found {
        if rank > 0 {
            others.insert(others.partition_point(|&(own, _)| own <= rank), (rank, screen));
        } else if let Some(usable) = attempt(screen) {
            return Some(usable);
        }
    }
    others.into_iter().find_map(|(_, screen)| attempt(screen))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The choice, and how many connectors were probed for it.
    fn choose(panel: Option<&str>, failed: &[&str], refused: &[&str]) -> (Option<&'static str>, usize) {
        let screens = [(State::Unknown, "composite"), (State::Connected, "HDMI-A-1"), (State::Connected, "DSI-1")];
        let (history, mut probed) = (History { panel, failed: failed.to_vec() }, 0);
        let found =
            screens.into_iter().inspect(|_| probed += 1).map(|(state, name)| (history.rank(&name, state), name));
        (best_usable(found, |name| (!refused.contains(&name)).then_some(name)), probed)
    }

    #[test]
    fn a_screen_that_is_surely_there_comes_first_and_nothing_after_it_is_probed() {
        assert_eq!(choose(None, &[], &[]), (Some("HDMI-A-1"), 2));
        assert_eq!(choose(None, &[], &["HDMI-A-1"]), (Some("DSI-1"), 3));
        assert_eq!(choose(None, &[], &["HDMI-A-1", "DSI-1"]), (Some("composite"), 3));
    }

    #[test]
    fn a_built_in_panel_in_use_is_kept_and_screens_that_fail_take_turns_after_all_others() {
        assert_eq!(choose(Some("DSI-1"), &[], &[]).0, Some("DSI-1"));
        assert_eq!(choose(Some("DSI-1"), &[], &["DSI-1"]).0, Some("HDMI-A-1"));
        assert_eq!(choose(None, &["HDMI-A-1"], &[]).0, Some("DSI-1"));
        assert_eq!(choose(None, &["DSI-1", "HDMI-A-1"], &["composite"]).0, Some("DSI-1"));
    }
}
