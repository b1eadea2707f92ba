# Publishes the site. In the repository's settings, set Pages > Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
      - name: Give the link preview's image its full address
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          site=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url)
          sed -i "s|content=\"preview.png\"|content=\"${site%/}/preview.png\"|" index.html
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: opentofu/setup-opentofu@v2
        with:
          tofu_wrapper: false
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cache/dynamodb-capacity-calculator/tools
            ~/.cargo/registry
            target
          key: ${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/install.sh') }}
          restore-keys: ${{ runner.os }}-
      # A pinned Rust, so that a new clippy lint cannot stop a release.
      - run: |
          rustup default 1.100.1
          rustup component add clippy rustfmt
      - run: ./dev test
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
