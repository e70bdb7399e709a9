# shellcheck shell=bash
# Sourced by the other scripts, with $root set to the project's folder.
# Creates the pinned environment when it is missing, and puts its tools first on the PATH.

# Prints environment.yml as this system needs it. On macOS, mold cannot link, and the usual
# compiler's libc++ has neither std::stop_token nor from_chars for fractions.
pins() {
  if [[ $OSTYPE == darwin* ]]; then
    sed -e '/- mold=/d' -e 's/- cxx-compiler=.*/- clangxx=22.1/' "$root/environment.yml"
  else
    cat "$root/environment.yml"
  fi
}

# Writes the environment at $1 with the first installer found. None of them needs root.
create_environment() {
  local prefix=$1 description=$1.yml installer
  pins >"$description"
  if command -v micromamba >/dev/null; then
    micromamba create --yes --prefix "$prefix" --file "$description"
    return
  fi
  for installer in mamba conda; do
    if command -v "$installer" >/dev/null; then
      CONDA_ALWAYS_YES=true "$installer" env create --prefix "$prefix" --file "$description"
      return
    fi
  done
  local installer_home="$prefix.installer"
  if ! python3 -m venv "$installer_home"; then
    echo "shoebox: setting up needs micromamba, mamba, conda, or Python 3 with venv." \
      "Install one of them, then run this again." >&2
    return 1
  fi
  "$installer_home/bin/pip" install --quiet "py-rattler>=0.15,<1" pyyaml &&
    "$installer_home/bin/python" "$root/scripts/create_environment.py" "$description" "$prefix" &&
    rm -rf "$installer_home"
}

# Holds the lock file $1 on descriptor 9 until the calling shell ends, where flock exists.
hold_lock() {
  mkdir -p "$(dirname "$1")"
  exec 9>"$1"
  if command -v flock >/dev/null; then
    flock 9
  fi
}

# The folder's name follows the pins, so checkouts share it and a changed pin gets a new one.
pins_checksum=$(grep -v '^ *#' "$root/environment.yml" | cksum | cut -d ' ' -f 1)
SHOEBOX_ENVIRONMENT="${XDG_CACHE_HOME:-$HOME/.cache}/shoebox/environment-$pins_checksum"

if [[ ! -e $SHOEBOX_ENVIRONMENT/ready ]]; then
  (
    hold_lock "$SHOEBOX_ENVIRONMENT.lock"
    [[ -e $SHOEBOX_ENVIRONMENT/ready ]] && exit
    echo "shoebox: installing the compiler and libraries (1 GB, once) in $SHOEBOX_ENVIRONMENT" >&2
    rm -rf "$SHOEBOX_ENVIRONMENT"
    if ! create_environment "$SHOEBOX_ENVIRONMENT" </dev/null >&2; then
      echo "shoebox: the environment could not be installed." \
        "Check the network and the free disk space, then run this again." >&2
      exit 2
    fi
    rm "$SHOEBOX_ENVIRONMENT.yml"
    [[ -e $SHOEBOX_ENVIRONMENT/bin/c++ ]] || ln -s clang++ "$SHOEBOX_ENVIRONMENT/bin/c++"
    touch "$SHOEBOX_ENVIRONMENT/ready"
  ) || exit 2
fi

export SHOEBOX_ENVIRONMENT SHOEBOX_LINKER=MOLD
if [[ $OSTYPE == darwin* ]]; then
  SHOEBOX_LINKER=DEFAULT
  SDKROOT=${SDKROOT:-$(xcrun --show-sdk-path)}
  export SDKROOT
fi
export PATH="$SHOEBOX_ENVIRONMENT/bin:$PATH"
export PKG_CONFIG_PATH="$SHOEBOX_ENVIRONMENT/lib/pkgconfig:$SHOEBOX_ENVIRONMENT/share/pkgconfig"
# Lets every checkout share one compiler cache.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
