# Cross-compiles for Arm64 with Debian's cross compiler. ARM64_LIBRARIES is a folder into which the
# libraries' :arm64 packages are unpacked, as scripts/test-arm64 does.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ARM64_LIBRARIES)

set(CMAKE_FIND_ROOT_PATH ${ARM64_LIBRARIES})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

set(libraries ${ARM64_LIBRARIES}/usr/lib/aarch64-linux-gnu)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${ARM64_LIBRARIES})
set(ENV{PKG_CONFIG_LIBDIR} ${libraries}/pkgconfig)
set(CMAKE_CXX_FLAGS_INIT "-isystem ${ARM64_LIBRARIES}/usr/include/aarch64-linux-gnu")
# Unlike a run path, an old-style one also finds the libraries that those libraries need.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--disable-new-dtags,-rpath,${libraries}")
