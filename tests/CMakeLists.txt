# Each *_test.cpp is a program. Those under ui/ open windows, on an X server of their own.
set(CMAKE_AUTOMOC ON)

add_library(test_support STATIC support/folder.cpp support/levels.cpp support/program.cpp support/runs.cpp
    support/samples.cpp support/battles.cpp)
target_link_libraries(test_support PUBLIC core_charts core_import core_rolling core_sweep core_tactics
    Qt6::Test rapidcheck SQLiteCpp)
target_compile_definitions(test_support PRIVATE
    TILTLAB_PROGRAM="$<TARGET_FILE:tiltlab>" TILTLAB_SOURCE="${PROJECT_SOURCE_DIR}")

if(TILTLAB_GUI)
    add_library(window_support STATIC support/driver.cpp)
    target_link_libraries(window_support PUBLIC test_support ui_panels)
endif()

file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp *_benchmark.cpp)
if(NOT TILTLAB_GUI)
    list(FILTER programs EXCLUDE REGEX "^ui/|window_benchmark")
endif()
foreach(source IN LISTS programs)
    get_filename_component(program ${source} NAME_WE)
    string(REPLACE "_test.cpp" "" name ${source})
    add_executable(${program} ${source})
    add_dependencies(${program} tiltlab)
    if(source MATCHES "^benchmarks/")
        target_link_libraries(${program} PRIVATE $<IF:$<BOOL:${TILTLAB_GUI}>,window_support,test_support>)
    elseif(source MATCHES "^ui/")
        target_link_libraries(${program} PRIVATE window_support)
        add_test(NAME ${name}
            COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1920x1080x24" $<TARGET_FILE:${program}>)
        # Two servers that start at once can pick the same number.
        set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display ENVIRONMENT QT_QPA_PLATFORM=xcb)
        # Only a build with the address sanitizer reads these.
        set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT TILTLAB_NO_FORK=1
            "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/ui/leaks.txt'")
    else()
        target_link_libraries(${program} PRIVATE test_support)
        add_test(NAME ${name} COMMAND ${program})
    endif()
endforeach()

target_sources(speed_benchmark PRIVATE benchmarks/plain_loop.cpp)
target_link_libraries(planners_benchmark PRIVATE ${OMPL_LIBRARY})
target_include_directories(planners_benchmark SYSTEM PRIVATE ${OMPL_HEADERS})
