#include "editor/undo/mode_data.h"

#include <algorithm>
#include <set>

namespace diorama {
namespace {

const Json& value_at(const Json& object, const std::string& key) {
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

bool is_named_list(const Json& value) {
    const auto is_named = [](const Json& thing) { return value_at(thing, "name").is_string(); };
    return value.is_null() || (value.is_array() && std::all_of(value.begin(), value.end(), is_named));
}

const std::string& name_in(const Json& thing) {
    return thing["name"].get_ref<const std::string&>();
}

std::map<std::string_view, const Json*> by_name(const Json& list) {
    std::map<std::string_view, const Json*> things;
    for (const Json& thing : list) things.emplace(name_in(thing), &thing);
    return things;
}

std::vector<std::string> changed_keys(const Json& before, const Json& after) {
    std::vector<std::string> keys;
    for (const Json* side : {&before, &after}) {
        for (const auto& field : side->items()) {
            if (value_at(before, field.key()) != value_at(after, field.key()) &&
                std::ranges::find(keys, field.key()) == keys.end())
                keys.push_back(field.key());
        }
    }
    return keys;
}

Json list_with_change(const Json& now, const Json& before, const Json& after) {
    const auto old_things = by_name(before);
    const auto new_things = by_name(after);
    Json list;
    for (const Json& thing : now) {
        const auto was = old_things.find(name_in(thing));
        const auto becomes = new_things.find(name_in(thing));
        if (was == old_things.end()) {
            list.push_back(thing);
        } else if (becomes != new_things.end()) {
            list.push_back(*was->second == *becomes->second ? thing : *becomes->second);
        }
    }
    std::set<std::string> taken;
    for (const Json& thing : list) taken.insert(name_in(thing));
    for (Json thing : after) {
        if (old_things.contains(name_in(thing))) continue;
        const std::string stem = name_in(thing);
        for (int number = 2; !taken.insert(name_in(thing)).second; ++number)
            thing["name"] = fmt::format("{}_{}", stem, number);
        list.push_back(std::move(thing));
    }
    return list;
}

}  // namespace

Json mode_data(const LevelSettings& settings, const std::string& mode) {
    const auto saved = settings.modes.find(mode);
    return saved == settings.modes.end() ? Json::object() : Json::parse(saved->second);
}

std::pair<std::string, std::string> describe_change(const Json& before, const Json& after) {
    const std::vector<std::string> keys = changed_keys(before, after);
    if (keys.empty()) return {"change", "a mode"};
    const Json& was = value_at(before, keys.front());
    const Json& now = value_at(after, keys.front());
    if (is_named_list(was) && is_named_list(now)) {
        auto old_things = by_name(was);
        for (const Json& thing : now) {
            const auto old = old_things.extract(name_in(thing));
            if (!old || *old.mapped() != thing) return {old ? "change" : "add", name_in(thing)};
        }
        if (!old_things.empty()) return {"remove", std::string(old_things.begin()->first)};
    }
    return {"change", keys.front()};
}

Json with_change(Json now, const Json& before, const Json& after) {
    for (const std::string& key : changed_keys(before, after)) {
        const Json& old = value_at(before, key);
        Json value = value_at(after, key);
        if (is_named_list(old) && is_named_list(value) && is_named_list(value_at(now, key)))
            value = list_with_change(value_at(now, key), old, value);
        now[key] = value;
        if (value.is_null()) now.erase(key);
    }
    return now;
}

}  // namespace diorama
