"""The arithmetic of fitting: from a matrix and an outcome to an equation."""
