#include "rooms/random_room.h"

#include <algorithm>

#include <fmt/format.h>

#include "support/geometry.h"

namespace diorama::test {
namespace {

enum class Roof { flat, none, gable, barrel, shed };
enum class Opening { none, door, window };

vec3 at_height(vec2 point, float y) {
    return {point.x, y, point.y};
}

/// Every outline can be seen whole from the origin, so a fan covers it.
std::vector<vec2> outline_of(int shape, vec2 half) {
    std::vector<vec2> corners{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    if (shape == 1) corners = {{-1, -1}, {1, -1}, {1, 0.2F}, {0.2F, 0.2F}, {0.2F, 1}, {-1, 1}};
    if (shape == 2) corners = {{-1, -1}, {1, -0.7F}, {0.8F, 1}, {-0.9F, 0.8F}};
    if (shape > 2) {
        corners.clear();
        const int sides = shape == 3 ? 6 : 24;
        for (int i = 0; i < sides; ++i) {
            const float angle = glm::two_pi<float>() * static_cast<float>(i) / static_cast<float>(sides);
            corners.push_back(1.2F * vec2(std::cos(angle), std::sin(angle)));
        }
    }
    for (vec2& corner : corners) corner *= half;
    return corners;
}

class RoomMaker {
public:
    explicit RoomMaker(unsigned seed) : random_(seed) {}

    RandomRoom make() {
        const vec3 size = random_.between({3.6F, 2.3F, 3.6F}, {10, 3.6F, 8});
        half_ = vec2(size.x, size.z) / 2.0F;
        height_ = size.y;
        const int shape = chance(0.6F) ? 0 : 1 + below(4);
        const Roof roof = static_cast<Roof>(below(shape == 0 && chance(0.5F) ? 5 : 2));
        const int missing_walls = shape == 0 && roof == Roof::none ? below(3) : 0;
        skin_ = chance(0.5F) ? random_.between(0.05F, 0.4F) : 0;
        const bool doors = chance(0.6F);
        const int pieces =
            chance(0.75F) ? static_cast<int>(size.x * size.z * random_.between(0.2F, 0.6F)) : 0;
        const bool plate = chance(0.15F);
        room_.outline = outline_of(shape, half_);
        room_.open = roof == Roof::none;

        add_sheet(0, -skin_);
        if (roof == Roof::flat) add_sheet(height_, skin_);
        if (roof > Roof::none) add_roof(roof, random_.between(0.3F, 1) * half_.y);
        const std::size_t sides = room_.outline.size();
        for (std::size_t i = 0; i < sides - missing_walls; ++i) {
            const Opening opening = !doors ? Opening::none : i == 0 ? Opening::door : Opening::window;
            add_wall(room_.outline[i], room_.outline[(i + 1) % sides], opening);
        }
        for (int i = 0; i < pieces; ++i) add_furniture();
        if (roof != Roof::none && pieces > 0) {
            room_.mesh.add_box({{-0.2F, height_ - 0.3F, -0.2F}, {0.2F, height_, 0.2F}});
        }
        if (plate) room_.mesh.add_quad({-40, -0.02F - skin_, -40}, {0, 0, 80}, {80, 0, 0});
        room_.style = fmt::format(
            "{:.1f} x {:.1f} x {:.1f}, shape {}, roof {}, {} walls missing, skin {:.2f}, "
            "doors {}, {} pieces, plate {}",
            size.x, size.y, size.z, shape, static_cast<int>(roof), missing_walls, skin_, doors,
            taken_.size() - 1, plate);
        return room_;
    }

private:
    bool chance(float share) { return random_.between(0, 1) < share; }
    int below(int count) { return static_cast<int>(random_.between(0, 0.999F) * static_cast<float>(count)); }

    void add_sheet(float y, float thickness) {
        for (std::size_t i = 0; i < room_.outline.size(); ++i) {
            const vec2 from = room_.outline[i];
            const vec2 to = room_.outline[(i + 1) % room_.outline.size()];
            const Triangle face{at_height(vec2(0), y), at_height(from, y), at_height(to, y)};
            room_.mesh.add(face);
            if (thickness == 0) continue;
            room_.mesh.add(Pose{thickness * world_up} * face);
            room_.mesh.add_quad(face.b, face.c - face.b, thickness * world_up);
        }
    }

    void add_roof(Roof roof, float rise) {
        const int strips = roof == Roof::barrel ? 10 : 2;
        const auto profile = [&](int step) {
            const float z = 2 * static_cast<float>(step) / static_cast<float>(strips) - 1;
            float share = 1 - std::abs(z);
            if (roof == Roof::barrel) share = std::sqrt(1 - z * z);
            if (roof == Roof::shed) share = (1 + z) / 2;
            return vec3(-half_.x, height_ + rise * share, z * half_.y);
        };
        const vec3 along{2 * half_.x, 0, 0};
        const vec3 hub{-half_.x, height_, half_.y};
        for (int step = 0; step < strips; ++step) {
            const Triangle end{hub, profile(step), profile(step + 1)};
            room_.mesh.add_quad(end.b, along, end.c - end.b);
            if (skin_ > 0) room_.mesh.add_quad(end.b + skin_ * world_up, along, end.c - end.b);
            room_.mesh.add(end);
            room_.mesh.add(Pose{along} * end);
        }
        if (roof == Roof::shed) room_.mesh.add_quad(hub, along, rise * world_up);
    }

    /// Doors are shut and windows glazed, as exporters leave them.
    void add_wall(vec2 from, vec2 to, Opening opening) {
        const float length = glm::distance(from, to);
        const vec2 along = (to - from) / length;
        RoomMesh wall;
        const auto panel = [&](vec2 low, vec2 high) {
            if (skin_ > 0) return wall.add_box({vec3(low, -skin_), vec3(high, 0)});
            wall.add_quad(vec3(low, 0), {high.x - low.x, 0, 0}, {0, high.y - low.y, 0});
        };
        if (opening == Opening::none || length < 2) {
            panel({0, 0}, {length, height_});
        } else {
            const bool door = opening == Opening::door;
            const vec2 low{random_.between(0.2F, length - 1.6F), door ? 0 : random_.between(0.7F, 1)};
            const vec2 high{low.x + random_.between(0.75F, door ? 1 : 1.4F), random_.between(1.98F, 2.2F)};
            panel({0, 0}, {low.x, height_});
            panel({high.x, 0}, {length, height_});
            panel({low.x, high.y}, {high.x, height_});
            if (!door) panel({low.x, 0}, {high.x, low.y});
            wall.add_box({vec3(low, -0.04F), vec3(high, -0.01F)});
        }
        room_.mesh.add(exported(wall, {.yaw = std::atan2(-along.y, along.x), .offset = at_height(from, 0)}));
    }

    void add_furniture() {
        // A bed, a sofa, a wardrobe, a counter, a shelf, a rug, a table, a low table and a chair.
        constexpr std::array<vec3, 9> sizes{{{2, 0.55F, 1.6F},
                                             {2.1F, 0.45F, 0.9F},
                                             {1.5F, 2.1F, 0.6F},
                                             {2.4F, 0.9F, 0.6F},
                                             {0.9F, 1.8F, 0.3F},
                                             {2, 0.01F, 1.4F},
                                             {1.6F, 0.75F, 0.9F},
                                             {1, 0.4F, 0.6F},
                                             {0.45F, 0.45F, 0.45F}}};
        const int kind = below(sizes.size());
        vec3 size = sizes[kind];
        if (chance(0.5F)) std::swap(size.x, size.z);
        const vec3 first = at_height(-half_ + 0.03F, 0);
        const vec3 last = at_height(half_ - 0.03F, 0) - size * vec3(1, 0, 1);
        vec3 low = random_.between(first, last);
        const int back = size.x < size.z ? 0 : 2;
        if (kind < 5) low[back] = chance(0.5F) ? first[back] : last[back];
        const Aabb box{low, low + size};
        const auto corners = Obb::of(box).corners();
        if (!std::all_of(corners.begin(), corners.end(), [&](vec3 corner) { return room_.holds(corner); }))
            return;
        if (std::any_of(taken_.begin(), taken_.end(), [&](const Aabb& other) { return other.overlaps(box); }))
            return;
        taken_.push_back(box);
        if (kind < 6) return room_.mesh.add_box(box);
        room_.mesh.add_table(box);
    }

    Random random_;
    RandomRoom room_;
    vec2 half_{0};
    float height_ = 0;
    float skin_ = 0;
    /// The first keeps a place to stand.
    std::vector<Aabb> taken_{{{-0.9F, 0, -0.9F}, {0.3F, 2, 0.3F}}};
};

}  // namespace

bool RandomRoom::holds(vec3 point) const {
    bool inside = false;
    vec2 from = outline.back();
    for (const vec2 to : outline) {
        if ((from.y > point.z) != (to.y > point.z) &&
            point.x < glm::mix(from.x, to.x, (point.z - from.y) / (to.y - from.y))) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

RandomRoom random_room(unsigned seed) {
    return RoomMaker(seed).make();
}

}  // namespace diorama::test
