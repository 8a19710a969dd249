file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(tiltlab main.cpp command.cpp console.cpp sweeping.cpp ${commands})
target_link_libraries(tiltlab PRIVATE core_charts core_import core_rolling core_sweep core_tactics CLI11::CLI11)
set_target_properties(tiltlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(TILTLAB_GUI)
    target_sources(tiltlab PRIVATE graphics_qt.cpp)
    target_link_libraries(tiltlab PRIVATE ui_panels)
else()
    target_link_libraries(tiltlab PRIVATE graphics_none)
endif()

# Compiled in every build, so that it cannot fall behind graphics.h.
add_library(graphics_none OBJECT graphics_none.cpp)
target_link_libraries(graphics_none PRIVATE core_charts)


