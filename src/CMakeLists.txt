# Each layer uses only those above it; tests/layout checks the includes.
diorama_layer(techniques PUBLIC glm::glm)
target_compile_features(diorama_techniques PUBLIC cxx_std_20)
set(installed_layers techniques)
if(TARGET diorama_bullet)
    # The installed package finds the game's own Bullet.
    diorama_layer(physics PUBLIC diorama::techniques
        $<BUILD_INTERFACE:diorama_bullet> $<INSTALL_INTERFACE:diorama::bullet>)
    list(APPEND installed_layers physics)
endif()
foreach(layer ${installed_layers})
    # A game may well link it into a shared library.
    set_target_properties(diorama_${layer} PROPERTIES
        EXPORT_NAME ${layer} POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
endforeach()
if(NOT DIORAMA_SANDBOX)
    return()
endif()

diorama_layer(core PUBLIC diorama::techniques fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE FastFloat::fast_float)

diorama_layer(formats PUBLIC diorama::core PRIVATE diorama_iconv diorama_uchardet diorama_utf8proc
    diorama_tinyobjloader diorama_stb diorama_spng diorama_libzip ZLIB::ZLIB
    diorama_tinygltf diorama_draco diorama_meshoptimizer diorama_assimp diorama_webp)

diorama_layer(world PUBLIC diorama::core diorama::physics)

diorama_layer(editor PUBLIC diorama::world diorama::formats)

diorama_layer(modes PUBLIC diorama::editor)

diorama_layer(render PUBLIC diorama::core PRIVATE diorama::formats diorama_glad diorama_meshoptimizer)

# Apart from the rest of app/, so that tests can draw without the window's libraries.
add_library(diorama_headless STATIC app/headless_context.cpp)
diorama_compile_options(diorama_headless)
target_link_libraries(diorama_headless PUBLIC diorama::render PRIVATE diorama_egl)
diorama_layer(sim PUBLIC diorama::modes)

diorama_layer(ui PUBLIC diorama::sim PRIVATE diorama_imgui diorama_fontconfig)

diorama_layer(app PUBLIC diorama::ui diorama::render
    PRIVATE diorama_headless diorama_glad diorama_giflib diorama_vlfeat glfw CLI11::CLI11)
get_target_property(app_sources diorama_app SOURCES)
list(FILTER app_sources EXCLUDE REGEX "/(main|headless_context)\\.cpp$")
set_target_properties(diorama_app PROPERTIES SOURCES "${app_sources}")
# These are many short files behind long headers, so joining them pays in every preset.
set_target_properties(diorama_ui diorama_app PROPERTIES UNITY_BUILD ON)
# The macros and names of windows.h and of VLFeat must reach no other file.
set_source_files_properties(ui/system_fonts.cpp app/resources.cpp app/tour/gif_file.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(app/command_line.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")

# So that the program can tell which of its own files are gone.
file(GLOB_RECURSE resource_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/assets/* ${PROJECT_SOURCE_DIR}/shaders/*)
list(FILTER resource_files INCLUDE REGEX "^[a-z0-9_/-]+\\.[a-z]+$") # not an editor's or a desktop's own
list(JOIN resource_files "\", \"" resource_files)
file(CONFIGURE OUTPUT generated/diorama_resource_files.h CONTENT "#define DIORAMA_RESOURCE_FILES \"@resource_files@\"\n")
target_include_directories(diorama_app SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_executable(diorama app/main.cpp)
diorama_compile_options(diorama)
if(MINGW)
    enable_language(RC)
    target_sources(diorama PRIVATE ${PROJECT_SOURCE_DIR}/packaging/diorama.rc)
elseif(WIN32)
    target_sources(diorama PRIVATE ${PROJECT_SOURCE_DIR}/packaging/diorama.manifest)
endif()
target_link_libraries(diorama PRIVATE diorama::app)
set_target_properties(diorama PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
