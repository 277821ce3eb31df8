# A project of its own, as yours would be:
#     cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=WHERE_DIORAMA_IS_INSTALLED
cmake_minimum_required(VERSION 3.25)
project(diorama_examples LANGUAGES CXX)

set(DIORAMA_CHECKOUT "" CACHE PATH "Diorama's source, to build the techniques here instead of finding them")
if(DIORAMA_CHECKOUT)
    add_subdirectory(${DIORAMA_CHECKOUT} diorama)
elseif(NOT TARGET diorama::techniques)
    find_package(diorama 0.1 REQUIRED)
endif()

enable_testing()
foreach(example visibility boom camera character third_person placement portals drawing)
    add_executable(${example}_example ${example}.cpp)
    target_link_libraries(${example}_example PRIVATE diorama::techniques)
    add_test(NAME Example.${example} COMMAND ${example}_example)
endforeach()

if(TARGET diorama::physics)
    add_executable(bullet_example bullet.cpp)
    target_link_libraries(bullet_example PRIVATE diorama::physics)
    add_test(NAME Example.bullet COMMAND bullet_example)
endif()
