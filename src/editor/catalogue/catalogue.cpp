#include "editor/catalogue/catalogue.h"

#include <algorithm>
#include <cassert>

#include "core/hinge.h"
#include "core/structure.h"
#include "core/words.h"
#include "editor/carving/detach.h"
#include "editor/catalogue/item_boxes.h"
#include "formats/furniture_library.h"
#include "formats/item_model.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

float longest_edge(const Aabb& bounds) {
    const vec3 size = bounds.size();
    return std::max({size.x, size.y, size.z});
}

/// The unit that its file states, or metres, centimetres or millimetres: the first that makes it a size that
/// furniture has.
double guess_item_unit(const Model& model) {
    const float longest = longest_edge(model.bounds);
    if (const double stated = model.stated_unit.value_or(0) * longest; stated >= 0.025 && stated <= 30)
        return *model.stated_unit;
    if (longest <= 12) return 1;
    return longest <= 400 ? 0.01 : 0.001;
}

/// Of a door or a window, as an entry of its own, and where it is in the frame.
std::optional<std::pair<CatalogueEntry, Pose>> leaf_of(const CatalogueEntry& entry) {
    if (!entry.fitting || entry.fitting->leaf_file.empty()) return std::nullopt;
    const CatalogueEntry leaf{
        .id = "leaf", .model_file = entry.fitting->leaf_file, .unit = entry.unit, .scale = entry.scale};
    return std::pair(leaf, Pose{entry.fitting->leaf_at * entry.scale});
}

}  // namespace

std::filesystem::path whole_path(const std::filesystem::path& path) {
    std::error_code unused;
    const std::filesystem::path whole = std::filesystem::absolute(path, unused).lexically_normal();
    return whole.has_filename() ? whole : whole.parent_path();
}

Catalogue::Catalogue(const std::filesystem::path& file, Sources& sources)
    : sources_(sources), built_in_(read_catalogue_file(file)), entries_(built_in_) {}

const CatalogueEntry* Catalogue::find(std::string_view id) const {
    if (!entries_) return nullptr;
    const auto found = std::ranges::find(*entries_, id, &CatalogueEntry::id);
    return found == entries_->end() ? nullptr : &*found;
}

PlacementRules Catalogue::rules_of(const World& world, ObjectId id) const {
    const Object& object = world[id];
    if (const CatalogueEntry* entry = find(object.item)) return entry->rules;
    if (is_carved(object)) return rules_for(object.carving->mounting);
    if (object.kind != Kind::group || object.children.empty()) return {};
    PlacementRules rules = rules_of(world, object.children.front());
    for (const ObjectId member : std::span(object.children).subspan(1))
        rules = common_rules(rules, rules_of(world, member));
    return rules;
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
        if (entry->fitting)
            item.objects[0].structure = std::make_shared<Structure>(Structure{Structure::Form::fitting});
        if (const auto leaf = leaf_of(*entry)) {
            auto object = object_for(leaf->first);
            if (!object) return object.error();
            object->item.clear();
            object->pose = leaf->second;
            if (entry->fitting->hinge) object->hinge = std::make_shared<Hinge>(Hinge{*entry->fitting->hinge});
            item.objects.push_back(std::move(*object));
        }
        return item;
    }

    const std::filesystem::path file = path_from_text(name);
    Loaded afresh;
    if (const Status read = read_model(file, afresh); !read) {
        std::error_code unused;
        if (file.has_extension() || is_library_piece(file) || std::filesystem::exists(file, unused))
            return read.error();
        if (!entries_) return entries_.error();
        std::vector<std::string_view> ids;
        for (const CatalogueEntry& entry : *entries_) ids.emplace_back(entry.id);
        return fail("'{}' is neither a catalogue item nor a model file{}", name, suggestion(name, ids));
    }
    if (is_library_piece(file)) unit = unit.value_or(1);
    auto object = object_of({.model_file = file, .unit = unit}, afresh);
    if (!object) return object.error();
    object->name = path_text(file.stem());
    return Item{object->name, {}, {*object}};
}

void Catalogue::forget_own_models() {
    for (const CatalogueEntry& entry : own_.items) models_.erase(entry.model_file);
}

Status Catalogue::read_model(const std::filesystem::path& file, Loaded& loaded) {
    if (loaded.model) return {};
    const bool built_in =
        built_in_ && std::ranges::any_of(*built_in_, [&](const CatalogueEntry& entry) {
            return entry.model_file == file || (entry.fitting && entry.fitting->leaf_file == file);
        });
    auto model = built_in ? read_shared_item_model(file) : sources_.item_model(file);
    if (!model) return model.error();
    loaded.model = std::move(*model);
    return {};
}

Result<Object> Catalogue::object_of(const CatalogueEntry& entry, Loaded& loaded) {
    const auto scale = static_cast<float>(entry.unit.value_or(guess_item_unit(*loaded.model)) * entry.scale);
    if (const float longest = longest_edge(loaded.model->bounds) * scale; longest < 0.001F || longest > 100) {
        return fail("{}: it would be {:g} m long, and an item is 1 mm to 100 m; give its unit=",
                    path_text(entry.model_file), longest);
    }
    if (entry.boxes.empty() && loaded.fitted.empty())
        loaded.fitted = fitted_boxes(*loaded.model, BoxFit::shape);
    Object object;
    object.kind = Kind::model;
    object.size = vec3(scale);
    object.boxes = entry.boxes.empty() ? scaled_boxes(loaded.fitted, object.size) : entry.boxes;
    object.model = loaded.model;
    object.model_file = whole_path(entry.model_file);
    return object;
}

std::function<Result<std::vector<DrawItem>>()> Catalogue::reader_of(std::string_view id) const {
    std::vector<std::pair<CatalogueEntry, Pose>> pieces;
    if (const CatalogueEntry* entry = find(id)) {
        if (entry->members.empty()) pieces.emplace_back(*entry, Pose());
        if (const auto leaf = leaf_of(*entry)) pieces.push_back(*leaf);
        for (const CatalogueMember& member : entry->members)
            pieces.emplace_back((*entries_)[member.entry], member.pose);
    }
    for (auto& [entry, pose] : pieces) entry.boxes.resize(1);  // So that none are fitted.
    return [pieces]() -> Result<std::vector<DrawItem>> {
        if (pieces.empty()) return fail("it is no longer in the catalogue");
        std::vector<DrawItem> items;
        for (const auto& [entry, pose] : pieces) {
            auto model = read_shared_item_model(entry.model_file);
            if (!model) return model.error();
            Loaded afresh{std::move(*model)};
            const auto object = object_of(entry, afresh);
            if (!object) return object.error();
            for (std::uint32_t part = 0; part < object->model->parts.size(); ++part)
                items.push_back({{}, object->model, part, pose, object->size});
        }
        return items;
    };
}

Result<Object> Catalogue::object_for(const CatalogueEntry& entry) {
    if (entry.members.empty()) {
        if (const Status read = read_model(entry.model_file, models_[entry.model_file]); !read)
            return read.error();
    }
    auto object = entry.members.empty() ? object_of(entry, models_[entry.model_file]) : Object{};
    if (!object) return object;
    object->name = object->item = entry.id;
    object->mass = entry.mass * entry.scale * entry.scale * entry.scale;
    return object;
}

Status Catalogue::check_own(const CatalogueFile& own) {
    // What the reader would refuse is never written.
    const auto too_large = [](const Obb& box) {
        const vec3 reach = glm::max(glm::abs(box.pose.position), box.half_size * 2.0F);
        return glm::any(glm::greaterThan(reach, vec3(largest_item)));
    };
    Error large = fail("a box is at most {0} m long, and {0} m from its item", largest_item);
    for (const auto& [id, edit] : own.edits) {
        if (std::ranges::any_of(edit.boxes, too_large)) return large;
    }
    for (const CatalogueEntry& entry : own.items) {
        if (std::ranges::any_of(entry.boxes, too_large)) return large;
        if (Status named = check_name_text(entry.id); !named) return named;
    }
    return {};
}

Status Catalogue::adopt(const std::filesystem::path& file,
                        const std::function<Result<CatalogueFile>()>& update) {
    if (!built_in_) return built_in_.error();
    const auto own = sources_.own_items([&]() -> Result<Sources::OwnItems> {
        auto items = update();
        if (!items) return items.error();
        return Sources::OwnItems{std::make_shared<const CatalogueFile>(std::move(*items)), file};
    });
    if (!own) return own.error();
    own_ = *own->items;
    own_file_ = own->file;
    merge_entries();
    return {};
}

void Catalogue::merge_entries() {
    std::vector<CatalogueEntry> entries = *built_in_;
    // The user's item may be older than the built-in one of its id, and scenes name it by that id.
    for (CatalogueEntry& entry : entries) {
        while (std::ranges::find(own_.items, entry.id, &CatalogueEntry::id) != own_.items.end())
            entry.id.insert(0, "built_in_");
    }
    for (CatalogueEntry entry : own_.items) {
        for (CatalogueMember& member : entry.members) member.entry += built_in_->size();
        entries.push_back(std::move(entry));
    }
    for (const CatalogueEntry& entry : of_level_->items) {
        if (entry.members.empty() &&
            std::ranges::find(entries, entry.id, &CatalogueEntry::id) == entries.end())
            entries.push_back(entry);
    }
    for (CatalogueEntry& entry : entries) {
        const auto edit = edit_of(entry.id);
        if (!edit) continue;
        entry.rules = edit->rules;
        if (!entry.members.empty()) continue;
        entry.scale = edit->scale;
        entry.boxes = edit->boxes.empty() ? scaled_boxes(entry.boxes, vec3(entry.scale)) : edit->boxes;
    }
    entries_ = std::move(entries);
    folder_doubts_.clear();
    ++revision_;
}

void Catalogue::set_level_items(std::shared_ptr<const CatalogueFile> items) {
    const auto is_empty = [](const CatalogueFile& file) { return file.items.empty() && file.edits.empty(); };
    if (!built_in_ || items == of_level_ || (is_empty(*items) && is_empty(*of_level_))) return;
    of_level_ = std::move(items);
    merge_entries();
}

std::optional<ItemEdit> Catalogue::edit_of(const std::string& id) const {
    if (const auto edit = own_.edits.find(id); edit != own_.edits.end()) return edit->second;
    const auto edit = of_level_->edits.find(id);
    // An item of the user's that only shares the id is another model.
    if (edit == of_level_->edits.end() ||
        std::ranges::find(own_.items, id, &CatalogueEntry::id) != own_.items.end())
        return std::nullopt;
    return edit->second;
}

CatalogueFile Catalogue::excerpt(const std::set<std::string>& ids) const {
    CatalogueFile file;
    for (const std::string& id : ids) {
        if (const auto edit = edit_of(id)) file.edits.emplace(id, *edit);
        for (const CatalogueFile* source : {&own_, of_level_.get()}) {
            const auto entry = std::ranges::find(source->items, id, &CatalogueEntry::id);
            if (entry == source->items.end()) continue;
            if (entry->members.empty()) file.items.push_back(*entry);
            break;
        }
    }
    return file;
}

Status Catalogue::open_own(const std::filesystem::path& file) {
    assert(file.is_absolute());
    return adopt(file, [&]() -> Result<CatalogueFile> {
        std::error_code unused;
        auto own = std::filesystem::exists(file, unused) ? read_own_catalogue(file) : CatalogueFile{};
        if (!own) return own;
        if (const Status fit = check_own(*own); !fit) return fit.error();
        return own;
    });
}

Status Catalogue::save_own(const std::filesystem::path& file) {
    assert(file.is_absolute());
    return adopt(file, [&]() -> Result<CatalogueFile> {
        if (std::error_code unused; std::filesystem::exists(file, unused)) {
            // Only a catalogue of the user's own is written over.
            auto old = read_own_catalogue(file);
            if (!old) return old;
            if (const Status fit = check_own(*old); !fit) return fit.error();
        }
        if (const Status written = write_own_catalogue(file, own_); !written) return written.error();
        return own_;
    });
}

Status Catalogue::change_own(const std::function<Status(CatalogueFile&)>& change) {
    return adopt(own_file_, [&]() -> Result<CatalogueFile> {
        std::error_code unused;
        auto own = std::filesystem::exists(own_file_, unused) ? read_own_catalogue(own_file_) : own_;
        if (!own) return own;
        Status status = change(*own);
        if (status) status = check_own(*own);
        if (status && !own_file_.empty()) status = write_own_catalogue(own_file_, *own);
        if (!status) return status.error();
        return own;
    });
}

}  // namespace diorama
