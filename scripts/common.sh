# shellcheck shell=bash
# shellcheck disable=SC2034  # The scripts that source this file use its variables.
# What the scripts share: the Debian and Ubuntu package lists, installing, and building.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)

build_packages=(
  g++ cmake ninja-build pkg-config
  qt6-base-dev qt6-svg-dev qt6-qpa-plugins qt6-wayland libgl-dev libqcustomplot-dev
  fonts-inter fonts-dejavu-core
  libhwy-dev libhwloc-dev libprimecount-dev libcli11-dev nlohmann-json3-dev libfmt-dev
)
test_packages=(
  libgtest-dev libgmock-dev locales libbenchmark-tools python3-scipy
  openssh-client libwrap0 desktop-file-utils
)
lint_packages=(clang-format-19 clang-tidy-19 libomp-19-dev shellcheck jq flake8 mypy)
packaging_packages=(binutils patchelf xz-utils dpkg-dev)

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "${0##*/}: $*"
  exit 1
}

is_installed() {
  # Each line is a status, a name, and the names that the package stands in for.
  grep -E '^installed ' <<<"$2" | tr ' ,' '\n' | grep -Fx -- "$1" >/dev/null
}

# Installs those of the named packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "This system has no apt-get. If the build fails, install its equivalents of: $*"
    return
  fi
  local known package missing=() as_root=()
  known=$(dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides}\n')
  for package in "$@"; do
    is_installed "$package" "$known" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null ||
      fail "packages are missing, and so is sudo. As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing missing packages with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  # One unreachable third-party source fails the update, though the packages can still be had.
  "${as_root[@]}" apt-get update -qq >&2 || say "Some package lists could not be updated."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
}

# A job for each core, but no more than fit in the free memory at 1.5 GiB each.
job_count() {
  if [[ -n ${SPEEDLAB_JOBS:-} ]]; then
    echo "$SPEEDLAB_JOBS"
    return
  fi
  local cores free_kib limit fitting
  cores=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)  # nproc obeys both.
  free_kib=$(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo)
  limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null || true)
  if [[ $limit =~ ^[0-9]+$ ]] && ((limit / 1024 < free_kib)); then free_kib=$((limit / 1024)); fi
  fitting=$((free_kib / (1536 * 1024)))
  echo $((fitting < 1 ? 1 : fitting < cores ? fitting : cores))
}

# Configures and builds a CMake preset, writing to standard error alone. CMake looks for nvcc each
# time, and says how to get it if there is none.
build_preset() (
  cd "$root" || exit
  cmake --preset "$1" --log-level=NOTICE "-DSPEEDLAB_WERROR=${SPEEDLAB_WERROR:-OFF}" >&2 &&
    cmake --build --preset "$1" --parallel "$(job_count)" >&2
)
