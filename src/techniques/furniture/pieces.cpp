#include "techniques/furniture/pieces.h"

#include <algorithm>
#include <map>

#include "techniques/furniture/detail/file_order.h"
#include "techniques/furniture/detail/names.h"
#include "techniques/geometry/detail/disjoint_sets.h"

namespace diorama {
namespace {

/// A rug is no thicker, so what is this near the floor stands on it.
constexpr float floor_gap = 0.035F;

float footprint_of(const Aabb& box) {
    return box.size().x * box.size().z;
}

float narrowest_in_plan(const Aabb& box) {
    return std::min(box.size().x, box.size().z);
}

Aabb flattened(const Aabb& box) {
    return {{box.min.x, 0, box.min.z}, {box.max.x, 0, box.max.z}};
}

/// Some shells, and all that the rules ask about them.
struct ShellCluster {
    Aabb bounds;
    Aabb feet;  ///< Around where it touches the floor.
    bool is_on_wall = false;
    bool is_on_ceiling = false;
    bool is_member = false;  ///< By the names of all its shells.
    std::string_view noun;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    float width = 0;  ///< Of a single shell on the floor, between its own sides.

    std::optional<std::uint32_t> seat;  ///< The shell on whose top its lowest shell rests.

    void add(const ShellCluster& other) {
        if (other.bounds.min.y < bounds.min.y - 0.005F ||
            (!seat && other.bounds.min.y < bounds.min.y + 0.005F))
            seat = other.seat;
        if (noun.empty()) noun = other.noun;
        bounds.add(other.bounds);
        feet.add(other.feet);
        is_on_wall |= other.is_on_wall;
        is_on_ceiling |= other.is_on_ceiling;
        is_member &= other.is_member;
        first = std::min(first, other.first);
        last = std::max(last, other.last);
    }
    bool is_rug() const {
        return !feet.empty() && bounds.size().y < floor_gap && narrowest_in_plan(bounds) > 0.35F;
    }
    bool stands() const {
        return !feet.empty() && bounds.size().y > 0.2F &&
               (first == last ? width : narrowest_in_plan(bounds)) > 0.17F &&
               flattened(feet).grown(0.03F).contains(flattened(bounds).center());
    }
    bool hangs() const { return feet.empty() && (is_on_wall || is_on_ceiling); }
    /// It could be a piece by itself.
    bool is_whole() const {
        return !is_member && (stands() || (hangs() && min_component(bounds.size()) > 0.17F));
    }
};

class FurnitureFinder {
public:
    explicit FurnitureFinder(const RoomShells& room)
        : room_(room),
          shells_(room.shells()),
          contacts_(find_contacts(room)),
          order_(room, contacts_),
          sets_(shells_.size()) {
        for (const Shell& shell : shells_) extent_.add(shell.bounds);
        for (const MeshGroup& group : room.groups()) meanings_.push_back(meaning_of(group.name));
        for (std::uint32_t shell = 0; shell < shells_.size(); ++shell) clusters_.push_back(cluster_of(shell));
    }

    std::vector<FurniturePiece> find() {
        for (const ShellContact& contact : contacts_) {
            const auto rests = resting(contact);
            if (rests && !clusters_[rests->first].seat && clusters_[rests->first].feet.empty())
                clusters_[rests->first].seat = rests->second;
        }
        split_runs();
        join_named_objects();
        for (const bool across_runs : {false, true}) {
            for (const Stage stage : {Stage::touching, Stage::resting, Stage::apart}) {
                while (join_once(stage, across_runs)) {
                }
            }
        }
        if (order_.is_numbered) join_interleaved();
        return pieces();
    }

private:
    /// What rests on a top comes late, when it is known what each of the two is.
    enum class Stage { touching, resting, apart };

    ShellCluster cluster_of(std::uint32_t index) const {
        const Shell& shell = shells_[index];
        const NameMeaning& meaning = meanings_[shell.group];
        ShellCluster cluster{shell.bounds, {}, false, false, meaning.is_member, meaning.noun, index, index};
        if (shell.is_building) return cluster;
        const vec3 middle = shell.bounds.center();
        if (room_.is_on_floor({middle.x, shell.bounds.min.y, middle.z}, floor_gap)) {
            cluster.width = narrowest_in_plan(room_.bounds_of({&index, 1}, room_.yaw_of_sides({&index, 1})));
            for (const std::uint32_t triangle : shell.triangles) {
                const auto [a, b, c] = room_.mesh().triangle(triangle);
                for (const vec3 corner : {a, b, c}) {
                    if (corner.y < shell.bounds.min.y + 0.02F) cluster.feet.add(corner);
                }
            }
        }
        const auto meets = [&](vec3 direction) {
            const float half = glm::dot(glm::abs(direction), shell.bounds.size()) / 2;
            return room_.to_building({middle - direction * 0.002F, direction}, half + 0.02F).has_value();
        };
        cluster.is_on_wall = meets({1, 0, 0}) || meets({-1, 0, 0}) || meets({0, 0, 1}) || meets({0, 0, -1});
        cluster.is_on_ceiling = meets(world_up);
        return cluster;
    }

    /// Whether the run goes on, from `next`, with other pieces: beside this one, or on top of it.
    bool ends_before(const ShellCluster& piece, std::uint32_t next, std::uint32_t end) const {
        if (!piece.is_whole()) return false;
        // A door, a hinge or a knob is close by, and off the floor.
        const Aabb& following = shells_[next].bounds;
        const Aabb skin{piece.bounds.min - vec3(0.07F, 0.01F, 0.07F),
                        piece.bounds.max + vec3(0.07F, 0.01F, 0.07F)};
        if (skin.contains(following.min) && skin.contains(following.max) &&
            following.min.y < piece.bounds.max.y - 0.02F &&
            (clusters_[next].feet.empty() || following.size().y < 0.2F))
            return false;
        const auto is_beside = [&](std::uint32_t shell) {
            const Aabb& other = shells_[shell].bounds;
            const vec3 depth = glm::min(other.max - piece.bounds.min, piece.bounds.max - other.min);
            return std::min(depth.x, depth.z) < 0.012F ||
                   fraction_within(flattened(other), flattened(piece.bounds), 0.001F) < 0.12F;
        };
        const auto is_on_top = [&](std::uint32_t shell) {
            return shells_[shell].bounds.min.y > piece.bounds.max.y - 0.02F &&
                   footprint_of(shells_[shell].bounds) < 0.9F * footprint_of(piece.bounds);
        };
        for (std::uint32_t shell = next; shell < end; ++shell) {
            if (!is_beside(shell) && !is_on_top(shell)) return false;
        }
        return true;
    }

    /// The units of a kitchen hang together, but the file has one after another.
    void split_runs() {
        constexpr std::uint32_t longest_look = 400;
        std::vector<std::uint32_t>& run_of = order_.run_of;
        for (std::uint32_t begin = 0, end = 0; begin < shells_.size(); begin = end) {
            while (end < shells_.size() && run_of[end] == begin) ++end;
            ShellCluster piece = clusters_[begin];
            for (std::uint32_t shell = begin + 1; shell < end; ++shell) {
                if (ends_before(piece, shell, std::min(end, shell + longest_look))) piece = clusters_[shell];
                piece.add(clusters_[shell]);
                run_of[shell] = piece.first;
            }
        }
    }

    ShellCluster& whole(std::uint32_t shell) { return clusters_[sets_.root(shell)]; }

    void join(std::uint32_t shell, std::uint32_t other) {
        if (sets_.root(shell) == sets_.root(other)) return;
        whole(other).add(whole(shell));
        sets_.join(shell, other);
    }

    /// A group whose shells are all close together is one object, or one part of an object.
    void join_named_objects() {
        DisjointSets close(shells_.size());
        for (const ShellContact& contact : contacts_) {
            if (shells_[contact.first].group == shells_[contact.second].group)
                close.join(contact.first, contact.second);
        }
        for (std::uint32_t begin = 0, end = 0; begin < shells_.size(); begin = end) {
            Aabb bounds;
            bool is_close = true;
            bool has_building = false;
            for (; end < shells_.size() && shells_[end].group == shells_[begin].group; ++end) {
                bounds.add(shells_[end].bounds);
                is_close = is_close && close.root(end) == close.root(begin);
                has_building = has_building || shells_[end].is_building;
            }
            if (has_building || room_.name_of(shells_[begin]).empty() || max_component(bounds.size()) > 4)
                continue;
            // "chairs" may be several, which then stand apart.
            const auto is_whole = [&](const ShellCluster& cluster) { return cluster.stands(); };
            const bool is_named = !meanings_[shells_[begin].group].noun.empty() &&
                                  std::count_if(&clusters_[begin], &clusters_[end - 1] + 1, is_whole) < 2 &&
                                  !room_.name_of(shells_[begin]).ends_with('s');
            for (std::uint32_t shell = begin; shell < end && (is_close || is_named); ++shell)
                join(shell, begin);
        }
    }

    /// The upper and the lower shell, where one stands on the other's top and covers little of it.
    std::optional<std::pair<std::uint32_t, std::uint32_t>> resting(const ShellContact& contact) const {
        for (const auto& [upper, lower] :
             {std::pair(contact.first, contact.second), std::pair(contact.second, contact.first)}) {
            const Aabb& above = shells_[upper].bounds;
            const Aabb& below = shells_[lower].bounds;
            if (above.min.y > below.max.y - 0.012F && above.center().y >= below.center().y - 1e-4F &&
                narrowest_in_plan(below) > 0.15F && footprint_of(above) < 0.5F * footprint_of(below) &&
                fraction_within(flattened(above), flattened(below), 0.005F) > 0.3F)
                return std::pair(upper, lower);
        }
        return std::nullopt;
    }

    /// Whether what rests on a top is a part of what is under it, and no object that was put there.
    static bool is_part_of(const ShellCluster& upper, const ShellCluster& lower, bool in_one_run) {
        const Aabb& above = upper.bounds;
        const Aabb& below = lower.bounds;
        if (!lower.stands() && !lower.hangs()) return true;  // A plinth, or a shade on its cord.
        if (upper.stands() || (upper.is_whole() && upper.is_on_ceiling)) return false;
        if (upper.is_member || (in_one_run && upper.first > lower.first && upper.last < lower.last))
            return true;
        if (footprint_of(above) > 0.6F * footprint_of(below) || above.size().y < 0.012F) return true;
        if (above.max.y < below.max.y + 0.03F) return true;
        const bool is_bedding = below.size().y < 1.3F && above.min.y < below.min.y + 0.7F &&
                                above.size().y < 0.35F && narrowest_in_plan(below) > 0.78F &&
                                footprint_of(below) > 1.5F && footprint_of(above) > 0.1F;
        const auto is_backrest = [&](int along, int across) {
            const float inset =
                std::min(above.min[across] - below.min[across], below.max[across] - above.max[across]);
            return above.size()[along] > 0.75F * below.size()[along] && inset < 0.04F &&
                   above.size()[across] < 0.4F * below.size()[across];
        };
        return is_bedding || is_backrest(0, 2) || is_backrest(2, 0) ||
               (in_one_run && max_component(above.size()) < 0.25F && above.size().y < 0.06F);
    }

    /// The arm or the back of a sofa stands too, but lies against the seat with its broad side.
    static bool is_side_of(const ShellCluster& side, const ShellCluster& body) {
        const vec3 size = side.bounds.size();
        const int thin = size.x < size.z ? 0 : 2;
        const int along = 2 - thin;
        const float shared = std::min(side.bounds.max[along], body.bounds.max[along]) -
                             std::max(side.bounds.min[along], body.bounds.min[along]);
        return side.first == side.last && size[thin] < 0.32F && size[along] > 2.4F * size[thin] &&
               size.y < 1.25F && shared > 0.6F * size[along] && body.bounds.size()[thin] > 1.8F * size[thin];
    }

    static bool belong_together(const ShellCluster& lesser, const ShellCluster& greater, bool in_one_run,
                                bool touch) {
        const float within = fraction_within(lesser.bounds, greater.bounds, 0.015F);
        if (lesser.is_whole() && greater.is_whole()) {
            // A chair that is pushed under a table has its back outside.
            if (!touch)
                return in_one_run && within > 0.97F && lesser.first > greater.first &&
                       lesser.last < greater.last;
            // A cistern is on the wall, over the middle of its bowl.
            const vec3 offset = glm::abs(lesser.bounds.center() - greater.bounds.center());
            const bool is_cistern = lesser.hangs() != greater.hangs() &&
                                    std::min(offset.x, offset.z) < 0.02F &&
                                    std::max(lesser.bounds.size().y, greater.bounds.size().y) < 0.6F;
            return within > 0.9F || is_cistern || is_side_of(lesser, greater) || is_side_of(greater, lesser);
        }
        if (in_one_run && touch) return true;
        // A picture or a radiator has its wall to hold it, whatever else it touches.
        const auto is_held = [](const ShellCluster& cluster) {
            return cluster.is_whole() ||
                   (!cluster.is_member && cluster.hangs() && max_component(cluster.bounds.size()) > 0.15F);
        };
        if (is_held(lesser) && is_held(greater)) return touch && within > 0.5F;
        return touch || within > 0.3F || in_one_run ||
               (!is_held(lesser) && lesser.feet.empty() && !lesser.hangs());
    }

    bool may_be_one_model(const ShellContact& contact) const {
        constexpr std::uint32_t most_groups_between = 30;
        return !order_.is_numbered ||
               (order_.model_of[contact.first] == order_.model_of[contact.second] &&
                shells_[contact.second].group - shells_[contact.first].group <= most_groups_between);
    }

    /// Where models are written one after another, what lies between two shells of a piece is of that piece.
    void join_interleaved() {
        for (std::uint32_t shell = 1; shell < shells_.size(); ++shell) {
            if (whole(shell - 1).last >= shell && !shells_[shell].is_building) join(shell, shell - 1);
        }
    }

    /// The back of a chair rests on its seat, and may touch a table too.
    bool only_leans_on(std::uint32_t shell, std::uint32_t other) {
        const ShellCluster& own = whole(shell);
        return own.seat && sets_.root(*own.seat) != sets_.root(shell) &&
               sets_.root(*own.seat) != sets_.root(other) && whole(other).stands() &&
               fraction_within(own.bounds, whole(other).bounds, 0.001F) < 0.5F;
    }

    bool join_once(Stage stage, bool across_runs) {
        bool joined = false;
        for (const ShellContact& contact : contacts_) {
            const bool in_one_run = order_.run_of[contact.first] == order_.run_of[contact.second];
            if (!in_one_run && !may_be_one_model(contact)) continue;
            if ((!in_one_run && !across_runs) || sets_.root(contact.first) == sets_.root(contact.second))
                continue;
            const ShellCluster* lesser = &whole(contact.first);
            const ShellCluster* greater = &whole(contact.second);
            if (bulk_of(lesser->bounds) > bulk_of(greater->bounds)) std::swap(lesser, greater);
            if (!lesser->noun.empty() && !greater->noun.empty() && lesser->noun != greater->noun &&
                !lesser->is_member && !greater->is_member)
                continue;
            const auto is_rug_under = [](const ShellCluster& rug, const ShellCluster& other) {
                return rug.is_rug() && other.bounds.max.y > rug.bounds.max.y + floor_gap &&
                       footprint_of(rug.bounds) > 0.5F &&
                       fraction_within(flattened(rug.bounds), flattened(other.bounds), 0.01F) < 0.9F;
            };
            if (is_rug_under(*lesser, *greater) || is_rug_under(*greater, *lesser)) continue;
            const auto rests = resting(contact);
            if (!rests && (only_leans_on(contact.first, contact.second) ||
                           only_leans_on(contact.second, contact.first)))
                continue;
            if (stage < (rests ? Stage::resting : contact.touches ? Stage::touching : Stage::apart)) continue;
            const bool is_one = rests ? is_part_of(whole(rests->first), whole(rests->second), in_one_run)
                                      : belong_together(*lesser, *greater, in_one_run, contact.touches);
            if (!is_one || (!rests && !in_one_run && is_borne(*lesser, *greater))) continue;
            join(contact.first, contact.second);
            joined = true;
        }
        return joined;
    }

    /// What stands on top of a piece may touch it, or its neighbour, elsewhere too.
    static bool is_borne(const ShellCluster& a, const ShellCluster& b) {
        const auto is_over = [](const ShellCluster& upper, const ShellCluster& lower) {
            return lower.is_whole() && !upper.is_member && upper.bounds.min.y > lower.bounds.max.y - 0.012F &&
                   upper.bounds.size().y > 0.012F &&
                   footprint_of(upper.bounds) < 0.6F * footprint_of(lower.bounds);
        };
        return is_over(a, b) || is_over(b, a);
    }

    /// Too large to be furniture, or set in an opening of a wall.
    bool is_fixture(const FurniturePiece& piece) const {
        const float yaw = room_.yaw_of_sides(piece.shells);
        const Obb box = Pose{vec3(0), yaw_pitch_roll(yaw)} * Obb::of(room_.bounds_of(piece.shells, yaw));
        const vec3 half = box.half_size;
        if (!piece.noun.empty()) return false;
        if (std::max(half.x, half.z) > 3 || (half.y > 1.35F && std::max(half.x, half.z) > 0.5F)) return true;
        // Walls of planks or of stones hang together, and reach across most of the room.
        if (half.y > 0.9F && 2 * half.x > 0.7F * extent_.size().x && 2 * half.z > 0.7F * extent_.size().z)
            return true;
        const int along = half.x > half.z ? 0 : 2;
        if (half[2 - along] > 0.3F || half[along] < 0.15F || half.y < 0.15F) return false;
        const auto meets = [&](vec3 from, int axis, float sign, float reach) {
            return room_.to_building({box.pose.point(from), box.pose.direction(mat3(1)[axis] * sign)}, reach)
                .has_value();
        };
        // What is on a wall or in an alcove has the building behind it.
        const int across = 2 - along;
        if (meets(vec3(0), across, 1, half[across] + 0.1F) || meets(vec3(0), across, -1, half[across] + 0.1F))
            return false;
        return std::ranges::any_of(std::array{0.0F, -0.6F, 0.6F, -1.1F, 1.1F}, [&](float offset) {
            const vec3 from = mat3(1)[across] * half[across] * offset;
            return meets(from, along, 1, half[along] + 0.05F) &&
                   meets(from, along, -1, half[along] + 0.05F) && meets(from, 1, 1, half.y + 0.05F);
        });
    }

    std::vector<FurniturePiece> pieces() {
        std::vector<FurniturePiece> found;
        std::map<std::size_t, std::size_t> place_of;
        for (std::uint32_t shell = 0; shell < shells_.size(); ++shell) {
            if (shells_[shell].is_building) continue;
            const auto [place, is_new] = place_of.try_emplace(sets_.root(shell), found.size());
            if (is_new) found.push_back({.noun = whole(shell).noun});
            found[place->second].shells.push_back(shell);
        }
        for (FurniturePiece& piece : found) piece.is_fixture = is_fixture(piece);
        for (const ShellContact& contact : contacts_) {
            for (const auto& [upper, lower] :
                 {std::pair(contact.first, contact.second), std::pair(contact.second, contact.first)}) {
                const ShellCluster& rider = whole(upper);
                const ShellCluster& bearer = whole(lower);
                const Aabb& top = shells_[lower].bounds;
                const vec3 foot = shells_[upper].bounds.center();
                const bool is_lowest = shells_[upper].bounds.min.y < rider.bounds.min.y + 0.005F;
                if (!rider.feet.empty() || !is_lowest || rider.bounds.min.y < bearer.bounds.min.y + 0.005F ||
                    !flattened(top).grown(0.001F).contains({foot.x, 0, foot.z}) ||
                    (!contact.touches && std::abs(rider.bounds.min.y - top.max.y) > 0.025F))
                    continue;
                std::optional<std::size_t>& bearing = found[place_of[sets_.root(upper)]].stands_on;
                if (!bearing) bearing = place_of[sets_.root(lower)];
            }
        }
        // A lamp may be clipped to the underside of a shelf.
        for (const ShellContact& contact : contacts_) {
            for (const auto& [own, other] :
                 {std::pair(contact.first, contact.second), std::pair(contact.second, contact.first)}) {
                const ShellCluster& rider = whole(own);
                std::optional<std::size_t>& bearing = found[place_of[sets_.root(own)]].stands_on;
                if (!bearing && contact.touches && rider.feet.empty() && !rider.hangs() &&
                    bulk_of(rider.bounds) < bulk_of(whole(other).bounds))
                    bearing = place_of[sets_.root(other)];
            }
        }
        return found;
    }

    const RoomShells& room_;
    const std::vector<Shell>& shells_;
    std::vector<ShellContact> contacts_;
    FileOrder order_;
    Aabb extent_;
    DisjointSets sets_;
    std::vector<NameMeaning> meanings_;
    std::vector<ShellCluster> clusters_;  ///< By shell; that of a set's root stands for the set.
};

}  // namespace

std::vector<FurniturePiece> find_furniture(const RoomShells& room) {
    return FurnitureFinder(room).find();
}

}  // namespace diorama
