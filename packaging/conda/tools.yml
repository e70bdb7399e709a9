# What scripts/package needs. It creates this on demand.
name: shoebox-packaging
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build=0.63
