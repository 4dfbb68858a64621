# libFuzzer targets; docs/report-format.md says how to run them.
add_executable(fuzz-report report.cpp ${PROJECT_SOURCE_DIR}/app/cli_text.cpp)
add_executable(fuzz-typed-input typed_input.cpp)
foreach(fuzzer fuzz-report fuzz-typed-input)
  target_link_libraries(${fuzzer} PRIVATE speedlab_session)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
