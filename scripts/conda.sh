# shellcheck shell=bash
# Creates conda environments on demand. Sourced with $root set to the project's folder.

# Prints the description $1 as this system needs it. On macOS, mold cannot link, and the usual
# compiler's libc++ has neither std::stop_token nor from_chars for fractions.
pins_of() {
  if [[ $OSTYPE == darwin* ]]; then
    sed -e '/- mold=/d' -e 's/- cxx-compiler=.*/- clangxx=22.1/' "$1"
  else
    cat "$1"
  fi
}

# Writes the environment that $1 describes at $2, with the first installer found. None needs root.
create_environment() {
  local description=$1 prefix=$2 installer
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

# Prints the folder of the environment that $1 describes, first creating it when it is missing.
# $2 begins the folder's name, and $3 tells the user what it holds.
environment_for() (
  # The name follows the pins, so checkouts share it and a changed pin gets a new one.
  checksum=$(grep -v '^ *#' "$1" | cksum | cut -d ' ' -f 1)
  prefix="${XDG_CACHE_HOME:-$HOME/.cache}/shoebox/$2-$checksum"
  [[ -e $prefix/ready ]] || hold_lock "$prefix.lock"
  if [[ ! -e $prefix/ready ]]; then
    echo "shoebox: installing $3 in $prefix" >&2
    rm -rf "$prefix"
    pins_of "$1" >"$prefix.yml"
    if ! create_environment "$prefix.yml" "$prefix" </dev/null >&2; then
      echo "shoebox: the environment could not be installed." \
        "Check the network and the free disk space, then run this again." >&2
      exit 2
    fi
    mv "$prefix.yml" "$prefix/ready"
  fi
  echo "$prefix"
)
