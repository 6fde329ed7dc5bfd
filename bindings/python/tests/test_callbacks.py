"""Callbacks, timers, threads and the collector, with no screen."""

import gc
import sys
import threading
import traceback
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
import rimlight
from rimlight import Event, Ui

SCENE = """
design = { size = [200, 120] }
data = { gift = false }
[[children]]
kind = "column"
children = [
    { kind = "button", id = "buy", text = "Buy", on.clicked = { emit = "order", value = "[1, 2]" } },
    { kind = "checkbox", id = "gift", bind.checked = "gift" },
    { kind = "label", id = "total", text = "4.20", color = "linear-gradient(red, blue)" },
]
"""


@pytest.fixture
def ui() -> Ui:
    return Ui.from_toml(SCENE)


def test_callbacks_have_run_when_a_step_returns_and_before_the_next_on_its_line(ui: Ui) -> None:
    ui.on("buy", "clicked", lambda event: ui.set("total", text=f"{ui.get('total')['text']} {event['id']}"))
    ui.step([{"click": "buy"}, {"expect": "total", "text": "4.20 buy"}])
    ui.step('{"click": "buy"}')
    assert ui.get("total")["text"] == "4.20 buy buy"


def test_a_callback_counts_as_listening_until_it_is_cancelled(ui: Ui) -> None:
    heard: list[object] = []
    ui.on_event(lambda event: heard.append(event["event"]))
    callback = ui.on("buy", "long-pressed", lambda event: None)
    for _ in range(2):
        ui.step([{"press": "buy"}, {"wait": 1}, {"release": "buy"}])
        callback.cancel()
    assert heard == ["long-pressed", "clicked", "emitted"]


def test_the_end_of_a_named_animation_is_heard(ui: Ui) -> None:
    heard: list[object] = []
    ui.on("total", "finished", lambda event: heard.append(event["value"]))
    ui.step([{"animate": "total", "to": {"opacity": 0}, "duration": 1, "name": "fade"}, {"wait": 2}])
    assert heard == ["fade"]


def test_each_sort_of_callback_hears_only_its_own_until_it_is_cancelled(ui: Ui) -> None:
    heard: dict[str, list[object]] = {name: [] for name in ("gift", "all", "order", "other", "data")}
    added = [
        ui.on("gift", "changed", heard["gift"].append),
        ui.on_event(lambda event: heard["all"].append(event["event"])),
        ui.on_emit("order", heard["order"].append),
        ui.on_emit("other", heard["other"].append),
        ui.on_data("gift", heard["data"].append),
    ]
    for _ in range(2):
        ui.step([{"click": "gift"}, {"click": "buy"}])
        for callback in added:
            callback.cancel()
    assert heard == {
        "gift": [{"event": "changed", "id": "gift", "value": True}],
        "all": ["changed", "clicked", "emitted"],
        "order": [[1, 2]],
        "other": [],
        "data": [True],
    }


def test_input_from_a_callback_follows_it(ui: Ui) -> None:
    order: list[str] = []
    ui.on("buy", "clicked", lambda event: (ui.step({"click": "gift"}), order.append("buy")))
    ui.on("gift", "changed", lambda event: order.append("gift"))
    ui.step({"click": "buy"})
    assert order == ["buy", "gift"]


def test_timers_follow_the_scene_s_clock_and_may_add_and_cancel_others(ui: Ui) -> None:
    rung: list[str] = []
    ticks = ui.every(1, lambda: rung.append("tick"))
    ui.after(1.5, lambda: ui.after(1, lambda: (rung.append("stop"), ticks.cancel())))
    ui.step({"wait": 60})
    assert rung == ["tick", "tick", "stop"]


def test_a_timer_that_has_rung_lets_go_of_its_callback(ui: Ui) -> None:
    def ring() -> None:
        pass

    ui.after(1, ring)
    held = weakref.ref(ring)
    del ring
    ui.step({"wait": 1})
    assert held() is None


def test_what_a_callback_raises_reaches_the_caller_with_its_traceback(ui: Ui) -> None:
    def charge_the_card(event: Event) -> None:
        raise LookupError("no card")

    later: list[Event] = []
    broken = ui.on("buy", "clicked", charge_the_card)
    ui.on("buy", "clicked", later.append)
    with pytest.raises(LookupError, match="no card") as caught:
        ui.step({"click": "buy"})
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "charge_the_card" and not later
    broken.cancel()
    ui.step({"wait": 0})
    assert len(later) == 1


def test_a_timer_that_is_due_after_one_that_raises_rings_in_the_next_step(ui: Ui) -> None:
    rung: list[str] = []
    ui.every(0.1, lambda: 1 / 0)
    ui.after(0.2, lambda: rung.append("later"))
    with pytest.raises(ZeroDivisionError):
        ui.step({"wait": 0.95})
    assert not rung
    ui.step({"wait": 0})
    assert rung == ["later"]


def test_a_cycle_through_each_sort_of_callback_is_collected_on_any_thread() -> None:
    class App:
        def __init__(self) -> None:
            self.ui = Ui.from_toml(SCENE)
            self.added = [self.ui.on("buy", "clicked", self.act), self.ui.on_data("gift", self.act)]
            self.added += [self.ui.every(1, self.act), self.ui.after(9, self.act), self.ui.on_emit("order", self.act)]

        def act(self, *given: object) -> None:
            raise KeyError(self)

    app = App()
    app.ui.render()
    with pytest.raises(KeyError):
        app.ui.step({"click": "buy"})
    held = [weakref.ref(app), weakref.ref(app.ui)]
    del app
    with ThreadPoolExecutor() as pool:
        pool.submit(gc.collect).result()
    assert [own() for own in held] == [None, None]


def test_an_async_function_is_refused_since_nothing_would_await_it(ui: Ui) -> None:
    async def pay(event: Event) -> None:
        pass

    with pytest.raises(rimlight.Error, match="plain function"):
        ui.on("buy", "clicked", pay)


def test_many_threads_lose_no_step_and_each_gets_its_own_errors(ui: Ui) -> None:
    ui.set_data("count", 0)
    clicks: list[Event] = []
    ui.on("buy", "clicked", lambda event: (clicks.append(event), ui.get("total")))

    def work(number: int) -> None:
        own = Ui.from_toml(SCENE)
        for _ in range(50):
            ui.step({"assign": {"count": "count + 1"}})
            ui.step({"click": "buy"})
            assert ui.render().size == own.render().size
            with pytest.raises(rimlight.Error, match=f"missing{number}"):
                ui.set(f"missing{number}", text="")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert (ui.data("count"), len(clicks)) == (200, 200)


def test_a_callback_can_wait_for_a_thread_that_uses_the_ui(ui: Ui) -> None:
    with ThreadPoolExecutor() as pool:
        ui.on("buy", "clicked", lambda event: pool.submit(ui.set, "total", text="paid").result(timeout=30))
        ui.step({"click": "buy"})
    assert ui.get("total")["text"] == "paid"


def test_other_threads_run_while_it_draws(ui: Ui) -> None:
    may_go, has_run = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: (may_go.wait(), has_run.set()))
    other.start()
    # Python then never takes the GIL from this thread, so only a call that gives it up lets the other run.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        may_go.set()
        has_run_meanwhile = any(ui.render((2000, 2000)) and has_run.is_set() for _ in range(200))
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert has_run_meanwhile
