#!/usr/bin/env bash
# Installs a build into an empty folder, and tries its man pages and its completion.
# Usage: install_test.sh CMAKE BUILD_FOLDER
set -euo pipefail
prefix=$(mktemp -d)
trap 'rm -rf -- "$prefix"' EXIT
"$1" --install "$2" --prefix "$prefix" >/dev/null
PATH=$prefix/bin:$PATH

# The other programs start this one for OpenCL, and must themselves start without its library.
[[ -x $prefix/bin/speedlab-opencl ]]
for program in "$prefix"/bin/speedlab{,-cli}; do
  if [[ -e $program && $(ldd "$program") == *libOpenCL* ]]; then
    echo "${program##*/} needs the OpenCL library." && exit 1
  fi
done

# Usage: expect_documented PROGRAM [SUBCOMMAND]
expect_documented() {
  local page word
  page=$(sed 's/\\-/-/g' "$prefix/share/man/man1/$1.1" "$prefix/share/man/man1/speedlab-cli.1")
  for word in "${@:2}" $("$@" --help | grep -oE -- '--[a-z-]+'); do
    [[ $page == *"$word"* ]] || { echo "The man page of $1 lacks $word." && exit 1; }
  done
}

# Usage: expect_completion WANTED WORD...
expect_completion() {
  COMP_WORDS=("${@:2}")
  COMP_CWORD=$(($# - 2))
  _speedlab
  [[ ${COMPREPLY[*]} == "$1" ]] || { echo "'${*:2}' gave '${COMPREPLY[*]}', not '$1'." && exit 1; }
}

for command in list lessons labs info run show record standalone serve starter new-lab mark; do
  expect_documented speedlab-cli "$command"
done
# shellcheck source=resources/completion.bash
source "$prefix/share/bash-completion/completions/speedlab-cli"
expect_completion "standalone starter" speedlab-cli st
expect_completion "matrix-add matrix-multiply" speedlab-cli run mat
expect_completion "--threads" speedlab-cli run prime-count --th
expect_completion "textbook,tuned" speedlab-cli run prime-count --level textbook,tu
expect_completion "openmp opencl" speedlab-cli run prime-count --backend open
expect_completion "more-threads" speedlab-cli run --lesson mo
expect_completion "matrix-product median-filter" speedlab-cli new-lab week3 --example m
expect_completion "k-means" speedlab-cli run --lab k-m

if [[ -e $prefix/bin/speedlab ]]; then
  expect_documented speedlab
  expect_completion "times timeline" speedlab --view ti
  desktop-file-validate "$prefix/share/applications/speedlab.desktop"
  [[ -s $prefix/share/icons/hicolor/scalable/apps/speedlab.svg ]]
  grep -q '>speedlab.desktop<' "$prefix"/share/metainfo/*.metainfo.xml
fi
