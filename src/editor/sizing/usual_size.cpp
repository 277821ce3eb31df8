#include "editor/sizing/usual_size.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "editor/wording/lexicon.h"

namespace diorama {
namespace {

struct UsualSize {
    std::string_view word;
    bool by_height = false;  ///< Else by its longer level edge.
    float least = 0;
    float typical = 0;
    float most = 0;
};

constexpr std::array<UsualSize, 27> usual_sizes{{
    {"sofa", false, 1.3F, 2.1F, 4.5F},      {"couch", false, 1.3F, 2.1F, 4.5F},
    {"bed", false, 1.7F, 2.1F, 3.2F},       {"bathtub", false, 1.25F, 1.7F, 2.6F},
    {"bench", false, 0.7F, 1.3F, 4},        {"microwave", false, 0.4F, 0.5F, 0.8F},
    {"chair", true, 0.62F, 0.88F, 1.5F},    {"armchair", true, 0.62F, 0.88F, 1.5F},
    {"stool", true, 0.3F, 0.6F, 1.2F},      {"table", true, 0.36F, 0.75F, 1.2F},
    {"desk", true, 0.6F, 0.75F, 1.7F},      {"wardrobe", true, 1.4F, 2, 3},
    {"bookcase", true, 0.95F, 1.8F, 3},     {"bookshelf", true, 0.7F, 1.8F, 3},
    {"fridge", true, 0.75F, 1.8F, 2.3F},    {"refrigerator", true, 0.75F, 1.8F, 2.3F},
    {"stove", true, 0.6F, 0.9F, 2.5F},      {"cooker", true, 0.6F, 0.9F, 1.6F},
    {"dishwasher", true, 0.55F, 0.85F, 1},  {"washer", true, 0.6F, 0.85F, 1.3F},
    {"dryer", true, 0.6F, 0.85F, 1.3F},     {"toilet", false, 0.5F, 0.68F, 1},
    {"door", true, 1.7F, 2.05F, 4},         {"doorway", true, 1.7F, 2.05F, 4},
    {"piano", true, 0.7F, 1.2F, 2},         {"dresser", true, 0.6F, 0.9F, 2.3F},
    {"sideboard", true, 0.55F, 0.8F, 2.3F},
}};

/// With one of these, it is not the piece itself: a table lamp, a sofa cushion, a doll's chair.
constexpr std::array<std::string_view, 33> other_things{
    "lamp", "light", "cushion", "pillow", "toy",  "doll", "mini",   "child",   "kid",     "kids",   "baby",
    "dog",  "cat",   "pet",     "coffee", "side", "leg",  "top",    "cloth",   "paper",   "brush",  "handle",
    "knob", "mat",   "fan",     "clock",  "hair", "hood", "corner", "ottoman", "cabinet", "drawer", "set"};

/// A factor that a modeller or a unit would give, if one fits.
float factor_for(const UsualSize& usual, float measure) {
    constexpr std::array round_factors{0.001F, 0.01F, 0.0254F, 0.1F,   0.3048F,
                                       0.5F,   2.0F,  10.0F,   100.0F, 1000.0F};
    const float exact = usual.typical / measure;
    const float round =
        std::ranges::min(round_factors, {}, [&](float each) { return std::abs(std::log(each / exact)); });
    return round * measure >= usual.least && round * measure <= usual.most ? round : exact;
}

}  // namespace

std::optional<SizeDoubt> doubt_size(std::string_view name, vec3 size) {
    const std::string words = " " + plain_words(name) + " ";
    const auto has = [&](std::string_view word) {
        return words.find(fmt::format(" {} ", word)) != std::string::npos;
    };
    if (std::ranges::any_of(other_things, has)) return std::nullopt;
    std::optional<SizeDoubt> doubt;
    for (const UsualSize& usual : usual_sizes) {
        if (!has(usual.word)) continue;
        const float measure = usual.by_height ? size.y : std::max(size.x, size.z);
        if (measure <= 0 || (measure >= usual.least && measure <= usual.most)) return std::nullopt;
        if (doubt) continue;
        doubt = {fmt::format("This {} is {:.3g} m {}, and most are {} to {} m.", usual.word, measure,
                             usual.by_height ? "high" : "long", usual.least, usual.most),
                 factor_for(usual, measure)};
    }
    return doubt;
}

bool has_usual_size(std::string_view name) {
    return doubt_size(name, vec3(1e-4F)).has_value();
}

std::optional<float> common_factor(std::span<const NamedSize> models) {
    const auto usual_at = [&](float factor) {
        return std::ranges::count_if(
            models, [&](const NamedSize& model) { return !doubt_size(model.name, model.size * factor); });
    };
    std::vector<float> factors;
    for (const NamedSize& model : models) {
        if (const auto doubt = doubt_size(model.name, model.size)) factors.push_back(doubt->factor);
    }
    if (factors.size() < 2 || 2 * factors.size() <= models.size()) return std::nullopt;
    const float best = std::ranges::max(factors, {}, [&](float factor) {
        return std::pair(usual_at(factor), std::ranges::count(factors, factor));
    });
    return 4 * usual_at(best) >= 3 * std::ssize(models) ? std::optional(best) : std::nullopt;
}

}  // namespace diorama
