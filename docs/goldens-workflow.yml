# Checks a project's goldens on every push. Copy it to .github/workflows/goldens.yml.
# It expects passbench as a Git submodule in passbench/, and your scenes in scenes/, with scenes/golden/ beside them.
name: Goldens

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  goldens:
    runs-on: ubuntu-latest
    # A fixed release keeps the driver that made the goldens.
    container: debian:12
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        driver: [lavapipe, swiftshader]
        shard: [1/2, 2/2]
    env:
      DRIVER: ${{ matrix.driver }}
      SHARD: ${{ matrix.shard }}
    steps:
      - name: Install Git and SwiftShader
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git chromium-common

      - uses: actions/checkout@v4
        with:
          submodules: true

      - name: Install GCC 16
        uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: gcc
          create-args: gcc_impl_linux-64=16

      - name: Build passbench
        shell: bash -el {0}
        run: |
          passbench/scripts/setup build
          make -C passbench -j "$(nproc)" CC='x86_64-conda-linux-gnu-gcc --sysroot=/'

      - name: Check the goldens
        run: passbench/build/passbench golden check scenes/*.json --device "$DRIVER" --shard "$SHARD" --out out/golden

      - name: Keep the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: goldens-${{ matrix.driver }}-${{ strategy.job-index }}
          path: out/golden
