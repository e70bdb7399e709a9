# Build it with scripts/package, which takes the dependencies' versions from environment.yml.
package:
  name: shoebox
  version: ${{ env.get("SHOEBOX_VERSION") }}

source:
  path: ../..

build:
  number: 0
  script: build.sh

requirements:
  build:
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake
    - ninja
    - ccache
    - pkg-config
    - nodejs
    - if: linux
      then: mold
  host:
    - onednn
    - onnxruntime-cpp
    - libhwy
    - libvips
    - glib
    - expat
    - zlib
    - exiv2
    - libraw
    - ffmpeg
    - libsqlite
    - croaring
    - xxhash
    - icu
    - libcurl
    - openssl
    - libjpeg-turbo
    - libarchive
    - fmt
    - cli11
    - cpp-httplib
    - nlohmann_json
    - tomlplusplus
    - if: linux
      then: libgomp
      else: llvm-openmp
    - python
    - nanobind
    # The same Python prepares the data.
    - pip
    - numpy
    - pyshp
    - shapely
    - cartopy_offlinedata
    - holidays
    - tzdata
  run:
    - python
    - numpy
    - ffmpeg * gpl* # For its H.264 encoder
    - onnxruntime-cpp * *cpu*

tests:
  - package_contents:
      bin: [shoebox, shoebox-decode]
      include: [shoebox/library.h]
      files:
        - lib/cmake/shoebox/shoebox-config.cmake
        - share/man/man1/shoebox.1
  - script:
      - shoebox --version
      - shoebox --complete sea | grep search
  - python:
      imports: [shoebox]
      pip_check: false

about:
  summary: Private, local search over your own photos
  license: GPL-3.0-or-later
  license_file:
    - LICENSE
    - build/THIRD-PARTY-LICENSES
