#include "carving/furnished_flat.h"

#include <map>

#include "editor/world_drawing.h"

namespace diorama::test {

std::vector<FlatBlock> furnished_flat() {
    std::vector<FlatBlock> all{
        {"floor", "floor", "boards", {{-4.1F, -0.1F, -2.1F}, {3.1F, 0, 2.1F}}},
        {"ceiling", "ceiling", "plaster", {{-4.1F, 2.5F, -2.1F}, {3.1F, 2.6F, 2.1F}}},
        {"wall", "north", "plaster", {{-4.1F, 0, -2.1F}, {3.1F, 2.5F, -2}}},
        {"wall", "south", "plaster", {{-4.1F, 0, 2}, {3.1F, 2.5F, 2.1F}}},
        {"wall", "west", "plaster", {{-4.1F, 0, -2}, {-4, 2.5F, 2}}},
        {"wall", "east", "plaster", {{3, 0, -2}, {3.1F, 2.5F, 2}}},
        {"wall", "long", "plaster", {{0, 0, -2}, {0.1F, 2.5F, 0.45F}}},
        {"wall", "short", "plaster", {{0, 0, 1.45F}, {0.1F, 2.5F, 2}}},
        {"wall", "lintel", "plaster", {{0, 2.1F, 0.45F}, {0.1F, 2.5F, 1.45F}}},
        {"frame", "left", "wood", {{-0.01F, 0, 0.45F}, {0.11F, 2.05F, 0.5F}}},
        {"frame", "right", "wood", {{-0.01F, 0, 1.4F}, {0.11F, 2.05F, 1.45F}}},
        {"frame", "head", "wood", {{-0.01F, 2.05F, 0.45F}, {0.11F, 2.1F, 1.45F}}},
        {"leaf", "panel", "wood", {{0, 0.005F, 0.503F}, {0.04F, 2.047F, 1.397F}}},
        {"leaf", "inner", "steel", {{-0.05F, 1, 0.55F}, {0, 1.03F, 0.68F}}},
        {"leaf", "outer", "steel", {{0.04F, 1, 0.55F}, {0.09F, 1.03F, 0.68F}}},
        {"bed", "board", "wood", {{-3, 0, -2}, {-1.5F, 1, -1.94F}}},
        {"bed", "base", "wood", {{-3, 0, -1.94F}, {-1.5F, 0.3F, 0.06F}}},
        {"bed", "soft", "cloth", {{-2.97F, 0.3F, -1.94F}, {-1.53F, 0.5F, 0.03F}}},
        {"bed", "cover", "wool", {{-2.98F, 0.5F, -1.4F}, {-1.52F, 0.55F, 0.04F}}},
        {"bed", "his", "cloth", {{-2.9F, 0.5F, -1.9F}, {-2.3F, 0.62F, -1.5F}}},
        {"bed", "hers", "cloth", {{-2.2F, 0.5F, -1.9F}, {-1.6F, 0.62F, -1.5F}}},
        {"nightstand", "body", "wood", {{-3.45F, 0, -2}, {-3, 0.5F, -1.6F}}},
        {"nightstand", "pull", "steel", {{-3.27F, 0.38F, -1.6F}, {-3.17F, 0.4F, -1.58F}}},
        {"lamp", "foot", "steel", {{-3.3F, 0.5F, -1.88F}, {-3.16F, 0.52F, -1.74F}}},
        {"lamp", "stem", "steel", {{-3.24F, 0.52F, -1.82F}, {-3.22F, 0.75F, -1.8F}}},
        {"lamp", "shade", "cloth", {{-3.33F, 0.75F, -1.91F}, {-3.13F, 0.92F, -1.71F}}},
        {"picture", "mount", "wood", {{-4, 1.2F, 0}, {-3.97F, 1.8F, 0.8F}}},
        {"picture", "canvas", "cloth", {{-3.97F, 1.25F, 0.05F}, {-3.968F, 1.75F, 0.75F}}},
        {"pendant", "rose", "steel", {{1.45F, 2.47F, -0.05F}, {1.55F, 2.5F, 0.05F}}},
        {"pendant", "cord", "steel", {{1.495F, 2.1F, -0.005F}, {1.505F, 2.47F, 0.005F}}},
        {"pendant", "bell", "cloth", {{1.3F, 1.9F, -0.2F}, {1.7F, 2.1F, 0.2F}}},
        {"rug", "pile", "wool", {{0.8F, 0, -1.8F}, {2.8F, 0.01F, -0.3F}}}};
    const auto add_legs = [&](const std::string& object, const Aabb& box) {
        for (int leg = 0; leg < 4; ++leg) {
            const vec3 foot{leg % 2 == 0 ? box.min.x : box.max.x - 0.04F, box.min.y,
                            leg < 2 ? box.min.z : box.max.z - 0.04F};
            all.push_back({object,
                           fmt::format("post{}", leg),
                           "wood",
                           {foot, {foot.x + 0.04F, box.max.y, foot.z + 0.04F}}});
        }
    };
    add_legs("table", {{1.2F, 0.01F, -1.7F}, {2.4F, 0.71F, -1}});
    all.push_back({"table", "top", "wood", {{1.15F, 0.71F, -1.75F}, {2.45F, 0.75F, -0.95F}}});
    // It is pushed under the table until its back touches.
    add_legs("chair", {{1.6F, 0.01F, -1.33F}, {2, 0.42F, -0.91F}});
    all.push_back({"chair", "seat", "wood", {{1.6F, 0.42F, -1.33F}, {2, 0.46F, -0.91F}}});
    all.push_back({"chair", "rest", "wood", {{1.6F, 0.46F, -0.95F}, {2, 0.9F, -0.91F}}});
    return all;
}

std::string flat_obj(const std::vector<FlatBlock>& blocks, const FlatExport& how) {
    std::string text = "mtllib flat.mtl\n";
    std::map<std::array<float, 3>, int> known;
    int count = 0;
    int number = 0;
    for (const FlatBlock& block : blocks) {
        const bool is_building =
            block.object == "wall" || block.object == "floor" || block.object == "ceiling";
        ++number;
        if (how.grouping == Grouping::by_object) text += fmt::format("o {}\n", block.object);
        if (how.grouping == Grouping::by_part) text += fmt::format("g Cube.{:03}\n", number);
        if (how.grouping == Grouping::by_material) text += fmt::format("g {}\n", block.material);
        if (how.grouping == Grouping::sweet_home) {
            const std::string stem =
                is_building ? fmt::format("{}_{}", block.object == "wall" ? "wall" : "room", number)
                            : block.part;
            text += fmt::format("g {}_{}\n", stem, number);
        }
        text += fmt::format("usemtl {}\n", block.material);
        const auto vertex = [&](int corner) {
            const vec3 at =
                glm::mix(block.box.min, block.box.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
            const auto [entry, is_new] = known.try_emplace({at.x, at.y, at.z}, count + 1);
            if (how.welded && !is_new) return entry->second;
            const vec3 turned = yaw_pitch_roll(how.yaw) * at;
            text += fmt::format("v {} {} {}\n", turned.x, turned.y, turned.z);
            return ++count;
        };
        constexpr std::array<std::array<int, 4>, 6> faces{
            {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
        for (const auto& face : faces) {
            const std::array corners{vertex(face[0]), vertex(face[1]), vertex(face[2]), vertex(face[3])};
            text += fmt::format("f {} {} {} {}\n", corners[0], corners[1], corners[2], corners[3]);
        }
    }
    return text;
}

void InFlat::open(const FlatExport& how) {
    std::string materials;
    for (const char* name : {"boards", "plaster", "wood", "steel", "cloth", "wool"})
        materials += fmt::format("newmtl {}\nKd 0.5 0.4 0.3\n", name);
    folder.write("flat.mtl", materials);
    folder.write("flat.obj", flat_obj(blocks, how));
    frame = yaw_pitch_roll(how.yaw);
    run("load {} unit=1 up=y\nspawn at={}", file("flat.obj"), as_word(frame * vec3(-2, 0, 1.2F)));
}

void InFlat::export_again(const FlatExport& how, double unit) {
    const auto path = folder.write("flat.obj", flat_obj(blocks, how));
    ASSERT_TRUE(session.replace_room(*load_room(path, {unit, UpAxis::y})));
}

std::string InFlat::ray(vec3 from, vec3 direction) const {
    return fmt::format("from={} dir={}", as_word(frame * from), as_word(frame * direction));
}

float InFlat::distance(vec3 from, vec3 direction) const {
    return world().ray({frame * from, frame * direction}, 100).distance;
}

Aabb InFlat::truth(std::string_view object) const {
    Aabb bounds;
    for (const FlatBlock& block : blocks) {
        if (block.object == object) bounds.add(block.box);
    }
    return bounds;
}

Aabb InFlat::drawn_bounds(std::string_view name) const {
    const Object& object = *world().find(name);
    Aabb bounds;
    for (const vec3 position : object.model->positions)
        bounds.add(glm::conjugate(frame) * object.pose.point(position * object.size));
    return bounds;
}

void InFlat::expect_is(std::string_view name, std::string_view object) const {
    SCOPED_TRACE(object);
    ASSERT_TRUE(world().find(name));
    EXPECT_LT(glm::distance(drawn_bounds(name).min, truth(object).min), 0.001F);
    EXPECT_LT(glm::distance(drawn_bounds(name).max, truth(object).max), 0.001F);
    EXPECT_EQ(world().find(name)->model->mesh().triangle_count(),
              12 * std::ranges::count(blocks, object, &FlatBlock::object));
}

std::vector<std::array<long, 3>> InFlat::picture() const {
    Frame drawn;
    draw_world(drawn, world(), 1);
    std::vector<std::array<long, 3>> corners;
    for (const DrawItem& item : drawn.items) {
        if (world()[item.object].generated) continue;
        for (const std::uint32_t index : item.model->mesh(item.model->parts[item.part]).indices) {
            const vec3 at =
                glm::conjugate(frame) * item.pose.point(item.model->positions[index] * item.scale) * 1000.0F +
                0.17F;
            corners.push_back({std::lround(at.x), std::lround(at.y), std::lround(at.z)});
        }
    }
    std::ranges::sort(corners);
    return corners;
}

}  // namespace diorama::test
