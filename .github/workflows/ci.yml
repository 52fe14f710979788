name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - name: Install OpenMP, which xgboost needs
        if: runner.os == 'macOS'
        run: brew install libomp
      - name: Run the tests and the checkers
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Run the tests
        if: runner.os != 'Linux'
        run: python launch.py test

  build:
    strategy:
      fail-fast: false
      matrix:
        # The Linux app needs a glibc at least as new as the builder's, so that is not the latest.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - name: Build the app and try it
        run: python launch.py build
      - uses: actions/upload-artifact@v5
        with:
          name: Chalkstep-${{ runner.os }}
          path: dist/Chalkstep-*
          if-no-files-found: error
          compression-level: 0
