# A project of its own, as yours would be:
#     cmake -S examples/game -B build-game -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH=WHERE_DIORAMA_IS_INSTALLED
cmake_minimum_required(VERSION 3.25)
project(diorama_game LANGUAGES CXX)

if(NOT TARGET diorama::physics)
    find_package(diorama 0.1 REQUIRED COMPONENTS physics)
    find_package(glfw3 3.3 REQUIRED)
endif()
find_package(OpenGL REQUIRED)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE diorama::physics glfw OpenGL::GL)
target_compile_definitions(game PRIVATE $<$<PLATFORM_ID:Darwin>:GL_SILENCE_DEPRECATION>)
if(WIN32)
    find_package(GLEW REQUIRED)
    target_link_libraries(game PRIVATE GLEW::GLEW)
endif()
target_compile_definitions(game PRIVATE DIORAMA_SHADER_DIR="${diorama_SHADER_DIR}")
