"""Pictures in and out, and goldens."""

import copy
from pathlib import Path

import numpy
import pytest
import rimlight
from PIL import Image
from rimlight import Picture, Ui
from rimlight.testing import assert_golden

from conftest import Case

PIXELS = numpy.random.default_rng(1).integers(0, 256, (6, 8, 3), dtype=numpy.uint8)


@pytest.fixture
def ui(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Ui:
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CARGO_TARGET_DIR", raising=False)
    monkeypatch.delenv("RIMLIGHT_UPDATE", raising=False)
    photo = {"kind": "image", "id": "photo", "size": [8, 6]}
    return Ui.from_dict({"design": {"size": [8, 6]}, "background": "#102030", "children": [photo]})


def shown(ui: Ui) -> list[object]:
    return numpy.asarray(ui.render())[..., :3].tolist()


def test_a_picture_goes_to_numpy_pillow_and_a_file_with_straight_alpha(ui: Ui) -> None:
    ui.set("root", background="#ff000080")
    picture = ui.render((16, 12))
    array = numpy.asarray(picture)
    assert (array.shape, array.dtype, array[5, 5].tolist()) == ((12, 16, 4), numpy.uint8, [255, 0, 0, 128])
    picture.save("a.png")
    for image in (picture.to_pillow(), Image.fromarray(picture), Image.open("a.png")):
        assert Picture(image) == picture
    assert copy.deepcopy(picture) == picture
    array[:] = 0
    assert numpy.asarray(picture).any() and Path("a.png").read_bytes() == picture.to_png()


def test_arrays_of_each_layout_and_pillow_s_modes_are_shown(ui: Ui) -> None:
    grey = PIXELS[..., 0]
    palette = Image.fromarray(PIXELS).quantize(16)
    for source, expected in [
        (PIXELS, PIXELS),
        (PIXELS[::-1, :, ::-1], PIXELS[::-1, :, ::-1]),
        (numpy.asfortranarray(PIXELS), PIXELS),
        (grey, numpy.dstack([grey] * 3)),
        (numpy.dstack([PIXELS, grey * 0]), numpy.full_like(PIXELS, [16, 32, 48])),
        (Picture(PIXELS), PIXELS),
        (palette, numpy.asarray(palette.convert("RGB"))),
    ]:
        ui.set("photo", source=source)
        assert shown(ui) == expected.tolist()
    ui.set("photo", **ui.get("photo"))
    assert shown(ui) == expected.tolist()


def test_any_key_that_takes_a_path_takes_a_picture_and_data_takes_its_name(ui: Ui) -> None:
    ui.set("root", background_image={"source": PIXELS})
    assert shown(ui) == PIXELS.tolist()
    ui.define_picture("negative", 255 - PIXELS)
    ui.set("photo", bind={"source": "name"})
    ui.set_data("name", "negative")
    assert shown(ui) == (255 - PIXELS).tolist()
    ui.define_picture("negative", None)
    with pytest.raises(rimlight.Error, match="negative"):
        ui.set("root", background_image="negative")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (PIXELS / 255, "float64"),
        (numpy.zeros((2, 2, 5), "uint8"), "has 5"),
        (PIXELS[:0], "0"),
        ("a.png", "a str"),
        (Image.new("I;16", (1, 1)), "I;16"),
    ],
)
def test_what_is_no_picture_is_refused(source: object, words: str) -> None:
    with pytest.raises(rimlight.Error, match=words):
        Picture(source)


def test_only_a_png_is_saved_and_only_where_it_can_be(ui: Ui) -> None:
    for name, words in [("a.jpg", "only a PNG"), ("no/a.png", "its folder does not exist")]:
        with pytest.raises(rimlight.Error, match=words):
            ui.render().save(name)


def test_a_panel_s_bytes_are_packed_and_turned(ui: Ui) -> None:
    column = numpy.zeros((6, 8), numpy.uint8)
    column[:, 0] = 255
    ui.set("photo", source=column)
    assert ui.render_bytes(format="mono1") == b"\x80" * 6
    assert ui.render_bytes(format="gray8", rotate=90) == b"\xff" * 6 + bytes(42)


def test_a_golden_is_written_on_request_and_then_held(ui: Ui, monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(AssertionError, match="(?s)the golden is missing.*RIMLIGHT_UPDATE=1"):
        assert_golden(ui, "a.png")
    with monkeypatch.context() as updating:
        updating.setenv("RIMLIGHT_UPDATE", "1")
        assert_golden(ui, "a.png")
    assert_golden(ui, "a.png")
    ui.set("photo", background="#102032")
    assert_golden(ui, "a.png", tolerance=2)
    with pytest.raises(AssertionError, match="(?s)48 pixels.*under it: .*photo"):
        assert_golden(ui, "a.png")
    assert Picture(Image.open("target/golden-failures/a.actual.png")) == ui.render()


def test_a_font_that_is_loaded_counts_for_a_golden(ui: Ui, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("RIMLIGHT_UPDATE", "1")
    ui.step({"add": "root", "node": {"kind": "label", "text": "ا"}})
    with pytest.raises(AssertionError, match="no loaded font has U.0627"):
        assert_golden(ui, "a.png")
    ui.load_font("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
    assert_golden(ui, "a.png")


def test_each_golden_has_the_same_bytes(case: Case) -> None:
    ui = Ui.load(case.scene, system_fonts=False)
    if case.steps:
        ui.play(case.steps)
    assert ui.render(format=case.format) == Picture(Image.open(case.golden))
