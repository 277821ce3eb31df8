#pragma once

#include <gmock/gmock.h>

#include "core/structure.h"
#include "formats/text_file.h"
#include "support/sandbox.h"

namespace diorama::test {

/// An empty scene to build in.
class Site : public testing::Test, public Sandbox {
protected:
    /// Walls `STEM0`, `STEM1`, ... from corner to corner, and back to the first.
    void loop(std::string_view stem, const std::vector<vec2>& corners, std::string_view options = "") {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const vec2 to = corners[(i + 1) % corners.size()];
            run("wall {}{} from={},{} to={},{} {}", stem, i, corners[i].x, corners[i].y, to.x, to.y, options);
        }
    }
    /// `w0` is at the north, and `w1` at the east.
    void room(float width = 4, float depth = 3) {
        loop("w", {{0, 0}, {width, 0}, {width, depth}, {0, depth}});
    }

    /// Infinite for a miss.
    float distance(vec3 from, vec3 direction) const {
        const Trace trace = world().ray({from, glm::normalize(direction)}, 1000);
        return trace.hit ? trace.distance : std::numeric_limits<float>::infinity();
    }
    std::string met(vec3 from, vec3 direction) const {
        const Trace trace = world().ray({from, glm::normalize(direction)}, 1000);
        return trace.hit ? world()[trace.hit->object].name : "";
    }
    /// Between the faces on both sides of a point.
    float span(vec3 at, vec3 direction) const { return distance(at, direction) + distance(at, -direction); }
    int count(Structure::Form form) const {
        return static_cast<int>(std::ranges::count_if(
            world().objects(), [&](const Object* each) { return has_form(*each, form); }));
    }
    /// As the plan view's pointer gives it.
    static std::string above(float x, float z) { return fmt::format("from={},2.4,{} dir=0,-1,0", x, z); }
    std::string file(std::string_view name) const { return as_word(path_text(folder.path() / name)); }
    std::string level_text() {
        run("save {} as=level", file("probe.json"));
        return read_bytes(folder.path() / "probe.json");
    }

    static constexpr vec3 east{1, 0, 0};
    static constexpr vec3 south{0, 0, 1};
    ScratchFolder folder;
};

}  // namespace diorama::test
