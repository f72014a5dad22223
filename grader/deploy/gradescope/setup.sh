#!/usr/bin/env bash
# Gradescope runs this once, as root, to make the image: it installs packages and builds the kit.
set -euo pipefail
source=${AUTOGRADER:-/autograder}/source
export DEBIAN_FRONTEND=noninteractive

has_new_cmake() {
  command -v cmake >/dev/null &&
    dpkg --compare-versions "$(cmake --version | sed -n 's/^cmake version //p')" ge 3.25
}

if ! has_new_cmake; then
  apt-get update
  apt-get install -y --no-install-recommends cmake python3-pip
  # Ubuntu 22.04 has 3.22. CMake's makers publish it for pip.
  has_new_cmake || pip3 install 'cmake>=3.25,<4'
  hash -r
fi

chmod +x "$source/kit/gpulab"
"$source/kit/gpulab" --yes --version
# This compiles the definitions of an instructor's own labs, so that no submission waits for that.
"$source/kit/gpulab" list >/dev/null
