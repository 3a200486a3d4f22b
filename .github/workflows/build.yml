# Builds, tests and packages with the makers' own engines, on the systems that users have.
name: build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: build-${{ github.ref }}
  cancel-in-progress: true

env:
  JARVIS_ENGINES: upstream

jobs:
  ubuntu:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the tests compare with earlier releases
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/cache@v4
        with:
          path: ~/.cache/jarvis/models
          key: models-linux-${{ hashFiles('installer/models/catalogue.go') }}
      - name: Let bubblewrap make its namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./build.sh test
      - run: ./build.sh lint
      - run: ./build.sh package
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist

  windows:
    runs-on: windows-2025
    timeout-minutes: 90
    defaults:
      run:
        shell: pwsh
    steps:
      - name: Keep the line ends that the tests compare
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13" # whose temporary folders are the hard case for the sandbox
      - name: Install NSIS
        run: choco install nsis --no-progress --yes
      - run: ./build.ps1 test quick
      - run: ./build.ps1 package
      - name: Install it, and have it hear and speak under a folder that is not ASCII
        env:
          JARVIS_HOME: ${{ runner.temp }}\Егор
          JARVIS_MODELS: ${{ runner.temp }}\Егор\models
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $folder = Join-Path $env:JARVIS_HOME 'program'
          Start-Process -Wait (Get-Item dist/*-setup.exe) -ArgumentList '/S', "/D=$folder"
          $jarvis = Join-Path $folder 'jarvis.exe'
          & $jarvis models use smollm2-135m
          & $jarvis say --out question.wav 'What is six times seven?'
          $reply = & $jarvis ask --quiet --audio question.wav
          if ("$reply" -notmatch '42') { throw "It answered: $reply" }
          & $jarvis ask --quiet 'What is the capital of France?'
      - name: Self-test
        continue-on-error: true # a runner has no sound devices
        run: ./bin/jarvis.exe doctor --self-test
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist
