# Everything that builds, tests and runs Shoebox. scripts/environment.sh creates it on demand.
name: shoebox
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Building
  - cxx-compiler=1.11 # GCC 14 on Linux, Clang on macOS
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - mold=2.40
  - pkg-config=0.29
  # Running networks
  - onednn=3.13
  - onnxruntime-cpp=1.24.*=*cpu*
  - libhwy=1.4
  - libsentencepiece=0.2.1
  # Reading photos and videos; libvips's headers need glib, expat and zlib
  - libvips=8.18
  - glib=2.90
  - expat=2.8
  - zlib=1.3
  - exiv2=0.28
  - libraw=0.22
  - ffmpeg=8.1
  # Storage, text and the command line
  - libsqlite=3.53
  - croaring=4.7
  - xxhash=0.8
  - icu=78
  - tzdata
  - libcurl=8
  - openssl=3
  - libjpeg-turbo=3
  - cli11=2.7
  - nlohmann_json=3.12
  - fmt=12
  - tomlplusplus=3.3
  - libarchive=3.8
  # Compiling the file of places and holidays
  - python=3.12
  - pip
  - nodejs=22
  - numpy=2.5
  - pyshp=3.1
  - shapely=2.2
  - cartopy_offlinedata=0.25
  - holidays=0.93
  # The Python package
  - nanobind=2.12
  - scikit-build-core=1.1
  # Tests and checks; the server uses cpp-httplib too
  - gtest=1.17
  - rapidcheck=2023.4.13
  - cpp-httplib=0.43
  - clang-tools=22.1
  - clang-22=22.1 # The built-in headers that clang-tidy needs, and the compiler for libFuzzer
  - compiler-rt22=22.1
  - pytest=9
  - ruff=0.16
  - mypy=1.20
  - types-pyyaml
  - shellcheck=0.11
