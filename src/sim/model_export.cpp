#include "sim/model_export.h"

#include <algorithm>
#include <map>

#include "core/hinge.h"
#include "core/painted_part.h"
#include "editor/world_drawing.h"

namespace diorama {
namespace {

ExportedPart exported_part(const std::string& name, const DrawItem& item) {
    if (!item.finish) return {name, item.model, item.part, item.pose, item.scale, item.color};
    const PaintedPart painted =
        painted_part(*item.model, item.model->parts[item.part], *item.finish, item.scale);
    Model model = *painted.model;
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
        if (item.color && !painted.is_paint[i]) model.materials[i].color = *item.color;
    }
    return {name, std::make_shared<const Model>(std::move(model)), 0, item.pose, item.scale};
}

/// A model file has no hinges, so a leaf's name says that it is one. `find_door_leaves` reads that.
std::string exported_name(const Object& object) {
    if (object.kind == Kind::part) return object.model->parts[object.part].name;
    if (!object.hinge) return object.name;
    return object.name + (object.hinge->angle() > 0 ? ".door_opens_left" : ".door_opens_right");
}

}  // namespace

ExportedObjects exported_objects(const World& world) {
    // Only the names that differ from their objects' can come twice.
    constexpr std::size_t unmet = SIZE_MAX;
    std::map<std::string, std::size_t> shared_names;
    for (const Trait trait : {Trait::part, Trait::hinged}) {
        for (const ObjectId id : world.ids_with(trait)) shared_names.emplace(exported_name(world[id]), unmet);
    }

    ExportedObjects objects;
    using Numbered = std::pair<std::size_t, const Object*>;
    std::vector<Numbered> shown;
    std::vector<DrawItem> items;
    for (const Object* object : world.objects()) {
        items.clear();
        if (!object->generated) add_draw_items(*object, object->pose, items);
        if (items.empty()) continue;
        const auto shared = shared_names.find(exported_name(*object));
        if (shared != shared_names.end() && shared->second == unmet) shared->second = objects.count++;
        shown.emplace_back(shared != shared_names.end() ? shared->second : objects.count++, object);
    }
    std::ranges::stable_sort(shown, {}, &Numbered::first);
    objects.parts_of = [shown = std::move(shown)](std::size_t index) {
        std::vector<ExportedPart> parts;
        for (auto each = std::ranges::lower_bound(shown, index, {}, &Numbered::first);
             each != shown.end() && each->first == index; ++each) {
            std::vector<DrawItem> drawn;
            add_draw_items(*each->second, each->second->pose, drawn);
            for (const DrawItem& item : drawn)
                parts.push_back(exported_part(exported_name(*each->second), item));
        }
        return parts;
    };
    return objects;
}

}  // namespace diorama
