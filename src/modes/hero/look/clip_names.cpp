#include "modes/hero/look/clip_names.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace diorama {
namespace {

using NameWords = std::vector<std::string>;
using Stems = std::initializer_list<std::string_view>;

/// `running` and `playerrun` are forms of `run`, and `runner` is none.
bool is_form_of(std::string_view word, std::string_view stem) {
    const Stems endings{"",     "s",    "e",    "ing",   "ning",  "ging",
                        "ting", "ming", "ward", "wards", "cycle", "loop"};
    const std::size_t at = word.rfind(stem);
    constexpr std::size_t shortest_prefix = 4;
    return at != std::string_view::npos && (at == 0 || at >= shortest_prefix) &&
           std::ranges::count(endings, word.substr(at + stem.size())) > 0;
}

std::optional<int> place_among(std::string_view word, Stems stems) {
    const auto* found =
        std::ranges::find_if(stems, [&](std::string_view stem) { return is_form_of(word, stem); });
    return found == stems.end() ? std::nullopt : std::optional(static_cast<int>(found - stems.begin()));
}

struct RoleWords {
    Stems wanted;  ///< The best first.
    Stems welcome;
    Stems barred;
};

/// Lower is better: `Walk` beats `Walk_Injured`, and `Walk_Backwards` is no walk at all.
std::optional<int> cost_of(const NameWords& words, const RoleWords& role) {
    const Stems other_moves{"back",  "bwd",    "strafe", "left",  "right", "side", "crouch",
                            "swim",  "sit",    "lie",    "lying", "die",   "dead", "death",
                            "climb", "attack", "turn",   "wall",  "stop",  "slide"};
    const Stems fillers{"loop",     "cycle",   "forward", "fwd",   "normal",
                        "standard", "default", "in",      "place", "anim"};
    // The better word is worth more than one stray word, and less than two.
    constexpr int filler_cost = 1;
    constexpr int stray_cost = 10;
    constexpr int worse_word_cost = 15;
    std::optional<int> best;
    int cost = 0;
    for (const std::string& word : words) {
        if (place_among(word, other_moves) || place_among(word, role.barred)) return std::nullopt;
        const auto place = place_among(word, role.wanted);
        if (place && (!best || *place < *best)) best = place;
        if (place || place_among(word, role.welcome)) continue;
        const bool is_filler = word.size() == 1 || std::isdigit(static_cast<unsigned char>(word[0])) != 0 ||
                               place_among(word, fillers);
        cost += is_filler ? filler_cost : stray_cost;
    }
    return best ? std::optional(cost + worse_word_cost * *best) : std::nullopt;
}

std::optional<std::size_t> best_for(std::span<const NameWords> clips, const RoleWords& role) {
    std::optional<std::pair<int, std::size_t>> best;
    for (std::size_t i = 0; i < clips.size(); ++i) {
        if (const auto cost = cost_of(clips[i], role); cost && (!best || *cost < best->first))
            best = {*cost, i};
    }
    return best ? std::optional(best->second) : std::nullopt;
}

}  // namespace

NameWords words_of_name(std::string_view name) {
    NameWords words;
    unsigned char last = ' ';
    for (const unsigned char letter : name) {
        const bool begins = std::isalnum(last) == 0 ||
                            (std::isdigit(last) == 0) != (std::isdigit(letter) == 0) ||
                            (std::islower(last) != 0 && std::isupper(letter) != 0);
        last = letter;
        if (std::isalnum(letter) == 0) continue;
        if (begins) words.emplace_back();
        words.back() += static_cast<char>(std::tolower(letter));
    }
    return words;
}

ClipPlaces match_clip_names(std::span<const std::string> names) {
    std::vector<NameWords> clips;
    for (const std::string& name : names) clips.push_back(words_of_name(name));
    // A word in every name is the rig's, as in `Runner|Idle`.
    for (const std::string& word : clips.size() > 2 ? clips[0] : NameWords()) {
        if (!std::ranges::all_of(clips,
                                 [&](const NameWords& words) { return std::ranges::count(words, word) > 0; }))
            continue;
        for (NameWords& words : clips) words.erase(std::ranges::find(words, word));
    }

    const Stems airborne{"jump", "fall", "land", "air"};
    ClipPlaces found{best_for(clips, {{"idle", "stand", "breath", "wait", "survey"},
                                      {},
                                      {"jump", "fall", "land", "air", "walk", "jog", "run", "sprint", "up"}}),
                     best_for(clips, {{"walk"}, {}, airborne}),
                     best_for(clips, {{"trot", "jog"}, {}, airborne}),
                     best_for(clips, {{"run", "sprint", "gallop", "dash"}, {}, airborne}),
                     best_for(clips, {{"jump", "fall", "air", "leap"},
                                      {"idle", "loop", "mid"},
                                      {"land", "end", "anticipation", "prepare"}}),
                     best_for(clips, {{"land"}, {"jump", "air"}, {}})};
    const auto sprint = best_for(clips, {{"sprint"}, {}, airborne});
    if (sprint && !found.of(ClipRole::trot) && sprint != found.of(ClipRole::run))
        found.of(ClipRole::trot) = std::exchange(found.of(ClipRole::run), sprint);
    return found;
}

}  // namespace diorama
