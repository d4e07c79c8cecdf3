name: Web

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    env:
      DONUT_CHILD_DIRECTED: ${{ vars.DONUT_CHILD_DIRECTED }}
      DONUT_CONFIG_TOKEN: ${{ secrets.DONUT_CONFIG_TOKEN }}
      DONUT_CONFIG_URL: ${{ vars.DONUT_CONFIG_URL }}
      DONUT_POSTHOG_HOST: ${{ vars.DONUT_POSTHOG_HOST }}
      DONUT_POSTHOG_KEY: ${{ vars.DONUT_POSTHOG_KEY }}
      DONUT_PRIVACY_URL: ${{ vars.DONUT_PRIVACY_URL }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: ./dev web
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web
      - id: deploy
        uses: actions/deploy-pages@v4
