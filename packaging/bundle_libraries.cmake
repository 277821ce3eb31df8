# Copies the libraries of `diorama_program` to where it is installed, each with its licence.
# Those of the system, its fonts and its graphics driver have to be the machine's own.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${diorama_program}"
    RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|z|gcc_s|stdc\\+\\+)\\.so"
        "^lib(E?GL|X|xcb|wayland|fontconfig)")
find_program(dpkg_query dpkg-query)
foreach(library ${libraries})
    file(INSTALL ${library} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/diorama FOLLOW_SYMLINK_CHAIN)
    cmake_path(GET library FILENAME name)
    execute_process(COMMAND ${dpkg_query} --search */${name} OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" owner "${owner}")
    if(owner AND EXISTS /usr/share/doc/${owner}/copyright)
        file(REAL_PATH /usr/share/doc/${owner}/copyright licence)
        file(INSTALL ${licence} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/diorama/licences RENAME ${owner})
    else()
        message(WARNING "No licence was found for ${name}; add it before you pass the archive on")
    endif()
endforeach()
