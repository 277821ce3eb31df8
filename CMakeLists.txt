cmake_minimum_required(VERSION 3.25)
project(diorama VERSION 0.1.0 LANGUAGES C CXX)

option(DIORAMA_SANDBOX "Build the program too; the techniques alone need only glm" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_PHYSICS "Build diorama::physics too; it needs Bullet" ${DIORAMA_SANDBOX})
option(DIORAMA_TESTS "Build the tests" ${DIORAMA_SANDBOX})
option(DIORAMA_WERROR "Treat warnings as errors" OFF)
option(DIORAMA_ASSERTS "Keep assertions in an optimised build" OFF)
option(DIORAMA_FUZZ "Build the fuzzer too; it needs clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# Nothing here uses modules, and not every compiler comes with the tool that scans for them.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(MINGW AND PROJECT_IS_TOP_LEVEL)
    # So that a program runs without the compiler's DLLs.
    add_link_options(-static)
endif()
if(WIN32 AND PROJECT_IS_TOP_LEVEL)
    # As much stack as Linux and macOS give, instead of 1 or 2 MiB.
    add_link_options($<IF:$<BOOL:${MSVC}>,/STACK:8388608,-Wl$<COMMA>--stack=8388608>)
endif()

include(FetchContent)
include(cmake/targets.cmake)
find_package(Threads REQUIRED)
diorama_use(glm)
if(DIORAMA_PHYSICS OR DIORAMA_SANDBOX)
    diorama_use(bullet)
endif()
if(DIORAMA_SANDBOX)
    diorama_use(fmt json fast_float iconv uchardet utf8proc tinyobjloader stb zlib spng libzip tinygltf draco
        meshoptimizer assimp webp glad glfw imgui fontconfig cli11 giflib vlfeat egl)
endif()

add_subdirectory(src)
# As the installed package sets it.
set(diorama_SHADER_DIR ${PROJECT_SOURCE_DIR}/shaders CACHE INTERNAL "The folder of cuts.glsl")

if(PROJECT_IS_TOP_LEVEL)
    include(packaging/install.cmake)
endif()

if(DIORAMA_TESTS)
    diorama_use(googletest)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
    add_subdirectory(examples)
    get_directory_property(examples DIRECTORY examples BUILDSYSTEM_TARGETS)
    foreach(example ${examples})
        diorama_compile_options(${example})
    endforeach()
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        add_subdirectory(examples/game)
        diorama_compile_options(game)
    endif()
    # Compiled, though not linked in, so that the walk-through stays true.
    add_library(wind_mode_example OBJECT examples/wind_mode.cpp)
    target_link_libraries(wind_mode_example PRIVATE diorama::modes)
    diorama_compile_options(wind_mode_example)
endif()
