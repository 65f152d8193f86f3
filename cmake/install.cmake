include(CMakePackageConfigHelpers)

# All that an outside project may include. These headers are a promise; the rest change freely.
set(fitgate_public_headers
    qa/cli/program.h gates/custom_gate.h gates/gate.h
    qa/model/character.h qa/model/finding.h qa/model/math.h qa/model/mesh.h qa/model/skeleton.h)

set(fitgate_data_folder ${CMAKE_INSTALL_DATADIR}/fitgate)
set(fitgate_package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/fitgate)

set_target_properties(fitgate fitgate_images fitgate_reader PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS fitgate COMPONENT program)
install(TARGETS fitgate_images fitgate_reader DESTINATION ${CMAKE_INSTALL_LIBDIR}/fitgate COMPONENT program)
# The shipped suites name their baselines by relative paths, so the two folders stay side by side.
install(DIRECTORY baselines blender fixtures schemas DESTINATION ${fitgate_data_folder} COMPONENT program
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(FILES qa/raster/vendor/LICENSE RENAME LICENSE.DejaVu DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)

get_property(fitgate_libraries GLOBAL PROPERTY fitgate_libraries)
install(TARGETS fitgate_library ${fitgate_libraries} EXPORT fitgate
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/fitgate COMPONENT dev)
foreach(header ${fitgate_public_headers})
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/fitgate/${folder} COMPONENT dev)
endforeach()
install(EXPORT fitgate NAMESPACE fitgate:: FILE fitgate-targets.cmake DESTINATION ${fitgate_package_folder} COMPONENT dev)
configure_file(cmake/fitgate-config.cmake.in fitgate-config.cmake @ONLY)
write_basic_package_version_file(fitgate-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/fitgate-config.cmake ${PROJECT_BINARY_DIR}/fitgate-config-version.cmake
        DESTINATION ${fitgate_package_folder} COMPONENT dev)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The fitgate project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME fitgate)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Finds where skin or an inner layer shows through cloth, on every frame.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_DEV_DESCRIPTION "The library and headers for adding gates to fitgate.")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "fitgate (= ${PROJECT_VERSION}), libassimp-dev, libdraco-dev, libeigen3-dev, \
libembree-dev, libfmt-dev, libhwy-dev, liblua5.4-dev, libmeshoptimizer-dev, libpugixml-dev, libtbb-dev, libtinygltf-dev")
include(CPack)
