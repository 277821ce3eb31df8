#include "techniques/furniture/detail/file_order.h"

#include <algorithm>
#include <map>
#include <utility>

#include "techniques/geometry/detail/disjoint_sets.h"

namespace diorama {
namespace {

std::string_view without_number(std::string_view name) {
    const std::size_t bar = name.rfind('_');
    return bar == std::string_view::npos ? "" : name.substr(0, bar);
}

bool is_from_sweet_home(const std::vector<MeshGroup>& groups) {
    const auto is_numbered = [](const MeshGroup& group) {
        return !group.name.empty() && group.name.back() >= '0' && group.name.back() <= '9';
    };
    const auto is_its_own = [](const MeshGroup& group) {
        return group.name == "ground_1" || group.name.find("sweethome3d_") != std::string::npos ||
               (group.name.starts_with("wall_") && without_number(group.name).size() > 5 &&
                group.name.find_first_not_of("0123456789_", 4) == std::string::npos);
    };
    return std::ranges::all_of(groups, is_numbered) && std::ranges::any_of(groups, is_its_own);
}

/// Whether the groups from `first` up to `second` come once more from there.
bool is_repeated(std::span<const MeshGroup> groups, std::size_t first, std::size_t second) {
    const auto stem = [](const MeshGroup& group) { return without_number(group.name); };
    const std::size_t count = second - first;
    return second + count <= groups.size() &&
           std::ranges::equal(groups.subspan(first, count), groups.subspan(second, count), {}, stem, stem);
}

/// Between two groups of one name, a model ends where the least holds the file together.
std::vector<std::uint32_t> models_by_repeats(const RoomShells& room, std::span<const ShellContact> contacts) {
    const std::vector<Shell>& shells = room.shells();
    std::vector<int> ties(shells.size() + 1);  // Across the gap before each shell.
    for (const ShellContact& contact : contacts) {
        const int tie = static_cast<int>(1000 * contact.closeness) * (contact.touches ? 2 : 1);
        ties[contact.first + 1] += tie;
        ties[contact.second + 1] -= tie;
    }
    for (std::size_t i = 1; i < ties.size(); ++i) ties[i] += ties[i - 1];

    std::vector<std::uint32_t> model_of(shells.size());
    std::map<std::string_view, std::uint32_t> last_with;
    std::uint32_t start = 0;
    for (std::uint32_t shell = 0; shell < shells.size(); ++shell) {
        model_of[shell] = start;
        const std::string_view stem = without_number(room.name_of(shells[shell]));
        if (stem.empty()) continue;
        const std::uint32_t last = std::exchange(last_with.try_emplace(stem, shell).first->second, shell);
        if (last < start || shells[last].group == shells[shell].group) continue;
        start = shell;
        const bool is_copy = is_repeated(room.groups(), shells[last].group, shells[shell].group);
        for (std::uint32_t gap = shell; gap > last && !is_copy; --gap) {
            if (ties[gap] < ties[start] && shells[gap].group != shells[gap - 1].group) start = gap;
        }
        std::fill(model_of.begin() + start, model_of.begin() + shell + 1, start);
    }
    return model_of;
}

}  // namespace

FileOrder::FileOrder(const RoomShells& room, std::span<const ShellContact> contacts)
    : is_numbered(is_from_sweet_home(room.groups())),
      model_of(is_numbered ? models_by_repeats(room, contacts)
                           : std::vector<std::uint32_t>(room.shells().size())),
      run_of(room.shells().size()) {
    std::vector<std::vector<std::uint32_t>> later(run_of.size());
    for (const ShellContact& contact : contacts) {
        if (model_of[contact.first] == model_of[contact.second])
            later[contact.first].push_back(contact.second);
    }
    // A stretch is split wherever it falls apart without the rest of the file, until none does.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> open{{0, static_cast<std::uint32_t>(run_of.size())}};
    while (!open.empty()) {
        const auto [begin, end] = open.back();
        open.pop_back();
        DisjointSets sets(end - begin);
        for (std::uint32_t shell = begin; shell < end; ++shell) {
            run_of[shell] = begin;
            for (const std::uint32_t other : later[shell]) {
                if (other < end) sets.join(other - begin, shell - begin);
            }
        }
        std::uint32_t start = begin;
        for (std::uint32_t shell = begin + 1; shell < end; ++shell) {
            if (sets.root(shell - begin) != sets.root(start - begin))
                open.emplace_back(std::exchange(start, shell), shell);
        }
        if (start != begin) open.emplace_back(start, end);
    }
}

}  // namespace diorama
