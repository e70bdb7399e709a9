#!/usr/bin/env bash
# Run by rattler-build, in a copy of the sources.
set -euo pipefail

# The data comes from pinned packages that pip and npm fetch, and whose checksums are checked.
unset PIP_NO_INDEX PIP_NO_DEPENDENCIES PIP_IGNORE_INSTALLED

linker=MOLD
[[ $OSTYPE == darwin* ]] && linker=DEFAULT

# FFMPEG_PROGRAM is only a fallback, which must not name this build's folders: the program looks
# beside itself first.
# shellcheck disable=SC2086 # The compiler's package gives several words in CMAKE_ARGS.
cmake -S . -B build -G Ninja $CMAKE_ARGS \
  -D CMAKE_BUILD_TYPE=Release \
  -D CMAKE_CXX_FLAGS_RELEASE=-O2 \
  -D CMAKE_CXX_COMPILER_LAUNCHER=ccache \
  -D CMAKE_LINKER_TYPE="$linker" \
  -D CMAKE_INSTALL_PREFIX="$PREFIX" \
  -D Python_EXECUTABLE="$PYTHON" \
  -D FFMPEG_PROGRAM=/usr/bin/ffmpeg \
  -D BUILD_TESTING=OFF
cmake --build build --target installable --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$CPU_COUNT}"
cmake --install build --strip
