# What `cmake --install` and `cpack` deliver. The program holds its own stages, icons and shaders, and looks for
# nothing beside itself, so that an installation can be moved.
include(GNUInstallDirs)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/tiltlab.1.gz)
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND \"${CMAKE_CURRENT_SOURCE_DIR}/make-manual.sh\" \"$<TARGET_FILE:tiltlab>\" \"${manual}\")")

install(TARGETS tiltlab)
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES tiltlab.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME tiltlab)
set(documents ${CMAKE_INSTALL_DATADIR}/doc/tiltlab)
install(FILES ../README.md ../CITATION.cff copyright DESTINATION ${documents})
install(DIRECTORY ../docs DESTINATION ${documents})

if(TILTLAB_GUI)
    install(FILES tiltlab.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES org.tiltlab.Tiltlab.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
    install(FILES tiltlab.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES ../resources/icons/tiltlab.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

# The project has no address. Whoever publishes a package gives theirs.
set(TILTLAB_MAINTAINER "The Tiltlab project <tiltlab@tiltlab.invalid>" CACHE STRING "The .deb's maintainer")

# Debian wants a changelog in every package.
execute_process(COMMAND date -R OUTPUT_VARIABLE today OUTPUT_STRIP_TRAILING_WHITESPACE)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/changelog "tiltlab (${PROJECT_VERSION}) unstable; urgency=medium\n\n"
    "  * Built from the source, whose git history lists the changes.\n\n -- ${TILTLAB_MAINTAINER}  ${today}\n")
execute_process(COMMAND gzip -9nf ${CMAKE_CURRENT_BINARY_DIR}/changelog)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz DESTINATION ${documents})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tiltlab)
set(CPACK_PACKAGE_CONTACT ${TILTLAB_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for experiments on game agents")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Tiltlab sweeps grids of weights over stages, replays any run in 3D, and
draws heatmaps and line plots with confidence intervals. Its commands also
work without a display, and on a Slurm cluster.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded while it runs, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, libgl1-mesa-dri, fonts-dejavu-core, fonts-liberation2")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, neverball-common, neverball-data, slurm-client")
include(CPack)
