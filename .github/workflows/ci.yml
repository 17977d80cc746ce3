name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Ubuntu offers Chromium only as a snap, so the job runs in Debian.
    container:
      image: python:3.11-bookworm
      options: --shm-size=1g
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - run: .ci/run
      - name: Keep the book that was tested
        if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v5
        with:
          path: book/_build/html

  # Once, in the repository's settings: Pages, Source, GitHub Actions.
  publish:
    needs: test
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
