#include "formats/obj/grouping.h"

#include <algorithm>
#include <set>

#include "formats/obj/statements.h"

namespace diorama::obj {
namespace {

/// An object and a group in it. Either may be empty.
using Owner = std::pair<std::string, std::string>;

/// Numbers keys in the order in which they first come.
template <typename Key>
struct Numbering {
    std::map<Key, std::uint32_t> numbers;
    std::vector<Key> keys;

    std::uint32_t of(const Key& key) {
        const auto [entry, added] = numbers.try_emplace(key, static_cast<std::uint32_t>(keys.size()));
        if (added) keys.push_back(key);
        return entry->second;
    }
};

std::string part_name_in(std::string_view rest) {
    const std::string_view name = name_in(rest);
    const bool was_quoted = name.data() != rest.data();
    if (was_quoted) return std::string(name);
    std::string words;
    std::string_view unread = before_tight_comment(name);
    while (!unread.empty()) words.append(words.empty() ? "" : " ").append(take_word(unread));
    return words;
}

/// The labels in force at one place in the file.
struct LabelState {
    Owner owner;
    Mention material;
    std::optional<std::uint32_t> owner_number;  ///< Given at its first face.
    std::optional<std::uint32_t> material_number;
    std::uint32_t smoothing = smoothing_unstated;
    Numbering<std::string> smoothing_groups{
        {{"off", smoothing_off}, {"0", smoothing_off}, {"", smoothing_off}}, {"off"}};
    std::set<std::string> libraries_seen;

    void apply(const Label& label, Grouping& grouping) {
        switch (label.kind) {
            case Label::Kind::object:
                owner = {part_name_in(label.text), ""};
                owner_number.reset();
                break;
            case Label::Kind::group:
                // Maya and Blender leave a group by naming these.
                owner.second = part_name_in(label.text);
                if (owner.second == "default" || owner.second == "(null)" || owner.second == "off") {
                    owner.second.clear();
                }
                owner_number.reset();
                break;
            case Label::Kind::material:
                material = {std::string(name_in(label.text)), label.line};
                material_number.reset();
                break;
            case Label::Kind::smoothing:
                smoothing = smoothing_groups.of(lower_case(before_comment(label.text)));
                break;
            case Label::Kind::library:
                if (libraries_seen.insert(label.text).second)
                    grouping.libraries.push_back({label.text, label.line});
                break;
        }
    }
};

/// An object that is all one group keeps its own name. Groups are told apart by their objects where they must
/// be.
std::vector<std::string> names_of_owners(const std::vector<Owner>& owners) {
    std::map<std::string_view, int> groups_in_object;
    for (const auto& [object, group] : owners) ++groups_in_object[object];
    const auto goes_by_group = [&](const Owner& owner) {
        return !owner.second.empty() && (owner.first.empty() || groups_in_object[owner.first] > 1);
    };
    std::map<std::string_view, int> objects_with_group;
    for (const Owner& owner : owners) objects_with_group[owner.second] += goes_by_group(owner);

    std::vector<std::string> names;
    for (const Owner& owner : owners) {
        const auto& [object, group] = owner;
        if (!goes_by_group(owner)) {
            names.push_back(object.empty() ? "default" : object);
        } else if (object.empty() || objects_with_group[group] == 1) {
            names.push_back(group);
        } else {
            names.push_back(fmt::format("{}_{}", object, group));
        }
    }
    return names;
}

}  // namespace

Grouping group_triangles(std::vector<Block>& blocks) {
    Grouping grouping;
    LabelState state;
    Numbering<Owner> owners;
    Numbering<std::string> materials;
    for (Block& block : blocks) {
        std::size_t done = 0;
        const auto end_run_at = [&](std::size_t end) {
            if (end == done) return;
            if (!state.owner_number) state.owner_number = owners.of(state.owner);
            if (!state.material_number) state.material_number = materials.of(state.material.name);
            if (materials.keys.size() > grouping.materials.size())
                grouping.materials.push_back(state.material);
            grouping.runs.push_back({std::span(block.corners).subspan(done, end - done), *state.owner_number,
                                     *state.material_number, state.smoothing});
            done = end;
        };
        for (const Label& label : block.labels) {
            end_run_at(label.first_corner);
            state.apply(label, grouping);
        }
        end_run_at(block.corners.size());
    }

    Numbering<std::string> parts;
    std::vector<std::uint32_t> part_of_owner;
    for (const std::string& name : names_of_owners(owners.keys)) part_of_owner.push_back(parts.of(name));
    for (Run& run : grouping.runs) run.part = part_of_owner[run.part];
    grouping.part_names = std::move(parts.keys);
    std::ranges::stable_sort(grouping.runs, {},
                             [](const Run& run) { return std::pair(run.part, run.material); });
    return grouping;
}

}  // namespace diorama::obj
