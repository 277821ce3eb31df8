// Creates a GLFW window with an OpenGL 3.3 core context. Without EGL, headless runs use a hidden one.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "core/result.h"
#include "techniques/geometry/shapes.h"

namespace diorama {

enum class WindowKind { shown, hidden };

/// Initialises GLFW, opens the window and makes its context current. An error says how to fix the problem.
inline Result<GLFWwindow*> open_glfw_window(glm::ivec2 size, WindowKind kind) {
    const auto cause = [] {
        const char* text = nullptr;
        glfwGetError(&text);
        return std::string(text != nullptr ? text : "the system gave no reason");
    };
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit() != GLFW_TRUE) {
        return fail(
            "there is no display to open a window on ({}). Start it from a desktop{}", cause(),
            kind == WindowKind::shown ? ", or add --headless --screenshot out.png for a picture" : "");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, kind == WindowKind::shown ? GLFW_TRUE : GLFW_FALSE);
#ifdef GLFW_WAYLAND_APP_ID
    // The name of diorama.desktop, from which a Wayland desktop takes the icon. GLFW 3.3 cannot set it.
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "diorama");
#endif
    // The renderer draws off screen, so the window needs only a colour buffer.
    for (const int buffer : {GLFW_DEPTH_BITS, GLFW_STENCIL_BITS, GLFW_ALPHA_BITS}) glfwWindowHint(buffer, 0);
    GLFWwindow* window = glfwCreateWindow(size.x, size.y, "Diorama", nullptr, nullptr);
    if (window == nullptr) {
#ifdef __linux__
        constexpr std::string_view how = " (on Debian: sudo apt install libgl1-mesa-dri)";
#else
        constexpr std::string_view how;
#endif
        return fail(
            "this machine offers no OpenGL 3.3 ({}). Update the graphics driver, or install Mesa, "
            "which needs no GPU{}. Scripts that draw nothing run with --headless",
            cause(), how);
    }
    glfwMakeContextCurrent(window);
    return window;
}

}  // namespace diorama
