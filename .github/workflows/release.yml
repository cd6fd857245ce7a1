# Tests each system on its own runner, and keeps its archive and wheel with the run. It publishes nothing.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: scripts/dist
      - name: Find the wheel
        id: wheel
        run: echo "path=$(ls target/dist/*.whl)" >> "$GITHUB_OUTPUT"
      - name: Judge with the wheel
        uses: ./
        with:
          package: ${{ steps.wheel.outputs.path }}
          args: test -p turret
          working-directory: ${{ runner.temp }}
      # Without CI, a test whose language the runner lacks is skipped and named.
      - run: env -u CI cargo test --workspace --no-fail-fast
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: gavel-${{ matrix.os }}
          path: target/dist/*
