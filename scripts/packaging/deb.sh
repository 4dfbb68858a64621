# shellcheck shell=bash
# shellcheck disable=SC2154  # scripts/package sets the variables.
# A package for the Debian or Ubuntu release that it is made on.

# Prints the packages that hold the programs' libraries.
library_dependencies() (
  mkdir -p "$scratch/shlibs/debian"
  cd "$scratch/shlibs" || exit
  touch debian/control  # dpkg-shlibdeps insists on it.
  dpkg-shlibdeps -O --warnings=0 "$@" | sed 's/^shlibs:Depends=//'
)

make_deb() {
  local tree=$scratch/deb docs=$scratch/deb/usr/share/doc/speedlab architecture depends
  architecture=$(dpkg --print-architecture)
  DESTDIR=$tree cmake --install "$build" --prefix /usr --strip >/dev/null
  gzip -9 --no-name "$tree"/usr/share/man/man1/*
  add_licences "$docs/licenses"
  cat >"$docs/copyright" <<'END'
Speedlab is free software under the GNU General Public License, version 3 or any later one:
see /usr/share/common-licenses/GPL-3. The folder licenses/ covers the code that is built into it.
END

  mkdir "$tree/DEBIAN"
  depends=$(library_dependencies "$tree"/usr/bin/*)
  cat >"$tree/DEBIAN/control" <<END
Package: speedlab
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-Speedlab} <${DEBEMAIL:-speedlab@packager.invalid}>
Installed-Size: $(du --summarize --apparent-size --block-size 1024 "$tree" | cut -f1)
Depends: $depends, qt6-qpa-plugins, fonts-inter, fonts-dejavu-core
Recommends: qt6-wayland, openssh-client
Section: education
Priority: optional
Description: race serial, OpenMP and CUDA code on one problem
 Speedlab solves one problem on one core, on many and on a GPU. It checks every
 answer, draws the times and explains them, with lessons for the classroom.
 .
 CUDA runs need NVIDIA's driver, but no CUDA Toolkit.
END
  (cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum) >"$tree/DEBIAN/md5sums"
  dpkg-deb --root-owner-group --build "$tree" "$scratch/speedlab_${version}_$architecture.deb" >/dev/null
  deliver "$scratch/speedlab_${version}_$architecture.deb"
}
