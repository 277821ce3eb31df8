#include "sim/timeline/recorded_sources.h"

#include <algorithm>

#include "formats/character_model.h"
#include "formats/finish_json.h"
#include "formats/item_model.h"

namespace diorama {
namespace {

bool has_same_shape(const Model& a, const Model& b) {
    return a.positions == b.positions && a.indices == b.indices &&
           std::ranges::equal(a.parts, b.parts, {}, &Part::index_count, &Part::index_count);
}

}  // namespace

Result<ModelPtr> RecordedSources::item_model(const std::filesystem::path& file) {
    const ModelPtr* known = state_.models.find(file);
    if (replaying_ && known) return *known;

    auto model = read_shared_item_model(file);
    if (model && !replaying_ && (!known || !has_same_shape(**known, **model)))
        state_.news.emplace_back(recorded::ItemModel{file, *model});
    return model;
}

template <typename Value, typename Read>
Result<std::shared_ptr<const Value>> RecordedSources::read_once(ReadFiles<Value>& known,
                                                                const std::filesystem::path& file,
                                                                Read&& read) {
    std::error_code ignored;
    const auto written = std::filesystem::last_write_time(file, ignored);
    auto& [read_at, value] = known[file];
    if (value && read_at == written) return value;
    const Result<std::shared_ptr<const Value>> fresh = read();
    if (!fresh && !replaying_) return fresh.error();
    if (fresh) std::tie(read_at, value) = std::pair(written, *fresh);
    return value;
}

Result<std::shared_ptr<const CharacterModel>> RecordedSources::character_model(
    const std::filesystem::path& file) {
    return read_once(characters_, file, [&]() -> Result<std::shared_ptr<const CharacterModel>> {
        auto model = read_character_model(file);
        if (!model) return model.error();
        return std::make_shared<const CharacterModel>(std::move(*model));
    });
}

Result<TexturePtr> RecordedSources::image(const std::filesystem::path& file) {
    return read_once(images_, file, [&] { return read_paint_image(file); });
}

Result<Sources::OwnItems> RecordedSources::own_items(const std::function<Result<OwnItems>()>& update) {
    if (replaying_) {
        if (!state_.own_items) return fail("the recording holds no catalogue for this");
        return *state_.own_items;
    }
    auto own = update();
    if (own) state_.news.emplace_back(*own);
    return own;
}

bool RecordedSources::has_new_catalogue() const {
    return std::ranges::any_of(state_.news,
                               [](const auto& change) { return std::holds_alternative<OwnItems>(change); });
}

void RecordedSources::learn(const recorded::Change& change) {
    if (const auto* item = std::get_if<recorded::ItemModel>(&change))
        state_.models.put(item->file, item->model);
    if (const auto* own = std::get_if<OwnItems>(&change)) state_.own_items = *own;
}

}  // namespace diorama
