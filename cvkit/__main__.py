"""`python -m cvkit` is the `cvkit` command."""

from cvkit.app.command import main

if __name__ == "__main__":
    raise SystemExit(main())
