#include "editor/plan/plan_source.h"

#include <algorithm>
#include <bit>

#include <glm/gtc/matrix_transform.hpp>

#include "core/structure.h"
#include "editor/building/openings.h"
#include "editor/doors/doors.h"
#include "editor/wording/in_words.h"
#include "editor/world_drawing.h"

namespace diorama {
namespace {

/// With no building, things stand on the widest box.
PlanStorey storey_of_boxes(const World& world) {
    float floor_y = 0;
    float widest = 4;
    for (const Object* object : world.objects()) {
        if (object->kind != Kind::box || object->body || !object->flags.solid) continue;
        const Aabb box = object->own_bounds();
        const float area = box.size().x * box.size().z;
        if (area < widest || (area == widest && box.max.y > floor_y)) continue;
        widest = area;
        floor_y = box.max.y;
    }
    return {floor_y, floor_y + PlanStorey{}.ceiling_y};
}

/// A door or a window, for which the plan has a symbol.
bool fills_opening(const World& world, const Object& object) {
    if (object.hinge || has_form(object, Structure::Form::fitting)) return true;
    return object.parent && fills_opening(world, world[object.parent]);
}

/// "dining table" for the part `dining_table_2`; nothing for a name that a modelling program gives by itself.
std::string readable_part_name(std::string name) {
    constexpr std::array<std::string_view, 18> stock{
        "cube",  "box",  "plane", "sphere",  "cylinder", "circle",    "cone", "torus", "object",
        "group", "mesh", "node",  "default", "instance", "component", "poly", "pcube", "geom"};
    name.erase(name.find_last_not_of("0123456789._- ") + 1);
    std::ranges::replace(name, '_', ' ');
    std::string lower = name;
    for (char& letter : lower)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
    const auto is_stock = [&](std::string_view word) { return lower.starts_with(word); };
    return name.size() < 2 || name.size() > 24 || std::ranges::any_of(stock, is_stock) ? "" : name;
}

void add_meshes(PlanSource::Meshes& meshes, Hasher& hasher, const World& world, const Object& object,
                const Pose& frame) {
    std::vector<DrawItem> items;
    add_draw_items(object, inverse(frame) * object.pose, items);
    const std::size_t first = meshes.all.size();
    for (const DrawItem& item : items) {
        const Part& part = item.model->parts[item.part];
        PlanMesh mesh{item.model->mesh(part), glm::scale(to_matrix(item.pose), item.scale)};
        mesh.item = first;
        mesh.is_wall = has_form(object, Structure::Form::wall);
        mesh.is_solid = object.kind != Kind::part;
        mesh.name_is_doubtful = object.kind == Kind::part;
        if (object.kind != Kind::built)
            mesh.name = mesh.name_is_doubtful ? readable_part_name(part.name) : caption_of(world, object);
        hasher.add(std::bit_cast<std::uintptr_t>(&part), item.pose, item.scale, std::string_view(mesh.name));
        meshes.all.push_back(std::move(mesh));
        meshes.models.push_back(item.model);
    }
}

/// A frame has glass if its leaf does not swing, and a door if it does. A bare hole is judged by its sill.
bool is_window(const World& world, const Object& object, double sill) {
    constexpr double highest_threshold = 0.15;
    if (!has_form(object, Structure::Form::fitting) || object.children.empty())
        return sill > highest_threshold;
    return std::ranges::none_of(object.children, [&](ObjectId id) { return world[id].hinge != nullptr; });
}

void add_built_openings(PlanSource& source, Hasher& hasher, const World& world) {
    const PlanStorey& storey = source.storey;
    std::vector<WallLine> walls = wall_lines(world);
    std::erase_if(walls, [&](const WallLine& wall) {
        return wall.base > storey.cut_y() || wall.top < storey.cut_y() || !world[wall.id].flags.shown;
    });
    for (const Object* object : world.objects()) {
        const WallLine* host = cuts_a_hole(*object) ? host_of(*object, walls) : nullptr;
        if (!host) continue;
        const WallHole hole = hole_of(*object, *host);
        const double bottom = host->base + hole.sill;
        if (bottom > storey.ceiling_y - joint_gap || bottom + hole.height < storey.floor_y + joint_gap ||
            hole.width < least_built / 2)
            continue;
        double left = -host->half;
        double right = host->half;
        for (const WallLine& wall : walls) {
            if (!goes_through(hole, *host, wall)) continue;
            const double across = host->across(wall.at(wall.along(host->at(hole.at))));
            left = std::min(left, across - wall.half);
            right = std::max(right, across + wall.half);
        }
        const auto jamb = [&](double way) {
            const dvec2 aside = right_of(host->direction()) * ((left + right) / 2);
            return source.in_plan(at_level(host->at(hole.at + way * hole.width / 2) + aside, 0));
        };
        const PlanOpening opening{{jamb(-1), jamb(1)},
                                  static_cast<float>(right - left),
                                  is_window(world, *object, std::min(hole.sill, bottom - storey.floor_y))};
        if (!(opening.line.length() > 0)) continue;
        source.openings.push_back(opening);
        hasher.add(opening.line.from, opening.line.to, opening.thickness, opening.is_window);
    }
    std::ranges::stable_sort(source.openings, {}, &PlanOpening::is_window);
}

void add_ramp(PlanSource& source, Hasher& hasher, const Object& object) {
    const float y = object.pose.position.y;
    if (!has_form(object, Structure::Form::ramp) || !object.flags.shown || y < source.storey.floor_y - 0.3F ||
        y > source.storey.cut_y())
        return;
    hasher.add(object.pose);
    const vec3 half = object.structure->size / 2.0F;
    const auto edge_at = [&](float z) {
        return PlanLine{source.in_plan(object.pose.point({-half.x, 0, z})),
                        source.in_plan(object.pose.point({half.x, 0, z}))};
    };
    source.ramps.push_back({{edge_at(half.z), edge_at(-half.z)}});
}

}  // namespace

vec2 PlanSource::in_plan(vec3 point) const {
    const vec3 local = frame.local_point(point);
    return {local.x, local.z};
}

Plan PlanSource::furnished(Plan shell) const {
    add_furniture(shell.furniture, items.all, storey);

    shell.flights.insert(shell.flights.end(), ramps.begin(), ramps.end());
    return shell;
}

PlanSource plan_source(const World& world, int storey) {
    PlanSource source{.frame = {vec3(0), yaw_pitch_roll(world.wall_yaw())}};
    if (const auto survey = world.survey()) {
        source.storey_count = survey->storeys.size();
        source.storey_index =
            storey == 0 ? survey->main_storey : std::min<std::size_t>(storey, source.storey_count) - 1;
        const Storey& shown = survey->storeys[source.storey_index];
        source.storey = {shown.floor_y, shown.ceiling_y};
    } else {
        source.storey = storey_of_boxes(world);
    }
    // Walls that have been begun on a bare floor have no storey of their own yet.
    if (source.storey.ceiling_y < source.storey.floor_y + 0.2F)
        source.storey.ceiling_y = source.storey.floor_y + PlanStorey{}.ceiling_y;

    Hasher building;
    Hasher items;
    building.add(source.storey.floor_y, source.storey.ceiling_y);
    for (const Object* object : world.objects()) {
        add_ramp(source, items, *object);
        // A box that is not solid is a marker, or a picture to trace.
        if (object->generated || (object->kind == Kind::box && !object->flags.solid) ||
            fills_opening(world, *object))
            continue;
        const bool is_fixed = !object->body && !object->moving();
        if (is_architecture(*object) || (object->kind == Kind::box && is_fixed)) {
            add_meshes(source.building, building, world, *object, source.frame);
        } else {
            add_meshes(source.items, items, world, *object, source.frame);
        }
    }
    for (const Door& door : doors_of(world)) {
        if (door.hinge.y > source.storey.cut_y() || door.hinge.y + door.height < source.storey.cut_y() ||
            door.width <= 0)
            continue;
        // Seen from above, a turn to the left goes from the plan's +Y toward its +X.
        source.doors.push_back(
            {{source.in_plan(door.hinge), source.in_plan(door.hinge + door.shut_direction * door.width)},
             -door.swing});
        building.add(source.doors.back().leaf.from, source.doors.back().leaf.to, door.swing);
    }
    add_built_openings(source, building, world);
    source.building.mark = building.value();
    source.items.mark = items.value();
    return source;
}

}  // namespace diorama
