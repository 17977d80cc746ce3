"""What stands behind the core: checks, parsing, solvers and fast algebra. All of it is private."""
