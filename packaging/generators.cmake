# A .deb names the libraries that it needs; an archive carries them.
set(CPACK_COMPONENTS_ALL program techniques)
if(NOT CPACK_GENERATOR STREQUAL DEB)
    list(APPEND CPACK_COMPONENTS_ALL libraries)
    set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
endif()
