"""Make a user's name fit to print."""

import codecs
import io
import re
import sys
from typing import Any

# Control characters, those that reverse the direction of text, and those that XML forbids.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(name: object) -> str:
    r"""The name on one line, with any control character spelled out.

    >>> print(printable("two\nlines\a"))
    two lines\x07
    """
    one_line = re.sub(r"[\t\n\r\u2028\u2029]+", " ", str(name))
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], one_line)


def quote(name: object) -> str:
    """Write any column name so that a formula reads it as a name.

    >>> import cvkit
    >>> print(cvkit.quote("age"), cvkit.quote("Wiek (lata)"))
    age `Wiek (lata)`
    """
    text = str(name)
    if re.fullmatch(r"[A-Za-z_]\w*", text):
        return text
    return "`" + re.sub(r"([`\\])", r"\\\1", text) + "`"


def lenient_output() -> None:
    """On Windows, a pipe or a file may lack a letter. Spell it out there, instead of failing."""
    out = sys.stdout
    if isinstance(out, io.TextIOWrapper) and not out.encoding.lower().startswith("utf"):
        out.reconfigure(errors="cvkit")


def show(text: str) -> None:
    lenient_output()
    print(text)


def _spelled_out(error: Any) -> tuple[str, int]:
    lacking = error.object[error.start : error.end].replace("−", "-")
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error("cvkit", _spelled_out)
