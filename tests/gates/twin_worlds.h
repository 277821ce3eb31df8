// The oracle: a scene is built twice, with a real doorway and with a pair of fixed portals. In the second
// world each side stands somewhere else, and may be scaled and in steady motion, none of which can be felt
// from within.
#pragma once

#include "portals/portal_sandbox.h"

namespace diorama::test {

/// Where one side of the doorway is in the world of portals. Worked out apart from the code under test.
struct Side {
    vec3 origin{0};
    float yaw_degrees = 0;
    float scale = 1;
    vec3 velocity{0};

    quat turn() const { return yaw_pitch_roll(glm::radians(yaw_degrees)); }
    vec3 place(vec3 point, float seconds = 0) const {
        return origin + velocity * seconds + turn() * point * scale;
    }
};

struct Layout {
    const char* name;
    Side near;  ///< z > 0
    Side far;
    bool free_standing = false;
};

inline void PrintTo(const Layout& layout, std::ostream* out) {  // NOLINT(readability-identifier-naming)
    *out << layout.name;
}

/// The doorway is 1.2 by 2.1 m, in a wall of no thickness at z = 0.
class TwinWorlds {
public:
    PortalSandbox doorway;
    PortalSandbox portals;

    explicit TwinWorlds(const Layout& layout) : layout_(layout) {
        doorway.run(
            "box floor at=0,-0.1,0 size=20,0.2,20\nbox left at=-5.3,2,0 size=9.4,4,0\n"
            "box right at=5.3,2,0 size=9.4,4,0\nbox lintel at=0,3.05,0 size=1.2,1.9,0");
        for (const float sign : {1.0F, -1.0F}) {
            const Side& side = sign > 0 ? layout.near : layout.far;
            const std::string_view name = sign > 0 ? "near" : "far";
            const auto slab = [&](std::string_view part, vec3 at, vec3 size) {
                portals.run("box {}_{} at={} size={} rot={},0,0", name, part,
                            as_word(side.place(at * vec3(1, 1, sign))), as_word(size * side.scale),
                            side.yaw_degrees);
            };
            slab("floor", {0, -0.1F, layout.free_standing ? 0 : 5},
                 {20, 0.2F, layout.free_standing ? 20 : 10});
            slab("cupboard", {0.2F, 0.6F, -0.5F}, {1, 1.2F, 0.5F});
            if (!layout.free_standing) slab("wall", {0, 2, -0.1F}, {20, 4, 0.2F});
            portals.run("add_portal {}_end at={} rot={},0,0 size={},{}", name,
                        as_word(side.place({0, 1.05F, 0})), side.yaw_degrees + (sign > 0 ? 180 : 0),
                        1.2F * side.scale, 2.1F * side.scale);
            portals.run("group {0} {0}_floor {0}_cupboard {0}_end {1}\nmove {0} vel={2}", name,
                        layout.free_standing ? "" : fmt::format("{}_wall", name), as_word(side.velocity));
        }
        portals.run("link near_end far_end");
    }

    void run(std::string_view script) {
        doorway.run("{}", script);
        portals.run("{}", script);
    }

    struct Thing {
        vec3 at;
        vec3 size;  ///< A ball has only an X.
        float mass = 1;
        vec3 velocity{0};
        vec3 spin{0};  ///< Degrees a second.
        vec3 angles{0};
    };
    void add(std::string_view name, const Thing& thing) {
        const auto add_to = [&](PortalSandbox& sandbox, const Side& side) {
            const bool round = thing.size.y == 0;
            sandbox.run(
                "{} {} at={} {}={} mass={} vel={} spin={} rot={}", round ? "sphere" : "box", name,
                as_word(side.place(thing.at, seconds_)), round ? "radius" : "size",
                round ? fmt::format("{}", thing.size.x * side.scale / 2) : as_word(thing.size * side.scale),
                thing.mass * std::pow(side.scale, 3.0F),
                as_word(side.velocity + side.turn() * thing.velocity * side.scale),
                as_word(side.turn() * thing.spin), as_word(thing.angles + vec3(side.yaw_degrees, 0, 0)));
        };
        add_to(doorway, {});
        add_to(portals, thing.at.z < 0 ? layout_.far : layout_.near);
    }

    /// On the near side, which has the character's own scale.
    void put_hero(vec3 feet, float yaw_degrees) {
        doorway.run("move hero at={} rot={},0,0", as_word(feet), yaw_degrees);
        portals.run("move hero at={} rot={},0,0", as_word(layout_.near.place(feet, seconds_)),
                    yaw_degrees + layout_.near.yaw_degrees);
    }

    void tick(int count) {
        doorway.tick(count);
        portals.tick(count);
        seconds_ += static_cast<float>(count) * tick_seconds;
    }

    void expect_alike(std::string_view name, float metres, float fraction,
                      float spin_rounding = 0.01F) const {
        SCOPED_TRACE(fmt::format("{} after {} s", name, seconds_));
        const Object& expected = *doorway.world().find(name);
        const Object& actual = *portals.world().find(name);
        const Side& side = actual.pose.position.x > 50 ? layout_.far : layout_.near;
        const quat back = glm::conjugate(side.turn());
        const vec3 position = back * (actual.pose.position - side.place(vec3(0), seconds_)) / side.scale;
        EXPECT_TRUE(close_to(position, expected.pose.position, metres));
        EXPECT_TRUE(close_to(back * actual.pose.forward(), expected.pose.forward(), 4 * metres));
        EXPECT_TRUE(close_to(back * (actual.velocity - side.velocity) / side.scale, expected.velocity,
                             0.003F + fraction * glm::length(expected.velocity)));
        EXPECT_TRUE(close_to(back * actual.spin, expected.spin,
                             spin_rounding + fraction * glm::length(expected.spin)));
        EXPECT_TRUE(close_to(actual.size / side.scale, expected.size, 1e-4F));
        EXPECT_NEAR(portals.world().body_mass(actual.id) / std::pow(side.scale, 3.0F),
                    doorway.world().body_mass(expected.id), 1e-3F);
    }

private:
    Layout layout_;
    float seconds_ = 0;
};

}  // namespace diorama::test
