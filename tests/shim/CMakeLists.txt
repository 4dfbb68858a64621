# Runs the simple kernels' own source on the CPU, against the stand-in for CUDA in this folder.
speedlab_add_tests(shim-tests compute)
target_sources(shim-tests PRIVATE ${SPEEDLAB_LISTING_SOURCES} ${SPEEDLAB_CUDA_HOST_SOURCES}
  $<TARGET_OBJECTS:speedlab_framework> $<TARGET_OBJECTS:speedlab_workloads>)
target_include_directories(shim-tests BEFORE PRIVATE include)
target_link_libraries(shim-tests PRIVATE speedlab_compute_options)

file(GLOB kernel_files CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/compute/workloads/*/textbook_cuda.cu
  ${PROJECT_SOURCE_DIR}/compute/workloads/*/tiled_cuda.cu)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel_files})

foreach(kernel_file IN LISTS kernel_files)
  string(REGEX MATCH "([^/]+)/([a-z]+)_cuda\\.cu$" matched ${kernel_file})
  set(folder ${CMAKE_MATCH_1})
  set(level ${CMAKE_MATCH_2})
  string(REPLACE "_" "-" workload ${folder})

  # A launch is the only part of these files that is not C++.
  file(READ ${kernel_file} source)
  string(REGEX REPLACE "([A-Za-z0-9_]+(<[^<>;]*>)?)<<<([^;]*)>>>" "shim::launch(\\1, \\3)"
    source "${source}")

  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${folder}_${level}.cpp)
  configure_file(kernel.cpp.in ${generated} @ONLY)
  target_sources(shim-tests PRIVATE ${generated})
  set_source_files_properties(${generated} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-unknown-pragmas)
endforeach()
