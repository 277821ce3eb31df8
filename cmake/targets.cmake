# Finds or fetches each library by its file in third_party/.
function(diorama_use)
    # Other people's files are not written to be joined.
    set(CMAKE_UNITY_BUILD OFF)
    foreach(library ${ARGN})
        include(${PROJECT_SOURCE_DIR}/third_party/${library}.cmake)
    endforeach()
endfunction()

function(diorama_compile_options target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj /permissive- /Zc:__cplusplus)
        target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
    else()
        # Fused multiply-adds would make state hashes depend on the processor.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
        # It warns of every look-up that takes a temporary key and returns a reference.
        target_compile_options(${target} PRIVATE -Wno-dangling-reference)
    endif()
    target_compile_options(${target} PRIVATE $<$<BOOL:${DIORAMA_ASSERTS}>:-UNDEBUG>)
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${DIORAMA_WERROR})
endfunction()

# Gives `target` every source below `folder`, and the project's compiler options.
function(diorama_sources target folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})

    # Most of a unit's time goes on the headers and templates of JSON, fmt and the standard library, so a unity
    # build joins a whole layer. An installed one is joined by topic, so that a game links only what it uses.
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source ${sources})
        set(group ${folder})
        if(source MATCHES "/src/(techniques|physics/detail)/([^/]+)/(detail/)?[^/]+$")
            set(group ${CMAKE_MATCH_2})
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()

    diorama_compile_options(${target})
endfunction()

# One folder of src/ as the library diorama::<folder>. Further arguments go to target_link_libraries.
function(diorama_layer folder)
    add_library(diorama_${folder} STATIC)
    add_library(diorama::${folder} ALIAS diorama_${folder})
    diorama_sources(diorama_${folder} ${folder})
    target_include_directories(diorama_${folder} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    target_link_libraries(diorama_${folder} ${ARGN})
endfunction()
