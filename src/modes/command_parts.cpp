#include "modes/command_parts.h"

#include "core/json.h"

namespace diorama {

Result<std::optional<Ray>> optional_ray(const Arguments& args) {
    if (args.has("from") != args.has("dir")) return fail("from= and dir= go together");
    return args.has("from") ? std::optional(args.ray()) : std::nullopt;
}

Result<Ray> required_ray(const Arguments& args, std::string_view step) {
    if (!args.has("from") || !args.has("dir")) return fail("{} needs from=X,Y,Z and dir=X,Y,Z", step);
    return args.ray();
}

Json names_of(const World& world, std::span<const ObjectId> ids) {
    Json names = Json::array();
    for (const ObjectId id : ids) names.push_back(world[id].name);
    return names;
}

}  // namespace diorama
