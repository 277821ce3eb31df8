// Light through gates. The oracle is the same place built with a doorway.
#include <algorithm>

#include "render/pictures.h"

namespace diorama::test {
namespace {

void add_pair(Frame& frame, const Opening& one, const Opening& other) {
    for (const Gate& gate : {link(one, other), link(other, one)}) {
        frame.openings.push_back({gate.entry, static_cast<int>(frame.gates.size()), magenta, 0});
        frame.gates.push_back(gate);
    }
}

Frame seen_from(Frame frame, const Camera& camera, int depth = 4) {
    frame.views = find_views(camera, frame.gates, depth);
    frame.view_depth = depth;
    return frame;
}

Frame without_gate_light(Frame frame) {
    frame.settings.light_through_gates = false;
    return frame;
}

float level_at(const Frame& frame, vec3 point) {
    return brightness(color_at(picture_of(frame), frame, point));
}

constexpr quat facing_back(0, 0, 1, 0);
constexpr int all_pixels = picture_width * picture_height;

/// A yard at z > 0, from which the sun shines through a door into a closed room at z < 0.
class YardAndRoom {
public:
    explicit YardAndRoom(const SpaceMap& room) : room_(room) {
        constexpr vec3 plaster{0.75F};
        constexpr float skin = 1e-3F;
        add({0, -0.25F, 2}, {5, 0.5F, 4}, {0.6F, 0.5F, 0.4F});
        add({0, -0.25F, -2}, {5, 0.5F, 4}, {0.6F, 0.5F, 0.4F});
        add({0, 2.85F, -2}, {5, 0.5F, 4}, plaster);
        add({0, 1.3F, -4.25F}, {5, 3.6F, 0.5F}, plaster);
        for (const float x : {-2.25F, 2.25F}) add({x, 1.3F, -2}, {0.5F, 2.6F, 4}, plaster);
        add({-0.2F, 0.2F, -1.6F}, vec3(0.4F), {0.3F, 0.5F, 0.7F});
        for (const float x : {-1.55F, 1.55F}) add_box(doorway_, {x, 1.55F, 0}, {1.9F, 3.1F, skin}, plaster);
        add_box(doorway_, {0, 2.6F, 0}, {1.2F, 1, skin}, plaster);
        add_box(portals_, {0, 1.55F, -skin / 2}, {5, 3.1F, skin}, plaster);
        add_box(portals_, {}, vec3(5, 3.1F, skin) * room.scale, plaster).pose =
            room * Pose{{0, 1.55F, skin / 2}};
        const Pose door{{0, 1.05F, 0}};
        const vec2 half(0.6F, 1.05F);
        add_pair(portals_, {door, half}, {room * Pose{door.position, facing_back}, half * room.scale});

        // The same bounds give both the same cells and texels.
        Aabb bounds = (room * Obb{{{0, 1.3F, -2}}, {3, 2, 3}}).bounds();
        bounds.add(Aabb{{-3, -1, -5}, {3, 4, 5}});
        for (Frame* frame : {&doorway_, &portals_}) {
            for (const vec3 corner : {bounds.min, bounds.max}) add_box(*frame, corner, vec3(1e-3F), plaster);
            frame->settings.sun_azimuth_degrees = 195;
            frame->settings.sun_elevation_degrees = 33;
        }
    }

    /// To both, and in the room if it lies at z < 0.
    void add(vec3 at, vec3 size, vec3 color, bool fixed = true) {
        DrawItem& item = add_box(doorway_, at, size, color);
        item.fixed = fixed;
        copy_to_portals(item, at.z < 0);
    }
    void add_lamp(vec3 at) {
        Model bulb = cube_of({});
        bulb.lights.push_back({.intensity = 5000});
        DrawItem& item = add_model(doorway_, std::move(bulb), at, vec3(0.01F));
        item.casts_shadow = false;
        copy_to_portals(item, at.z < 0);
    }
    void add_body_in_door(const Pose& pose, vec3 size, vec3 color) {
        DrawItem& whole = add_box(doorway_, {}, size, color);
        whole.pose = pose;
        whole.fixed = false;
        copy_to_portals(whole, false).slices[0] = portals_.gates[0].entry.plane();
        copy_to_portals(whole, true).slices[0] = portals_.gates[0].exit.plane();
    }
    void roof_the_yard() {
        add({0, 2.85F, 2}, {5, 0.5F, 4}, vec3(0.75F));
        add({0, 1.3F, 4.25F}, {5, 3.6F, 0.5F}, vec3(0.75F));
        for (const float x : {-2.25F, 2.25F}) add({x, 1.3F, 2}, {0.5F, 2.6F, 4}, vec3(0.75F));
    }

    Frame doorway(Camera camera) const { return seen_from(doorway_, camera); }
    Frame portals(Camera camera) const {
        if (camera.pose.position.z < 0) camera.pose = room_ * camera.pose;
        return seen_from(portals_, camera);
    }

    using Change = std::function<Frame(Frame)>;
    /// For each camera, the pixels that differ from the doorway's.
    std::vector<int> differences(std::span<const Camera> cameras, Quality quality, float tolerance,
                                 const Change& change = std::identity()) const {
        const auto picture = [&](Frame frame) {
            frame.settings.quality = quality;
            return picture_of(change(std::move(frame)));
        };
        std::vector<Image> expected;
        expected.reserve(cameras.size());
        for (const Camera& camera : cameras) expected.push_back(picture(doorway(camera)));
        std::vector<int> counts;
        counts.reserve(cameras.size());
        for (std::size_t i = 0; i < cameras.size(); ++i)
            counts.push_back(count_differences(expected[i], picture(portals(cameras[i])), tolerance));
        return counts;
    }

private:
    DrawItem& copy_to_portals(DrawItem item, bool in_room) {
        if (in_room) {
            item.pose = room_ * item.pose;
            item.scale *= room_.scale;
        }
        return portals_.items.emplace_back(std::move(item));
    }

    SpaceMap room_;
    Frame doorway_ = frame_from({});
    Frame portals_ = frame_from({});
};

/// Into the room, down on the sill, and from inside at the patch and back at the door.
std::array<Camera, 4> door_cameras() {
    return {camera_at({0.3F, 1.6F, 1.3F}, {0, 0.3F, -1}), camera_at({0.5F, 1.7F, 0.3F}, {0, 0, 0}),
            camera_at({1.5F, 2, -0.4F}, {-0.3F, 0, -1.8F}), camera_at({0.9F, 1.8F, -3.4F}, {0, 0.3F, -0.5F})};
}

void add_moving_things(YardAndRoom& twins) {
    twins.add({0.45F, 1.9F, 1.4F}, vec3(0.3F), {0.8F, 0.3F, 0.2F}, false);
    twins.add({-0.4F, 0.7F, -0.9F}, vec3(0.25F), {0.3F, 0.7F, 0.3F}, false);
    twins.add_body_in_door({{0.05F, 0.45F, 0.1F}, yaw_pitch_roll(0.2F, 0.1F, 0.2F)}, {0.3F, 0.12F, 1.3F},
                           vec3(0.7F));
}

TEST(GateLight, SamePixelsAsADoorwayAtEveryQuality) {
    YardAndRoom twins(Pose{{7, 0, 0}});
    add_moving_things(twins);
    for (const Quality quality : {Quality::low, Quality::medium, Quality::high}) {
        for (const int count : twins.differences(door_cameras(), quality, 0.06F))
            EXPECT_LT(count, all_pixels / 50) << static_cast<int>(quality);
    }
    for (const int count : twins.differences(door_cameras(), Quality::low, 0.06F, without_gate_light))
        EXPECT_GT(count, all_pixels / 20);
}

// Soft light shades the faces of a room by the world's axes, and its corners in metres, so only the sun is
// the same in a room that is turned or scaled.
TEST(GateLight, SamePatchAndShadowsThroughGatesThatTurnAndScale) {
    const std::array<SpaceMap, 4> rooms{{{Pose{{9, 0, 0}, yaw_pitch_roll(1.9F)}},
                                         {Pose{{9, 1, 0}, yaw_pitch_roll(0.4F, 1.2F, 2.5F)}},
                                         {Pose{{11, 0, 0}, yaw_pitch_roll(-0.7F)}, 2},
                                         {Pose{{6, 0, 0}, facing_back}, 0.5F}}};
    for (const SpaceMap& room : rooms) {
        YardAndRoom twins(room);
        add_moving_things(twins);
        const Camera camera = door_cameras()[2];
        const auto sun_in = [](Frame frame) {
            const Image day = picture_of(frame);
            frame.settings.sun_azimuth_degrees = 75;
            frame.settings.sun_elevation_degrees = 89.9F;
            const Image noon = picture_of(frame);
            std::vector<bool> lit(all_pixels);
            for (int i = 0; i < all_pixels; ++i)
                lit[i] = brightness(pixel(day, i, 0)) > brightness(pixel(noon, i, 0)) + 0.08F;
            return lit;
        };
        const std::vector<bool> expected = sun_in(twins.doorway(camera));
        const std::vector<bool> lit = sun_in(twins.portals(camera));
        int wrong = 0;
        for (int i = 0; i < all_pixels; ++i) wrong += lit[i] != expected[i] ? 1 : 0;
        const auto patch = std::ranges::count(expected, true);
        EXPECT_GT(patch, 500);
        EXPECT_LT(wrong, patch / 6) << room.position.x << " " << room.scale;
    }
}

TEST(GateLight, LampLightsTheNextRoomAsThroughADoorway) {
    for (const SpaceMap& room :
         {SpaceMap(Pose{{7, 0, 0}}), SpaceMap(Pose{{9, 0, 0}, yaw_pitch_roll(2.0F)}, 1.5F)}) {
        // What the lamp adds to each pixel of the far wall, the side wall and the floor.
        const auto gains = [&](Frame (YardAndRoom::*frame_of)(Camera) const) {
            const Camera camera = camera_at({1.5F, 1.5F, -0.4F}, {-1, 1, -4});
            YardAndRoom twins(room);
            twins.roof_the_yard();
            const Image dark = picture_of((twins.*frame_of)(camera));
            twins.add_lamp({0, 1.2F, 0.8F});
            const Image lit = picture_of((twins.*frame_of)(camera));
            std::vector<float> levels(all_pixels);
            for (int i = 0; i < all_pixels; ++i) levels[i] = brightness(pixel(lit, i, 0) - pixel(dark, i, 0));
            return levels;
        };
        const std::vector<float> expected = gains(&YardAndRoom::doorway);
        const std::vector<float> found = gains(&YardAndRoom::portals);
        float gain = 0;
        float error = 0;
        for (int i = 0; i < all_pixels; ++i) {
            gain += std::abs(expected[i]) / all_pixels;
            error += std::abs(found[i] - expected[i]) / all_pixels;
        }
        EXPECT_GT(gain, 0.03F);
        EXPECT_LT(error, gain / 4) << room.scale;
    }
}

TEST(GateLight, BodyInAGateHasNoSeam) {
    const std::array<SpaceMap, 3> rooms{{{Pose{{9, 0, 0}, yaw_pitch_roll(glm::half_pi<float>())}},
                                         {Pose{{9, 1, 0}, yaw_pitch_roll(0.4F, 1.2F, 2.5F)}},
                                         {Pose{{11, 0, 0}, facing_back}, 2}}};
    for (const SpaceMap& room : rooms) {
        YardAndRoom twins(room);
        twins.add_body_in_door({{0, 0.8F, 0}}, {0.3F, 0.3F, 1.4F}, vec3(0.6F));
        // Its top is in the sun, and this side in the shade.
        for (const vec3 out : {vec3(0, 1, 0), vec3(-1, 0, 0)}) {
            for (const Quality quality : {Quality::low, Quality::high}) {
                const vec3 seam = vec3(0, 0.8F, 0) + 0.15F * out;
                Frame frame = twins.portals(camera_at(seam + 0.3F * out + vec3(0, 0, 0.15F), seam));
                frame.settings.quality = quality;
                const Image image = picture_of(frame);
                const auto level = [&](float z) {
                    return brightness(color_at(image, frame, seam + vec3(0, 0, z)));
                };
                float largest = 0;
                for (int step = -20; step <= 20; ++step)
                    largest =
                        std::max(largest, std::abs(level(0.0025F * static_cast<float>(step)) - level(0)));
                EXPECT_LT(largest, 0.02F) << room.scale << " " << out.y << " " << static_cast<int>(quality);
            }
        }
    }
}

/// Open ground, with the sun at 45 degrees from +Z.
Frame open_ground() {
    Frame frame = frame_from({});
    frame.settings.sun_azimuth_degrees = 180;
    frame.settings.sun_elevation_degrees = 45;
    add_box(frame, {0, -0.1F, 0}, {14, 0.2F, 14}, vec3(0.4F));
    return frame;
}

constexpr vec2 half_gate{0.6F, 1};

Camera above_ground() {
    return camera_at({0, 9, 0.01F}, vec3(0));
}

TEST(GateLight, WhatGoesIntoAGateDoesNotFallBehindIt) {
    Frame frame = open_ground();
    // The exit looks along +X, and so throws no shadow itself.
    add_pair(frame, {{{-3, 1, 0}}, half_gate},
             {{{1, 1, 0}, yaw_pitch_roll(glm::half_pi<float>())}, half_gate});
    frame = seen_from(frame, above_ground(), 0);
    const float in_sun = level_at(frame, {-3, 0, 3});
    EXPECT_LT(level_at(frame, {-3, 0, -1.2F}), in_sun - 0.1F);
    EXPECT_GT(level_at(frame, {2.2F, 0, 0}), in_sun + 0.05F);
    EXPECT_NEAR(level_at(frame, {3.5F, 0, 0}), in_sun, 0.02F);
    for (const vec3 point : {vec3(-3, 0, -1.2F), vec3(2.2F, 0, 0)})
        EXPECT_NEAR(level_at(without_gate_light(frame), point), in_sun, 0.02F);
}

TEST(GateLight, SunGoesOnThroughASecondPair) {
    Frame frame = open_ground();
    const quat east = yaw_pitch_roll(glm::half_pi<float>());
    add_pair(frame, {{{-5, 1, 0}}, half_gate}, {{{-2, 1, 0}, east}, half_gate});
    // This entry takes the top three quarters of the beam, and has the sun edge on.
    add_pair(frame, {{{-1.5F, 1, 0}, east * facing_back}, half_gate}, {{{2, 1, 3}, east}, half_gate});
    frame = seen_from(frame, above_ground(), 0);
    const float in_sun = level_at(frame, {0, 0, -4});
    EXPECT_LT(level_at(frame, {-0.7F, 0, 0}), in_sun + 0.02F);
    EXPECT_GT(level_at(frame, {3.1F, 0, 3}), in_sun + 0.05F);
    EXPECT_NEAR(level_at(frame, {3.8F, 0, 3}), in_sun, 0.02F);
}

TEST(GateLight, SunComesAtOnceAndAMovingGateIsNotBakedEveryFrame) {
    const auto with_exit_at = [](float z) {
        Frame frame = open_ground();
        add_pair(frame, {{{-3, 1, 0}}, half_gate},
                 {.pose = {{1, 1, z}, yaw_pitch_roll(glm::half_pi<float>())},
                  .half_size = half_gate,
                  .velocity = {0, 0, 1}});
        return seen_from(frame, above_ground(), 0);
    };
    const auto level_at_once = [](const Frame& frame, vec3 point) {
        renderer().draw(frame, picture_width, picture_height, Drawing::live);
        return brightness(color_at(renderer().read_picture(), frame, point));
    };
    const float in_sun = level_at(without_gate_light(with_exit_at(0)), {2.2F, 0, 0});
    int bakes = 0;
    for (int tick = 0; tick < 60; ++tick) {
        const float z = static_cast<float>(tick) / 60;
        const Frame frame = with_exit_at(z);
        EXPECT_GT(level_at_once(frame, {2.2F, 0, z + 0.4F}), in_sun + 0.05F) << tick;
        EXPECT_LT(level_at_once(frame, {2.2F, 0, z - 0.8F}), in_sun + 0.03F) << tick;
        bakes += renderer().light_is_pending() ? 1 : 0;
        picture_of(frame);
    }
    EXPECT_LE(bakes, 3);
}

TEST(GateViews, HoleIsTheSameThroughAGateThatScales) {
    for (const float scale : {0.5F, 3.0F}) {
        YardAndRoom twins(SpaceMap(Pose{{15, 0, 0}}, scale));
        twins.add({0, 1, -0.8F}, {3, 2, 0.1F}, red);
        const auto with_hole = [](Frame frame) {
            frame.settings.shadows = false;
            frame.hole = Hole{.center = {0, 1, -2.5F}, .radius = 0.7F, .floor_y = 0};
            frame.fourth_walls.push_back({{}, {{{0, 0, -1}, facing_back}, {0.3F, 1.5F}, {0.6F, 1.9F}}});
            frame.fourth_walls[0].progress = 1;
            for (DrawItem& item : frame.items) {
                item.cut_by_fourth_walls = item.color == red;
                item.cut_by_hole = item.color == red ? 1 : 0;
            }
            return frame;
        };
        const Camera camera = camera_at({0, 1.2F, 1.5F}, {0, 1, -2.5F});
        EXPECT_GT(count_differences(picture_of(with_hole(twins.doorway(camera))),
                                    picture_of(twins.doorway(camera)), 0.3F),
                  300);
        EXPECT_LT(twins.differences({&camera, 1}, Quality::low, 0.1F, with_hole)[0], 40) << scale;
    }
}

/// Two portals that face each other across 4 m, and the camera between them.
Frame tunnel(float rim_width, float lift) {
    Frame frame = open_ground();
    add_pair(frame, {{{0, 1, -2}}, half_gate, lift}, {{{0, 1, 2}, facing_back}, half_gate, lift});
    for (DrawOpening& opening : frame.openings) opening.rim_width = rim_width;
    return frame;
}

TEST(GateViews, OpenPortalWithoutARimShowsNoneOfItsColour) {
    const auto tinged = [](const Frame& frame) {
        return count_pixels(picture_of(frame), [](vec3 color) {
            return color.r > color.g + 0.05F && color.b > color.g + 0.05F;
        });
    };
    for (const Camera& camera :
         {camera_at({0, 1, 1}, {0, 1, -2}, {.fov_degrees = 20}), camera_at({2, 1, -1.5F}, {0, 1, -2})}) {
        EXPECT_EQ(tinged(seen_from(tunnel(0, 0.1F), camera)), 0);
        EXPECT_GT(tinged(seen_from(tunnel(0.04F, 0.1F), camera)), 20);
    }
}

TEST(GateViews, PortalsBehindAWallUseUpNoViews) {
    Frame alone = tunnel(0.04F, 0);
    alone.settings.shadows = false;
    add_box(alone, {0, 2, -3}, {14, 4, 0.2F}, vec3(0.8F));
    Frame crowded = alone;
    for (int pair = 0; pair < 31; ++pair) {
        const float z = -4 - 0.05F * static_cast<float>(pair);
        add_pair(crowded, {{{0, 1, z}}, half_gate}, {{{0, 1, z + 10}, facing_back}, half_gate});
    }
    const Camera camera = camera_at({0.1F, 1, 1}, {0, 1, -2}, {.fov_degrees = 30});
    alone = seen_from(alone, camera, 6);
    crowded = seen_from(crowded, camera, 6);
    ASSERT_EQ(crowded.views.size(), max_views);
    for (const Quality quality : {Quality::low, Quality::medium}) {
        alone.settings.quality = crowded.settings.quality = quality;
        EXPECT_EQ(renderer().draw(crowded, picture_width, picture_height).views, 7);
        EXPECT_EQ(count_differences(picture_of(alone), picture_of(crowded), 0.02F), 0);
    }
}

}  // namespace
}  // namespace diorama::test
