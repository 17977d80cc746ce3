"""The declaration, the frames and the live widget, on an explorer simple enough to do by hand."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from cvkit import InputError
from cvkit.course import Explorer, Slider, explore
from cvkit.course.frames import Frames
from cvkit.course.live import LiveExplorer

SVG = "{http://www.w3.org/2000/svg}"


def axes(figure):
    ax = figure.subplots()
    ax.set(xlim=(0, 200), ylim=(0, 1), xlabel="Total", xticks=[100], yticks=[])
    return ax


def draw(ax, total):
    ax.plot(total, 0.5, "o")
    ax.bar([total], [0.2])
    ax.annotate(f"is {total}", (total, 0.5), (150, 0.8), arrowprops={"arrowstyle": "->"})


SUM = Explorer(
    title="A <b>sum</b>",
    controls=[Slider("a", "A", (100, 150), 100), Slider("b", "B", (0, 10, 20), 10, "{}%")],
    compute=lambda a, b, sample: a + b + sample,
    axes=axes,
    draw=draw,
    describe=lambda total: f"</script> {total}",
    samples=2,
)


def test_result_fills_in_the_defaults():
    assert (SUM.result(), SUM.result(b=20), SUM.result(sample=1)) == (110, 120, 111)


def test_bad_declarations_and_names_are_refused():
    with pytest.raises(InputError, match="opens on 3"):
        Slider("k", "Folds", (2, 5), default=3)
    with pytest.raises(InputError, match="worked_example"):
        explore("worked example")


def test_a_layer_lines_up_with_the_background():
    picture = ElementTree.fromstring(Frames(SUM).picture(100))
    tick, dot = (float(mark.get("x")) for mark in picture.iter(f"{SVG}use"))
    assert dot == pytest.approx(tick)
    assert [text.text for text in picture.iter(f"{SVG}text")] == ["100", "Total", "is 100"]


def test_a_layer_does_not_depend_on_earlier_ones():
    frames = Frames(SUM)
    frames.layer(120)
    assert frames.layer(110) == Frames(SUM).layer(110)


@pytest.mark.parametrize("change", [{"xlim": (0, 1)}, {"title": "New"}])
def test_changing_the_background_is_refused(change):
    frames = Frames(replace(SUM, draw=lambda ax, _: ax.set(**change)))
    with pytest.raises(RuntimeError, match="changed the limits, title or labels"):
        frames.layer(100)


def test_live_controls_compute_once_for_each_action():
    totals = []
    live = LiveExplorer(replace(SUM, draw=lambda _, total: totals.append(total)))
    live.sliders["a"].value = 150
    live.sliders["b"].value = 0
    for button in ["New sample", "New sample", "Reset"]:
        live.buttons[button].click()
    assert totals == [110, 160, 150, 151, 152, 110]
    assert "&lt;/script&gt; 110" in live.caption.value


def test_a_saved_notebook_keeps_the_whole_description():
    live = LiveExplorer(replace(SUM, describe=lambda total: f"{total} " * 99))
    assert live._repr_mimebundle_()["text/plain"] == "A <b>sum</b>\n" + "110 " * 99


def test_without_samples_there_is_only_reset():
    assert list(LiveExplorer(replace(SUM, compute=lambda a, b: a + b)).buttons) == ["Reset"]


def test_the_book_gets_only_a_marker(monkeypatch):
    shown = []
    monkeypatch.setenv("CVKIT_BOOK", "1")
    monkeypatch.setattr("IPython.display.display", lambda output, raw: shown.append(output))
    explore("worked_example")
    assert shown == [{"text/html": '<div data-explorer="worked_example"></div>'}]
