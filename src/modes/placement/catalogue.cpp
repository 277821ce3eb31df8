#include "modes/placement/catalogue.h"

#include <algorithm>

#include "core/words.h"
#include "formats/item_model.h"
#include "formats/text_file.h"
#include "techniques/placement/box_fit.h"

namespace diorama {
namespace {

float longest_edge(const Aabb& bounds) {
    const vec3 size = bounds.size();
    return std::max({size.x, size.y, size.z});
}

/// Metres, centimetres or millimetres: the first that makes it a size that furniture has.
double guess_item_unit(const Model& model) {
    const float longest = longest_edge(model.bounds);
    if (longest <= 12) return 1;
    return longest <= 400 ? 0.01 : 0.001;
}

std::vector<Obb> boxes_for(const Model& model, float scale) {
    constexpr std::size_t most_boxes = 16;
    std::vector<Obb> boxes;
    if (model.parts.size() > most_boxes) {
        boxes = fit_boxes(model.mesh(), most_boxes);
    } else {
        for (const Part& part : model.parts) {
            for (const Obb& box : fit_boxes(model.mesh(part), most_boxes / model.parts.size()))
                boxes.push_back(box);
        }
    }
    for (Obb& box : boxes) box = {{box.pose.position * scale}, box.half_size * scale};
    return boxes;
}

Result<Object> model_object(const std::filesystem::path& file, std::optional<double> unit,
                            std::vector<Obb> boxes) {
    auto read = read_item_model(file);
    if (!read) return read.error();
    const auto scale = static_cast<float>(unit.value_or(guess_item_unit(read->model)));
    if (const float longest = longest_edge(read->model.bounds) * scale; longest < 0.001F || longest > 100) {
        return fail("{}: it would be {:g} m long, and an item is 1 mm to 100 m; give its unit=",
                    path_text(file), longest);
    }
    Object object;
    object.kind = Kind::model;
    object.size = vec3(scale);
    object.boxes = boxes.empty() ? boxes_for(read->model, scale) : std::move(boxes);
    object.model = std::make_shared<const Model>(std::move(read->model));
    std::error_code unused;
    object.model_file = std::filesystem::absolute(file, unused).lexically_normal();
    return object;
}

}  // namespace

const CatalogueEntry* Catalogue::find(std::string_view id) const {
    if (!entries_) return nullptr;
    const auto found = std::find_if(entries_->begin(), entries_->end(),
                                    [&](const CatalogueEntry& entry) { return entry.id == id; });
    return found == entries_->end() ? nullptr : &*found;
}

Result<Item> Catalogue::item(const std::string& name, std::optional<double> unit) {
    if (const CatalogueEntry* entry = find(name)) {
        if (unit) return fail("unit= is for files, and '{}' is in the catalogue", name);
        auto root = object_for(*entry);
        if (!root) return root.error();
        Item item{entry->label, entry->rules, {std::move(*root)}};
        for (const CatalogueMember& member : entry->members) {
            auto object = object_for((*entries_)[member.entry]);
            if (!object) return object.error();
            object->pose = member.pose;
            item.objects.push_back(std::move(*object));
        }
        return item;
    }

    const std::filesystem::path file = path_from_text(name);
    if (std::error_code unused; !file.has_extension() && !std::filesystem::exists(file, unused)) {
        if (!entries_) return entries_.error();
        std::vector<std::string_view> ids;
        for (const CatalogueEntry& entry : *entries_) ids.emplace_back(entry.id);
        return fail("'{}' is neither a catalogue item nor an OBJ file{}", name, suggestion(name, ids));
    }
    auto object = model_object(file, unit, {});
    if (!object) return object.error();
    object->name = path_text(file.stem());
    return Item{object->name, {}, {*object}};
}

Result<Object> Catalogue::object_for(const CatalogueEntry& entry) {
    if (const auto known = objects_.find(entry.id); known != objects_.end()) return known->second;
    auto object = entry.members.empty() ? model_object(entry.model_file, 1, entry.boxes) : Object{};
    if (!object) return object;
    object->name = object->item = entry.id;
    object->mass = entry.mass;
    objects_.emplace(entry.id, *object);
    return object;
}

}  // namespace diorama
