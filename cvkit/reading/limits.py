"""Sizes past which a file is refused, before it can fill the memory."""

from cvkit._engine.errors import InputError

LIMITS = {"bytes": 200_000_000, "cells": 20_000_000, "bytes once unpacked": 1_000_000_000}


def check_size(size: int, unit: str) -> None:
    if size > LIMITS[unit]:
        raise InputError(
            f"A file may hold up to {LIMITS[unit]:,} {unit}, but this one has at least {size:,}. "
            + "Empty cells count, up to the farthest filled row and column. " * (unit == "cells")
            + "Copy the rows and columns that you need into a new file."
        )
