include(GoogleTest)

add_library(diorama_test_support STATIC)
diorama_sources(diorama_test_support support)
target_include_directories(diorama_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(diorama_test_support PUBLIC diorama::core GTest::gmock GTest::gtest_main)
set_property(SOURCE support/files.cpp PROPERTY COMPILE_DEFINITIONS DIORAMA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One folder of tests/ as the program <folder>_tests. Further arguments are what it links.
function(diorama_suite folder)
    add_executable(${folder}_tests)
    diorama_sources(${folder}_tests ${folder})
    target_link_libraries(${folder}_tests PRIVATE diorama_test_support ${ARGN})
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
endfunction()

diorama_suite(techniques diorama::techniques)
diorama_suite(formats diorama::formats)
diorama_suite(rooms diorama::formats)
diorama_suite(portals diorama::sim)
diorama_suite(follow diorama::sim)

# These two start the executable, which they do through POSIX.
if(UNIX)
    diorama_suite(app diorama::formats)
    diorama_suite(window diorama::app)
    target_sources(window_tests PRIVATE app/process.cpp)
    set_source_files_properties(app/process.cpp PROPERTIES
        SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS DIORAMA_PROGRAM="$<TARGET_FILE:diorama>")
    foreach(suite app_tests window_tests)
        add_dependencies(${suite} diorama)
        set_target_properties(${suite} PROPERTIES UNITY_BUILD ON)
    endforeach()
endif()
diorama_suite(placement diorama::sim)
diorama_suite(sim diorama::sim)
diorama_suite(layout)
diorama_suite(render diorama::sim diorama_headless)
diorama_suite(visibility diorama::sim)
