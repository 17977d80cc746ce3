"""A message's fixes, as options of the command."""

from typing import Any

from cvkit._engine.messages import Fix, without

_FLAGS = "k repeats seed train test gap groups event decimal separator encoding header sheet"


def as_option(fix: Fix) -> str | None:
    """None for a setting that the command lacks."""
    match fix.setting, fix.value:
        case "groups", False:
            return "--groups none"
        case "missing", codes:
            return _each("missing", [f"{name}={code}" for name in codes for code in codes[name]])
        case "types", types:
            return _each("type", [f"{name}={kind}" for name, kind in types.items()])
        case "trust", names:
            return _each("trust", names)
        case "day_first", day_first:
            return "--day-first" if day_first else "--month-first"
        case "impute" | "overwrite", _:
            return f"--{fix.setting}"
        case "outcome", kind:
            return f"--outcome {kind}"
        case "leave_one_out", _:
            return "--k loo"
        case "method", method:
            return f"--{method.lower()} NAME"
        case "select", count:
            return f"--select NAME={count}"
        case "without", names:
            return without(names)
        case "formula", text:
            return text
    return _each(fix.setting, [fix.value]) if fix.setting in _FLAGS.split() else None


def _each(flag: str, values: list[Any]) -> str:
    """Double quotes work in the shells of Windows, macOS and Linux alike."""
    texts = [str(value) for value in values]
    plain = [all(c.isalnum() or c in "=._-" for c in text) for text in texts]
    return " ".join(
        f"--{flag} {text}" if bare else f'--{flag} "{text}"'
        for text, bare in zip(texts, plain, strict=True)
    )
