find_package(GTest REQUIRED)
include(GoogleTest)

# Builds a test program from the current folder's sources, and gives CTest each of its tests.
function(speedlab_add_tests target label)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE GTest::gtest_main)
  target_compile_definitions(${target} PRIVATE
    SPEEDLAB_SAMPLES="${PROJECT_SOURCE_DIR}/tests/samples")
  speedlab_build_in_batches(${target})
  add_dependencies(${target} speedlab-test-driver)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${label})
endfunction()

add_subdirectory(build)
add_subdirectory(test_driver)
add_subdirectory(workloads)
add_subdirectory(compute)
add_subdirectory(fake_gpu)
add_subdirectory(cli)
if(SPEEDLAB_WINDOW)
  add_subdirectory(threads)
  add_subdirectory(ui)
endif()
