#include "techniques/furniture/door_leaves.h"

#include <algorithm>
#include <map>
#include <utility>

#include "techniques/furniture/detail/connect.h"
#include "techniques/furniture/detail/names.h"
#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

using ShellList = std::vector<std::uint32_t>;

/// An upright slab. In the frame of `yaw`, it is wide along X and thin along Z.
struct LeafSlab {
    float yaw = 0;
    Aabb bounds;

    Ray ray(vec3 from, vec3 direction) const {
        return {yaw_pitch_roll(yaw) * from, yaw_pitch_roll(yaw) * direction};
    }
    bool has_door_size() const {
        const vec3 size = bounds.size();
        return size.x > 0.38F && size.x < 1.45F && size.y > 1.7F && size.y < 2.75F && size.z < 0.13F;
    }
};

class LeafFinder {
public:
    explicit LeafFinder(const RoomShells& room)
        : room_(room), shells_(room.shells()), taken_(shells_.size()) {
        for (const MeshGroup& group : room.groups()) meanings_.push_back(meaning_of(group.name));
    }

    std::vector<DoorLeaf> find() {
        find_on_named_hinges();
        find_by_shape();
        return std::move(leaves_);
    }

private:
    const NameMeaning& meaning(std::uint32_t shell) const { return meanings_[shells_[shell].group]; }
    Aabb bounds_in(const LeafSlab& slab, std::uint32_t shell) const {
        return room_.bounds_of({&shell, 1}, slab.yaw);
    }

    /// Its thickness is that of the broad faces, so that handles do not count.
    LeafSlab slab_of(std::span<const std::uint32_t> shells) const {
        LeafSlab slab{room_.yaw_of_sides(shells)};
        if (const vec3 size = room_.bounds_of(shells, slab.yaw).size(); size.z > size.x)
            slab.yaw += glm::half_pi<float>();
        slab.bounds = room_.bounds_of(shells, slab.yaw);
        const Pose to_own{vec3(0), yaw_pitch_roll(-slab.yaw)};
        Aabb broad;
        for (const std::uint32_t shell : shells) {
            for (const std::uint32_t index : shells_[shell].triangles) {
                const Aabb bounds = (to_own * room_.mesh().triangle(index)).bounds();
                if (bounds.size().y > 0.2F * slab.bounds.size().y) broad.add(bounds);
            }
        }
        if (!broad.empty())
            std::tie(slab.bounds.min.z, slab.bounds.max.z) = std::pair(broad.min.z, broad.max.z);
        return slab;
    }

    /// Whether it is on a floor, with the building at its sides or over it, and neither before nor behind it.
    bool is_in_doorway(const LeafSlab& slab) const {
        const vec3 middle = slab.bounds.center();
        const vec3 half = slab.bounds.size() / 2.0F;
        const auto meets = [&](vec3 from, vec3 direction, float reach) {
            return room_.to_building(slab.ray(from, direction), reach).has_value();
        };
        const auto has_floor = [&](float offset) {
            return room_.is_on_floor(slab.ray(middle + vec3(0, -half.y, offset), world_up).origin, 0.22F);
        };
        if (!has_floor(-0.3F) && !has_floor(0.3F)) return false;
        // Behind the door of a wardrobe, its back is within this.
        if (meets(middle, {0, 0, 1}, 0.68F) || meets(middle, {0, 0, -1}, 0.68F)) return false;
        return std::ranges::any_of(std::array{0.0F, -0.06F, 0.06F}, [&](float offset) {
            const vec3 from = middle + vec3(0, 0, offset);
            // The other half of a double door may be beside it.
            const auto has_sides = [&](float sign) {
                return meets(from, {sign, 0, 0}, half.x + 0.25F) &&
                       meets(from, {-sign, 0, 0}, 3 * half.x + 0.3F);
            };
            return has_sides(1) || has_sides(-1);
        });
    }

    /// The side with more room, as `DoorLeaf::side` has it for a leaf that is hinged at its least X.
    float roomier_side(const LeafSlab& slab) const {
        const auto room_toward = [&](float sign) {
            return room_.to_building(slab.ray(slab.bounds.center(), {0, 0, sign}), 4).value_or(4);
        };
        return room_toward(-1) >= room_toward(1) ? 1 : -1;
    }

    /// `toward` is the side of the slab, along Z, that it opens to.
    void add_leaf(ShellList shells, const LeafSlab& slab, bool hinged_at_min, std::optional<float> toward,
                  bool is_named) {
        const Aabb& bounds = slab.bounds;
        const vec3 foot{hinged_at_min ? bounds.min.x : bounds.max.x, bounds.min.y, bounds.center().z};
        const float side = toward ? -*toward : roomier_side(slab);
        const float yaw = slab.yaw + (hinged_at_min ? 0 : glm::pi<float>());
        const Pose pose{slab.ray(foot, world_up).origin, yaw_pitch_roll(yaw)};
        std::ranges::sort(shells);
        const Aabb turned = room_.bounds_of(shells, yaw);
        const vec3 origin = glm::conjugate(pose.rotation) * pose.position;
        DoorLeaf leaf{.shells = std::move(shells),
                      .pose = Pose{vec3(0), room_.frame()} * pose,
                      .size = bounds.size(),
                      .bounds = {turned.min - origin, turned.max - origin},
                      .side = hinged_at_min ? side : -side,
                      .has_hinges = toward.has_value(),
                      .is_passage = slab.has_door_size() && is_in_doorway(slab)};
        if (slab.has_door_size() && !leaf.is_passage) find_doorway_of(leaf, pose, yaw);
        if (!leaf.is_passage && !is_named) return;
        for (const std::uint32_t shell : leaf.shells) taken_[shell] = true;
        leaves_.push_back(std::move(leaf));
    }

    /// For a leaf that may stand open: a turn that puts it under a lintel, in line with a wall.
    void find_doorway_of(DoorLeaf& leaf, const Pose& pose, float yaw) const {
        for (int quarter = 0; quarter < 4 && !leaf.is_passage; ++quarter) {
            const float shut_yaw = static_cast<float>(quarter) * glm::half_pi<float>();
            const float ajar = std::remainder(yaw - shut_yaw, glm::two_pi<float>());
            if (std::abs(ajar) < glm::radians(5.0F) || std::abs(ajar) > glm::radians(135.0F)) continue;
            const float side = std::copysign(1.0F, ajar);
            const vec3 foot = yaw_pitch_roll(-shut_yaw) * pose.point(leaf.axis(side)) - leaf.axis(side);
            const vec3 half_thickness{0, 0, leaf.size.z / 2};
            const LeafSlab shut{shut_yaw, {foot - half_thickness, foot + leaf.size - half_thickness}};
            if (!is_in_doorway(shut) || !has_lintel(shut)) continue;
            leaf.ajar = ajar;
            leaf.side = side;
            leaf.has_hinges = leaf.is_passage = true;
        }
    }

    bool has_lintel(const LeafSlab& slab) const {
        return std::ranges::any_of(std::array{0.0F, -0.06F, 0.06F}, [&](float offset) {
            const Ray up = slab.ray(slab.bounds.center() + vec3(0, 0, offset), world_up);
            return room_.to_building(up, slab.bounds.size().y / 2 + 0.2F).has_value();
        });
    }

    void add_named_leaf(const ShellList& leaf, int number) {
        const LeafSlab slab = slab_of(leaf);
        const std::uint32_t first_group = shells_[leaf.front()].group;
        const std::uint32_t last_group = shells_[leaf.back()].group;
        // Hinges are written before their leaf, or among its parts. Those of the next model may be near too.
        Aabb hinges;
        const auto add_hinge = [&](std::uint32_t shell) {
            if (meaning(shell).hinge != number) return;
            if (const Aabb bounds = bounds_in(slab, shell); bounds.overlaps(slab.bounds.grown(0.05F)))
                hinges.add(bounds);
        };
        for (std::uint32_t shell = leaf.back(); shell-- > 0;) {
            if (shells_[shell].group + 16 < first_group ||
                (shell < leaf.front() && meaning(shell).on_hinge == number))
                break;
            add_hinge(shell);
        }
        const bool are_before = !hinges.empty();
        for (std::uint32_t shell = leaf.back();
             !are_before && shell < shells_.size() && shells_[shell].group < last_group + 16; ++shell)
            add_hinge(shell);
        if (hinges.empty()) return;
        // An oven's door drops, and a lamp's arm is no slab.
        const vec3 size = slab.bounds.size();
        const vec3 offset = hinges.center() - slab.bounds.center();
        const bool is_upright = hinges.size().y > std::max(hinges.size().x, hinges.size().z);
        if (!is_upright || std::abs(offset.x) < 0.3F * size.x || size.z > 0.5F * std::min(size.x, size.y))
            return;
        add_leaf(leaf, slab, offset.x < 0, offset.z < 0 ? -1.0F : 1.0F, true);
    }

    void find_on_named_hinges() {
        std::map<int, ShellList> open;
        const auto close = [&](int number) {
            if (const ShellList leaf = std::exchange(open[number], {}); !leaf.empty())
                add_named_leaf(leaf, number);
        };
        for (std::uint32_t shell = 0; shell < shells_.size(); ++shell) {
            const int number = meaning(shell).on_hinge;
            if (number == 0) continue;
            const ShellList& leaf = open[number];
            if (!leaf.empty() && shells_[shell].group != shells_[leaf.back()].group) {
                // A name that comes again, or the same hinge further off, begins the next model.
                const auto stem = [&](std::uint32_t other) {
                    const std::string_view name = room_.name_of(shells_[other]);
                    return name.substr(0, name.rfind('_'));
                };
                const bool repeats = std::ranges::any_of(
                    leaf, [&](std::uint32_t other) { return stem(other) == stem(shell); });
                const bool is_far = !room_.bounds_of(leaf, 0).grown(1).overlaps(shells_[shell].bounds);
                const auto is_plain = [&](const Shell& between) {
                    return !meanings_[between.group].is_member;
                };
                const bool is_parted =
                    std::any_of(&shells_[leaf.back()], &shells_[shell], is_plain) &&
                    !room_.bounds_of(leaf, 0).overlaps(shells_[shell].bounds.grown(0.001F));
                if (repeats || is_far || is_parted) close(number);
            }
            open[number].push_back(shell);
        }
        for (const auto& [number, leaf] : open) close(number);
        // What slides or drops is not to be taken for a door by its shape.
        for (std::uint32_t shell = 0; shell < shells_.size(); ++shell) {
            if (room_.name_of(shells_[shell]).find("sweethome3d_") != std::string::npos) taken_[shell] = true;
        }
    }

    /// A frame has nothing across its foot but a threshold.
    bool has_bottom_rail(const LeafSlab& slab, std::span<const std::uint32_t> shells) const {
        const vec3 from{slab.bounds.center().x, slab.bounds.min.y + 0.06F, slab.bounds.min.z - 0.1F};
        const Ray ray = slab.ray(from, {0, 0, 1});
        return std::ranges::any_of(shells, [&](std::uint32_t shell) {
            return std::ranges::any_of(shells_[shell].triangles, [&](std::uint32_t triangle) {
                return intersect(ray, room_.mesh().triangle(triangle)).has_value();
            });
        });
    }

    /// The core, and those of `nearby` that are fixed to it or to each other: a chair may stand just as near.
    ShellList with_attached(const LeafSlab& slab, ShellList members, ShellList nearby) const {
        for (std::size_t next = 0; next < members.size(); ++next) {
            const Aabb reach =
                next == 0 ? slab.bounds.grown(0.04F) : bounds_in(slab, members[next]).grown(0.01F);
            const auto is_apart = [&](std::uint32_t shell) {
                return !reach.overlaps(bounds_in(slab, shell));
            };
            const auto attached = std::stable_partition(nearby.begin(), nearby.end(), is_apart);
            members.insert(members.end(), attached, nearby.end());
            nearby.erase(attached, nearby.end());
        }
        return members;
    }

    void add_shaped_leaf(const ShellList& core, const LeafSlab& slab) {
        const Aabb& leaf = slab.bounds;
        const Aabb around{leaf.min - vec3(0.04F, 0.01F, 0.2F), leaf.max + vec3(0.04F, 0.01F, 0.2F)};
        const Aabb in_room = (Pose{vec3(0), yaw_pitch_roll(slab.yaw)} * Obb::of(around)).bounds();
        ShellList nearby;
        Aabb hinges;
        for (std::uint32_t shell = 0; shell < shells_.size(); ++shell) {
            if (!in_room.overlaps(shells_[shell].bounds) || taken_[shell]) continue;
            const Aabb bounds = bounds_in(slab, shell);
            const bool is_core = std::ranges::find(core, shell) != core.end();
            if (!is_core &&
                (shells_[shell].is_building || !around.contains(bounds.min) || !around.contains(bounds.max)))
                continue;
            const vec3 size = bounds.size();
            const float inset = std::min(bounds.center().x - leaf.min.x, leaf.max.x - bounds.center().x);
            const float height = bounds.center().y - leaf.min.y;
            const bool stands_out = bounds.min.z < leaf.min.z - 0.002F || bounds.max.z > leaf.max.z + 0.002F;
            if (!is_core && inset < 0.015F && size.y < 0.2F && size.y > 2 * size.x && stands_out) {
                if (height < 0.7F || height > 1.4F) hinges.add(bounds);
                continue;
            }
            // The stops of the frame run along the leaf's edges.
            const bool is_stop = (inset < 0.03F && size.y > 1) ||
                                 (bounds.min.y > leaf.max.y - 0.05F && size.x > 0.3F) ||
                                 bounds.max.y < leaf.min.y + 0.03F;
            const bool is_inside = bounds.center().z >= leaf.min.z && bounds.center().z <= leaf.max.z;
            if (!is_core && (inset < 0 || (is_stop && !is_inside))) continue;
            if (!is_core) nearby.push_back(shell);
        }
        const ShellList members = with_attached(slab, core, nearby);
        Aabb handles;
        for (const std::uint32_t shell : members) add_handle_of(slab, shell, handles);
        const bool is_named = meaning(core.front()).is_door;
        const bool looks_like_one =
            has_lintel(slab) && leaf.size().y < 2.3F && leaf.size().z > 0.02F && leaf.size().z < 0.07F;
        // Only its handle or its hinges tell a door that stands open from a screen.
        if (handles.empty() && hinges.empty() && (!is_in_doorway(slab) || (!is_named && !looks_like_one)))
            return;

        // With nothing to show, it is hinged by the nearer corner of the room.
        const auto to_corner = [&](float sign) {
            const auto beside = [&](float offset) {
                return room_.to_building(slab.ray(leaf.center() + vec3(0, 0, offset), {sign, 0, 0}), 9)
                    .value_or(9);
            };
            return std::min(beside(-0.4F), beside(0.4F));
        };
        const bool shows_hinges = !hinges.empty() && hinges.size().x < 0.1F;
        bool hinged_at_min = to_corner(-1) <= to_corner(1);
        if (shows_hinges) hinged_at_min = hinges.center().x < leaf.center().x;
        if (!handles.empty() && std::abs(handles.center().x - leaf.center().x) > 0.1F * leaf.size().x)
            hinged_at_min = handles.center().x > leaf.center().x;
        std::optional<float> toward;
        if (shows_hinges) toward = hinges.center().z < leaf.center().z ? -1 : 1;
        if (const float swing = meaning(core.front()).swing; swing != 0)
            toward = hinged_at_min ? -swing : swing;
        add_leaf(members, slab, hinged_at_min, toward, false);
    }

    /// What stands well out of the leaf at the height of a hand.
    void add_handle_of(const LeafSlab& slab, std::uint32_t shell, Aabb& handles) const {
        const Pose to_own{vec3(0), yaw_pitch_roll(-slab.yaw)};
        for (const std::uint32_t index : shells_[shell].triangles) {
            const Aabb bounds = (to_own * room_.mesh().triangle(index)).bounds();
            const float height = bounds.center().y - slab.bounds.min.y;
            if (height > 0.7F && height < 1.35F && bounds.size().x < 0.3F && bounds.size().y < 0.65F &&
                std::max(slab.bounds.min.z - bounds.min.z, bounds.max.z - slab.bounds.max.z) > 0.012F)
                handles.add(bounds);
        }
    }

    void find_by_shape() {
        std::vector<ShellList> cores;
        for (std::uint32_t shell = 0; shell < shells_.size(); ++shell) {
            const vec3 size = shells_[shell].bounds.size();
            if (!shells_[shell].is_building && size.y > 1.7F && std::max(size.x, size.z) < 1.5F)
                cores.push_back({shell});
        }
        // A leaf that is made of stiles, rails and panels is known by its name.
        for (std::uint32_t begin = 0, end = 0; begin < shells_.size(); begin = end) {
            ShellList group;
            for (; end < shells_.size() && shells_[end].group == shells_[begin].group; ++end)
                group.push_back(end);
            if (meaning(begin).is_door && group.size() > 1 && cores_in(group, cores) == 0)
                cores.push_back(std::move(group));
        }
        std::vector<std::pair<LeafSlab, ShellList>> slabs;
        for (ShellList& core : cores) {
            const LeafSlab slab = slab_of(core);
            if (slab.has_door_size() && has_bottom_rail(slab, core))
                slabs.emplace_back(slab, std::move(core));
        }
        // The largest first, since its glass may have a door's size too.
        std::ranges::stable_sort(slabs, std::greater(), [](const auto& entry) {
            const vec3 size = entry.first.bounds.size();
            return size.x * size.y + 0.1F * size.z;
        });
        for (const auto& [slab, core] : slabs) {
            if (!taken_[core.front()]) add_shaped_leaf(core, slab);
        }
    }

    /// How many of the group's shells are a leaf by themselves.
    std::ptrdiff_t cores_in(const ShellList& group, const std::vector<ShellList>& cores) const {
        return std::ranges::count_if(cores, [&](const ShellList& core) {
            if (core.front() < group.front() || core.front() > group.back()) return false;
            const LeafSlab slab = slab_of(core);
            return slab.has_door_size() && has_bottom_rail(slab, core);
        });
    }

    const RoomShells& room_;
    const std::vector<Shell>& shells_;
    std::vector<NameMeaning> meanings_;
    std::vector<bool> taken_;
    std::vector<DoorLeaf> leaves_;
};

}  // namespace

std::vector<DoorLeaf> find_door_leaves(const RoomShells& room) {
    return LeafFinder(room).find();
}

}  // namespace diorama
