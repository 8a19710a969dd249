cmake_minimum_required(VERSION 3.25)
project(Tiltlab VERSION 0.1.0 LANGUAGES C CXX)

option(TILTLAB_GUI "Build the window and the commands that draw (needs Qt)" ON)
option(TILTLAB_TESTS "Build the tests, and offer the target `benchmarks` (needs Qt Test)" ${TILTLAB_GUI})
option(TILTLAB_PYTHON "Build the Python package (needs pybind11)" OFF)
option(TILTLAB_FUZZ "Build the fuzzers (needs Clang)" OFF)
option(TILTLAB_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc needs no library to have been built

# The core must fit into a shared object, such as another language's module. Programs get the same flag, so that
# all can share a precompiled header.
add_compile_options(-fPIC -fvisibility=hidden -fvisibility-inlines-hidden)
# A fused multiply-add rounds differently from a multiply and an add, and chaotic runs would show it.
add_compile_options(-ffp-contract=off)
# Structs are filled by designated initializers that leave the defaults out.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference) # it suspects every lookup that is given a temporary name
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TILTLAB_WERROR})

include(cmake/Dependencies.cmake)
include(cmake/QuickBuild.cmake)
include(cmake/Modules.cmake)

add_subdirectory(core)
if(TILTLAB_GUI)
    add_subdirectory(ui)
endif()
add_subdirectory(app)
if(TILTLAB_PYTHON)
    add_subdirectory(python)
endif()
if(NOT SKBUILD)
    add_subdirectory(packaging)
endif()

if(TILTLAB_TESTS OR TILTLAB_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
if(TILTLAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
