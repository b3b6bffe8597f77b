name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/tests.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs a C library no older than the one that it was made with.
        os: [ubuntu-24.04, windows-2025, macos-26]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up

      - name: Build
        run: python -m PyInstaller --noconfirm --log-level WARN build.spec

      - name: Try and pack the Linux build
        if: runner.os == 'Linux'
        run: |
          xvfb-run -a python .ci/smoke.py dist/gmscreen
          cp resources/gmscreen.desktop resources/icons/gmscreen.svg dist
          tar -czf "gmscreen-linux-$RUNNER_ARCH.tar.gz" -C dist gmscreen gmscreen.desktop gmscreen.svg NOTICES.txt

      - name: Try and pack the Windows build
        if: runner.os == 'Windows'
        run: |
          python .ci/smoke.py dist/gmscreen.exe
          python .ci/smoke.py "dist/GM Screen.exe"
          python -m zipfile -c "gmscreen-windows-$RUNNER_ARCH.zip" "dist/GM Screen.exe" dist/gmscreen.exe dist/NOTICES.txt

      - name: Try and pack the macOS build
        if: runner.os == 'macOS'
        run: |
          python .ci/smoke.py dist/gmscreen
          python .ci/smoke.py "dist/GM Screen.app/Contents/MacOS/GM Screen"
          tar -czf "gmscreen-macos-$RUNNER_ARCH.tar.gz" -C dist gmscreen "GM Screen.app" NOTICES.txt

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ runner.os }}
          path: gmscreen-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Attach the builds
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" gmscreen-* --clobber
