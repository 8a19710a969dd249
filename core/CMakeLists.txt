tiltlab_module(core/base PUBLIC_LIBRARIES fmt::fmt Threads::Threads
    LIBRARIES Boost::headers PkgConfig::muparser PkgConfig::toml PkgConfig::xxhash ${CSV_LIBRARY})
tiltlab_module(core/world USES core/base)
tiltlab_module(core/experiment USES core/world LIBRARIES Boost::headers)
tiltlab_module(core/study USES core/experiment
    LIBRARIES Boost::headers SQLiteCpp SQLite::SQLite3 nlohmann_json::nlohmann_json PkgConfig::zstd)
tiltlab_module(core/sweep USES core/study LIBRARIES pagmo Boost::serialization Eigen3::Eigen TBB::tbb)
tiltlab_module(core/analysis USES core/study PUBLIC_LIBRARIES nlohmann_json::nlohmann_json
    LIBRARIES pagmo Boost::serialization Eigen3::Eigen TBB::tbb)
tiltlab_module(core/import USES core/study LIBRARIES Boost::headers)
tiltlab_module(core/charts USES core/analysis LIBRARIES Boost::headers)
tiltlab_module(core/policy USES core/world LIBRARIES Eigen3::Eigen)
tiltlab_module(core/environment USES core/sweep LIBRARIES Eigen3::Eigen)
tiltlab_module(core/paths USES core/base PUBLIC_LIBRARIES Eigen3::Eigen LIBRARIES Boost::headers)

# The rolling world, in layers from the bottom up.
tiltlab_module(core/rolling/geometry USES core/world PUBLIC_LIBRARIES Eigen3::Eigen LIBRARIES PkgConfig::bullet)
tiltlab_module(core/rolling/formats USES core/rolling/geometry LIBRARIES Boost::headers PkgConfig::assimp ZLIB::ZLIB)
tiltlab_module(core/rolling/stage USES core/rolling/formats LIBRARIES Boost::headers)
tiltlab_module(core/rolling/physics USES core/world LIBRARIES PkgConfig::bullet)
tiltlab_module(core/rolling/simulation USES core/rolling/stage core/rolling/physics)
tiltlab_module(core/rolling/navigation USES core/rolling/simulation core/paths LIBRARIES recast)
tiltlab_module(core/rolling/tasks USES core/rolling/navigation)
tiltlab_module(core/rolling/agents USES core/rolling/tasks)
tiltlab_module(core/rolling/search USES core/rolling/agents)
tiltlab_module(core/rolling/script USES core/rolling/search LIBRARIES Boost::headers PkgConfig::lua)
tiltlab_module(core/rolling/learning USES core/rolling/agents core/policy)
tiltlab_module(core/rolling/world USES core/rolling/script core/rolling/learning)

tiltlab_module(core/tactics USES core/policy core/paths)

tiltlab_module(core/api USES core/sweep USES_PRIVATELY core/rolling/world core/tactics)

# The built-in stages, experiments, scripts, policies and measures are part of the program, so any folder has them.
file(GLOB built_in CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/stages/* ${PROJECT_SOURCE_DIR}/experiments/*
    ${PROJECT_SOURCE_DIR}/scripts/* ${PROJECT_SOURCE_DIR}/policies/* ${PROJECT_SOURCE_DIR}/measures/*)
tiltlab_embed(${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp ${built_in})
target_sources(core_base PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp)
target_compile_definitions(core_base PRIVATE TILTLAB_VERSION="${PROJECT_VERSION}")
