#include "modes/placement/exhibits.h"

#include "core/words.h"

namespace diorama {

std::vector<Gallery::Exhibit> exhibits_of(const Catalogue& catalogue, std::string_view held) {
    std::vector<Gallery::Exhibit> exhibits;
    if (!catalogue.entries()) return exhibits;
    for (const CatalogueEntry& entry : *catalogue.entries()) {
        const bool in_hand = entry.id == held;
        exhibits.push_back({entry.id, entry.label, in_hand ? "put_away" : "pick " + as_word(entry.id), in_hand});
    }
    return exhibits;
}

Gallery::Reader exhibit_reader(const Catalogue& catalogue, const std::string& id) {
    // A copy of its own, which also lets the models go once they have been pictured.
    return [catalogue, id]() -> Result<std::vector<DrawItem>> {
        const auto item = Catalogue(catalogue).item(id, std::nullopt);
        if (!item) return item.error();
        std::vector<DrawItem> items;
        for (const Object& object : item->objects) {
            for (std::uint32_t part = 0; object.model && part < object.model->parts.size(); ++part)
                items.push_back({{}, object.model, part, object.pose, object.size});
        }
        return items;
    };
}

}  // namespace diorama
