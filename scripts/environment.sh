# shellcheck shell=bash
# Sourced by the other scripts, with $root set to the project's folder.
# Creates the pinned environment when it is missing, and puts its tools first on the PATH.
source "$root/scripts/conda.sh"

SHOEBOX_ENVIRONMENT=$(environment_for "$root/environment.yml" environment \
  "the compiler and libraries (1 GB, once)") || exit 2

# For CMakePresets.json.
export SHOEBOX_ENVIRONMENT SHOEBOX_COMPILER=c++ SHOEBOX_LINKER=MOLD
if [[ $OSTYPE == darwin* ]]; then
  SHOEBOX_COMPILER=clang++ SHOEBOX_LINKER=DEFAULT
  SDKROOT=${SDKROOT:-$(xcrun --show-sdk-path)}
  export SDKROOT
fi

export PATH="$SHOEBOX_ENVIRONMENT/bin:$PATH"
export PKG_CONFIG_PATH="$SHOEBOX_ENVIRONMENT/lib/pkgconfig:$SHOEBOX_ENVIRONMENT/share/pkgconfig"
# Lets every checkout share one compiler cache.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_PCH_EXTSUM=1
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
