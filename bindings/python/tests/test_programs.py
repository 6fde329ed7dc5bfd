"""Whole programs, each in a process of its own: windows under Xvfb, the command, the example and the manual."""

import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image, ImageGrab
from rimlight import Picture, Ui

from conftest import REPOSITORY

SCENE = """
design = { size = [200, 120] }
children = [
    { kind = "button", id = "buy", text = "Buy", position = [10, 10], size = [80, 30] },
    { kind = "label", id = "total", text = "4.20", position = [10, 60] },
]
"""
OPENING = f"""
import faulthandler, threading, rimlight
faulthandler.dump_traceback_later(60, exit=True)
ui = rimlight.Ui.from_toml({SCENE!r}, system_fonts=False)
say = lambda *words: print(*words, flush=True)
"""
Environment = dict[str, str]


@pytest.fixture(scope="module")
def desktop() -> Iterator[Environment]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = ":" + next_line(server)
            yield {**os.environ, "DISPLAY": display, "WAYLAND_DISPLAY": "", "WINIT_X11_SCALE_FACTOR": "1"}
        finally:
            server.terminate()


@contextmanager
def started(environment: Environment, *words: str | Path) -> Iterator[subprocess.Popen[str]]:
    # A shell has a job in the background ignore Ctrl+C, and its children would too.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *words], env=environment, text=True, **pipes) as program:
        signal.signal(signal.SIGINT, before)
        try:
            yield program
        finally:
            program.kill()


def script(code: str) -> list[str]:
    return ["-c", OPENING + textwrap.dedent(code)]


def next_line(program: subprocess.Popen[str]) -> str:
    assert program.stdout
    line = program.stdout.readline()
    assert line, program.communicate(timeout=60)[1]
    return line.strip()


def output_of(environment: Environment, *words: str | Path) -> str:
    with started(environment, *words) as program:
        output, errors = program.communicate(timeout=90)
        assert program.returncode == 0, errors
        return output


def wait_until_shown(desktop: Environment, expected: Picture) -> None:
    for _ in range(3000):
        if Picture(ImageGrab.grab((0, 0, *expected.size), xdisplay=desktop["DISPLAY"])) == expected:
            return
    pytest.fail("the window never showed what was expected")


def test_a_real_click_calls_back_and_the_window_shows_what_render_does(desktop: Environment) -> None:
    code = """
        ui.on("buy", "clicked", lambda event: (ui.set("total", text="0.00"), say(event)))
        ui.run()
    """
    twin = Ui.from_toml(SCENE, system_fonts=False)
    with started(desktop, *script(code)) as program:
        wait_until_shown(desktop, twin.render())
        subprocess.run(
            ["xdotool", "mousemove", "20", "20", "click", "1", "mousemove", "900", "700"], env=desktop, check=True
        )
        assert next_line(program) == "{'event': 'clicked', 'id': 'buy'}"
        twin.set("total", text="0.00")
        twin.step([{"click": "buy"}, {"move": [199, 119]}, {"wait": 1}])
        wait_until_shown(desktop, twin.render())


def test_threads_use_it_while_it_runs_and_one_ends_it(desktop: Environment) -> None:
    code = """
        def count():
            for _ in range(200):
                ui.step({"assign": {"count": "count + 1"}})
        def manage():
            workers = [threading.Thread(target=count) for _ in range(3)]
            [worker.start() for worker in workers]
            [worker.join() for worker in workers]
            try:
                ui.set("totl", text="")
            except rimlight.Error as error:
                say(error)
            say(ui.data("count"), ui.render((20, 12)).size, ui.render().size)
            ui.quit()
        ui.set_data("count", 0)
        ui.after(0, threading.Thread(target=manage).start)
        ui.run()
    """
    assert output_of(desktop, *script(code)) == "no such id `totl`; did you mean `total`?\n600 (20, 12) (200, 120)\n"


@pytest.mark.parametrize("pause", [0, 0.08])
def test_busy_threads_that_set_off_callbacks_keep_no_timer_from_ringing(desktop: Environment, pause: float) -> None:
    code = f"""
        import itertools, time
        def flood():
            for count in itertools.count():
                ui.set_data("count", count)
        ui.on_data("count", lambda count: time.sleep({pause}))
        for _ in range(3):
            threading.Thread(target=flood, daemon=True).start()
        ticks = itertools.count(1)
        ui.every(0.02, lambda: next(ticks) == 10 and ui.quit())
        time.sleep(0.1)
        ui.run()
        say("ended")
    """
    assert output_of(desktop, *script(code)) == "ended\n"


def test_run_returns_only_after_the_callbacks_that_are_due(desktop: Environment) -> None:
    code = """
        import time
        def order():
            for number in range(8):
                ui.step({"emit": "order", "value": str(number)})
            ui.quit()
        taken = []
        ui.on_emit("order", lambda number: (time.sleep(0.07), taken.append(number)))
        ui.after(0, threading.Thread(target=order).start)
        ui.run()
        say(*taken)
    """
    assert output_of(desktop, *script(code)) == "0 1 2 3 4 5 6 7\n"


@pytest.mark.parametrize(
    "step", [{"click": "buy"}, [{"set": "total", "font": "Absent"}, {"click": "total"}]], ids=["callback", "log"]
)
def test_the_program_ends_cleanly_while_a_daemon_thread_is_in_python(desktop: Environment, step: object) -> None:
    # The thread wakes, and is ended, while the main one sleeps in `__del__` and so nobody holds the GIL.
    code = f"""
        import logging, sys, time
        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(0.4)
        sys.slow, has_begun = Slow(), threading.Event()
        def never_end(_):
            has_begun.set()
            while True:
                time.sleep(0.3)
        ui.on("buy", "clicked", never_end)
        handler = logging.Handler()
        handler.handle = never_end
        logging.getLogger("rimlight").addHandler(handler)
        threading.Thread(target=ui.step, args=[{step!r}], daemon=True).start()
        say(has_begun.wait())
    """
    assert output_of(desktop, *script(code)) == "True\n"


def test_a_quit_that_comes_early_ends_the_next_run_alone_and_warnings_come_meanwhile(desktop: Environment) -> None:
    code = """
        import logging
        class Handler(logging.Handler):
            def emit(self, record):
                say(record.getMessage())
                ui.quit()
        logging.getLogger("rimlight").addHandler(Handler())
        for name in ("One", "Two"):
            ui.quit()
            ui.run()
            ui.after(0, lambda: ui.set("total", font=name))
            ui.run()
    """
    assert [line.split("`")[1] for line in output_of(desktop, *script(code)).splitlines()] == ["One", "Two"]


def test_ctrl_c_ends_a_still_screen_which_can_then_run_again(desktop: Environment) -> None:
    code = """
        try:
            ui.run()
        except KeyboardInterrupt:
            say("interrupted")
        ui.after(0.05, lambda: (say("again"), ui.quit()))
        ui.run((300, 180), title="Again")
        say(ui.render().size)
    """
    with started(desktop, *script(code)) as program:
        wait_until_shown(desktop, Ui.from_toml(SCENE, system_fonts=False).render())
        program.send_signal(signal.SIGINT)
        assert program.communicate(timeout=60) == ("interrupted\nagain\n(300, 180)\n", "")


def test_a_handler_of_another_signal_runs_and_may_use_it(desktop: Environment) -> None:
    code = """
        import signal
        signal.signal(signal.SIGTERM, lambda *given: ui.quit())
        ui.after(0, lambda: say("up"))
        ui.run()
        say("ended", signal.set_wakeup_fd(-1))
    """
    with started(desktop, *script(code)) as program:
        assert next_line(program) == "up"
        program.terminate()
        assert next_line(program) == "ended -1"


def test_what_a_callback_raises_ends_run_with_its_traceback(desktop: Environment) -> None:
    code = """
        def read_the_sensor():
            1 / 0
        ui.every(0.01, read_the_sensor)
        ui.run()
    """
    with started(desktop, *script(code)) as program:
        errors = program.communicate(timeout=60)[1]
    assert program.returncode == 1 and errors.count("in read_the_sensor") == 1 and "ZeroDivisionError" in errors


def test_it_outlasts_each_run_that_is_refused(desktop: Environment) -> None:
    code = """
        def attempt(**flags):
            try:
                ui.run(**flags)
            except rimlight.Error as error:
                say(error)
        other = threading.Thread(target=attempt)
        other.start()
        other.join()
        attempt(display="fbdev", device="/dev/null")
        attempt(vnc="/no/such/folder/screen")
        ui.after(0, lambda: (attempt(), ui.quit()))
        attempt()
        say(ui.get("total")["text"])
    """
    lines = output_of(desktop, *script(code)).splitlines()
    expected = ["main thread", "/dev/null", "/no/such/folder", "from a callback", "4.20"]
    assert len(lines) == len(expected) and all(words in line for words, line in zip(expected, lines)), lines


def test_run_takes_the_flags_of_show(desktop: Environment, tmp_path: Path) -> None:
    code = f"""
        ui.after(0, lambda: say("up"))
        ui.run(listen={str(tmp_path / "steps")!r}, socket_mode=0o660, fullscreen=False)
        say(ui.get("total")["text"])
    """
    with started(desktop, *script(code)) as program, socket.socket(socket.AF_UNIX) as client:
        assert next_line(program) == "up" and (tmp_path / "steps").stat().st_mode & 0o777 == 0o660
        client.connect(str(tmp_path / "steps"))
        client.sendall(b'[{"set": "total", "text": "sent"}, {"quit": true}]\n')
        assert next_line(program) == "sent"


def test_the_command_renders_refuses_shows_and_ends_at_ctrl_c(desktop: Environment, tmp_path: Path) -> None:
    scene, command = tmp_path / "a.toml", ["-m", "rimlight"]
    scene.write_text(SCENE)
    output_of(desktop, *command, "render", scene, "-o", tmp_path / "a.png")
    assert Picture(Image.open(tmp_path / "a.png")) == Ui.load(scene).render()
    for words, status, said in [(["check", "none.toml"], 1, "none.toml"), (["rendr"], 2, "Usage: rimlight")]:
        with started(desktop, *command, *words) as program:
            assert said in program.communicate(timeout=60)[1] and program.returncode == status
    with started(desktop, *command, "show", scene) as program:
        assert json.loads(next_line(program)) == {"event": "ready"}
        program.send_signal(signal.SIGINT)
        assert program.wait(timeout=60) == -signal.SIGINT


def test_the_burger_kiosk_takes_an_order(monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> None:
    monkeypatch.syspath_prepend(REPOSITORY / "examples/ordering")
    ui = runpy.run_path(str(REPOSITORY / "examples/ordering/app.py"))["build"]()
    for name in ["start", "product.double", "line.double.more", "checkout", "take-away", "pay"]:
        ui.step({"click": name})
        ui.step({"wait": 1})
    assert json.loads(capsys.readouterr().out) == {"number": 101, "items": {"double": 2}, "away": True, "cents": 1980}
    assert ui.data("visit.receipt") == {"number": 101, "cents": 1980, "minutes": 4}


def test_the_manual_s_programs_run(
    desktop: Environment, manual: Callable[[str], Path], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(manual("python.md"))
    for update in ("1", "0"):
        assert "1 passed" in output_of({**desktop, "RIMLIGHT_UPDATE": update}, "-m", "pytest", "test_till.py")
    output_of(desktop, "pictures.py")
    assert Image.open("sign.png").size == (400, 300)
    with started(desktop, "till.py") as program:
        wait_until_shown(desktop, Picture(Image.open("golden/start.png")))
        assert program.poll() is None
    assert output_of(desktop, "sensor.py") == "ended at 100\n"
