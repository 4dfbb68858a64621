# Each folder is a layer, and may use only those before it. tests/build/layers_test.sh sees to that.

speedlab_add_layer(speedlab_ui_common common/*.cpp)
target_link_libraries(speedlab_ui_common PUBLIC
  speedlab_session Qt6::Widgets Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)

speedlab_add_layer(speedlab_ui_state state/*.cpp)
target_link_libraries(speedlab_ui_state PUBLIC speedlab_ui_common)

speedlab_add_layer(speedlab_ui_charts charts/*.cpp)
target_link_libraries(speedlab_ui_charts PUBLIC speedlab_ui_state)

speedlab_add_layer(speedlab_ui_panels panels/*/*.cpp)
target_link_libraries(speedlab_ui_panels PUBLIC speedlab_ui_charts QScintilla)

speedlab_add_layer(speedlab_ui window/*.cpp)
target_link_libraries(speedlab_ui PUBLIC speedlab_ui_panels)
qt_add_resources(speedlab_ui icons PREFIX / BASE ../resources FILES ../resources/speedlab.png)

set_target_properties(speedlab_ui_state speedlab_ui_panels speedlab_ui PROPERTIES
  AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)

# Reading the libraries' headers would take longer than compiling our code, so it is done once.
target_precompile_headers(speedlab_ui_common PRIVATE common/precompiled.hpp)
foreach(layer speedlab_ui_state speedlab_ui_charts speedlab_ui_panels speedlab_ui)
  target_precompile_headers(${layer} REUSE_FROM speedlab_ui_common)
endforeach()
