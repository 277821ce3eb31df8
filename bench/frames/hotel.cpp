#include "hotel.h"

#include "core/primitives.h"
#include "formats/model_file.h"
#include "formats/obj_writer.h"

namespace diorama {
namespace {

struct Piece {
    const char* id = "";
    vec3 at{0};
    float yaw_degrees = 0;
};

constexpr std::array<Piece, 14> furnishing{{{"bed", {-1.9F, 0, -1.3F}, 180},
                                            {"nightstand", {-0.75F, 0, -2.1F}, 180},
                                            {"wardrobe", {0.3F, 0, -2.05F}, 180},
                                            {"sofa", {1.5F, 0, 1.9F}, 0},
                                            {"coffee_table", {1.5F, 0, 0.8F}, 0},
                                            {"armchair", {-0.3F, 0, 1.8F}, -20},
                                            {"rug", {1.2F, 0, 0.6F}, 0},
                                            {"desk", {2.55F, 0, -1.5F}, 90},
                                            {"chair", {1.9F, 0, -1.5F}, -90},
                                            {"bookcase", {-2.7F, 0, 1.9F}, -90},
                                            {"fig_tree", {2.5F, 0, 0.9F}, 0},
                                            {"floor_lamp", {-1, 0, 2.1F}, 0},
                                            {"pouf", {-1.2F, 0, 0.6F}, 0},
                                            {"ceiling_lamp", {0, 2.6F, 0}, 0}}};

void add_block(std::vector<ExportedPart>& parts, const char* name, const Aabb& box, vec3 color) {
    parts.push_back(
        {fmt::format("{}_{}", name, parts.size()), unit_box(), 0, {box.center()}, box.size(), color});
}

// The wall across `axis` at `middle`. Like those of a real plan, the doorways of a row are not in line.
void add_wall(std::vector<ExportedPart>& parts, int axis, vec3 middle, int number) {
    constexpr float half_door = 0.45F;
    const int along = 2 - axis;
    const float door = axis == 0 ? (number % 2 == 0 ? 0.7F : -0.2F) : (number % 2 == 0 ? 1.6F : -1.8F);
    const auto add_span = [&](float from, float to, float bottom) {
        Aabb box{middle - 0.06F, middle + 0.06F};
        box.min[along] = middle[along] + from;
        box.max[along] = middle[along] + to;
        box.min.y = bottom;
        box.max.y = hotel_room.y;
        add_block(parts, "wall", box, {0.93F, 0.9F, 0.85F});
    };
    add_span(-hotel_room[along] / 2, door - half_door, 0);
    add_span(door - half_door, door + half_door, 2.05F);
    add_span(door + half_door, hotel_room[along] / 2, 0);
}

}  // namespace

Status write_hotel(const std::filesystem::path& file, int side, const std::filesystem::path& assets) {
    std::vector<ModelPtr> models;
    for (const Piece& piece : furnishing) {
        auto obj = load_model(assets / "catalogue" / fmt::format("{}.obj", piece.id), {1.0, UpAxis::y});
        if (!obj) return obj.error();
        models.push_back(std::make_shared<const Model>(std::move(obj->model)));
    }
    std::vector<ExportedPart> parts;
    const int first = -side / 2;
    for (int i = 0; i < side * side; ++i) {
        const glm::ivec3 room(first + i % side, 0, first + i / side);
        const vec3 middle = vec3(room) * hotel_room;
        const Aabb slab = Aabb::around(middle, {hotel_room.x / 2, 0.1F, hotel_room.z / 2});
        add_block(parts, "floor", {slab.min - 0.1F * world_up, slab.max - 0.1F * world_up},
                  {0.8F, 0.65F, 0.45F});
        const vec3 lift = (hotel_room.y + 0.1F) * world_up;
        add_block(parts, "ceiling", {slab.min + lift, slab.max + lift}, vec3(0.96F));
        for (const int axis : {0, 2}) {
            vec3 half(0);
            half[axis] = hotel_room[axis] / 2;
            add_wall(parts, axis, middle + half, room[axis] + 1);
            if (room[axis] == first) add_wall(parts, axis, middle - half, room[axis]);
        }
        for (std::size_t k = 0; k < furnishing.size(); ++k) {
            const Piece& piece = furnishing[k];
            const Pose pose{middle + piece.at, yaw_pitch_roll(glm::radians(piece.yaw_degrees))};
            for (std::uint32_t part = 0; part < models[k]->parts.size(); ++part)
                parts.push_back({fmt::format("{}_{}", piece.id, i), models[k], part, pose});
        }
    }
    return write_obj(file, parts);
}

}  // namespace diorama
