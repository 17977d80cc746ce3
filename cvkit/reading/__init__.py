"""Read a table as Excel, SPSS or Qualtrics saved it."""

from cvkit.reading.table import read_table

__all__ = ["read_table"]
