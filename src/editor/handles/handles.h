// Hovering over handles and dragging one: the same for the gizmo, the faces of a box and a zone's outline.
//
// A widget is a plain shape with three overloads: `handle_at` and `point_on` (in techniques/placement), and
// `draw_handles`. Its user decides what a drag from one point to another does.
#pragma once

#include <cassert>
#include <variant>

#include "editor/handles/box_handles.h"
#include "editor/handles/gizmo.h"

namespace diorama {

/// `Payload` is whatever the user keeps for the length of a drag.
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

    /// The one to draw lit.
    std::optional<Handle> active() const { return drag ? drag->handle : hovered; }
    void hover(const Widget& widget, const Ray& ray) { hovered = handle_at(widget, ray); }
    /// False, and no drag begins, where the ray cannot steer that handle.
    bool grab(const Widget& widget, Handle handle, const Ray& ray, Payload payload = {}) {
        assert(!drag);
        if (const auto point = point_on(widget, handle, ray))
            drag = Drag{widget, handle, *point, *point, std::move(payload)};
        return drag.has_value();
    }
    /// False, and the drag stays where it is, where the ray cannot steer it.
    bool move(const Ray& ray) {
        assert(drag);
        const auto point = point_on(drag->widget, drag->handle, ray);
        if (point) drag->to = *point;
        return point.has_value();
    }
};

}  // namespace diorama
