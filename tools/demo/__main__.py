"""Open the explorers and the no-code form in a browser, for a projector. Ctrl-C stops it."""

import argparse

from tools.demo.server import serve

parser = argparse.ArgumentParser(prog="python run.py demo", description=__doc__)
parser.add_argument("--port", type=int, default=8866, help="the first port to try (default: 8866)")
parser.add_argument("--no-browser", action="store_true", help="only print the address")
arguments = parser.parse_args()
if not 0 < arguments.port < 2**16:
    parser.error(f"--port must be from 1 to 65535, but it is {arguments.port}")
serve(arguments.port, open_browser=not arguments.no_browser)
