"""Loading, setting, reading and data."""

import dataclasses
import datetime
import decimal
import json
import logging
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import numpy
import pytest
import rimlight
from rimlight import Ui

SCENE = {"children": [{"kind": "label", "id": "total", "text": "0.00"}, {"kind": "chart", "id": "plot"}]}


@pytest.fixture
def ui() -> Ui:
    return Ui.from_dict(SCENE, system_fonts=False)


def test_a_file_a_text_and_a_dict_give_the_same_scene(tmp_path: Path) -> None:
    text = 'children = [{ kind = "label", text = "Grüße" }]'
    (tmp_path / "größe.toml").write_bytes(b"\xef\xbb\xbf" + text.encode() + b"\r\n")
    scenes = [
        Ui.load(tmp_path / "größe.toml"),
        Ui.load(str(tmp_path / "größe.toml")),
        Ui.from_toml(text),
        Ui.from_json('{"children": [{"kind": "label", "text": "Grüße"}]}'),
        Ui.from_dict({"children": ({"kind": "label", "text": "Grüße"},)}),
    ]
    first, *others = (scene.render((80, 30)) for scene in scenes)
    assert others == [first] * 4 and first != Ui().render((80, 30))


def test_keys_are_set_with_underscores_and_read_as_a_scene_spells_them(ui: Ui) -> None:
    ui.set("total", text="4.20", font_size=32, outline={"width": 2, "color": "red"})
    keys, before = ui.get("total"), ui.render()
    assert (keys["text"], keys["font-size"]) == ("4.20", 32)
    assert ui.get("total", "font_size", "text") == {"font_size": 32, "text": "4.20"}
    ui.set("total", **keys)
    assert ui.render() == before
    ui.set("total", font_size=None)
    assert ui.get("total")["font-size"] is None


def test_each_key_of_each_kind_in_the_schema_is_read_and_set() -> None:
    schema = json.loads(subprocess.check_output([sys.executable, "-m", "rimlight", "schema"]))["definitions"]
    kinds = {name[5:]: own.get("properties", {}) for name, own in schema.items() if name.startswith("kind.")}
    needs = {"list": {"template": {"kind": "label"}}, "table": {"columns": [{"key": "a"}], "items": [{"a": 1}]}}
    assert len(kinds) > 30
    for kind, own_keys in kinds.items():
        ui = Ui.from_dict({"children": [{"kind": kind, "id": "it", **needs.get(kind, {})}]})
        keys = ui.get("it")
        ui.set("it", **{name.replace("-", "_"): value for name, value in keys.items()})
        assert ui.get("it") == keys and set(own_keys) - set(keys) <= {"children"}, kind


def test_a_prop_keeps_its_underscore() -> None:
    tag = {"props": {"unit_price": 0}, "kind": "label", "bind": {"text": "unit_price"}}
    ui = Ui.from_dict({"components": {"tag": tag}, "children": [{"kind": "tag", "id": "tea"}]})
    ui.set("tea", unit_price=3, font_size=20)
    assert ui.get("tea", "text", "font-size") == {"text": "3", "font-size": 20}


def test_text_stays_text(ui: Ui) -> None:
    text = '", "visible": false, "a": "\\ {{ 1 + 1 }} \0 😀'
    ui.set("total", text=text)
    assert ui.get("total", "text", "visible") == {"text": text, "visible": True}


def test_python_s_everyday_values_become_data(ui: Ui) -> None:
    @dataclasses.dataclass
    class Line:
        price: decimal.Decimal
        day: datetime.date

    values = [Line(decimal.Decimal("2.40"), datetime.date(2024, 2, 29)), Path("a/b"), range(2), numpy.float32(0.5)]
    ui.set_data("values", values)
    assert ui.data("values") == [{"price": 2.4, "day": "2024-02-29"}, "a/b", [0, 1], 0.5]
    ui.set("plot", series=[{"values": numpy.arange(3)}])
    assert ui.get("plot")["series"][0]["values"] == [0, 1, 2]


def test_data_is_set_patched_and_read_by_path(ui: Ui) -> None:
    ui.set("total", bind={"text": "basket[0].count"})
    ui.set_data("basket", [{"count": 1}])
    ui.patch_data([{"op": "replace", "path": "/basket/0/count", "value": 2}])
    ui.patch_data({"name": "Ada"})
    assert (ui.get("total")["text"], ui.data("basket[0].count"), ui.data("nothing")) == ("2", 2, None)
    assert ui.data() == {"basket": [{"count": 2}], "name": "Ada"}


def test_the_wall_clock_starts_at_now() -> None:
    scene = 'children = [{ kind = "label", id = "day", bind.text = "now | date" }]'
    now = datetime.datetime(2024, 12, 31, 23, 30, 0, 250, datetime.timezone(datetime.timedelta(hours=-5)))
    days = [Ui.from_toml(scene, now=now).get("day")["text"] for now in (now, "2001-02-03T04:05Z", None)]
    assert days == ["Dec 31, 2024", "Feb 3, 2001", "Jan 1, 2000"]


def test_a_scene_finds_its_files_after_the_folder_changes(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "a.toml").write_text('children = [{ kind = "image", id = "logo" }]')
    Ui().render((2, 2)).save(tmp_path / "logo.png")
    monkeypatch.chdir(tmp_path)
    ui = Ui.load("a.toml")
    monkeypatch.chdir("/")
    ui.set("logo", source="logo.png")
    assert ui.get("logo")["source"] == "logo.png"


def endless() -> list[object]:
    own: list[object] = []
    own.append(own)
    return own


BAD: list[tuple[Callable[[Ui], object], str]] = [
    (lambda ui: ui.set("totl", text=""), "did you mean `total`"),
    (lambda ui: ui.set("total", text="1", colour="red"), "did you mean `color`"),
    (lambda ui: ui.set("total", text="1", font_size=-1), "font-size"),
    (lambda ui: ui.set("total", font_size=float("nan")), "cannot take this value"),
    (lambda ui: ui.set("total", font_size=10**400), ""),
    (lambda ui: ui.set("total", text="\ud800"), "surrogates"),
    (lambda ui: ui.set("total", text=b"1"), "the type bytes"),
    (lambda ui: ui.set("total", text=object()), "the type object"),
    (lambda ui: ui.get("total", "txt"), "did you mean `text`"),
    (lambda ui: ui.step([{"set": "total", "text": "1"}, {"clik": "total"}]), "did you mean `click`"),
    (lambda ui: ui.step({"expect": "total", "text": "1"}), "0.00"),
    (lambda ui: ui.set_data("a", endless()), "Circular"),
    (lambda ui: ui.set_data("a b", 1), "path"),
    (lambda ui: ui.set_data("a", ui.render((1, 1))), "define_picture"),
    (lambda ui: ui.patch_data([{"op": "remove", "path": "/none"}]), "none"),
    (lambda ui: ui.play("missing.jsonl"), "missing.jsonl"),
    (lambda ui: ui.on("total", "clicked", print), "the kind `label` has"),
    (lambda ui: ui.on("totl", "clicked", print), "did you mean `total`"),
    (lambda ui: ui.on("root", "idle", None), "plain function"),
    (lambda ui: ui.after(-1, print), "a timer takes"),
    (lambda ui: ui.every(0, print), "a timer takes"),
    (lambda ui: ui.after(float("nan"), print), "a timer takes"),
    (lambda ui: ui.render((0, 10)), "expected a size"),
    (lambda ui: ui.render((-1, 10)), "expected a size"),
    (lambda ui: ui.render((16384, 16384)), "expected a size"),
    (lambda ui: ui.render(scale=0), "0.1 to 16"),
    (lambda ui: ui.render(format="grey4"), "gray4"),
    (lambda ui: ui.render_bytes(format="mono1", rotate=45), "not 45"),
    (lambda ui: ui.run(fulscreen=True), "--fullscreen"),
    (lambda ui: ui.run(rotate=45), "90, 180, 270"),
    (lambda ui: Ui.load("missing.toml"), "missing.toml"),
    (lambda ui: Ui.from_toml("\ud800"), "surrogates"),
    (lambda ui: Ui.from_dict({"children": [{"kind": "lable"}]}), "did you mean `label`"),
    (lambda ui: Ui(now="noon"), "noon"),
]


@pytest.mark.parametrize(("act", "words"), BAD)
def test_bad_input_names_its_cause_and_changes_nothing(ui: Ui, act: Callable[[Ui], object], words: str) -> None:
    with pytest.raises(rimlight.Error) as caught:
        act(ui)
    assert words in str(caught.value) and caught.value.line is None
    assert (ui.get("total")["text"], ui.data()) == ("0.00", {})


def test_an_error_in_a_text_has_its_place_and_keeps_it_through_pickle() -> None:
    with pytest.raises(rimlight.Error) as caught:
        Ui.from_toml("\nchildren = [{ kind = 'lable' }]")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column) == ("<scene>", 2, 22)
    assert str(error) == f"<scene>:2:22: {error.message}"


def test_warnings_go_to_logging(ui: Ui, caplog: pytest.LogCaptureFixture) -> None:
    ui.set("total", font="No Such Sans")
    ui.render()
    [record] = caplog.records
    assert record.name.startswith("rimlight.") and record.levelno == logging.WARNING
    assert "No Such Sans" in record.getMessage()


def test_a_handler_of_the_log_may_use_the_ui(ui: Ui) -> None:
    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            ui.set("total", text=record.getMessage())

    handler = Handler()
    logging.getLogger("rimlight").addHandler(handler)
    ui.set("total", font="Another Sans")
    ui.render()
    logging.getLogger("rimlight").removeHandler(handler)
    assert "Another Sans" in ui.get("total")["text"]
