tiltlab_module(core/base PUBLIC_LIBRARIES fmt::fmt Threads::Threads
    LIBRARIES Boost::headers PkgConfig::toml PkgConfig::xxhash)
tiltlab_module(core/world USES core/base)
tiltlab_module(core/experiment USES core/world LIBRARIES Boost::headers)
tiltlab_module(core/study USES core/experiment
    LIBRARIES Boost::headers SQLiteCpp SQLite::SQLite3 nlohmann_json::nlohmann_json PkgConfig::zstd)
tiltlab_module(core/sweep USES core/study LIBRARIES ${PAGMO_LIBRARY} Boost::serialization Eigen3::Eigen TBB::tbb)
tiltlab_module(core/analysis USES core/study PUBLIC_LIBRARIES nlohmann_json::nlohmann_json LIBRARIES Boost::headers)
tiltlab_module(core/import USES core/study LIBRARIES Boost::headers ${CSV_LIBRARY})
tiltlab_module(core/charts USES core/analysis)
tiltlab_module(core/paths USES core/base PUBLIC_LIBRARIES Eigen3::Eigen LIBRARIES Boost::headers)
tiltlab_module(core/rolling USES core/world core/paths PUBLIC_LIBRARIES Eigen3::Eigen PkgConfig::bullet
    LIBRARIES Boost::headers PkgConfig::assimp PkgConfig::lua ZLIB::ZLIB ${RECAST_LIBRARY} ${DETOUR_LIBRARY})

tiltlab_module(core/tactics USES core/world core/paths)

target_include_directories(core_rolling SYSTEM PRIVATE ${RECAST_HEADERS})
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS TILTLAB_VERSION="${PROJECT_VERSION}")

# The built-in stages, experiments and scripts are part of the program, so that it finds them from any folder.
file(GLOB built_in CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/stages/* ${PROJECT_SOURCE_DIR}/experiments/*
    ${PROJECT_SOURCE_DIR}/scripts/*)
tiltlab_embed(${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp ${built_in})
target_sources(core_experiment PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp)
