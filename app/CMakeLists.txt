add_library(speedlab_app STATIC launcher_flags.cpp plan_flags.cpp terminal_run.cpp)
target_link_libraries(speedlab_app PUBLIC speedlab_session CLI11::CLI11)
speedlab_build_in_batches(speedlab_app)

add_executable(speedlab-cli cli_main.cpp cli_text.cpp code_commands.cpp output_flags.cpp)
target_link_libraries(speedlab-cli PRIVATE speedlab_app)
speedlab_build_in_batches(speedlab-cli)

if(SPEEDLAB_WINDOW)
  add_executable(speedlab window_main.cpp)
  # The linker keeps the first copy of a template that it meets. The window's are not optimised, so
  # it comes last: timed code must be the same here as in speedlab-cli.
  target_link_libraries(speedlab PRIVATE speedlab_app speedlab_session speedlab_code speedlab_workloads
    speedlab_measure speedlab_backends speedlab_analysis speedlab_formats speedlab_platform
    speedlab_model speedlab_base speedlab_ui)
  speedlab_build_in_batches(speedlab)
endif()
