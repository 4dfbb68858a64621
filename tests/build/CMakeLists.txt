add_test(NAME Layers.IncludesRunOneWay
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.sh ${PROJECT_SOURCE_DIR})
add_test(NAME Scripts.OfferWhatEachSystemNeeds
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/system_offers_test.sh ${PROJECT_SOURCE_DIR})
add_test(NAME Toolkit.OneThatWorksIsChosenOrTheReasonIsGiven
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/choose_cuda_test.sh ${CMAKE_COMMAND} ${CMAKE_MAKE_PROGRAM})
if(SPEEDLAB_HAS_CUDA)
  add_test(NAME Toolkit.IsNoticedInAnOldBuildFolder COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/later_toolkit_test.sh
    ${CMAKE_COMMAND} ${CMAKE_CXX_COMPILER} ${CMAKE_CUDA_COMPILER})
endif()
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS build)
