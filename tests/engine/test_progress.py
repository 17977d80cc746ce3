"""The bar in a real terminal and a real kernel. With DELAY at 0 it shows at once."""

import contextlib
import os
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

RUN = """import cvkit, cvkit._engine.progress
cvkit._engine.progress.DELAY = {delay}
print("before")
_ = cvkit.cross_validate("y ~ x1", cvkit.datasets.burnout(), cvkit.KFold(7), shortcut=False)"""
NEVER = 1e6


def in_terminal(code):
    """What Python writes to stderr when that is a terminal."""
    termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    written = b""
    with subprocess.Popen([sys.executable, "-c", code], stderr=terminal) as python:
        os.close(terminal)
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while more := os.read(screen, 4096):
                written += more
    os.close(screen)
    assert python.returncode == 0
    return written.decode()


def test_a_terminal_shows_the_bar_then_wipes_it():
    written = in_terminal(RUN.format(delay=0))
    assert "0/7" in written
    assert "\n" not in written
    line = ""
    for text in written.split("\r"):
        line = text + line[len(text) :]
    assert line.isspace()


def test_a_short_run_shows_nothing():
    assert in_terminal(RUN.format(delay=NEVER)) == ""


def test_a_pipe_gets_nothing():
    command = [sys.executable, "-c", RUN.format(delay=0)]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""


class Watcher(NotebookClient):
    """Remembers what was on screen while the cells ran."""

    seen = ""

    def process_message(self, msg, cell, cell_index):
        self.seen += msg["content"].get("data", {}).get("text/plain", "")
        return super().process_message(msg, cell, cell_index)


def test_a_notebook_shows_the_bar_but_neither_stores_nor_compares_it(tmp_path):
    cells = [nbformat.v4.new_code_cell(RUN.format(delay=delay)) for delay in (0, NEVER)]
    notebook = nbformat.v4.new_notebook(cells=cells)
    client = Watcher(notebook, kernel_name="python3", coalesce_streams=True)
    client.execute()
    assert "0/7" in client.seen
    slow, fast = (cell.outputs for cell in notebook.cells)
    assert [output for output in slow if output.get("data") != {}] == fast
    assert [output.text for output in fast] == ["before\n"]

    # As if stored on a fast machine and checked on a slow one, and the other way round.
    notebook.cells[0].outputs, notebook.cells[1].outputs = fast, slow
    nbformat.write(notebook, tmp_path / "run.ipynb")
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "run.ipynb"]
    checked = subprocess.run(nbval, cwd=tmp_path, capture_output=True, text=True)
    assert "2 passed" in checked.stdout, checked.stdout
