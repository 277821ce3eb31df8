#include "editor/undo/mode_data.h"

#include <algorithm>

namespace diorama {
namespace {

Json value_at(const Json& object, const std::string& key) {
    return object.is_object() ? object.value(key, Json()) : Json();
}

bool is_named_list(const Json& value) {
    const auto is_named = [](const Json& thing) { return value_at(thing, "name").is_string(); };
    return value.is_null() || (value.is_array() && std::all_of(value.begin(), value.end(), is_named));
}

/// Null if there is none.
Json thing_named(const Json& list, const Json& name) {
    for (const Json& thing : list) {
        if (thing["name"] == name) return thing;
    }
    return {};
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
    Json list;
    for (const Json& thing : now) {
        const Json was = thing_named(before, thing["name"]);
        const Json becomes = thing_named(after, thing["name"]);
        if (was.is_null() || !becomes.is_null())
            list.push_back(was.is_null() || was == becomes ? thing : becomes);
    }
    for (Json thing : after) {
        if (!thing_named(before, thing["name"]).is_null()) continue;
        const auto stem = thing["name"].get<std::string>();
        for (int number = 2; !thing_named(list, thing["name"]).is_null(); ++number)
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
    const Json was = value_at(before, keys.front());
    const Json now = value_at(after, keys.front());
    if (is_named_list(was) && is_named_list(now)) {
        for (const Json& thing : now) {
            const Json old = thing_named(was, thing["name"]);
            if (old != thing) return {old.is_null() ? "add" : "change", thing["name"]};
        }
        for (const Json& thing : was) {
            if (thing_named(now, thing["name"]).is_null()) return {"remove", thing["name"]};
        }
    }
    return {"change", keys.front()};
}

Json with_change(Json now, const Json& before, const Json& after) {
    for (const std::string& key : changed_keys(before, after)) {
        const Json old = value_at(before, key);
        Json value = value_at(after, key);
        if (is_named_list(old) && is_named_list(value) && is_named_list(value_at(now, key)))
            value = list_with_change(value_at(now, key), old, value);
        now[key] = value;
        if (value.is_null()) now.erase(key);
    }
    return now;
}

}  // namespace diorama
