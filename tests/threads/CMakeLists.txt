# Of the window, only the part that has threads is built here, which keeps ThreadSanitizer quick.
add_executable(thread-tests background_run_test.cpp
  ${PROJECT_SOURCE_DIR}/ui/state/run_controller.cpp ${PROJECT_SOURCE_DIR}/ui/state/run_controller.hpp)
set_target_properties(thread-tests PROPERTIES AUTOMOC ON)
target_link_libraries(thread-tests PRIVATE speedlab_session Qt6::Core GTest::gtest_main)
add_dependencies(thread-tests speedlab-cli)
speedlab_build_in_batches(thread-tests)
gtest_discover_tests(thread-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
  PROPERTIES LABELS threads ENVIRONMENT ${no_opencl_drivers})
