speedlab_add_tests(cli-tests cli)
target_link_libraries(cli-tests PRIVATE speedlab_session)
target_compile_definitions(cli-tests PRIVATE SPEEDLAB_CLI="$<TARGET_FILE:speedlab-cli>"
  SPEEDLAB_UNPACKED_SSHD="${PROJECT_SOURCE_DIR}/build/sshd/usr/sbin/sshd")
target_compile_options(cli-tests PRIVATE -O0)
add_dependencies(cli-tests speedlab-cli)

set(compilers cpp ${CMAKE_CXX_COMPILER})
if(SPEEDLAB_HAS_CUDA)
  list(APPEND compilers cu ${CMAKE_CUDA_COMPILER})
endif()
while(compilers)
  list(POP_FRONT compilers ending compiler)
  foreach(folder IN LISTS SPEEDLAB_WORKLOAD_FOLDERS)
    cmake_path(GET folder FILENAME name)
    string(REPLACE "_" "-" workload ${name})
    add_test(NAME Standalone.${name}_${ending} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/standalone_test.sh
      $<TARGET_FILE:speedlab-cli> ${compiler} ${workload} ${ending})
    set_tests_properties(Standalone.${name}_${ending} PROPERTIES LABELS cli)
  endforeach()
endwhile()

add_test(NAME Install.HoldsWhatADesktopAndAShellNeed
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(Install.HoldsWhatADesktopAndAShellNeed PROPERTIES LABELS cli)
