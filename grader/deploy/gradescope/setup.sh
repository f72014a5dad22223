#!/usr/bin/env bash
# Gradescope runs this once, as root, to make the image. It unpacks the kit's archive if the zip has
# one, and otherwise builds the kit.
set -euo pipefail
home=${AUTOGRADER:-/autograder}
source=$home/source
export DEBIAN_FRONTEND=noninteractive

has_new_cmake() {
  command -v cmake >/dev/null &&
    dpkg --compare-versions "$(cmake --version | sed -n 's/^cmake version //p')" ge 3.25
}

build_kit() {
  if ! has_new_cmake; then
    apt-get update
    apt-get install -y --no-install-recommends cmake python3-pip
    # Ubuntu 22.04 has 3.22. CMake's makers publish it for pip.
    has_new_cmake || pip3 install 'cmake>=3.25,<4'
    hash -r
  fi
  chmod +x "$source/kit/gpulab"
  "$source/kit/gpulab" --yes --version
  gpulab=$source/kit/gpulab
}

# Submissions run as another user, who must reach the program but nothing in the autograder's home.
unpack_kit() {
  local programs=${GPULAB_PREFIX:-/opt/gpulab} packages
  read -ra packages <"$source/packages"
  if [[ ${#packages[@]} -gt 0 ]] && ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    apt-get update
    apt-get install -y --no-install-recommends "${packages[@]}"
  fi
  mkdir -p "$programs"
  tar -xzf "$1" -C "$programs" --strip-components 1
  # The zip's kit has the instructor's own exercises too.
  cp -R "$source/kit/." "$programs/share/gpulab"
  chmod -R go=rX "$programs"
  chmod go= "$programs"/share/gpulab/labs/*/definition/*.cpp
  gpulab=$programs/bin/gpulab
  ln -sfn "$gpulab" "$source/unpacked"
}

archive=$source/gpulab-$(uname -m).tar.gz
if [[ -f $archive ]]; then unpack_kit "$archive"; else build_kit; fi
# This compiles the definitions of an instructor's own labs, so that no submission waits for that.
(cd / && "$gpulab" show "$(sed -n '/^--only=/{s///p;q}' "$source/options")" >/dev/null)
