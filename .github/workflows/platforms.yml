name: Platforms

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    needs: page
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
      - if: failure()
        uses: actions/download-artifact@v6
        with:
          name: page
      - name: Report on the replays
        if: failure()
        env:
          STOWAWAY_PAGE: stowaway.html
        run: target/debug/stowaway report replays/golden replays/scenarios replays/regressions replays/*/*/runs --paranoid --out report.html
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: report-tests
          path: report.html

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: scripts/web
      - uses: actions/upload-artifact@v6
        with:
          name: page
          path: target/web/stowaway.html
          if-no-files-found: error
      - run: mkdir site && cp target/web/stowaway.html site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    if: github.ref == 'refs/heads/main'
    needs: [test, page]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  verify-and-archive:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64, archive: tar.gz }
          - { os: macos-15, name: macos-aarch64, archive: tar.gz }
          - { os: windows-2022, name: windows-x86_64, archive: zip }
    runs-on: ${{ matrix.os }}
    env:
      NAME: stowaway-${{ matrix.name }}
      # The SDL that `bundled-sdl` builds asks for a CMake older than version 4 accepts.
      CMAKE_POLICY_VERSION_MINIMUM: "3.5"
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.94 --profile minimal && rustup default 1.94
      - name: Install the headers of the window and sound systems
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libsdl2-dev
      - run: cargo build --release --locked --features bundled-sdl
      - uses: actions/download-artifact@v6
        with:
          name: page
          path: target/release
      - name: Verify the golden runs and the editions'
        id: verify
        run: target/release/stowaway verify --paranoid replays/golden replays/editions/*/runs
      - if: failure() && steps.verify.outcome == 'failure'
        run: target/release/stowaway report --paranoid replays/golden replays/editions/*/runs --out report.html
      - if: failure() && steps.verify.outcome == 'failure'
        uses: actions/upload-artifact@v6
        with:
          name: report-${{ matrix.name }}
          path: report.html
      - name: Pack
        env:
          ARCHIVE: ${{ matrix.archive }}
          SUFFIX: ${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          mkdir "$NAME"
          cp -r "target/release/stowaway$SUFFIX" target/release/stowaway.html README.md docs assets/font-notice.txt "$NAME"
          if [ "$ARCHIVE" = zip ]; then 7z a "$NAME.zip" "$NAME"; else tar -czf "$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.${{ matrix.archive }}
          if-no-files-found: error
