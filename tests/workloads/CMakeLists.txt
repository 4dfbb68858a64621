# A workload that exists only in the tests. It is added as the built-in ones are.
set(folders ${CMAKE_CURRENT_SOURCE_DIR}/pay_in)

add_library(test_workloads STATIC)
target_link_libraries(test_workloads PUBLIC speedlab_session)
speedlab_list_workloads(test_workloads FUNCTION test_workloads FOLDERS ${folders})
speedlab_compile_workloads(test_workloads ${folders})
