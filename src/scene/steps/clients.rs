//! Those who send steps to a live screen and hear its events.

use std::cell::RefCell;
use std::rc::Rc;

use super::live::{News, StepFeed};
use crate::scene::apply::events::{Answer, Client, TAG, event};
use crate::scene::apply::expect::EventHistory;
use crate::{Data, Ui};

type Tell = Rc<RefCell<dyn FnMut(&Ui, &Data)>>;

struct Member {
    client: Client,
    tell: Tell,
    has_had_ready: bool,
}

#[derive(Default)]
struct Clients {
    members: Vec<Member>,
    /// How many there have been.
    count: u64,
}

impl Clients {
    fn of(ui: &mut Ui) -> &mut Self {
        if ui.extensions.get::<Self>().is_none() {
            ui.on_signal(|ui, emitted| {
                let event = ui.signal_event(emitted);
                tell(ui, emitted.value::<Answer>().and_then(|answer| answer.asker), Some(&event));
            });
            ui.on_draw_error(|ui, error, nodes| {
                warn!("{error}");
                ui.tell_clients(&ui.draw_error_event(error, nodes));
            });
        }
        ui.extensions.get_or_insert_with(Self::default)
    }
}

/// Tells one client, or else all. Each hears `ready` before anything else.
fn tell(ui: &mut Ui, only: Option<Client>, news: Option<&Data>) {
    let Some(clients) = ui.extensions.get_mut::<Clients>() else { return };
    let members = clients.members.iter_mut().filter(|member| only.is_none_or(|only| only == member.client));
    let told = Vec::from_iter(
        members.map(|member| (member.tell.clone(), !std::mem::replace(&mut member.has_had_ready, true))),
    );
    for (tell, is_new) in told {
        let ready = is_new.then(|| event("ready", []));
        ready.iter().chain(news).for_each(|event| tell.borrow_mut()(ui, event));
    }
}

/// Takes a client in. `follow` hears what becomes of its lines. Once its feed has ended and it has had its answers, `tell` is dropped.
pub(super) fn connect(ui: &mut Ui, own: Tell, mut follow: impl FnMut(&mut Ui, &News<'_>) + 'static) -> StepFeed {
    let clients = Clients::of(ui);
    clients.count += 1;
    let client = Client(clients.count);
    clients.members.push(Member { client, tell: own, has_had_ready: false });
    EventHistory::of(ui).admit(client);
    // It fails only once the `Ui` has gone.
    _ = ui.remote().send(move |ui| tell(ui, Some(client), None));
    StepFeed::new(ui, Some(client), move |ui, news| {
        follow(ui, &news);
        match news {
            News::Played(_) => {}
            News::Refused(error, []) => tell(ui, Some(client), Some(&error.to_event())),
            News::Refused(error, tags) => {
                tags.iter()
                    .for_each(|(_, tag)| tell(ui, Some(client), Some(&error.event_with(Some((TAG, tag.clone()))))));
            }
            News::Ended => ui.when_shown(move |ui| {
                Clients::of(ui).members.retain(|member| member.client != client);
                EventHistory::of(ui).dismiss(client);
            }),
        }
    })
}

impl Ui {
    /// Adds a client, as the standard input and output of `rimlight show` are one. It sends steps through the feed, from any thread.
    ///
    /// `tell` gets the event `ready` when the loop next turns, and then [each signal](Self::signal_event). The errors of this
    /// client's lines and the answers to its steps go to it alone. `tell` runs on the UI's thread, so it must not block.
    ///
    /// ```
    /// let mut ui = rimlight::Ui::from_toml(r#"children = [{ kind = "label", id = "price" }]"#)?;
    /// let (sender, events) = std::sync::mpsc::channel();
    /// let feed = ui.add_client(move |event| _ = sender.send(event.clone()));
    /// feed.send(r#"{"set": "prize", "text": "4.20", "tag": 7}"#.parse()?)?;
    /// ui.update();
    /// let [ready, error] = [events.recv().unwrap(), events.recv().unwrap()];
    /// assert_eq!((ready.get("event"), error.get("tag")), (Some(&"ready".into()), Some(&7.into())));
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    pub fn add_client(&mut self, mut tell: impl FnMut(&Data) + 'static) -> StepFeed {
        connect(self, Rc::new(RefCell::new(move |_: &Ui, event: &Data| tell(event))), |_, _| {})
    }

    /// Tells every [client](Self::add_client) of an event of your own: a table whose `event` is its name.
    pub fn tell_clients(&mut self, event: &Data) {
        tell(self, None, Some(event));
    }
}
