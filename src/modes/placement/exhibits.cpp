#include "modes/placement/exhibits.h"

#include "core/hasher.h"
#include "core/words.h"

namespace diorama {

std::vector<Gallery::Exhibit> exhibits_of(const Catalogue& catalogue, std::string_view held) {
    std::vector<Gallery::Exhibit> exhibits;
    if (!catalogue.entries()) return exhibits;
    for (const CatalogueEntry& entry : *catalogue.entries()) {
        const bool in_hand = entry.id == held;
        Hasher looks;
        looks.add(std::filesystem::hash_value(entry.model_file), entry.scale,
                  static_cast<float>(entry.unit.value_or(0)));
        for (const CatalogueMember& member : entry.members) looks.add(member.entry, member.pose);
        exhibits.push_back({entry.id, entry.label, in_hand ? "put_away" : "pick " + as_word(entry.id),
                            in_hand, entry.category, looks.value()});
    }
    return exhibits;
}

Gallery::Reader exhibit_reader(const Catalogue& catalogue, const std::string& id) {
    std::vector<std::pair<CatalogueEntry, Pose>> pieces;
    if (const CatalogueEntry* entry = catalogue.find(id)) {
        if (entry->members.empty()) pieces.emplace_back(*entry, Pose());
        for (const CatalogueMember& member : entry->members)
            pieces.emplace_back((*catalogue.entries())[member.entry], member.pose);
    }
    return [pieces]() -> Result<std::vector<DrawItem>> {
        if (pieces.empty()) return fail("it is no longer in the catalogue");
        std::vector<DrawItem> items;
        for (const auto& [entry, pose] : pieces) {
            const auto object = Catalogue::looks_of(entry);
            if (!object) return object.error();
            for (std::uint32_t part = 0; part < object->model->parts.size(); ++part)
                items.push_back({{}, object->model, part, pose, object->size});
        }
        return items;
    };
}

}  // namespace diorama
