#!/usr/bin/env bash
# What the scripts offer or install on made-up systems. Usage: system_offers_test.sh SOURCE_FOLDER
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$1/scripts/common.sh"
system=$(mktemp -d)
trap 'rm -rf -- "$system"' EXIT

# Usage: expect CASE PATTERN COMMAND...
expect() {
  local said
  said=$("${@:3}")
  # shellcheck disable=SC2053  # It is a pattern.
  [[ $said == $2 ]] || fail "$1: expected '$2', but got '$said'"
}

offer=("$root/resources/apparmor/offer-profile" "$system")
profiles=$system/etc/apparmor.d
restriction=$system/proc/sys/kernel/apparmor_restrict_unprivileged_userns
mkdir -p "$profiles/disable" "${restriction%/*}"
expect "Debian" "" "${offer[@]}"
echo 0 >"$restriction"
expect "A lifted restriction" "" "${offer[@]}"
echo 1 >"$restriction"
printf 'profile viewer /usr/bin/viewer {\n  /usr/bin/bwrap Px,\n  # profile bwrap /usr/bin/bwrap {\n}\n' >"$profiles/viewer"
expect "Ubuntu 24.04" "*sudo install*/speedlab-bwrap'*apparmor_parser -r*" "${offer[@]}"
expect "The offer changes nothing" "disable?viewer" ls "$profiles"
for opening in 'profile bwrap /usr/bin/bwrap flags=(unconfined) {' '/{usr/,}bin/bwrap {'; do
  echo "$opening" >"$profiles/theirs"
  expect "Another profile: $opening" "" "${offer[@]}"
done
ln -s ../theirs "$profiles/disable/theirs"
expect "A disabled profile" "*/etc/apparmor.d/theirs, which is disabled here." "${offer[@]}"
rm "$profiles/theirs"
cp "$root/resources/apparmor/speedlab-bwrap" "$profiles"
expect "Our own profile" "" "${offer[@]}"

apt_has() { [[ $1 == *-$apt_version* ]]; }
apt_version=19
expect "Apt has 19" "clang-19 libomp-19-dev libclang-rt-19-dev" race_checker_packages "$system"
apt_version=18
expect "Apt lacks 19" "clang libomp-dev libclang-rt-dev" race_checker_packages "$system"
llvm=$system/usr/lib/llvm-16
install -D /dev/null "$llvm/lib/libarcher.so"
expect "Another OpenMP runtime" "clang-16 libomp-16-dev libclang-rt-16-dev" race_checker_packages "$system"
install -D /dev/null "$llvm/bin/clang++"
! has_race_checker "$system" || fail "A Clang without ThreadSanitizer's runtime counts."
install -D /dev/null "$llvm/lib/clang/16/lib/linux/libclang_rt.tsan-x86_64.a"
has_race_checker "$system" || fail "A whole set does not count."
