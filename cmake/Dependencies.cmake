# Every library comes from the system; packaging/packages.txt names Debian's packages.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS serialization)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)

find_library(CSV_LIBRARY csv REQUIRED)

find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_path(RECAST_HEADERS Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
add_library(recast INTERFACE IMPORTED)
target_link_libraries(recast INTERFACE ${RECAST_LIBRARY} ${DETOUR_LIBRARY})
target_include_directories(recast INTERFACE ${RECAST_HEADERS})

# The shared library fills 30 MB with its test problems whenever a program starts, so programs take the static one.
# That is not position-independent, so a shared object cannot.
find_library(PAGMO_LIBRARY NAMES libpagmo.a pagmo REQUIRED)
find_library(PAGMO_SHARED_LIBRARY pagmo REQUIRED)
add_library(pagmo INTERFACE IMPORTED)
target_link_libraries(pagmo INTERFACE
    $<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${PAGMO_LIBRARY},${PAGMO_SHARED_LIBRARY}>)

pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++) # its errors are exceptions, so destructors run
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

if(TILTLAB_GUI)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Concurrent Svg 3DCore 3DRender 3DExtras)
    find_library(SDL_LIBRARY SDL2 REQUIRED) # its own flags would not match the precompiled header's
endif()

if(TILTLAB_PYTHON)
    if(NOT SKBUILD) # the tests need Debian's own NumPy and pytest
        set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python that the module is built for")
    endif()
    find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
    find_package(pybind11 2.10 CONFIG REQUIRED)
endif()

if(TILTLAB_TESTS)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
    find_package(rapidcheck REQUIRED)
    find_library(OMPL_LIBRARY ompl REQUIRED) # for one benchmark
    find_path(OMPL_HEADERS ompl/config.h PATH_SUFFIXES ompl-1.5 ompl-1.6 ompl-1.7 REQUIRED)
endif()
