name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # Linux bundles run only on a glibc as new as their builder's, hence the older Ubuntu.
        os: [ubuntu-22.04, windows-latest, macos-latest]
        # One for each PySide6 that pyproject.toml chooses.
        python: ["3.12", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}

      - name: Run every check
        if: runner.os == 'Linux'
        run: bash .ci/run

      - name: Test
        if: runner.os != 'Linux'
        run: python run.py test
      - name: Build the bundle
        if: runner.os != 'Linux'
        run: python run.py bundle
      - name: Unpack the bundle elsewhere and use it (Windows)
        if: runner.os == 'Windows'
        run: |
          Expand-Archive (Get-Item dist/davegui-*.zip) "$env:RUNNER_TEMP/moved"
          foreach ($program in "davegui.com", "davegui.exe") {
            .venv/Scripts/python .ci/smoke.py "$env:RUNNER_TEMP/moved/davegui/$program"
            if ($LASTEXITCODE) { exit $LASTEXITCODE }
          }
      - name: Unpack the bundle elsewhere and use it (macOS)
        if: runner.os == 'macOS'
        run: |
          ditto -x -k dist/davegui-*.zip "$RUNNER_TEMP/moved"
          .venv/bin/python .ci/smoke.py "$RUNNER_TEMP/moved/davegui.app/Contents/MacOS/davegui"

      - uses: actions/upload-artifact@v4
        with:
          name: davegui-${{ runner.os }}-python${{ matrix.python }}
          path: dist/davegui-*
          if-no-files-found: error
