# Each layer uses only those above it; tests/layout checks the includes.
diorama_layer(techniques PUBLIC glm::glm)

diorama_layer(core PUBLIC diorama::techniques fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

diorama_layer(formats PUBLIC diorama::core PRIVATE diorama_tinyobjloader diorama_stb)
if(NOT WIN32)
    find_package(Iconv REQUIRED)
    target_link_libraries(diorama_formats PRIVATE Iconv::Iconv)
endif()

diorama_layer(world PUBLIC diorama::formats PRIVATE diorama_bullet)

diorama_layer(modes PUBLIC diorama::world)
