# What `cmake --install` and CPack take. docs/installing.md lists the result.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/diorama)
install(TARGETS diorama_techniques EXPORT diorama-targets
    ARCHIVE COMPONENT techniques INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/diorama)
install(DIRECTORY src/techniques src/physics DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/diorama
    COMPONENT techniques FILES_MATCHING PATTERN *.h PATTERN detail EXCLUDE)
# Public headers include these two.
foreach(header geometry/detail/small_vector.h placement/detail/turning.h)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES src/techniques/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/diorama/techniques/${folder}
        COMPONENT techniques)
endforeach()
install(FILES shaders/cuts.glsl DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/diorama/shaders COMPONENT techniques)
install(EXPORT diorama-targets NAMESPACE diorama:: DESTINATION ${package_folder} COMPONENT techniques)
if(TARGET diorama_physics)
    install(TARGETS diorama_physics EXPORT diorama-physics-targets ARCHIVE COMPONENT techniques)
    install(EXPORT diorama-physics-targets NAMESPACE diorama:: DESTINATION ${package_folder} COMPONENT techniques)
endif()
write_basic_package_version_file(diorama-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES packaging/diorama-config.cmake ${PROJECT_BINARY_DIR}/diorama-config-version.cmake
    DESTINATION ${package_folder} COMPONENT techniques)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT techniques)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT techniques)
if(NOT DIORAMA_SANDBOX)
    return()
endif()

install(TARGETS diorama RUNTIME COMPONENT program)
install(DIRECTORY assets shaders DESTINATION share/diorama COMPONENT program)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    install(FILES packaging/diorama.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
    install(FILES packaging/diorama.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT program)
    install(FILES packaging/diorama.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT program)

    # The old kind of search path also holds for what those libraries need in turn.
    set_target_properties(diorama PROPERTIES INSTALL_RPATH $ORIGIN/../lib/diorama)
    target_link_options(diorama PRIVATE LINKER:--disable-new-dtags)
    install(CODE [[set(diorama_program "$<TARGET_FILE:diorama>")]] COMPONENT libraries EXCLUDE_FROM_ALL)
    install(SCRIPT packaging/bundle_libraries.cmake COMPONENT libraries EXCLUDE_FROM_ALL)
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/packaging/generators.cmake)
set(CPACK_PACKAGE_CONTACT "The Diorama authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Sandbox for screen visibility, follow cameras, placement and portals")
set(CPACK_PACKAGE_DESCRIPTION "Try four gameplay techniques in your own rooms and levels, and lift them into a game.")
set(CPACK_PACKAGE_FILE_NAME diorama-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# GLFW opens it by name, so no tool finds it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, fonts-droid-fallback, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libglm-dev, libbullet-dev")
include(CPack)
