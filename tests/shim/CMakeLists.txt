# Runs the plain CUDA files on the CPU, against the stand-in for CUDA in this folder. What is compiled
# here outranks the libraries' own objects.
speedlab_add_tests(shim-tests compute)
target_sources(shim-tests PRIVATE ${SPEEDLAB_CUDA_HOST_SOURCES})
speedlab_list_workloads(shim-tests FUNCTION built_in_workloads ON_STAND_IN
  FOLDERS ${SPEEDLAB_WORKLOAD_FOLDERS} ${SPEEDLAB_TEST_WORKLOAD_FOLDERS})
foreach(target shim-tests shim-tests_plain)
  target_include_directories(${target} BEFORE PRIVATE include)
endforeach()
target_compile_options(shim-tests_plain PRIVATE -Wno-unknown-pragmas)
target_link_libraries(shim-tests PRIVATE test_workloads ${BOOST_CONTEXT_ARCHIVE})
# A library's object may still be drawn in for a template that it holds. The first definition counts.
target_link_options(shim-tests PRIVATE LINKER:--allow-multiple-definition)
