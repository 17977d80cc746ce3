# Every check, on the newest Python and packages that pyproject.toml allows. It publishes nothing.
# A second job checks that the lock still installs from wheels on every platform.
name: Newest dependencies

on:
  schedule:
    - cron: "23 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container:
      image: python:3-bookworm
      options: --shm-size=1g
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - name: Lock the newest versions, and show what moved
        run: |
          python -m pip install --quiet uv
          uv pip compile pyproject.toml --extra dev --no-annotate --quiet -o newest.lock
          diff requirements.lock newest.lock || true
          mv newest.lock requirements.lock
      - run: .ci/run

  wheels:
    runs-on: ubuntu-latest
    container: python:3-bookworm
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - run: python -m pip install --quiet uv
      - run: python -m tools.wheels
