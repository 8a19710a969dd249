# The package `tiltlab`. A wheel installs the component `python`. The build folder's python/ has the package too,
# with links to its sources, for the tests.
set(package ${CMAKE_CURRENT_BINARY_DIR}/tiltlab)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
Python_add_library(python_module MODULE WITH_SOABI ${sources})
target_link_libraries(python_module PRIVATE core_api core_environment core_policy pybind11::headers)
set_target_properties(python_module PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
tiltlab_compile_quickly(python_module standard ON)

# The program reads users' meshes for the module, and is what `python -m tiltlab` starts.
add_dependencies(python_module tiltlab)
install(TARGETS python_module tiltlab DESTINATION tiltlab COMPONENT python EXCLUDE_FROM_ALL)

file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS tiltlab/*.py)
foreach(file IN LISTS files ITEMS ${PROJECT_BINARY_DIR}/tiltlab)
    get_filename_component(name ${file} NAME)
    file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()
