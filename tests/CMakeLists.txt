include(GoogleTest)

set(seconds_a_test 600)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set(seconds_a_test 2400)
    # The tests' own code is not where the time goes, and so it compiles several times as fast.
    add_compile_options(-O0)
endif()

add_library(diorama_test_support STATIC)
diorama_sources(diorama_test_support support)
target_include_directories(diorama_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(diorama_test_support PUBLIC diorama::core GTest::gmock GTest::gtest_main)
target_compile_definitions(diorama_test_support PRIVATE DIORAMA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One folder of tests/ as the program <folder>_tests. Further arguments are what it links.
function(diorama_suite folder)
    add_executable(${folder}_tests)
    diorama_sources(${folder}_tests ${folder})
    target_link_libraries(${folder}_tests PRIVATE diorama_test_support ${ARGN})
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES TIMEOUT ${seconds_a_test})
endfunction()

diorama_suite(techniques diorama::techniques)
diorama_suite(bullet diorama::physics)
diorama_suite(drawing diorama::techniques)
diorama_suite(lifting diorama::techniques diorama_bullet)
# It builds the manual's lists of files to copy, as a game would.
target_compile_definitions(lifting_tests PRIVATE DIORAMA_COMPILER="${CMAKE_CXX_COMPILER}"
    "DIORAMA_GLM_FLAGS=\"-I$<JOIN:$<TARGET_PROPERTY:glm::glm,INTERFACE_INCLUDE_DIRECTORIES>, -I>\""
    "DIORAMA_BULLET_FLAGS=\"-I$<JOIN:$<TARGET_PROPERTY:diorama_bullet,INTERFACE_INCLUDE_DIRECTORIES>, -I> \
$<JOIN:$<TARGET_PROPERTY:diorama_bullet,INTERFACE_LINK_LIBRARIES>, >\"")
diorama_suite(formats diorama::formats)
diorama_suite(rooms diorama::formats)
diorama_suite(dynamics diorama::sim)
diorama_suite(stepping diorama::physics)
diorama_suite(portals diorama::sim)
diorama_suite(gates diorama::sim)
diorama_suite(portal_tools diorama::sim)
target_sources(portal_tools_tests PRIVATE carving/furnished_flat.cpp)
diorama_suite(follow diorama::sim)
# It replaces `operator new`, which TSan does not allow.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize=thread)
    diorama_suite(allocation diorama::sim)
endif()

# These start the executable through POSIX, and lean on Xvfb and glibc.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_library(diorama_test_program STATIC)
    diorama_sources(diorama_test_program program)
    target_link_libraries(diorama_test_program PUBLIC diorama_test_support diorama::sim)
    target_compile_definitions(diorama_test_program PRIVATE DIORAMA_PROGRAM="$<TARGET_FILE:diorama>")
    add_dependencies(diorama_test_program diorama)

    add_library(diorama_keep_drivers OBJECT)
    diorama_sources(diorama_keep_drivers leak_check)
    if(CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
        target_link_libraries(diorama PRIVATE diorama_keep_drivers)
    endif()

    diorama_suite(app diorama_test_program)
    diorama_suite(tuning diorama::sim)
    target_compile_definitions(tuning_tests PRIVATE DIORAMA_COMPILER="${CMAKE_CXX_COMPILER}"
        DIORAMA_GLM_FOLDER="$<TARGET_PROPERTY:glm::glm,INTERFACE_INCLUDE_DIRECTORIES>")
    diorama_suite(oracle diorama_test_program)
    diorama_suite(window diorama_test_program diorama::app diorama_headless glfw)
    diorama_suite(plan diorama_test_program diorama::app)
    diorama_suite(docs diorama_test_program diorama::app)
    diorama_suite(surviving diorama_test_program diorama::app diorama_glad)
endif()
diorama_suite(placement diorama::sim)
diorama_suite(arranging diorama::sim)
target_sources(arranging_tests PRIVATE placement/furnishing.cpp)
diorama_suite(carving diorama::sim)
diorama_suite(sim diorama::sim)
diorama_suite(building diorama::sim)
diorama_suite(layout)
diorama_suite(render diorama::sim diorama_headless)
# Its quick tests again, through the paths that a GPU takes. One process each, so that shaders compile once.
add_test(NAME AsOnAGpu.Low COMMAND render_tests --gtest_filter=Materials.*:Hidden.*:Doorway.Sliced*)
add_test(NAME AsOnAGpu.Medium COMMAND render_tests "--gtest_filter=Materials.*:Hidden.*:Fade.*:DebugLines.*:\
MetreGrid.*:Finish.*:Doorway.*:PortalPictures.*:DollsHouse.*:Light.S*:OwnCharacter.HasASliced*:FollowPicture.The*\
-*Millimetre*:*WithoutAFlash:*FromEverySide:*OnceMore")
set_tests_properties(AsOnAGpu.Low PROPERTIES ENVIRONMENT DIORAMA_TEST_GPU=low TIMEOUT ${seconds_a_test})
set_tests_properties(AsOnAGpu.Medium PROPERTIES ENVIRONMENT DIORAMA_TEST_GPU=medium TIMEOUT ${seconds_a_test})
diorama_suite(visibility diorama::app diorama_headless)
target_sources(visibility_tests PRIVATE render/pictures.cpp)
diorama_suite(timeline diorama::sim)
diorama_suite(level diorama::sim)
target_sources(level_tests PRIVATE timeline/monkey.cpp)
diorama_suite(together diorama::sim diorama_headless)
target_sources(together_tests PRIVATE render/pictures.cpp)
diorama_suite(finishing diorama::sim diorama_headless)
target_sources(finishing_tests PRIVATE render/pictures.cpp)
diorama_suite(rides diorama::sim diorama_headless)
target_sources(rides_tests PRIVATE render/pictures.cpp)
diorama_suite(dense diorama::render diorama::formats diorama_headless diorama_glad)
target_sources(dense_tests PRIVATE render/pictures.cpp)
diorama_suite(readers diorama::app)
diorama_suite(scaling diorama::app)

if(DIORAMA_FUZZ)
    add_executable(fuzzer readers/readers.cpp)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
    # Only where text is read: counting the branches of physics would slow it, and lead it astray.
    foreach(layer core formats sim)
        target_compile_options(diorama_${layer} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    set_source_files_properties(${PROJECT_SOURCE_DIR}/src/app/window/saved_settings.cpp TARGET_DIRECTORY diorama_app
        PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_UNITY_BUILD_INCLUSION ON)
else()
    # Compiled all the same, so that it stays true.
    add_library(fuzzer OBJECT)
endif()
diorama_sources(fuzzer fuzz)
target_link_libraries(fuzzer PRIVATE diorama_test_support diorama::app)

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    foreach(way game libraries prefix archive deb subdirectory)
        add_test(NAME Install.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check ${way} ${PROJECT_BINARY_DIR})
        # Each writes its list of files into the build folder.
        set_tests_properties(Install.${way} PROPERTIES RESOURCE_LOCK install TIMEOUT 600 SKIP_RETURN_CODE 77)
    endforeach()
    add_test(NAME Install.mock_machines COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/mock-machines)
endif()
