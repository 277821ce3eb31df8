cmake_minimum_required(VERSION 3.25)
project(diorama VERSION 0.1.0 LANGUAGES C CXX)

option(DIORAMA_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(FetchContent)
include(cmake/targets.cmake)
find_package(Threads REQUIRED)
foreach(dependency glm fmt json tinyobjloader stb libzip bullet glad glfw imgui cli11 giflib)
    include(third_party/${dependency}.cmake)
endforeach()

add_subdirectory(src)

if(DIORAMA_TESTS)
    include(third_party/googletest.cmake)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
