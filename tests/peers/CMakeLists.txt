# Benchmarks beside other code. scripts/bench builds and runs them; they are no part of the tests.
# Peers are built for this very CPU, as a professional would build them. The product never is.
if(SPEEDLAB_WINDOW)
  add_executable(window-bench window_bench.cpp)
  target_link_libraries(window-bench PRIVATE speedlab_ui)
endif()

add_library(native_peers OBJECT native_loops.cpp)
target_compile_options(native_peers PRIVATE -march=native)
target_link_libraries(native_peers PRIVATE speedlab_compute)

add_executable(peer-bench main.cpp contest.cpp bare_loops.cpp $<TARGET_OBJECTS:native_peers>)
target_link_libraries(peer-bench PRIVATE speedlab_compute)

if(SPEEDLAB_HAS_CUDA AND TARGET CUDA::cublas)
  target_sources(peer-bench PRIVATE gpu_libraries.cu)
  target_compile_definitions(peer-bench PRIVATE SPEEDLAB_LINKS_CUDA)
  target_link_libraries(peer-bench PRIVATE CUDA::cublas)
endif()

find_library(PRIMESIEVE_LIBRARY primesieve)
if(PRIMESIEVE_LIBRARY)
  target_sources(peer-bench PRIVATE primesieve_peer.cpp)
  target_link_libraries(peer-bench PRIVATE ${PRIMESIEVE_LIBRARY})
  target_compile_definitions(peer-bench PRIVATE SPEEDLAB_HAS_PRIMESIEVE)
endif()
