add_executable(visibility_bench)
diorama_sources(visibility_bench visibility)
target_link_libraries(visibility_bench PRIVATE diorama::techniques diorama_bullet fmt::fmt)
# GCC inlines Bullet's plane test, and cannot see that its switch covers every case.
target_compile_options(visibility_bench PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

add_executable(frames_bench)
diorama_sources(frames_bench frames)
target_link_libraries(frames_bench PRIVATE diorama::app diorama_headless diorama_glad)

add_executable(simulation_bench)
diorama_sources(simulation_bench simulation)
target_link_libraries(simulation_bench PRIVATE diorama::sim diorama_bullet)
target_compile_definitions(simulation_bench PRIVATE DIORAMA_ASSETS="${PROJECT_SOURCE_DIR}/assets")
