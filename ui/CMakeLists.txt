# Each folder is a layer, and may use only those before it. tests/build/layers_test.sh sees to that.

speedlab_add_source_layer(speedlab_ui_common common/*.cpp)
target_link_libraries(speedlab_ui_common INTERFACE speedlab_marking Qt6::Widgets Qt6::Svg)

speedlab_add_source_layer(speedlab_ui_state state/*.cpp)
target_link_libraries(speedlab_ui_state INTERFACE speedlab_ui_common)

speedlab_add_source_layer(speedlab_ui_charts charts/*.cpp)
target_link_libraries(speedlab_ui_charts INTERFACE speedlab_ui_state Qt6::Svg QCustomPlot)

speedlab_add_source_layer(speedlab_ui_panels panels/*/*.cpp)
target_link_libraries(speedlab_ui_panels INTERFACE speedlab_ui_charts QScintilla)

speedlab_add_layer(speedlab_ui window/*.cpp)
target_link_libraries(speedlab_ui PRIVATE speedlab_ui_panels PUBLIC speedlab_marking Qt6::Widgets)
qt_add_resources(speedlab_ui icons PREFIX / BASE ../resources FILES ../resources/speedlab.png)
# Only the icons that icons.txt names go into the program.
find_path(BOOTSTRAP_ICONS play-fill.svg PATHS /usr/share/bootstrap-icons/svg REQUIRED
  DOC "The folder with the SVG files of Bootstrap Icons")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS icons.txt)
file(STRINGS icons.txt icons)
list(REMOVE_DUPLICATES icons)
list(TRANSFORM icons REPLACE ".+" "${BOOTSTRAP_ICONS}/\\0.svg")
qt_add_resources(speedlab_ui symbols PREFIX /icons BASE ${BOOTSTRAP_ICONS} FILES ${icons})
# Help shows the manual itself, less the pages for contributors.
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
list(FILTER manual EXCLUDE REGEX "/(code-map|adding-a-workload)\\.md$")
qt_add_resources(speedlab_ui manual PREFIX /docs BASE ${PROJECT_SOURCE_DIR}/docs FILES ${manual})
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.hpp)
speedlab_join_moc(speedlab_ui ${headers})

# Qt's templates cost each unit seconds, even from a precompiled header, so all layers are one unit.
# Its work is done in Qt and in compute/, and optimising it would take 20 s more.
target_compile_options(speedlab_ui PRIVATE $<$<CONFIG:Release>:-O0>)

# The linker keeps the first copy of a template that it meets. The window's are not optimised, so it
# comes last: timed code must be the same there as in speedlab-cli.
set(SPEEDLAB_WINDOW_LIBRARIES speedlab_marking speedlab_session speedlab_code speedlab_workloads speedlab_measure
  speedlab_backends speedlab_analysis speedlab_formats speedlab_platform speedlab_model speedlab_base
  speedlab_ui PARENT_SCOPE)
