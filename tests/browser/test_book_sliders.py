"""Move each slider in the built book, opened from a folder, and see the package's numbers."""

import random
import re

import pytest
from playwright.sync_api import expect

from cvkit.course import explorers
from cvkit.course.frames import Frames
from tools.lettering import enlarged
from tools.static import every_state

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
CHAPTER = "notebooks/04-worked-example.html"
WORKED = explorers.get("worked_example")


@pytest.fixture
def chapter(visit, site):
    return visit(f"{site.as_uri()}/", CHAPTER)


def says(form, explorer, **settings):
    result = explorer.result(**settings)
    expect(form.locator("[aria-live]").first).to_have_text(explorer.describe(result))
    return result


def layer(form):
    return form.locator(".explorer-picture img").last


def slider(form, control):
    return form.get_by_role("slider", name=control.label, exact=True)


def shown(form, explorer, **settings):
    """Wait for a state's own picture: neighbouring states may share their words."""
    number = every_state(explorer).index(explorer.defaults | settings)
    expect(layer(form)).to_have_attribute("src", re.compile(rf"/{number}\.svg$"))
    expect(layer(form)).to_be_visible()


def layout(form):
    """The form's height, and where in it the picture and sliders are."""
    return form.evaluate("""form => [form, ...form.querySelectorAll('img, input')].map(part => {
        const box = part.getBoundingClientRect(), top = form.getBoundingClientRect().top;
        return [box.left, box.top - top, box.width, box.height].map(Math.round);
    })""")


@pytest.mark.parametrize("name", explorers.names())
def test_every_slider_changes_the_picture_and_shows_the_computed_result(visit, site, name):
    explorer, marker = explorers.get(name), f'data-name="{name}"'
    home = min(p for p in site.glob("notebooks/*.html") if marker in p.read_text(encoding="utf-8"))
    page = visit(f"{site.as_uri()}/", f"notebooks/{home.name}", **PHONE)
    form = page.locator(f"form[{marker}]").first
    says(form, explorer)
    picture, places = form.locator(".explorer-picture"), layout(form)
    opening = picture.screenshot()

    for control in explorer.controls:
        key, end = ("End", -1) if control.default == control.values[0] else ("Home", 0)
        slider(form, control).press(key)
        shown(form, explorer, **{control.name: control.values[end]})
        expect(slider(form, control)).to_have_attribute("aria-valuetext", control.texts[end])
        assert picture.screenshot() != opening, control.label
        assert layout(form) == places, control.label
        form.get_by_role("button", name="Reset").tap()
        shown(form, explorer)

    frames = Frames(explorer)
    for settings in random.Random(1).sample(every_state(explorer), 2):
        for control in explorer.controls:
            slider(form, control).fill(str(control.values.index(settings[control.name])))
        for _ in range(settings.get("sample", 0)):
            form.get_by_role("button", name="New sample").tap()
        shown(form, explorer, **settings)
        result = says(form, explorer, **settings)
        file = home.parent / layer(form).get_attribute("src")
        assert file.read_text(encoding="utf-8") == enlarged(frames.layer(result))
        assert layout(form) == places, settings
        form.get_by_role("button", name="Reset").tap()


def test_a_finger_drags_a_slider_and_only_the_frames_it_passes_load(visit, served):
    page = visit(served, "index.html", **PHONE)
    loaded = "performance.getEntriesByType('resource').filter(e => /explorers/.test(e.name)).length"
    assert page.evaluate(loaded) == 2  # the axes, and the opening state
    control = WORKED.controls[-1]
    box = slider(page, control).bounding_box()
    along = control.values.index(control.default) / (len(control.values) - 1)
    touch = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", along), ("touchMove", 0.85), ("touchMove", 1)]:
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    says(page, WORKED, **{control.name: control.values[-1]})
    assert page.evaluate(loaded) <= 2 + len(control.values)


def test_the_old_picture_stays_until_the_new_one_has_come(visit, served):
    page, waiting = visit(served, CHAPTER), []
    page.route("**/explorers/**", lambda route: waiting.append(route))
    slider(page, WORKED.controls[0]).press("End")
    expect(page.locator(".explorer-value").first).to_have_text("80 (leave-one-out)")
    shown(page, WORKED)
    says(page, WORKED)
    slider(page, WORKED.controls[0]).press("Home")
    while len(waiting) < 2:
        page.wait_for_timeout(20)
    waiting[1].continue_()
    shown(page, WORKED, k=2)
    with page.expect_event("requestfinished"):
        waiting[0].continue_()  # The earlier picture comes late, and must be passed over.
    page.wait_for_timeout(200)
    says(page, WORKED, k=2)


def test_new_sample_goes_round(chapter):
    for sample in [*range(1, WORKED.samples), 0]:
        chapter.get_by_role("button", name="New sample").click()
        says(chapter, WORKED, sample=sample)


def test_the_link_carries_the_state_until_reset(chapter):
    opening = chapter.url
    slider(chapter, WORKED.controls[0]).press("End")
    chapter.get_by_role("button", name="New sample").click()
    link = chapter.url
    chapter.goto("about:blank")
    chapter.goto(link)
    says(chapter, WORKED, k=80, sample=1)
    expect(chapter.locator(".explorer-value").first).to_have_text("80 (leave-one-out)")
    chapter.get_by_role("button", name="Reset").click()
    says(chapter, WORKED)
    assert chapter.url == opening


def test_a_link_to_a_state_that_does_not_exist_is_ignored(chapter):
    chapter.goto(f"{chapter.url}?worked_example.k=7&worked_example.sample=99")
    says(chapter, WORKED)


def test_in_the_dark_theme_the_axes_show_through_the_marks(visit, served):
    page = visit(served, CHAPTER, color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(layer(page)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
