# Builds the complete wheels, and keeps them as artifacts of the run. It publishes nothing.
name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-14]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4

      - if: runner.os == 'Windows'
        uses: ilammy/msvc-dev-cmd@v1
      - if: runner.os == 'Windows'
        uses: Jimver/cuda-toolkit@v0.2.26
        with:
          cuda: "12.9.1"
          method: network
          sub-packages: '["nvcc", "cudart", "thrust"]'
      - if: runner.os == 'Windows'
        run: git config --global core.longpaths true # For ITK's source.

      - uses: pypa/cibuildwheel@v3.2.1
        with:
          config-file: packaging/wheel/cibuildwheel.toml

      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error
