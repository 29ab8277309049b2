name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash # on Windows too, where PowerShell would carry on after a command has failed

jobs:
  # The downloads for players. A release waits for these four jobs, and for no others.
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs only on a glibc as new as its builder's, hence the older of the two current Ubuntus.
        os: [ubuntu-24.04, windows-2025, macos-26, macos-26-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - name: Install NSIS, which this runner lacks
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Install a display for the checks
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes xauth xdotool xvfb

      # Building comes first because it installs the pinned versions, which the tests then use.
      - run: python run.py bundle
      - run: python run.py test

      - name: Unpack the archive and use it
        if: runner.os == 'Linux'
        run: |
          tar -xf dist/davegui-*.tar.xz -C "$RUNNER_TEMP"
          .venv/bin/python .ci/contents.py "$RUNNER_TEMP/davegui"
          xvfb-run -a -s "-screen 0 1366x768x24" .venv/bin/python .ci/smoke.py "$RUNNER_TEMP/davegui/davegui"
      - name: Install, use, update and uninstall
        if: runner.os == 'Windows'
        run: .venv/Scripts/python .ci/installer.py dist/davegui-*-setup.exe
      - name: Copy the app out of the disk image and use it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/davegui-*.dmg -nobrowse -readonly -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/davegui.app" "$RUNNER_TEMP/davegui.app"
          codesign --verify --deep "$RUNNER_TEMP/davegui.app"
          .venv/bin/python .ci/contents.py "$RUNNER_TEMP/davegui.app"
          .venv/bin/python .ci/smoke.py "$RUNNER_TEMP/davegui.app/Contents/MacOS/davegui"

      - uses: actions/upload-artifact@v7
        with:
          name: davegui-${{ matrix.os }}
          path: dist/davegui-*
          if-no-files-found: error
          overwrite: true # so that a job can be run again

  # The linters, the wheel, and the oldest and newest Python, each with the newest libraries that it can use.
  check:
    if: github.ref_type != 'tag'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-26]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          allow-prereleases: true
      - if: runner.os == 'Linux'
        run: bash .ci/run
      - if: runner.os != 'Linux'
        run: python run.py test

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
          path: downloads
          merge-multiple: true
      - name: Publish the downloads with their checksums
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          python3 packaging/release.py "$GITHUB_REF_NAME" downloads >notes.md
          gh release create "$GITHUB_REF_NAME" downloads/* --verify-tag --title "davegui ${GITHUB_REF_NAME#v}" --notes-file notes.md
