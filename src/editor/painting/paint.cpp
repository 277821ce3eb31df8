#include "editor/painting/paint.h"

#include <algorithm>
#include <map>

#include <fmt/ranges.h>

#include "core/painted_part.h"
#include "editor/carving/detach.h"
#include "editor/items/item.h"
#include "editor/items/target.h"
#include "editor/portal_tools/portal_edits.h"
#include "editor/world_drawing.h"
#include "formats/finish_json.h"
#include "techniques/geometry/sweep.h"

namespace diorama {
namespace {

/// In square metres. A smaller flat surface is a side of a frame or a step, and no wall.
constexpr float least_wall_area = 1.5F;

std::vector<DrawItem> drawn_parts(Object object) {
    object.flags.shown = true;
    std::vector<DrawItem> items;
    add_draw_items(object, object.pose, items);
    return items;
}

std::vector<std::string_view> own_materials(const Object& object) {
    std::vector<std::string_view> names;
    for (const DrawItem& item : drawn_parts(object)) {
        for (const Surface& surface : item.model->parts[item.part].surfaces)
            names.emplace_back(item.model->materials[surface.material].name);
    }
    return names;
}

struct MeshHit {
    float distance = 0;
    DrawItem item;
    std::uint32_t material = 0;
    Face face;
};

/// An item is solid by its boxes, so the world's ray says nothing of its triangles.
void find_nearer_hit(const Object& object, const Ray& ray, std::optional<MeshHit>& nearest) {
    for (const DrawItem& item : drawn_parts(object)) {
        const vec3 scale = glm::max(item.scale, 1e-6F);
        const vec3 direction = item.pose.local_direction(ray.direction) / scale;
        const Ray local{item.pose.local_point(ray.origin) / scale, glm::normalize(direction)};
        const MeshView mesh = item.model->mesh();
        for (const Surface& surface : item.model->parts[item.part].surfaces) {
            for (std::uint32_t i = surface.first_index; i < surface.first_index + surface.index_count;
                 i += 3) {
                const Triangle triangle = mesh.triangle(i / 3);
                const auto along = intersect(local, triangle);
                const float distance = along.value_or(0) / glm::length(direction);
                if (!along || (nearest && nearest->distance <= distance)) continue;
                const vec3 normal = glm::normalize(triangle.area_normal());
                nearest = {distance,
                           item,
                           surface.material,
                           {local.at(*along), glm::dot(normal, direction) > 0 ? -normal : normal}};
            }
        }
    }
}

float area_of(const DrawItem& item, const Face& face) {
    const Part& part = item.model->parts[item.part];
    const std::vector<bool> inside = triangles_in_face(*item.model, part, face);
    float area = 0;
    for (std::size_t i = 0; i < inside.size(); ++i) {
        const Triangle triangle = item.model->mesh(part).triangle(i);
        const vec3 normal =
            glm::cross((triangle.b - triangle.a) * item.scale, (triangle.c - triangle.a) * item.scale);
        if (inside[i]) area += glm::length(normal) / 2;
    }
    return area;
}

/// Whether nothing of the old coat would show.
bool hides(const Object& object, const PaintTarget& target, const Coat& old) {
    if (!target.material.empty() && target.material != old.material) return false;
    if (!target.face) return true;
    if (!old.face) return false;
    const DrawItem item = drawn_parts(object).front();
    const Part& part = item.model->parts[item.part];
    return std::abs(glm::dot(target.face->normal, old.face->normal)) > 0.5F &&
           triangles_in_face(*item.model, part, *target.face) ==
               triangles_in_face(*item.model, part, *old.face);
}

}  // namespace

std::optional<PaintTarget> paint_target_along(const World& world, const Ray& ray, bool whole) {
    std::vector<ObjectId> tried;
    const Filter untried{
        .purpose = Filter::Purpose::sight, .through_gates = false, .accept = [&](const Object& object) {
            return std::ranges::count(tried, object.id) == 0;
        }};
    std::optional<MeshHit> nearest;
    while (const auto hit = world.ray(ray, nearest ? nearest->distance : largest_room, untried).hit) {
        tried.push_back(hit->object);
        find_nearer_hit(world[hit->object], ray, nearest);
    }
    if (!nearest) return std::nullopt;
    const Object& object = world[nearest->item.object];
    if (whole) return PaintTarget{whole_item(world, object.id)};
    PaintTarget target{object.id, nearest->item.model->materials[nearest->material].name};
    // What is built has a material for each side, which stays true when its measures change.
    const bool has_faces = object.kind == Kind::part || (object.kind == Kind::box && !object.body);
    if (has_faces && area_of(nearest->item, nearest->face) >= least_wall_area) target.face = nearest->face;
    return target;
}

PaintTarget target_on_piece(World& world, const RulesOf& rules_of, PaintTarget target, const Ray& ray,
                            bool may_detach) {
    const auto hit = pointed_at(world, ray, PointerFilter::all, {});
    const auto shell = hit && hit->object == target.object ? shell_at(world, *hit) : std::nullopt;
    if (!shell) return target;
    RoomContents& contents = RoomContents::of(*world.room());
    // A wall is painted without a search for furniture.
    if (contents.shells().shells()[*shell].is_building) return target;
    const auto piece = piece_along(world, ray);
    if (!piece) return target;
    const RoomTriangles owners(world);
    std::map<ObjectId, std::size_t> triangles;
    for (const std::uint32_t triangle : contents.triangles_of(piece->shells)) {
        if (const Object* owner = owners.owner(triangle)) ++triangles[owner->id];
    }
    PaintTarget parts{target.object, target.material};
    bool has_own_parts = true;
    for (const auto& [id, count] : triangles) {
        has_own_parts &= 3 * count == world[id].model->parts[world[id].part].index_count;
        if (id != target.object) parts.others.push_back(id);
    }
    if (has_own_parts) return parts;
    const auto detached = may_detach ? detach_piece(world, rules_of, "", ray) : Result<Detached>(Error{});
    return detached ? PaintTarget{detached->item, target.material} : target;
}

std::vector<std::string_view> material_names(const World& world, ObjectId id) {
    std::vector<std::string_view> names;
    for (const ObjectId member : world.family(id)) {
        for (const std::string_view name : own_materials(world[member])) {
            if (std::ranges::find(names, name) == names.end()) names.push_back(name);
        }
    }
    return names;
}

Status paint(World& world, const PaintTarget& target, std::optional<Coat> coat) {
    const std::string& name = world[target.object].name;
    if (const Object& portal = world[target.object]; portal.kind == Kind::portal) {
        if (!target.material.empty() || (coat && coat->image))
            return fail("'{}' is a portal, and only its rim takes a colour", name);
        set_rim(world, portal, coat ? std::optional(coat->color) : std::nullopt);
        return {};
    }
    const std::vector<std::string_view> known = material_names(world, target.object);
    if (known.empty()) return fail("'{}' has no surface to paint", name);
    if (!target.material.empty() && std::ranges::find(known, target.material) == known.end()) {
        constexpr std::size_t most_listed = 12;
        return fail("'{}' has no material '{}'; it has {}{}", name, target.material,
                    fmt::join(std::span(known).first(std::min(known.size(), most_listed)), ", "),
                    known.size() > most_listed ? " and more" : "");
    }
    if (coat) std::tie(coat->material, coat->face) = std::tie(target.material, target.face);

    std::vector<std::pair<ObjectId, Finish>> finishes;
    std::vector<ObjectId> ids = target.others;
    for (const ObjectId id : world.family(target.object)) ids.push_back(id);
    for (const ObjectId id : ids) {
        const Object& object = world[id];
        const std::vector<std::string_view> own = own_materials(object);
        // The doors in a wall are under it.
        const bool is_alone = target.face || world[target.object].kind == Kind::built;
        if (own.empty() || (is_alone && id != target.object) ||
            (!target.material.empty() && std::ranges::find(own, target.material) == own.end()))
            continue;
        Finish finish = object.finish ? *object.finish : Finish();
        const auto hidden =
            std::erase_if(finish.coats, [&](const Coat& old) { return hides(object, target, old); });
        // A coat that covers more than the target comes off whole.
        if (!coat && hidden == 0) {
            std::erase_if(finish.coats, [&](const Coat& old) {
                return !old.face && (old.material.empty() || old.material == target.material);
            });
        }
        if (coat) finish.coats.push_back(*coat);
        if (finish.coats.size() > most_coats)
            return fail("'{}' has {} coats of paint already", name, most_coats);
        finishes.emplace_back(id, std::move(finish));
    }
    for (auto& [id, finish] : finishes) {
        ObjectSpec spec = static_cast<const ObjectSpec&>(world[id]);
        spec.finish = finish.coats.empty() ? nullptr : std::make_shared<const Finish>(std::move(finish));
        if (!same_value(spec.finish, world[id].finish)) world.remake(id, std::move(spec));
    }
    return {};
}

}  // namespace diorama
