speedlab_add_tests(compute-tests compute)
target_link_libraries(compute-tests PRIVATE speedlab_compute)
# The tests' own code is not worth optimising, and assertions take long to.
target_compile_options(compute-tests PRIVATE -O0)
