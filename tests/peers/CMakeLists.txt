# Benchmarks beside other code. scripts/bench builds and runs them; they are no part of the tests.
# Peers are built for this very CPU, as a professional would build them. The product never is.
set(SPEEDLAB_PEER_ARCH native CACHE STRING "The peers' -march, for a benchmark run elsewhere")
set(SPEEDLAB_PEER_ISPC_TARGET host CACHE STRING "Likewise, ISPC's --target")
set(SPEEDLAB_NVBENCH "" CACHE PATH "The folder with nvbench's include/ and lib/")
set(plain_flags $<TARGET_PROPERTY:speedlab_workloads_plain,COMPILE_OPTIONS>)

add_executable(cancel-bench cancel_bench.cpp)
target_link_libraries(cancel-bench PRIVATE speedlab_session CLI11::CLI11)
speedlab_build_in_batches(cancel-bench)

if(SPEEDLAB_WINDOW)
  find_package(Qt6 REQUIRED COMPONENTS Test)
  add_executable(window-bench window_bench.cpp)
  target_link_libraries(window-bench PRIVATE speedlab_ui Qt6::Test)
endif()

add_library(native_peers OBJECT native_loops.cpp sort_peers.cpp)
target_compile_options(native_peers PRIVATE -march=${SPEEDLAB_PEER_ARCH} ${plain_flags})
target_link_libraries(native_peers PRIVATE speedlab_session)

add_executable(peer-bench main.cpp contest.cpp $<TARGET_OBJECTS:native_peers>)
target_link_libraries(peer-bench PRIVATE speedlab_session hwy_contrib)

if(SPEEDLAB_HAS_CUDA AND TARGET CUDA::cublas)
  target_sources(peer-bench PRIVATE gpu_libraries_peer.cu)
  target_compile_definitions(peer-bench PRIVATE SPEEDLAB_LINKS_CUDA)
  target_link_libraries(peer-bench PRIVATE CUDA::cublas)
endif()

if(SPEEDLAB_HAS_CUDA AND TARGET CUDA::nppif)
  target_sources(peer-bench PRIVATE npp_peer.cu)
  target_compile_definitions(peer-bench PRIVATE SPEEDLAB_HAS_NPP)
  target_link_libraries(peer-bench PRIVATE CUDA::nppif)
endif()

find_library(PRIMESIEVE_LIBRARY primesieve)
if(PRIMESIEVE_LIBRARY)
  cmake_path(GET PRIMESIEVE_LIBRARY PARENT_PATH primesieve_folder)
  target_sources(peer-bench PRIVATE primesieve_peer.cpp)
  set_source_files_properties(primesieve_peer.cpp PROPERTIES
    COMPILE_OPTIONS "-isystem;${primesieve_folder}/../include")
  target_link_libraries(peer-bench PRIVATE ${PRIMESIEVE_LIBRARY})
  target_compile_definitions(peer-bench PRIVATE SPEEDLAB_HAS_PRIMESIEVE)
endif()

find_package(TBB QUIET)
if(TBB_FOUND)
  target_sources(native_peers PRIVATE tbb_peer.cpp)
  target_link_libraries(peer-bench PRIVATE TBB::tbb)
  target_compile_definitions(peer-bench PRIVATE SPEEDLAB_HAS_TBB)
endif()

# OpenCV's own CMake package wants all of its modules.
find_path(OPENCV_HEADERS opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
if(OPENCV_HEADERS)
  target_sources(peer-bench PRIVATE opencv_peer.cpp)
  target_include_directories(peer-bench SYSTEM PRIVATE ${OPENCV_HEADERS})
  target_link_libraries(peer-bench PRIVATE opencv_imgproc opencv_core)
  target_compile_definitions(peer-bench PRIVATE SPEEDLAB_HAS_OPENCV)
endif()

find_program(ISPC_PROGRAM ispc)
if(ISPC_PROGRAM)
  add_custom_command(OUTPUT mandelbrot.o DEPENDS mandelbrot.ispc
    COMMAND ${ISPC_PROGRAM} -O3 --pic --werror --target=${SPEEDLAB_PEER_ISPC_TARGET}
      ${CMAKE_CURRENT_SOURCE_DIR}/mandelbrot.ispc -o mandelbrot.o)
  target_sources(peer-bench PRIVATE ispc_peer.cpp ${CMAKE_CURRENT_BINARY_DIR}/mandelbrot.o)
  target_compile_definitions(peer-bench PRIVATE SPEEDLAB_HAS_ISPC)
endif()

# Eigen 3.4 is ten times slower at integers, and no peer. CMAKE_PREFIX_PATH can point to version 5.
find_package(Eigen3 5 QUIET NO_MODULE)
if(Eigen3_FOUND)
  target_sources(peer-bench PRIVATE eigen_peer.cpp)
  # GCC 12 warns about its own AVX-512 intrinsics (its bug 105593).
  set_source_files_properties(eigen_peer.cpp PROPERTIES COMPILE_OPTIONS
    "-march=${SPEEDLAB_PEER_ARCH};-fwrapv;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")
  target_compile_definitions(peer-bench PRIVATE SPEEDLAB_HAS_EIGEN)
  target_link_libraries(peer-bench PRIVATE Eigen3::Eigen)
endif()

# Other timers round our plain files, with our flags. They use nothing else of Speedlab's, and look
# for their library beside themselves too, so that they can be copied to another machine.
function(speedlab_add_timer_peer target source)
  add_executable(${target} ${source})
  target_compile_options(${target} PRIVATE ${plain_flags})
  target_link_libraries(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES BUILD_RPATH $ORIGIN)
endfunction()

add_executable(opencl-peers opencl_peers.cpp)
target_link_libraries(opencl-peers PRIVATE OpenCL::OpenCL)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  speedlab_add_timer_peer(google-benchmark-add google_benchmark_peer.cpp benchmark::benchmark)
endif()

# nvbench's own CMake package wants NVML, which only a machine with a driver has.
if(SPEEDLAB_HAS_CUDA AND EXISTS ${SPEEDLAB_NVBENCH}/lib/libnvbench.so)
  speedlab_add_timer_peer(nvbench-add nvbench_peer.cu
    ${SPEEDLAB_NVBENCH}/lib/libnvbench_main.a ${SPEEDLAB_NVBENCH}/lib/libnvbench.so)
  target_include_directories(nvbench-add SYSTEM PRIVATE ${SPEEDLAB_NVBENCH}/include)
  target_link_options(nvbench-add PRIVATE LINKER:--allow-shlib-undefined)
endif()
