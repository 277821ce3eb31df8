#include "editor/carving/detach.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/finish.h"
#include "core/submodel.h"
#include "editor/carving/clear_boxes.h"
#include "editor/carving/cut_finder.h"
#include "editor/catalogue/item_boxes.h"
#include "editor/items/item.h"
#include "editor/items/target.h"
#include "editor/stacking/stacks.h"
#include "editor/wording/in_words.h"
#include "editor/wording/piece_names.h"

namespace diorama {
namespace {

/// The paint that its parts had in the room. A coat over a whole part becomes one for each material.
FinishPtr paint_of(const World& world, std::span<const std::uint32_t> triangles, const Pose& origin) {
    const Model& room = *world.room()->model;
    const RoomTriangles owners(world);
    Finish finish;
    const Object* last = nullptr;
    for (const std::uint32_t triangle : triangles) {
        const Object* part = owners.owner(triangle);
        if (std::exchange(last, part) == part || !part) continue;
        for (Coat coat : coats_of(part->finish)) {
            if (coat.face)
                coat.face = {origin.local_point(coat.face->point), origin.local_direction(coat.face->normal)};
            if (coat.face || !coat.material.empty()) {
                finish.coats.push_back(coat);
                continue;
            }
            for (const Surface& surface : room.parts[part_with(room, triangle)].surfaces) {
                coat.material = room.materials[surface.material].name;
                finish.coats.push_back(coat);
            }
        }
    }
    return finish.coats.empty() ? nullptr : std::make_shared<const Finish>(std::move(finish));
}

std::string_view surface_name(vec3 normal) {
    return normal.y > 0.7F ? "a floor" : normal.y < -0.7F ? "a ceiling" : "a wall";
}

/// After its groups, or else the material that most of it has. A lesser one may be another piece's.
std::string free_name_for(const World& world, const FurniturePiece& piece) {
    if (!piece.noun.empty()) return world.unused_name(piece.noun);
    RoomContents& contents = RoomContents::of(*world.room());
    const RoomShells& room = contents.shells();
    std::vector<std::string> groups;
    groups.reserve(piece.shells.size());
    for (const std::uint32_t shell : piece.shells) groups.push_back(room.name_of(room.shells()[shell]));
    const vec3 size = room.bounds_of(piece.shells, room.yaw_of_sides(piece.shells)).size();
    const float length = std::max(size.x, size.z);
    std::string_view noun = noun_of_parts(groups, length);
    if (noun.empty()) {
        const Model model = submodel(contents.model(), contents.triangles_of(piece.shells));
        std::map<std::string, std::size_t> uses;
        for (const Part& part : model.parts) {
            for (const Surface& surface : part.surfaces)
                uses[model.materials[surface.material].name] += surface.index_count;
        }
        for (const auto& [material, count] : uses) {
            if (2 * count > model.indices.size()) noun = noun_of_parts({&material, 1}, length);
        }
    }
    return world.unused_name(noun.empty() ? "piece" : noun);
}

void set_came_along(World& world, ObjectId id, bool came_along) {
    ObjectSpec spec = static_cast<const ObjectSpec&>(world[id]);
    spec.carving =
        std::make_shared<const Carving>(Carving{spec.carving->cuts, spec.carving->mounting, came_along});
    world.remake(id, std::move(spec));
}

/// The topmost first, and each with the item under it.
struct CarvedStack {
    std::vector<ObjectId> items;
    std::vector<std::pair<ObjectId, ObjectId>> bearers;
};

ObjectId carve_with_riders(World& world, const std::string& name, const MeshPiece& piece,
                           CarvedStack& stack) {
    RoomContents& contents = RoomContents::of(*world.room());
    const FurniturePiece& whole = *contents.piece_with(piece.shells.front());
    PieceStance stance = stance_of(contents.shells(), piece.shells, whole.stands_on.has_value());
    const auto bounds_of = [&](const FurniturePiece& each) {
        return contents.shells().bounds_of(each.shells, 0);
    };
    if (whole.stands_on && bounds_of(whole).center().y < bounds_of(contents.pieces()[*whole.stands_on]).min.y)
        stance.mounting = Mounting::ceiling;
    const ObjectId id = carve_out(world, name, piece, stance);
    for (const FurniturePiece& other : contents.pieces()) {
        if (other.is_fixture || !other.stands_on || &contents.pieces()[*other.stands_on] != &whole) continue;
        const MeshPiece rider =
            present_shells(world, RoomTriangles(world), other.shells, other.shells.front());
        if (rider.shells.empty() || rider.map != piece.map) continue;
        const ObjectId rider_id = carve_with_riders(world, free_name_for(world, other), rider, stack);
        set_came_along(world, rider_id, true);
        stack.bearers.emplace_back(rider_id, id);
    }
    stack.items.push_back(id);
    return id;
}

/// A door of a cupboard that has been opened goes back in, to be taken out with the cupboard.
void take_back_doors(World& world, const FurniturePiece& piece) {
    RoomContents& contents = RoomContents::of(*world.room());
    const std::span<const ObjectId> hinged = world.ids_with(Trait::hinged);
    for (const ObjectId id : std::vector(hinged.begin(), hinged.end())) {
        const Object* door = &world[id];
        if (!is_carved(*door) || !door->children.empty()) continue;
        const FoundCut& found = *found_cut_of(world, *door);
        if (!found.leaves_a_gap() ||
            contents.piece_with(contents.shells().shell_of(found.triangles.front())) != &piece)
            continue;
        change_cuts(world, nullptr, door->carving->cuts.front());
        world.remove(door->id);
    }
}

/// The nearest shell of a carved item along the ray, and how far that is.
std::optional<std::pair<std::uint32_t, float>> own_shell_along(const World& world, const Object& item,
                                                               const FoundCut& found, const Ray& ray) {
    std::optional<std::pair<std::uint32_t, float>> nearest;
    const MeshView mesh = item.model->mesh();
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
        const auto [a, b, c] = mesh.triangle(i);
        const auto distance =
            intersect(ray, item.pose * Triangle{a * item.size, b * item.size, c * item.size});
        if (distance && (!nearest || *distance < nearest->second))
            nearest = {RoomContents::of(*world.room()).shells().shell_of(found.triangles[i]), *distance};
    }
    return nearest;
}

/// Gives a carved item other shells. What it keeps of its old ones stays where it is.
void recarve(World& world, ObjectId id, const FoundCut& old, std::span<const std::uint32_t> shells) {
    RoomContents& contents = RoomContents::of(*world.room());
    const std::vector<std::uint32_t> triangles = contents.triangles_of(shells);
    Aabb bounds;
    for (const std::uint32_t triangle : triangles)
        bounds.add((inverse(old.origin) * contents.model().mesh().triangle(triangle)).bounds());
    const vec3 underside{bounds.center().x, bounds.min.y, bounds.center().z};
    const auto cut =
        std::make_shared<const Cut>(CutFinder(contents).describe(triangles, old.origin * Pose{underside}));

    ObjectSpec spec = static_cast<const ObjectSpec&>(world[id]);
    change_cuts(world, cut, spec.carving->cuts.front());
    spec.carving = std::make_shared<const Carving>(Carving{{cut}, spec.carving->mounting});
    spec.size /= old.scale;
    spec.finish = with_each_coat(spec.finish, [&](Coat& coat) {
        if (coat.face) coat.face->point = coat.face->point * old.scale - underside;
    });
    find_carved_model(world, spec);
    spec.boxes = scaled_boxes(fitted_boxes(*spec.model, BoxFit::shape), spec.size);
    const Pose pose = spec.pose * Pose{underside * spec.size};
    world.remake(id, std::move(spec));
    std::vector<std::pair<ObjectId, Pose>> children;
    for (const ObjectId child : world[id].children) children.emplace_back(child, world[child].pose);
    world.place(id, pose);
    for (const auto& [child, place] : children) world.place(child, place);
}

/// The room's place for a part is no longer by its piece, so the part stays where it is, as an item.
void split_off(World& world, ObjectId id, const FoundCut& old, std::span<const std::uint32_t> kept,
               std::span<const std::uint32_t> taken) {
    ObjectSpec spec = static_cast<const ObjectSpec&>(world[id]);
    spec.name = world.unused_name("part");
    const ObjectId part = *world.add(std::move(spec));
    recarve(world, id, old, kept);
    recarve(world, part, old, taken);
    set_came_along(world, part, true);
    for (const ObjectId each : {part, id}) clear_boxes(world, each);
    for (const ObjectId each : {part, id}) close_gap(world, each);
}

/// A part joins its piece as the room had the two, so it moves if the piece has. Fails, and changes nothing,
/// where it has no room there. `absorbed` is an item that the part was until now, or none.
Status add_shells(World& world, ObjectId id, const FoundCut& old, std::span<const std::uint32_t> shells,
                  ObjectId absorbed) {
    const std::vector<Object> before = family_of(world, id);
    const Object room = *world.find(room_name);
    std::vector<ObjectId> ignored{id};
    if (absorbed) ignored.push_back(absorbed);
    const std::vector<ObjectId> overlapped =
        ItemObstacles(world, ignored, true).overlapping({before.data(), 1});
    if (absorbed) change_cuts(world, nullptr, world[absorbed].carving->cuts.front());
    const Flags flags = absorbed ? world[absorbed].flags : Flags();
    if (absorbed) world.set_own_flags(absorbed, {.solid = false});
    recarve(world, id, old, shells);
    clear_boxes(world, id);
    std::vector<ObjectId> blockers = ItemObstacles(world, ignored, true).overlapping({&world[id], 1});
    std::erase_if(blockers, [&](ObjectId other) { return std::ranges::count(overlapped, other) > 0; });
    if (blockers.empty() || is_in_its_place(before.front(), old)) {
        if (absorbed) world.remove(absorbed);
        close_gap(world, id);
        return {};
    }
    Error error = fail("with that part, {} would overlap {} where it stands now", in_words(world, id),
                       in_words(world, whole_items(world, blockers), world.bounds(id)));
    world.remake(id, before.front());
    for (const Object& object : before) world.place(object.id, object.pose);
    if (absorbed) world.set_own_flags(absorbed, flags);
    world.remake(room.id, room);
    recut_room(world);
    return error;
}

}  // namespace

ObjectId carve_out(World& world, const std::string& name, const MeshPiece& piece, const PieceStance& stance,
                   float ajar) {
    RoomContents& contents = RoomContents::of(*world.room());
    const std::vector<std::uint32_t> triangles = contents.triangles_of(piece.shells);
    Cut described = CutFinder(contents).describe(triangles, stance.pose);
    described.ajar = ajar;
    const auto cut = std::make_shared<const Cut>(std::move(described));
    ObjectSpec spec{.name = name,
                    .kind = Kind::model,
                    .pose = piece.map == Pose{} ? stance.pose : piece.map * stance.pose,
                    .finish = paint_of(world, triangles, stance.pose),
                    .carving = std::make_shared<const Carving>(Carving{{cut}, stance.mounting})};
    find_carved_model(world, spec);
    spec.boxes = fitted_boxes(*spec.model, BoxFit::shape);
    change_cuts(world, cut);
    return *world.add(std::move(spec));
}

Result<MeshPiece> piece_along(const World& world, const Ray& ray) {
    const auto hit = pointed_at(world, ray, PointerFilter::all, {});
    if (!hit) return fail("there is nothing there");
    const Object& object = world[hit->object];
    if (is_leaf_of_room(object)) return fail("that is a door, not furniture");
    if (!is_architecture(object) && !object.generated)
        return fail("'{}' is not in the room's mesh, and can be moved as it is", object.name);
    const auto shell = shell_at(world, *hit);
    const FurniturePiece* piece = shell ? RoomContents::of(*world.room()).piece_with(*shell) : nullptr;
    if (!piece) return fail("that is {}, not furniture", surface_name(hit->normal));
    if (piece->is_fixture)
        return fail("that is built in, as doors, windows and stairs are; it is not furniture");
    return present_shells(world, RoomTriangles(world), piece->shells, *shell);
}

Result<Detached> detach_piece(World& world, const RulesOf& rules_of, const std::string& name,
                              const Ray& ray) {
    const auto hit = pointed_at(world, ray, PointerFilter::all, {});
    const Object* met = hit ? &world[hit->object] : nullptr;
    const bool came_along = met && is_carved(*met) && met->carving->came_along;
    if (!name.empty() && (!came_along || name != met->name)) {
        if (const Status free = world.check_name(name); !free) return free.error();
    }
    if (came_along) {
        set_came_along(world, met->id, false);
        if (!name.empty()) world.rename(met->id, name);
        return Detached{met->id};
    }
    auto piece = piece_along(world, ray);
    if (!piece) return piece.error();
    const std::uint32_t first = piece->shells.front();
    const FurniturePiece& whole = *RoomContents::of(*world.room()).piece_with(first);
    take_back_doors(world, whole);

    CarvedStack stack;
    Detached detached{carve_with_riders(world, name.empty() ? free_name_for(world, whole) : name,
                                        present_shells(world, RoomTriangles(world), whole.shells, first),
                                        stack)};
    for (const ObjectId id : stack.items) clear_boxes(world, id);
    for (const ObjectId id : stack.items) close_gap(world, id);
    if (stack.bearers.empty()) return detached;
    // What does not rest on the boxes of its bearer, as a clip lamp does not, is carried as its child.
    Stacks stacks;
    std::ranges::sort(stack.items, {}, [&](ObjectId id) { return world.rank_of(id); });
    stacks.learn(world, rules_of, stack.items);
    for (const auto& [rider, bearer] : stack.bearers) {
        detached.riders.push_back(rider);
        const std::vector<ObjectId> carried = stacks.carried_by(world, {bearer});
        if (std::ranges::find(carried, rider) == carried.end()) (void)world.set_parent(rider, bearer);
    }
    return detached;
}

Result<bool> toggle_part(World& world, ObjectId id, const Ray& ray) {
    const Object& item = world[id];
    const FoundCut* found = is_carved(item) && !item.hinge ? found_cut_of(world, item) : nullptr;
    if (!found || !found->leaves_a_gap() || !world.find(room_name))
        return fail("'{}' was not taken out of this room", item.name);
    RoomContents& contents = RoomContents::of(*world.room());
    const std::vector<Shell>& all = contents.shells().shells();
    std::set<std::uint32_t> shells;
    for (const std::uint32_t triangle : found->triangles) shells.insert(contents.shells().shell_of(triangle));

    const auto own = own_shell_along(world, item, *found, ray);
    const auto hit = pointed_at(world, ray, PointerFilter::all, {id});
    const bool adds = hit && (!own || glm::distance(hit->point, ray.origin) < own->second);
    ObjectId absorbed;
    if (adds && is_carved(world[hit->object]) && world[hit->object].carving->came_along &&
        world[hit->object].children.empty() && found_cut_of(world, world[hit->object])->leaves_a_gap()) {
        const Object& rider = world[hit->object];
        for (const std::uint32_t triangle : found_cut_of(world, rider)->triangles)
            shells.insert(contents.shells().shell_of(triangle));
        absorbed = rider.id;
    } else if (adds) {
        const auto shell = shell_at(world, *hit);
        if (!shell && !is_architecture(world[hit->object]))
            return fail("'{}' is not in the room's mesh", world[hit->object].name);
        const FurniturePiece* other = shell ? contents.piece_with(*shell) : nullptr;
        if (!other) return fail("that is {}, not furniture", surface_name(hit->normal));
        const auto is_own = [&](std::uint32_t each) { return shells.contains(each); };
        const bool one_part = other->is_fixture || std::ranges::any_of(other->shells, is_own);
        const auto wanted = one_part ? std::span(&*shell, 1) : std::span(other->shells);
        for (const std::uint32_t each : present_shells(world, RoomTriangles(world), wanted, *shell).shells)
            shells.insert(each);
    } else {
        if (!own) return fail("there is nothing there");
        // With what is stuck on it, such as the buttons of a cushion.
        const Aabb around = all[own->first].bounds.grown(0.002F);
        std::set<std::uint32_t> left = shells;
        std::erase_if(left, [&](std::uint32_t shell) {
            return shell == own->first ||
                   (max_component(all[shell].bounds.size()) < 0.2F * max_component(around.size()) &&
                    around.contains(all[shell].bounds.min) && around.contains(all[shell].bounds.max));
        });
        if (left.empty()) return fail("that is all that is left of '{}'; undo puts it back", item.name);
        const std::vector kept(left.begin(), left.end());
        if (is_in_its_place(item, *found)) {
            recarve(world, id, *found, kept);
            clear_boxes(world, id);
            close_gap(world, id);
        } else {
            std::erase_if(shells, [&](std::uint32_t shell) { return left.contains(shell); });
            split_off(world, id, *found, kept, std::vector(shells.begin(), shells.end()));
        }
        return false;
    }
    const Status added = add_shells(world, id, *found, std::vector(shells.begin(), shells.end()), absorbed);
    if (!added) return added.error();
    return true;
}

PlacementRules rules_for(Mounting mounting) {
    PlacementRules rules{.sides = bottom_only, .upright = true, .faces_outward = mounting == Mounting::wall};
    if (mounting == Mounting::ceiling) rules.sides.reset().set(index_of(Side::top));
    if (mounting == Mounting::wall) rules.sides.flip().reset(index_of(Side::top));
    return rules;
}

}  // namespace diorama
