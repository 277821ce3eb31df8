// A whole session, driven through its console as a script would.
#pragma once

#include "core/json.h"
#include "sim/session.h"
#include "support/files.h"
#include "support/geometry.h"

namespace diorama::test {

inline vec3 vec3_of(const Json& value) {
    return {value.at(0).get<float>(), value.at(1).get<float>(), value.at(2).get<float>()};
}

inline quat quat_of(const Json& value) {
    return {value.at(3).get<float>(), vec3_of(value)};
}

/// For tests that need no OpenGL.
class NoPictures : public Pictures {
public:
    Result<RenderStats> render(const Frame&, glm::ivec2) override { return fail("no pictures"); }
    Result<Image> picture(const Frame&, glm::ivec2) override { return fail("no pictures"); }
    Result<Coverage> coverage(const Frame&, std::span<const ObjectId>, glm::ivec2) override {
        return fail("no pictures");
    }
};

class Sandbox {
    NoPictures pictures_;

public:
    Session session{source_folder() / "assets", pictures_, {1280, 720}};
    Simulation& simulation = session.simulation();

    /// Runs the lines, and gives the last answer. A failed command ends the test.
    template <typename... Args>
    Json run(fmt::format_string<Args...> script, Args&&... args) {
        return run_lines(fmt::format(script, std::forward<Args>(args)...));
    }

    /// The error of a command that is meant to fail; empty if it did not.
    std::string error_of(std::string_view line) {
        const Reply reply = session.execute(line);
        return reply ? "" : reply.error().message;
    }

    void load(const std::filesystem::path& file) { run("load {}", as_word(file.string())); }
    Json state(std::string_view name) { return run("state {}", as_word(name)); }
    vec3 position(std::string_view name) { return vec3_of(state(name)["pos"]); }
    vec3 velocity(std::string_view name) { return vec3_of(state(name)["vel"]); }
    const World& world() const { return simulation.stage().world; }

    /// Six fixed slabs 0.2 m thick, `floor`, `ceiling`, `north` (-Z), `south`, `west` (-X) and `east`,
    /// around a space of this size with the middle of its floor at the origin.
    void build_room(vec3 size) {
        constexpr std::array<std::string_view, 6> names{"west", "east", "floor", "ceiling", "north", "south"};
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            vec3 at(0, size.y / 2, 0);
            vec3 slab = size + 0.4F;
            at[axis] += (side % 2 == 0 ? -0.5F : 0.5F) * (size[axis] + 0.2F);
            slab[axis] = 0.2F;
            run("box {} at={} size={}", names[side], as_word(at), as_word(slab));
        }
    }

private:
    Json run_lines(std::string_view script) {
        Json last;
        while (!script.empty()) {
            const std::string_view line = script.substr(0, script.find('\n'));
            script.remove_prefix(std::min(script.size(), line.size() + 1));
            Reply reply = session.execute(line);
            if (!reply) throw std::runtime_error(fmt::format("{}: {}", line, reply.error().message));
            if (!reply->is_null()) last = std::move(*reply);
        }
        return last;
    }
};

}  // namespace diorama::test
