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
  group: ${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: | # The last is the default, and the wheel is tried on each.
            3.14
            3.13
            3.12
            3.11
      - if: runner.os == 'Linux'
        name: Let the tests make network namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: python -m pip install nox && python -m nox -s tests
        env:
          CI: "false" # These machines may have no OpenGL 3.3, so a test that draws may skip.

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: pipx run "cibuildwheel>=4.4,<5" --output-dir dist
      - uses: actions/upload-artifact@v5
        with:
          name: wheels-${{ runner.os }}
          path: dist/*.whl
          if-no-files-found: error

  download:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux that is kept up, since a download needs a C library as new as its builder's.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: .ci/install-packages && sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: python -m pip install nox
      - run: python -m nox -s bundle
        env:
          ECS_PONG_COMPILE: "1"
          CI: ${{ runner.os == 'Linux' }}
      - uses: actions/upload-artifact@v5
        with:
          name: download-${{ runner.os }}
          path: dist/ecs-pong-*
          if-no-files-found: error
