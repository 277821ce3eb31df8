// Linked into the executable under ASan. GLFW unloads the OpenGL driver as it ends, and what the driver's own
// globals held would then count as leaked. Left loaded, it needs no suppressions, which could hide our leaks.

extern "C" int dlclose(void* /*library*/) {
    return 0;
}
