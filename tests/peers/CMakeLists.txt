# Benchmarks beside other code. scripts/bench builds and runs them; they are no part of the tests.
# Peers are built for this very CPU, as a professional would build them. The product never is.
add_library(native_peers OBJECT native_loops.cpp)
target_compile_options(native_peers PRIVATE -march=native)
target_link_libraries(native_peers PRIVATE speedlab_compute)

add_executable(peer-bench main.cpp contest.cpp bare_loops.cpp $<TARGET_OBJECTS:native_peers>)
target_link_libraries(peer-bench PRIVATE speedlab_compute)

# Eigen 3.4 is ten times slower at integers, and no peer. CMAKE_PREFIX_PATH can point to version 5.
find_package(Eigen3 5 QUIET NO_MODULE)
if(Eigen3_FOUND)
  target_sources(peer-bench PRIVATE eigen_peer.cpp)
  # GCC 12 warns about its own AVX-512 intrinsics (its bug 105593).
  set_source_files_properties(eigen_peer.cpp PROPERTIES COMPILE_OPTIONS
    "-march=native;-fwrapv;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")
  target_compile_definitions(peer-bench PRIVATE SPEEDLAB_HAS_EIGEN)
  target_link_libraries(peer-bench PRIVATE Eigen3::Eigen)
endif()
