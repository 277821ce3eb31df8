#include "app/headless_context.h"

#ifdef DIORAMA_HAS_EGL

#include <array>
#include <vector>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace diorama {
namespace {

// Mesa offers the surfaceless platform; NVIDIA's driver offers devices instead.
std::vector<EGLDisplay> displays_without_a_screen() {
    std::vector<EGLDisplay> displays{eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)};
    if (eglInitialize(displays[0], nullptr, nullptr)) return displays;
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 8> devices{};
    EGLint count = 0;
    if (!query || !query(static_cast<EGLint>(devices.size()), devices.data(), &count)) return displays;
    for (EGLint i = 0; i < count; ++i) {
        displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    return displays;
}

EGLContext make_current_context(EGLDisplay display) {
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return EGL_NO_CONTEXT;
    const std::array<EGLint, 7> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                       3,
                                       EGL_CONTEXT_MINOR_VERSION,
                                       3,
                                       EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                       EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                       EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
    if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        return context;
    }
    eglDestroyContext(display, context);
    return EGL_NO_CONTEXT;
}

}  // namespace

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create() {
    for (EGLDisplay display : displays_without_a_screen()) {
        if (EGLContext context = make_current_context(display)) {
            return std::unique_ptr<HeadlessContext>(new HeadlessContext(display, context));
        }
    }
    return fail(
        "cannot draw without a window: EGL offers no OpenGL 3.3 context. "
        "Install Mesa (on Debian: sudo apt install libegl-mesa0 libgl1-mesa-dri); it needs no GPU");
}

GlLoader HeadlessContext::loader() {
    return eglGetProcAddress;
}

// The display stays open: it is shared by the whole process, and other contexts may be using it.
HeadlessContext::~HeadlessContext() {
    if (eglGetCurrentContext() == context_) {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglDestroyContext(display_, context_);
}

}  // namespace diorama

#else

#include "app/glfw_window.h"

namespace diorama {

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create() {
    const auto window = open_glfw_window({1, 1}, WindowKind::hidden);
    if (!window) return window.error();
    return std::unique_ptr<HeadlessContext>(new HeadlessContext(nullptr, *window));
}

GlLoader HeadlessContext::loader() {
    return glfwGetProcAddress;
}

HeadlessContext::~HeadlessContext() {
    glfwDestroyWindow(static_cast<GLFWwindow*>(context_));
}

}  // namespace diorama

#endif
