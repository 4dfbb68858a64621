# Benchmarks beside other code. scripts/bench builds and runs them; they are no part of the tests.
# Peers are built for this very CPU, as a professional would build them. The product never is.
add_library(native_peers OBJECT native_loops.cpp)
target_compile_options(native_peers PRIVATE -march=native)
target_link_libraries(native_peers PRIVATE speedlab_compute)

add_executable(peer-bench main.cpp contest.cpp bare_loops.cpp $<TARGET_OBJECTS:native_peers>)
target_link_libraries(peer-bench PRIVATE speedlab_compute)

find_library(PRIMESIEVE_LIBRARY primesieve)
if(PRIMESIEVE_LIBRARY)
  target_sources(peer-bench PRIVATE primesieve_peer.cpp)
  target_link_libraries(peer-bench PRIVATE ${PRIMESIEVE_LIBRARY})
  target_compile_definitions(peer-bench PRIVATE SPEEDLAB_HAS_PRIMESIEVE)
endif()
