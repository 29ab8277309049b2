name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # The archives for players are those of this Python, and so of the newer PySide6.
  RELEASED: "3.14"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs only on a glibc as new as its builder's, hence the older of the two current Ubuntus.
        os: [ubuntu-24.04, windows-2025, macos-26]
        # The last Python of the pinned PySide6, the one that is released, and the newest that PySide6 supports.
        python: ["3.12", "3.14", "3.15"]
        include:
          - os: macos-26-intel
            python: "3.14"
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}

      - name: Run every check
        if: runner.os == 'Linux'
        run: bash .ci/run

      - name: Test
        if: runner.os != 'Linux'
        run: python run.py test -n auto
      - name: Build the bundle, unpack it elsewhere and use it (Windows)
        if: runner.os == 'Windows' && matrix.python == env.RELEASED
        shell: bash
        run: |
          python run.py bundle
          python -m zipfile --extract dist/davegui-*.zip "$RUNNER_TEMP/moved"
          .venv/Scripts/python .ci/contents.py "$RUNNER_TEMP/moved/davegui"
          .venv/Scripts/python .ci/smoke.py "$RUNNER_TEMP/moved/davegui/davegui.com"
          .venv/Scripts/python .ci/smoke.py "$RUNNER_TEMP/moved/davegui/davegui.exe"
      - name: Build the bundle, unpack it elsewhere and use it (macOS)
        if: runner.os == 'macOS' && matrix.python == env.RELEASED
        run: |
          python run.py bundle
          ditto -x -k dist/davegui-*.zip "$RUNNER_TEMP/moved"
          .venv/bin/python .ci/contents.py "$RUNNER_TEMP/moved/davegui.app"
          .venv/bin/python .ci/smoke.py "$RUNNER_TEMP/moved/davegui.app/Contents/MacOS/davegui"

      - uses: actions/upload-artifact@v7
        if: matrix.python == env.RELEASED
        with:
          name: davegui-${{ matrix.os }}
          path: dist/davegui-*
          if-no-files-found: error

  release:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          path: archives
          merge-multiple: true
      - name: Publish the archives with their checksums
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          python3 packaging/release.py "$GITHUB_REF_NAME" archives >notes.md
          gh release create "$GITHUB_REF_NAME" archives/* --verify-tag --title "davegui ${GITHUB_REF_NAME#v}" --notes-file notes.md
