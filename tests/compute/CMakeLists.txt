speedlab_add_tests(compute-tests compute)
target_link_libraries(compute-tests PRIVATE speedlab_marking PkgConfig::archive test_workloads GTest::gmock)
# The tests' own code is not worth optimising, and assertions take long to.
target_compile_options(compute-tests PRIVATE -O0)
target_compile_definitions(compute-tests PRIVATE SPEEDLAB_COMPILER="${CMAKE_CXX_COMPILER}")

# compute-tests-75 and compute-tests-80 hold the tuned kernels as nothing but PTX for that compute
# capability, so that a newer GPU runs the paths meant for those cards. They outrank the library's.
if(SPEEDLAB_HAS_CUDA)
  foreach(capability 75 80)
    add_executable(compute-tests-${capability} EXCLUDE_FROM_ALL
      $<TARGET_OBJECTS:compute-tests> $<TARGET_PROPERTY:speedlab_workloads_kernels,SOURCES>)
    set_target_properties(compute-tests-${capability} PROPERTIES
      CUDA_ARCHITECTURES ${capability}-virtual LINKER_LANGUAGE CXX)
    target_link_libraries(compute-tests-${capability} PRIVATE
      speedlab_marking PkgConfig::archive test_workloads GTest::gmock GTest::gtest_main)
  endforeach()
endif()
