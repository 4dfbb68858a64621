#!/usr/bin/env bash
# Fails on an include that runs against the order of the layers, and on a file outside any layer.
# Usage: layers_test.sh SOURCE_FOLDER
set -euo pipefail

layers=(compute/{base,model,platform,formats,analysis,backends,measure,workloads,code}
  compute/{diagnosis,session,marking} ui/{common,state,charts,panels,window} app)

# Prints each fault in the tree in the current folder.
faults() {
  find compute ui app -type f -regex '.*\.\(cpp\|hpp\|cu\|cuh\)' -exec awk -v layers="${layers[*]}" '
    function rank(path, i) {
      for (i = 1; i <= count; ++i) if (index(path, names[i] "/") == 1) return i
      return 0
    }
    BEGIN { count = split(layers, names, " ") }
    FNR == 1 && !rank(FILENAME) { print FILENAME ": is in no layer" }
    /^#include "/ {
      split($0, quoted, "\"")
      if (quoted[2] ~ /\.\./ || rank(quoted[2]) > rank(FILENAME)) print FILENAME ": includes " quoted[2]
    }
    /^#include <(Q|Qsci|qcustomplot)/ && FILENAME ~ /^compute/ { print FILENAME ": includes Qt" }
  ' {} +
}

found=$(cd "$1" && faults)
if [[ -n $found ]]; then
  echo "$found"
  exit 1
fi

# The check must be able to fail.
planted=$(mktemp -d)
trap 'rm -rf -- "$planted"' EXIT
cd "$planted"
mkdir -p "${layers[@]}"
echo '#include "compute/base/time.hpp"' >compute/model/right.hpp
echo '#include "compute/session/session.hpp"' >compute/analysis/upward.cpp
echo '#include "../window/main_window.hpp"' >ui/state/sideways.cpp
echo '#include <QString>' >compute/base/qt.hpp
echo '// Loose.' >ui/loose.cpp
diff <(faults | cut -d : -f 1 | sort) - <<END
compute/analysis/upward.cpp
compute/base/qt.hpp
ui/loose.cpp
ui/state/sideways.cpp
END
