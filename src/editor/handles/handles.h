// Hover and drag state, shared by the gizmo, the faces of a box and a zone's outline.
//
// A widget is a plain shape with three overloads: `handle_at` and `point_on` (in gizmo.h or box_handles.h),
// and `draw_handles`. The calling code decides what a drag from one point to another does.
#pragma once

#include <cassert>
#include <variant>

#include "editor/handles/box_handles.h"
#include "editor/handles/gizmo.h"

namespace diorama {

/// `Payload` is any data that the caller keeps for the duration of a drag.
template <typename Widget, typename Payload = std::monostate>
struct Handles {
    using Handle = typename decltype(handle_at(Widget{}, Ray{}))::value_type;
    using Point = typename decltype(point_on(Widget{}, Handle{}, Ray{}))::value_type;
    struct Drag {
        Widget widget;  ///< As it was when the drag began.
        Handle handle;
        Point from;
        Point to;
        Payload payload;
    };

    std::optional<Handle> hovered;
    std::optional<Drag> drag;

    /// The handle to highlight.
    std::optional<Handle> active() const { return drag ? drag->handle : hovered; }
    void hover(const Widget& widget, const Ray& ray) { hovered = handle_at(widget, ray); }
    /// Starts a drag. Returns false, without starting one, if the ray gives no point on the handle.
    bool grab(const Widget& widget, Handle handle, const Ray& ray, Payload payload = {}) {
        assert(!drag);
        if (const auto point = point_on(widget, handle, ray))
            drag = Drag{widget, handle, *point, *point, std::move(payload)};
        return drag.has_value();
    }
    /// Updates the drag. Returns false, without moving it, if the ray gives no point on the handle.
    bool move(const Ray& ray) {
        assert(drag);
        const auto point = point_on(drag->widget, drag->handle, ray);
        if (point) drag->to = *point;
        return point.has_value();
    }
};

}  // namespace diorama
