# Attaches the site, calculator.html, the SCORM packages and the command to a tag such as v0.1.0.
# The release stays a draft until every file is there.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

defaults:
  run:
    shell: bash

env:
  GH_REPO: ${{ github.repository }}
  RUST_VERSION: 1.100.1

jobs:
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Check that the tag is the version in Cargo.toml
        run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: opentofu/setup-opentofu@v2
        with:
          tofu_wrapper: false
      - run: |
          rustup default "$RUST_VERSION"
          rustup component add clippy rustfmt
      - run: ./dev test
      - name: Pack the site
        working-directory: dist
        run: zip --quiet --recurse-paths ../site.zip .
      - name: Attach the files to a draft
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "CHANGELOG.md says what to know when you upgrade."
          gh release upload "$GITHUB_REF_NAME" --clobber site.zip dist/calculator.html dist/scorm.zip dist/scorm-course.zip

  command:
    needs: site
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, extension: .exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: dynamodb-capacity${{ matrix.extension }}
      # With the C library inside it, the program also runs on older systems. macOS does not allow that, and ignores it.
      RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup default "$RUST_VERSION"
      - name: Build, try and pack the command
        run: |
          cargo build --locked --release --target "$TARGET"
          cp "target/$TARGET/release/$PROGRAM" .
          "./$PROGRAM" plan '#writes=200' --csv | grep provisioned,113.9749
          "./$PROGRAM" account --example
          tar -czf "dynamodb-capacity-$TARGET.tar.gz" "$PROGRAM" LICENSE
      - name: Attach it to the draft
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release upload "$GITHUB_REF_NAME" --clobber "dynamodb-capacity-$TARGET.tar.gz"

  publish:
    needs: command
    runs-on: ubuntu-latest
    steps:
      - name: Add the checksums, and publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download "$GITHUB_REF_NAME" --dir files --pattern '*.*'
          (cd files && sha256sum -- *) >SHA256SUMS
          gh release upload "$GITHUB_REF_NAME" --clobber SHA256SUMS
          gh release edit "$GITHUB_REF_NAME" --draft=false
