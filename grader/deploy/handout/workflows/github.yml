# Checks your started answers on each push. The result is for you: it is not your mark.
name: Self-check

on: [push, workflow_dispatch]

permissions:
  contents: read

# A newer push stops the check of an older one.
concurrency:
  group: self-check-${{ github.ref }}
  cancel-in-progress: true

jobs:
  self-check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: sh .ci/self-check
