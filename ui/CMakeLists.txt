file(GLOB_RECURSE ui_sources CONFIGURE_DEPENDS *.cpp *.hpp)
add_library(speedlab_ui STATIC ${ui_sources})
set_target_properties(speedlab_ui PROPERTIES AUTOMOC ON)
target_link_libraries(speedlab_ui PUBLIC
  speedlab_session Qt6::Widgets Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
qt_add_resources(speedlab_ui icons PREFIX / BASE ../resources FILES ../resources/speedlab.png)
speedlab_build_in_batches(speedlab_ui)
