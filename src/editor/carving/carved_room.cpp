#include "editor/carving/carved_room.h"

#include <algorithm>

#include "core/hinge.h"
#include "core/submodel.h"
#include "editor/catalogue/item_boxes.h"
#include "editor/items/placeholder.h"
#include "editor/level/follow_room.h"
#include "techniques/geometry/detail/bvh.h"

namespace diorama {
namespace {

/// What is left of one part.
struct PartRemainder {
    explicit PartRemainder(Model left) : model(std::move(left)), tree(model.mesh()) {}

    Model model;
    Bvh tree;
};

std::span<const CutPtr> cuts_of(const World& world) {
    const Object* root = world.find(room_name);
    return root && root->carving ? std::span(root->carving->cuts) : std::span<const CutPtr>();
}

std::uint32_t source_part_of(const RoomContents& contents, const Object& part) {
    return contents.part_named(part.model->parts[part.part].name).value_or(0);
}

/// A light goes with the piece that is around it, if that has triangles of the light's own part.
bool takes_light(const Model& room, const FoundCut& cut, const Light& light) {
    const std::uint32_t part = part_around(room, light.position);
    Aabb bounds;
    std::uint32_t count = 0;
    for (const std::uint32_t triangle : cut.triangles) {
        bounds.add(room.mesh().triangle(triangle).bounds());
        count += part_with(room, triangle) == part ? 3 : 0;
    }
    return count == room.parts[part].index_count ||
           (count > 0 && bounds.grown(0.1F).contains(light.position));
}

Model remainder_of(const Model& room, std::uint32_t index, std::span<const FoundCut* const> cuts) {
    const Part& part = room.parts[index];
    const std::uint32_t first = part.first_index / 3;
    std::vector<bool> is_cut(part.index_count / 3);
    for (const FoundCut* cut : cuts) {
        for (const std::uint32_t triangle : cut->triangles) {
            if (triangle >= first && triangle - first < is_cut.size()) is_cut[triangle - first] = true;
        }
    }
    std::vector<std::uint32_t> left;
    for (std::uint32_t i = 0; i < is_cut.size(); ++i) {
        if (!is_cut[i]) left.push_back(first + i);
    }
    Model model = submodel(room, left);
    if (left.empty()) model.parts.push_back({part.name});
    for (const Light& light : room.lights) {
        const auto takes_it = [&](const FoundCut* cut) { return takes_light(room, *cut, light); };
        if (part_around(room, light.position) == index && std::ranges::none_of(cuts, takes_it))
            model.lights.push_back(light);
    }
    return model;
}

}  // namespace

void recut_room(World& world) {
    const Room* room = world.room();
    if (!room || !world.find(room_name) || (cuts_of(world).empty() && !room->contents)) return;
    RoomContents& contents = RoomContents::of(*room);
    const Model& whole = *room->model;
    struct Gaps {
        std::vector<const FoundCut*> cuts;
        Hasher key;
    };
    std::map<std::uint32_t, Gaps> by_part;
    for (const CutPtr& cut : cuts_of(world)) {
        const FoundCut& found = contents.find(*cut);
        if (!found.leaves_a_gap()) continue;
        const std::uint64_t digest = cut->digest();
        for (auto next = found.triangles.begin(); next != found.triangles.end();) {
            const std::uint32_t index = part_with(whole, *next);
            by_part[index].cuts.push_back(&found);
            by_part[index].key.add(index, digest);
            const Part& part = whole.parts[index];
            next = std::lower_bound(next, found.triangles.end(), (part.first_index + part.index_count) / 3);
        }
    }
    for (const ObjectId id : world.ids_with(Trait::part)) {
        const Object* object = &world[id];
        const std::uint32_t index = source_part_of(contents, *object);
        const auto gaps = by_part.find(index);
        if (gaps == by_part.end() && object->model == room->model) continue;
        ObjectSpec spec = static_cast<const ObjectSpec&>(*object);
        if (gaps == by_part.end()) {
            spec.model = room->model;
            spec.part = index;
            spec.tree = {room->trees, &(*room->trees)[index]};
        } else {
            const auto left = contents.shared<PartRemainder>(gaps->second.key.value(), [&] {
                return std::make_shared<const PartRemainder>(remainder_of(whole, index, gaps->second.cuts));
            });
            spec.model = {left, &left->model};
            spec.part = 0;
            spec.tree = {left, &left->tree};
        }
        if (spec.model != object->model) world.remake(object->id, std::move(spec));
    }
}

void change_cuts(World& world, const CutPtr& added, const CutPtr& removed) {
    Carving carving;
    for (const CutPtr& cut : cuts_of(world)) {
        if (!removed || cut->digest() != removed->digest()) carving.cuts.push_back(cut);
    }
    if (added) carving.cuts.push_back(added);
    const Object& root = *world.find(room_name);
    ObjectSpec spec = static_cast<const ObjectSpec&>(root);
    spec.carving = carving.cuts.empty() ? nullptr : std::make_shared<const Carving>(std::move(carving));
    world.remake(root.id, std::move(spec));
    recut_room(world);
}

RoomTriangles::RoomTriangles(const World& world)
    : model_(*world.room()->model), parts_(model_.parts.size()), is_cut_(model_.mesh().triangle_count()) {
    // Without that object, nothing could note a cut.
    if (!world.find(room_name)) return;
    RoomContents& contents = RoomContents::of(*world.room());
    for (const ObjectId id : world.ids_with(Trait::part)) {
        if (world[id].flags.shown) parts_[source_part_of(contents, world[id])] = &world[id];
    }
    for (const CutPtr& cut : cuts_of(world)) {
        const FoundCut& found = contents.find(*cut);
        if (!found.leaves_a_gap()) continue;
        for (const std::uint32_t triangle : found.triangles) is_cut_[triangle] = true;
    }
}

const Object* RoomTriangles::owner(std::uint32_t triangle) const {
    return is_cut_[triangle] ? nullptr : parts_[part_with(model_, triangle)];
}

const FoundCut* found_cut_of(const World& world, const ObjectSpec& spec) {
    return world.room() ? &RoomContents::of(*world.room()).find(*spec.carving->cuts.front()) : nullptr;
}

void find_carved_model(const World& world, ObjectSpec& spec) {
    if (!is_carved(spec)) return;
    const FoundCut* found = found_cut_of(world, spec);
    if (!found || found->match == FoundCut::Match::lost) {
        spec.model = placeholder_for(spec);
        return;
    }
    const Model& room = *world.room()->model;
    spec.model = RoomContents::of(*world.room()).shared<Model>(spec.carving->cuts.front()->digest(), [&] {
        Model model = submodel(room, found->triangles, found->origin, found->scale);
        for (Light light : room.lights) {
            if (!takes_light(room, *found, light)) continue;
            light.position = found->origin.local_point(light.position) / found->scale;
            light.direction = found->origin.local_direction(light.direction);
            model.lights.push_back(light);
        }
        return std::make_shared<const Model>(std::move(model));
    });
}

bool is_in_its_place(const Object& piece, const FoundCut& found) {
    return std::ranges::all_of(std::array{vec3(0), vec3(1)}, [&](vec3 point) {
        return glm::distance(piece.pose.point(point * piece.size), found.origin.point(point * found.scale)) <
               0.001F;
    });
}

std::vector<std::string> lost_pieces(const World& world) {
    std::vector<std::string> names;
    for (const Object* object : world.objects()) {
        if (is_carved(*object) && is_placeholder(*object)) names.push_back(object->name);
    }
    return names;
}

void follow_carving(World& world, ObjectId id, const Pose& before, const mat4& map) {
    const FoundCut& found = *found_cut_of(world, world[id]);
    const float scale = glm::length(vec3(map[0]));
    ObjectSpec spec = static_cast<const ObjectSpec&>(world[id]);
    spec.size *= scale;
    spec.boxes = scaled_boxes(std::move(spec.boxes), vec3(scale));
    if (found.match == FoundCut::Match::reshaped || found.match == FoundCut::Match::twin)
        spec.boxes = scaled_boxes(fitted_boxes(*spec.model, BoxFit::shape), spec.size);
    Pose pose = mat3(map) == mat3(1) ? spec.pose : mapped_pose(map, before);
    if (spec.hinge) {
        const Cut& cut = *spec.carving->cuts.front();
        const Pose home = found.leaves_a_gap() ? found.origin : mapped_pose(map, cut.origin);
        Hinge hinge = *spec.hinge;
        const Pose shut = cut.ajar == 0 ? home : swung(home, spec.size, hinge, -cut.ajar);
        pose = hinge.open ? swung(shut, spec.size, hinge, hinge.angle()) : shut;
        if (hinge.open) hinge.shut_pose = shut;
        spec.hinge = std::make_shared<const Hinge>(hinge);
    }
    world.remake(id, std::move(spec));
    if (world[id].pose != pose) world.place(id, pose);
}

}  // namespace diorama
