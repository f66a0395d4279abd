name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: macos-26
          - runner: ubuntu-24.04
            container: swift:6.2-noble
          - runner: ubuntu-24.04-arm
            container: swift:6.2-noble
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Install make, which Swift's image lacks
        if: matrix.container
        run: .ci/install-packages make
      - run: make test
