find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ui-tests ${sources})
target_link_libraries(ui-tests PRIVATE speedlab_ui QCustomPlot QScintilla Qt6::Test GTest::gmock)
target_compile_definitions(ui-tests PRIVATE SPEEDLAB_SAMPLES="${PROJECT_SOURCE_DIR}/tests/samples")
qt_add_resources(ui-tests samples PREFIX / BASE ../samples FILES ../samples/settings-1.ini)
add_dependencies(ui-tests speedlab speedlab-cli speedlab-test-driver)
speedlab_build_in_batches(ui-tests)
# The tests' own code is not worth optimising, and assertions take long to.
target_compile_options(ui-tests PRIVATE -O0)
gtest_discover_tests(ui-tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ui)
