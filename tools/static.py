"""An explorer as plain files, for the book, where there is no kernel.

Every state is drawn ahead of time, and book/_static/explorer.js shows the one that is asked for.
"""

import itertools
import json
from html import escape
from pathlib import Path
from typing import Any

from cvkit.course import explorers
from cvkit.course.explorer import Explorer, Slider
from cvkit.course.frames import Frames
from tools.lettering import enlarged


def publish(name: str, folder: str | Path, url_prefix: str) -> str:
    """Write an explorer's pictures into `folder`/`name`, and return the HTML that shows them.

    `url_prefix` is the address of `folder` as seen from the page, such as "../_static/explorers".
    """
    explorer = explorers.get(name)
    frames = Frames(explorer)
    target = Path(folder) / name
    target.mkdir(parents=True, exist_ok=True)
    (target / "background.svg").write_text(enlarged(frames.background), encoding="utf-8")

    states, descriptions = every_state(explorer), []
    for number, settings in enumerate(states):
        result = explorer.compute(**settings)
        (target / f"{number}.svg").write_text(enlarged(frames.layer(result)), encoding="utf-8")
        descriptions.append(explorer.describe(result))

    opening = states.index(explorer.defaults)
    samples = explorer.samples if explorer.resamples else 1
    url = escape(f"{url_prefix.rstrip('/') or '.'}/{name}")
    title = escape(explorer.title)
    new_sample = '<button type="button" name="sample">New sample</button>' if samples > 1 else ""
    image = f'width="{frames.width:.0f}" height="{frames.height:.0f}"'
    # An unseen copy of the longest description holds its place, so the page below stays still.
    longest = max(descriptions, key=len)
    return f"""<form class="explorer" aria-label="{title}" autocomplete="off" data-name="{name}"
 data-url="{url}" data-samples="{samples}">
<p class="explorer-title">{title}</p>
<div class="explorer-picture" role="img" aria-label="Chart of the result described below">
<img {image} alt="" src="{url}/background.svg"><img {image} alt="" src="{url}/{opening}.svg">
</div>
<div class="explorer-controls">{"".join(slider(control) for control in explorer.controls)}
<div class="explorer-buttons">{new_sample}<button type="button" name="restart">Reset</button></div>
</div>
<div class="explorer-text"><p aria-live="polite">{escape(descriptions[opening])}</p>
<p aria-hidden="true">{escape(longest)}</p></div>
<script type="application/json">{script_json(descriptions)}</script>
</form>"""


def every_state(explorer: Explorer) -> list[dict[str, Any]]:
    """Every setting that the book can show. The last control changes fastest."""
    choices = {control.name: control.values for control in explorer.controls}
    if explorer.resamples:
        choices["sample"] = range(explorer.samples)
    combinations = itertools.product(*choices.values())
    return [dict(zip(choices, values, strict=True)) for values in combinations]


def slider(control: Slider) -> str:
    """The HTML for one control. Its value is a position in the control's list of values."""
    position = control.values.index(control.default)
    label, text = escape(control.label), escape(control.texts[position])
    values = escape(json.dumps([str(value) for value in control.values]))
    return f"""<label class="explorer-slider"><span>{label}</span>
<input type="range" name="{control.name}" max="{len(control.values) - 1}" value="{position}"
 aria-label="{label}" aria-valuetext="{text}" data-values="{values}"
 data-texts="{escape(json.dumps(control.texts))}">
<span class="explorer-value" aria-hidden="true"
 data-longest="{escape(max(control.texts, key=len))}">{text}</span></label>"""


def script_json(value: object) -> str:
    """JSON that cannot close the script element it sits in."""
    return json.dumps(value, ensure_ascii=False).replace("<", r"\u003c")
