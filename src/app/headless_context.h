// An OpenGL 3.3 core context that shows no window. With EGL it needs no display either.
#pragma once

#include <memory>

#include "render/renderer.h"

namespace diorama {

class HeadlessContext {
public:
    /// The new context is current on this thread until it is destroyed.
    static Result<std::unique_ptr<HeadlessContext>> create();
    static GlLoader loader();

    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    HeadlessContext(void* display, void* context) : display_(display), context_(context) {}

    [[maybe_unused]] void* display_;
    void* context_;
};

}  // namespace diorama
