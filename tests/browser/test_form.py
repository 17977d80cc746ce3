"""Take the form from an upload to a downloaded report, by mouse, in a real JupyterLab."""

import shutil
import subprocess
import sys
import zipfile

import pandas as pd
import pytest
from playwright.sync_api import expect

from cvkit.app.folder import FILES
from tests.browser.test_lab_sliders import WAIT_MS, lab_url  # noqa: F401
from tools import ROOT

NAMES = {"selfLR": "$left$<b>right</b>", "age": "=1+1`年齢`"}


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The kernel's folder for temporary files."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    return tmp_path / "scratch"


def test_from_an_upload_to_a_downloaded_report(page, scratch, lab_url, tmp_path):  # noqa: F811
    survey = pd.read_csv(ROOT / "tests" / "files" / "clean.csv").rename(columns=NAMES)
    survey.fillna({"income": -99}).to_csv(tmp_path / "survey.csv", index=False)
    shutil.copy(ROOT / "notebooks" / "your-data.ipynb", tmp_path)
    page.goto(lab_url.replace("explorer.ipynb", "your-data.ipynb"))
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'",
        timeout=WAIT_MS,
    )
    page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    form = page.locator(".cvkit-form")
    with page.expect_file_chooser(timeout=WAIT_MS) as chooser:
        form.get_by_role("button", name="Upload").click(timeout=WAIT_MS)
    chooser.value.set_files(tmp_path / "survey.csv")

    run = form.get_by_role("button", name="Run", exact=True)
    run.click()
    expect(form.get_by_role("alert")).to_contain_text("Choose the outcome", timeout=WAIT_MS)
    form.get_by_text("Reading options").click()
    form.get_by_label("Missing codes", exact=True).fill("income=-99")
    form.get_by_label("Missing codes", exact=True).press("Enter")
    expect(form.get_by_role("alert")).to_have_count(0, timeout=WAIT_MS)
    page.wait_for_function(
        "jupyterapp.shell.currentWidget.sessionContext.kernelDisplayStatus === 'idle'"
    )
    form.get_by_label("Outcome", exact=True).select_option("y")
    columns = form.locator(".cvkit-model").first.get_by_role("listbox").first
    expect(columns.get_by_role("option", name="y", exact=True)).to_have_count(0, timeout=WAIT_MS)
    for number, names in enumerate([[*NAMES.values(), "income"], ["income"]]):
        model = form.locator(".cvkit-model").nth(number)
        for name in names:
            model.get_by_role("option", name=name, exact=True).click()
            model.get_by_role("button", name="Add →").click()
            expect(model.get_by_role("listbox").last).to_contain_text(name, timeout=WAIT_MS)
    form.get_by_label("Splits").select_option("leave-one-out")
    run.click()

    link = form.get_by_role("link", name="Download the report")
    expect(link).to_be_visible(timeout=WAIT_MS)
    expect(form.get_by_role("row", name="R², CV pooled")).to_contain_text("0.310")
    expect(form.locator(".cvkit-result")).to_contain_text(NAMES["selfLR"])
    assert form.locator("img").evaluate("image => image.naturalWidth") > 0
    assert form.locator("mjx-container, b:text-is('right')").count() == 0
    with page.expect_download() as download:
        link.click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert archive.namelist() == [f"cvkit-report/{name}" for name in FILES]
        archive.extractall(tmp_path)
    script = [sys.executable, tmp_path / "cvkit-report" / "rerun.py"]
    assert "0.310" in subprocess.check_output(script, encoding="utf-8")

    form.get_by_label("Report language").select_option("polski")
    expect(form.locator("a[download]")).to_have_count(0, timeout=WAIT_MS)

    # With Python stopped, the page itself must withdraw a report that no longer fits.
    run.click()
    expect(link).to_be_visible(timeout=WAIT_MS)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.shutdown()")
    form.get_by_label("Outcome", exact=True).evaluate(
        "menu => { menu.selectedIndex = 1; menu.dispatchEvent(new Event('change', {bubbles: 1})) }"
    )
    expect(form.get_by_text("Connection lost")).to_be_visible(timeout=WAIT_MS)
    expect(link).to_be_hidden()
    assert not list(scratch.rglob("survey*"))
