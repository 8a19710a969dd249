# tiltlab_module(<folder> [USES <folder>...] [LIBRARIES <target>...] [PUBLIC_LIBRARIES <target>...])
#
# Makes a library of the sources under <folder>, named like the folder with `_` for `/`. A module may include
# only its own headers and those of the modules that it uses, directly or not; anything else stops CMake.
function(tiltlab_module folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES;PUBLIC_LIBRARIES")
    string(REPLACE "/" "_" target ${folder})
    string(REPLACE "/" "_" used_targets "${arg_USES}")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS
        ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.h)

    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} PUBLIC ${used_targets} ${arg_PUBLIC_LIBRARIES} PRIVATE ${arg_LIBRARIES})

    set(visible ${folder})
    foreach(used IN LISTS used_targets)
        get_target_property(inherited ${used} TILTLAB_VISIBLE)
        list(APPEND visible ${inherited})
    endforeach()
    list(REMOVE_DUPLICATES visible)
    set_target_properties(${target} PROPERTIES TILTLAB_VISIBLE "${visible}")

    list(JOIN visible "|" allowed)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} includes REGEX "^#include \"")
        list(FILTER includes EXCLUDE REGEX "\"(${allowed})/|\\.moc\"")
        if(includes)
            message(SEND_ERROR "${source} reaches outside the modules that ${folder} uses: ${includes}")
        endif()
    endforeach()
endfunction()

# tiltlab_embed(<output> <file>...)
#
# Writes a source that defines builtInFiles(), with each file under its path from the project's root.
function(tiltlab_embed output)
    set(entries "")
    foreach(file IN LISTS ARGN)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${file})
        file(READ ${file} hex HEX)
        file(SIZE ${file} size)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
        string(APPEND entries "        {\"${name}\", std::string(\"${bytes}\", ${size})},\n")
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "core/experiment/library.h"

const tiltlab::FileMap& tiltlab::builtInFiles() {
    static const FileMap files{
@entries@    };
    return files;
}
]])
endfunction()
