include(CMakeFindDependencyMacro)
if(NOT TARGET glm::glm)
    find_dependency(glm)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/diorama-targets.cmake)

# The folder of cuts.glsl.
get_target_property(diorama_SHADER_DIR diorama::techniques INTERFACE_INCLUDE_DIRECTORIES)
string(APPEND diorama_SHADER_DIR /shaders)
