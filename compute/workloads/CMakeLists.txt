# A line for each workload, in the order in which the form lists them.
set(folders
  square_search
  prime_count
  matrix_add
  matrix_multiply
)
list(TRANSFORM folders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(SPEEDLAB_WORKLOAD_FOLDERS ${folders} CACHE INTERNAL "")

speedlab_add_layer(speedlab_workloads *.cpp)
target_link_libraries(speedlab_workloads PUBLIC speedlab_measure PRIVATE ${PRIMECOUNT_LIBRARY})
speedlab_list_workloads(speedlab_workloads FUNCTION built_in_workloads FOLDERS ${folders})
# The tests put another list in its place.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/built_in_workloads.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)

# All else in the folders is definitions, checks and tuned code.
set(cpu_sources "")
set(kernels "")
foreach(folder IN LISTS folders ITEMS common)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.cu)
  foreach(file IN LISTS found)
    cmake_path(GET file FILENAME name)
    if(name MATCHES "^fill|_(serial|openmp|cuda)\\." AND NOT name MATCHES "^tuned_")
      continue()
    elseif(name MATCHES "\\.cu$")
      list(APPEND kernels ${file})
    else()
      list(APPEND cpu_sources ${file})
    endif()
  endforeach()
endforeach()

add_library(speedlab_tuned OBJECT ${cpu_sources})
target_link_libraries(speedlab_tuned PRIVATE speedlab_measure)
speedlab_build_for_timing(speedlab_tuned)
target_sources(speedlab_workloads PRIVATE $<TARGET_OBJECTS:speedlab_tuned>)

if(SPEEDLAB_HAS_CUDA)
  # Hopper's own instructions need a target that no other card runs, whatever the build is for.
  set(hopper_kernels ${kernels})
  list(FILTER hopper_kernels INCLUDE REGEX "/hopper_[^/]*$")
  list(REMOVE_ITEM kernels ${hopper_kernels})
  speedlab_join_kernels(${CMAKE_CURRENT_BINARY_DIR}/tuned_kernels.cu ${kernels})
  speedlab_join_kernels(${CMAKE_CURRENT_BINARY_DIR}/hopper_kernels.cu ${hopper_kernels})
  add_library(speedlab_tuned_kernels OBJECT ${CMAKE_CURRENT_BINARY_DIR}/tuned_kernels.cu)
  add_library(speedlab_hopper_kernels OBJECT ${CMAKE_CURRENT_BINARY_DIR}/hopper_kernels.cu)
  set_target_properties(speedlab_hopper_kernels PROPERTIES CUDA_ARCHITECTURES OFF)
  target_compile_options(speedlab_hopper_kernels PRIVATE -gencode=arch=compute_90a,code=sm_90a)
  target_sources(speedlab_workloads PRIVATE
    $<TARGET_OBJECTS:speedlab_tuned_kernels> $<TARGET_OBJECTS:speedlab_hopper_kernels>)

  add_custom_target(speedlab_kernels)
  add_dependencies(speedlab_kernels speedlab_backend_kernels speedlab_workloads_plain
    speedlab_tuned_kernels speedlab_hopper_kernels)
endif()
