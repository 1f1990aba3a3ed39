name: verify

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    # The runner has conda and Node. It has Docker too, so the tests choose LocalStack there.
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: actions/cache@v4
        with:
          path: ~/.cache/waypost/tools
          key: tools-${{ runner.os }}-${{ hashFiles('scripts/test-tools.sh') }}
      - run: sudo apt-get update && sudo apt-get install -y zbar-tools
      - run: ./verify --all
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-reports
          path: "*/*/target/surefire-reports"
