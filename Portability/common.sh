# What several checks need. They are run by Portability/run, which sets PROJECT and WORK.

# Debian unstable for arm64, with Swift's runtime and the project's libraries.
ARM64=$WORK/arm64
make_arm64_root() {
  # shellcheck disable=SC2086
  Portability/system-root "$ARM64" arm64 swiftlang libc6-dev g++ $LIBRARY_PACKAGES
}

# Installs packages of conda-forge in a folder of $WORK.
conda_folder() {
  local folder=$WORK/$1
  shift
  if [ "$(cat "$folder/.packages" 2>/dev/null)" = "$*" ]; then return; fi
  command -v micromamba >/dev/null || { echo "This check needs micromamba." >&2; return 1; }
  rm -rf "$folder"
  micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"
  echo "$*" > "$folder/.packages"
}
