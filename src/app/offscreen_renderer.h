#pragma once

#include "app/headless_context.h"
#include "render/renderer.h"

namespace diorama {

/// A renderer with its own headless OpenGL context. Both are created on first use.
class OffscreenRenderer {
public:
    explicit OffscreenRenderer(std::filesystem::path shaders) : shaders_(std::move(shaders)) {}

    Result<Renderer*> get() {
        if (!context_) {
            auto context = HeadlessContext::create();
            if (!context) return context.error();
            context_ = std::move(*context);
        }
        if (!renderer_) {
            auto renderer = Renderer::create(HeadlessContext::loader(), shaders_);
            if (!renderer) return renderer.error();
            renderer_ = std::move(*renderer);
        }
        return renderer_.get();
    }

private:
    std::filesystem::path shaders_;
    std::unique_ptr<HeadlessContext> context_;
    std::unique_ptr<Renderer> renderer_;
};

}  // namespace diorama
