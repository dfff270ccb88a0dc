name: Build the Android app

on: workflow_dispatch

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: make apk
      - uses: actions/upload-artifact@v4
        with:
          name: companion-apk
          path: dist/native/build/apk/*.apk
          if-no-files-found: error
