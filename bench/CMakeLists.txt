add_executable(visibility_bench)
diorama_sources(visibility_bench visibility)
target_link_libraries(visibility_bench PRIVATE diorama::techniques diorama_bullet fmt::fmt)
# GCC inlines Bullet's plane test, and cannot see that its switch covers every case.
target_compile_options(visibility_bench PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

add_executable(load_bench)
diorama_sources(load_bench load)
target_link_libraries(load_bench PRIVATE diorama::formats)

add_executable(frames_bench)
diorama_sources(frames_bench frames)
target_link_libraries(frames_bench PRIVATE diorama::app diorama_headless diorama_glad)
