# tiltlab_module(<folder> [USES <folder>...] [USES_PRIVATELY <folder>...] [LIBRARIES <target>...]
#                [PUBLIC_LIBRARIES <target>...] [SELDOM_RUN])
#
# Makes a library of the sources under <folder>, named like the folder with `_` for `/`. A module may include
# only its own headers and those of the modules that it uses, directly or not; anything else stops CMake. What it
# uses privately is hidden from its own users. It must come after all that it uses, so there can be no cycle.
function(tiltlab_module folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SELDOM_RUN" "" "USES;USES_PRIVATELY;LIBRARIES;PUBLIC_LIBRARIES")
    string(REPLACE "/" "_" target ${folder})
    string(REPLACE "/" "_" used "${arg_USES}")
    string(REPLACE "/" "_" hidden "${arg_USES_PRIVATELY}")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS
        ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.h)

    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} PUBLIC ${used} ${arg_PUBLIC_LIBRARIES} PRIVATE ${hidden} ${arg_LIBRARIES})

    tiltlab_visible_through(offered ${used})
    set_target_properties(${target} PROPERTIES TILTLAB_VISIBLE "${folder};${offered}")
    tiltlab_visible_through(visible ${target} ${hidden})
    tiltlab_check_includes(${folder} "${visible}" ${sources})

    if("ui/base" IN_LIST visible)
        set(headers qt)
    elseif("core/rolling/geometry" IN_LIST visible OR folder STREQUAL "core/paths")
        set(headers eigen)
    else()
        set(headers standard)
    endif()
    tiltlab_compile_quickly(${target} ${headers} ${arg_SELDOM_RUN})
endfunction()

# Sets <result> to the folders whose headers a user of these targets may include.
function(tiltlab_visible_through result)
    set(folders "")
    foreach(target IN LISTS ARGN)
        get_target_property(own ${target} TILTLAB_VISIBLE)
        list(APPEND folders ${own})
    endforeach()
    list(REMOVE_DUPLICATES folders)
    set(${result} ${folders} PARENT_SCOPE)
endfunction()

# Stops CMake if a source includes one of the project's headers from outside the <visible> folders.
function(tiltlab_check_includes folder visible)
    list(JOIN visible "|" allowed)
    foreach(source IN LISTS ARGN)
        file(STRINGS ${source} includes REGEX "^#include (\"|<(app|core|ui|tests)/)")
        list(FILTER includes EXCLUDE REGEX "\"(${allowed})/[a-z0-9_/]+\\.h\"|\\.moc\"")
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
    set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "core/base/built_in_files.h"

const tiltlab::FileMap& tiltlab::builtInFiles() {
    static const FileMap files{
@entries@    };
    return files;
}
]])
endfunction()
