# The tests of core/, app/ and ui/ are a program each, and each *_test.cpp is a test of CTest. Those under ui/ open
# windows, on an X server of their own.
tiltlab_precompile(tests "Qt6::Test;Eigen3::Eigen" <Eigen/Geometry> <QTest>)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support EXCLUDE REGEX "/(driver|main|window_main)\\.cpp$")
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC core_api core_charts core_import core_rolling_world core_tactics
    Qt6::Test rapidcheck SQLiteCpp)
target_compile_definitions(test_support PRIVATE
    TILTLAB_PROGRAM="$<TARGET_FILE:tiltlab>" TILTLAB_SOURCE="${PROJECT_SOURCE_DIR}")
tiltlab_compile_quickly(test_support tests ON)

set(groups core app)
if(TILTLAB_GUI)
    add_library(window_support STATIC support/driver.cpp)
    target_link_libraries(window_support PUBLIC test_support ui_panels)
    tiltlab_compile_quickly(window_support qt ON)
    list(APPEND groups ui)
endif()

set(display 90)
foreach(group IN LISTS groups)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${group}/*_test.cpp)
    add_executable(${group}_tests ${sources})
    set_target_properties(${group}_tests PROPERTIES AUTOMOC ON)
    add_dependencies(${group}_tests tiltlab)
    if(group STREQUAL ui)
        target_sources(ui_tests PRIVATE support/window_main.cpp)
        target_link_libraries(ui_tests PRIVATE window_support ${SDL_LIBRARY})
        tiltlab_compile_quickly(ui_tests qt ON)
    else()
        target_sources(${group}_tests PRIVATE support/main.cpp)
        target_link_libraries(${group}_tests PRIVATE test_support)
        tiltlab_compile_quickly(${group}_tests tests ON)
    endif()
    foreach(source IN LISTS sources)
        string(REPLACE "_test.cpp" "" name ${source})
        if(group STREQUAL ui)
            # Two servers that start at once from the same number can pick the same one.
            math(EXPR display "${display} + 10")
            add_test(NAME ${name} COMMAND xvfb-run --server-num=${display} --auto-servernum
                "--server-args=-screen 0 1920x1080x24" $<TARGET_FILE:ui_tests> ${name})
            # Only a build with the address sanitizer reads the second.
            set_property(TEST ${name} PROPERTY ENVIRONMENT QT_QPA_PLATFORM=xcb
                "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/ui/leaks.txt'")
        else()
            add_test(NAME ${name} COMMAND ${group}_tests ${name})
        endif()
    endforeach()
endforeach()

if(TILTLAB_GUI)
    add_test(NAME web/page COMMAND node --test tests/page.test.js WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web)
    set_property(TEST web/page PROPERTY ENVIRONMENT TILTLAB=$<TARGET_FILE:tiltlab>)
endif()

# pytest exits with 5 when a whole file is skipped, as those under python/learning are without Gymnasium.
if(TILTLAB_PYTHON)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} python/*_test.py)
    foreach(source IN LISTS sources)
        string(REPLACE "_test.py" "" name ${source})
        add_test(NAME ${name} COMMAND Python::Interpreter -B -m pytest ${CMAKE_CURRENT_SOURCE_DIR}/${source})
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 5 ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
    endforeach()
endif()

target_link_libraries(core_tests PRIVATE PkgConfig::bullet PkgConfig::lua)

# The library inside a shared object, as another language's module would have it.
add_library(api_module MODULE core/api/module.cpp)
target_link_libraries(api_module PRIVATE core_api)
target_link_options(api_module PRIVATE LINKER:--no-undefined)
tiltlab_compile_quickly(api_module standard ON)
target_compile_definitions(core_tests PRIVATE TILTLAB_MODULE="$<TARGET_FILE:api_module>")
add_dependencies(core_tests api_module)

add_library(odd_file_system MODULE app/odd_file_system.cpp)
target_compile_definitions(app_tests PRIVATE TILTLAB_ODD_FILE_SYSTEM="$<TARGET_FILE:odd_file_system>")
add_dependencies(app_tests odd_file_system)

add_subdirectory(benchmarks)
