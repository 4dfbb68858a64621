speedlab_add_tests(cli-tests cli)
target_link_libraries(cli-tests PRIVATE speedlab_session)
target_compile_definitions(cli-tests PRIVATE SPEEDLAB_CLI="$<TARGET_FILE:speedlab-cli>"
  SPEEDLAB_UNPACKED_SSHD="${PROJECT_SOURCE_DIR}/build/sshd/usr/sbin/sshd")
target_compile_options(cli-tests PRIVATE -O0)
add_dependencies(cli-tests speedlab-cli)

if(SPEEDLAB_HAS_CUDA)
  file(GLOB standalone_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/compute/workloads/*/standalone.cu)
  foreach(source IN LISTS standalone_sources)
    string(REGEX REPLACE ".*/([^/]+)/standalone\\.cu$" "\\1" folder ${source})
    string(REPLACE "_" "-" workload ${folder})
    add_test(NAME Standalone.${folder} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/standalone_test.sh
      $<TARGET_FILE:speedlab-cli> ${CMAKE_CUDA_COMPILER} ${workload})
    set_tests_properties(Standalone.${folder} PROPERTIES LABELS cli)
  endforeach()
endif()

add_test(NAME Install.HoldsWhatADesktopAndAShellNeed
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(Install.HoldsWhatADesktopAndAShellNeed PROPERTIES LABELS cli)
