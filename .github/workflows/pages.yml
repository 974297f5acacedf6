# Publishes the site. In the repository's settings, set the source of Pages to GitHub Actions.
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
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: rustup toolchain install 1.100 --profile minimal --target wasm32-unknown-unknown && rustup default 1.100
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/tabiya
            target
          key: site-${{ hashFiles('Cargo.lock', 'scripts/tools.sh') }}
      - run: ./run build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
