#include "render/light/lamp_light.h"

#include <algorithm>
#include <cmath>

#include "render/color.h"

namespace diorama {
namespace {

// Outward from a lamp, a cell sees as much of it as its three neighbours on that side do.
class LampSpreader {
public:
    LampSpreader(const LightGrid& grid, const GateLinks& links, FaceLight& light)
        : grid_(grid),
          links_(links),
          light_(light),
          seen_(grid.cells.size()),
          at_links_(links.links().size()) {}

    void add(const Lamp& lamp) {
        spread(lamp, no_gate);
        std::vector<bool> shines_through(links_.gates().size());
        for (std::size_t i = 0; i < at_links_.size(); ++i) {
            const GateLink& link = links_.links()[i];
            const bool in_front = links_.gates()[link.gate].exit.plane().distance(lamp.position) > 0;
            at_links_[i] = in_front && was_reached(link.source) ? seen_[link.source] : 0;
            if (at_links_[i] > 0) shines_through[link.gate] = true;
        }
        // From before an entry, a lamp beyond the exit is seen as an image behind the entry.
        for (int gate = 0; gate < std::ssize(shines_through); ++gate) {
            if (!shines_through[gate]) continue;
            const SpaceMap& map = links_.gates()[gate].map;
            spread({map.local_point(lamp.position), lamp.intensity / (map.scale * map.scale),
                    map.local_direction(lamp.axis), lamp.cone},
                   gate);
        }
    }

private:
    static constexpr int no_gate = GateLinks::no_gate;
    static constexpr float faintest = 0.008F;

    bool is_in_reach(ivec3 at) const { return at == glm::clamp(at, low_, high_); }
    bool was_reached(int cell) const {
        const ivec3 size = grid_.size;
        return cell >= 0 && is_in_reach({cell % size.x, cell / size.x % size.y, cell / (size.x * size.y)});
    }

    // `away` leads from the lamp to the cell. An image's light starts at its `gate`, and not at itself.
    float seen_from(ivec3 at, ivec3 away, int gate) const {
        const int steps = std::abs(away.x) + std::abs(away.y) + std::abs(away.z);
        if (steps == 0) return gate == no_gate ? 1 : 0;
        const int i = grid_.index(at);
        float sum = 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (away[axis] == 0) continue;
            const int face = face_of(axis, away[axis] > 0);
            const int link = links_.link_at(i, face);
            const auto weight = static_cast<float>(std::abs(away[axis]));
            if (link >= 0 && links_.links()[link].gate == gate) {
                sum += weight * at_links_[link];
            } else if (link == no_gate && !grid_.cells[i].walled(face) &&
                       at[axis] != (away[axis] > 0 ? low_ : high_)[axis]) {
                sum += weight * seen_[i + grid_.step_through(face)];
            }
        }
        return sum < 1e-3F ? 0 : sum / static_cast<float>(steps);
    }

    void spread(const Lamp& lamp, int gate) {
        const float scale = gate == no_gate ? 1 : links_.gates()[gate].map.scale;
        const float size_squared = 0.2F / (scale * scale);
        const vec3 center = grid_.pose.local_point(lamp.position) / grid_.cell_size;
        const float strength = luminance(lamp.intensity);
        const bool is_spot = lamp.axis != vec3(0);
        const vec3 spot_axis = grid_.pose.local_direction(lamp.axis);
        const float cone_edge = std::cos(lamp.cone);
        const int reach = static_cast<int>(std::sqrt(strength / faintest) / grid_.cell_size) + 1;
        ivec3 home(glm::round(center));
        if (gate == no_gate) home = glm::clamp(home, ivec3(0), grid_.size - 1);
        low_ = glm::max(home - reach, 0);
        high_ = glm::min(home + reach, grid_.size - 1);
        const ivec3 start = glm::clamp(home, low_, high_);
        const auto outward = [&](int axis, int count) {
            return start[axis] + count <= high_[axis] ? start[axis] + count : high_[axis] - count;
        };
        const auto visit = [&](ivec3 at) {
            const int i = grid_.index(at);
            seen_[i] = seen_from(at, at - home, gate);
            if (seen_[i] == 0) return;
            const vec3 toward = (center - vec3(at)) * grid_.cell_size;
            const float squared = glm::dot(toward, toward) + size_squared;
            const vec3 cosines = toward / std::sqrt(squared);
            const float in_cone =
                is_spot ? glm::smoothstep(cone_edge - 0.1F, cone_edge + 0.05F, -glm::dot(cosines, spot_axis))
                        : 1;
            const vec4 arriving(
                lamp.intensity * (in_cone * seen_[i] * std::max(1 / squared - faintest / strength, 0.0F)), 0);
            // A lamp has a size, so some of its light wraps round to what it only grazes.
            for (int face = 0; face < face_count; ++face) {
                const float weight = 0.2F + (face % 2 == 0 ? 0.8F : -0.8F) * cosines[face / 2];
                if (weight > 0) light_[face][i] += arriving * weight;
            }
        };
        for (int z = 0; z <= high_.z - low_.z; ++z) {
            for (int y = 0; y <= high_.y - low_.y; ++y) {
                for (int x = 0; x <= high_.x - low_.x; ++x)
                    visit({outward(0, x), outward(1, y), outward(2, z)});
            }
        }
    }

    const LightGrid& grid_;
    const GateLinks& links_;
    FaceLight& light_;
    std::vector<float> seen_;      ///< How much of the last lamp each cell from `low_` to `high_` sees.
    std::vector<float> at_links_;  ///< The same for each link's source.
    ivec3 low_{0};
    ivec3 high_{0};
};

}  // namespace

void add_lamps(const LightGrid& grid, std::span<const Lamp> lamps, const GateLinks& links, FaceLight& light) {
    LampSpreader spreader(grid, links, light);
    for (const Lamp& lamp : lamps) spreader.add(lamp);
}

}  // namespace diorama
