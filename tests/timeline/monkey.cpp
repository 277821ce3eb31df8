#include "timeline/monkey.h"

#include <algorithm>

namespace diorama::test {

Monkey::Monkey(const Simulation& simulation, unsigned seed, const Aabb& space,
               std::vector<std::string> spared)
    : simulation_(simulation), random_(seed), space_(space), spared_(std::move(spared)) {}

std::size_t Monkey::below(std::size_t count) {
    return std::min(static_cast<std::size_t>(random_.between(0, static_cast<float>(count))), count - 1);
}

std::string Monkey::object_name() {
    const auto& objects = simulation_.stage().world.objects();
    if (objects.empty()) return "nothing";
    // Mostly one of the newest, which are the ones that move.
    const std::size_t back = below(one_in(3) ? objects.size() : std::min<std::size_t>(objects.size(), 8));
    const std::string& name = objects[objects.size() - 1 - back]->name;
    return std::ranges::find(spared_, name) == spared_.end() ? as_word(name) : "nothing";
}

std::string Monkey::value_of(const Argument& argument) {
    const std::string_view name = argument.name;
    const auto number = [&](double reach) {
        return random_.between(
            static_cast<float>(std::max(argument.min, -reach)),
            static_cast<float>(std::min(argument.max, std::max(argument.min, 0.0) + reach)));
    };
    switch (argument.type) {
        case Argument::Type::choice:
            return as_word(argument.choices[below(argument.choices.size())]);
        case Argument::Type::toggle:
            return one_in(3) ? "off" : "on";
        case Argument::Type::integer:
            return fmt::format("{}", std::lround(number(8)));
        case Argument::Type::number:
            return fmt::format("{}", number(name == "radius" ? 0.35 : one_in(2) ? 2 : 100));
        case Argument::Type::plan_point:
        case Argument::Type::pair: {
            // Few enough corners that walls meet.
            if (name == "from" || name == "to") {
                const vec3 corner = glm::round(random_.between(space_.min, space_.max) / 3.0F) * 3.0F;
                return fmt::format("{},{}", corner.x, corner.z);
            }
            // Of one shape, so that any two portals can be linked.
            if (name == "size") {
                const float width = 0.5F * static_cast<float>(1 + below(4));
                return fmt::format("{},{}", width, width);
            }
            const float first = number(name == "move" ? 1 : 90);
            return fmt::format("{},{}", first, number(1));
        }
        case Argument::Type::direction:
            return as_word(one_in(3) ? -world_up : random_.direction());
        case Argument::Type::vector:
            if (name == "size" || name == "color") return as_word(random_.between(vec3(0.05F), vec3(0.7F)));
            if (name == "rot" || name == "spin") return as_word(random_.point(360));
            if (name == "vel") return as_word(random_.point(one_in(10) ? 60 : 5));
            return as_word(random_.between(space_.min, space_.max));
        case Argument::Type::text:
            break;
    }
    return object_name();
}

std::string Monkey::text_for(std::string_view verb, const Argument& argument) {
    constexpr std::array<std::string_view, 8> items{"plant", "stool", "pendant",    "microwave",
                                                    "towel", "tv",    "dining_set", "table"};
    constexpr std::array<std::string_view, 12> makers{"box",  "sphere",          "group",  "place",
                                                      "zone", "group_selection", "wall",   "opening",
                                                      "ramp", "stairs",          "detach", "add_portal"};
    if (argument.name == "ITEM") return std::string(items[below(items.size())]);
    if (argument.name == "sides") return one_in(2) ? "all" : "bottom,front";
    if (argument.name == "NAME" && std::ranges::find(makers, verb) != makers.end())
        return fmt::format("thing{}", ++names_made_);
    return value_of(argument);
}

std::string Monkey::any_command() {
    const Section& section = simulation_.sections()[below(simulation_.sections().size())];
    const Command& command = section.commands[below(section.commands.size())];
    if (is_barred(command.verb)) return "step";
    if (command.verb == "set") return any_setting();
    if (command.verb == "reset" && one_in(3)) return "step 2";
    if (command.verb == "routes" && !one_in(60)) return "step";  // It walks the whole room.

    std::string line(command.verb);
    const bool has_ray = !one_in(3);
    for (const Argument& argument : command.arguments) {
        const bool is_ray = argument.name == "from" || argument.name == "dir";
        const bool wanted = is_ray ? has_ray : argument.name == "mass" ? !one_in(4) : one_in(3);
        if (!argument.required && (!wanted || is_barred(argument.name))) continue;
        const bool bare = argument.name.front() < 'a';
        for (std::size_t i = argument.repeats ? below(3) + 1 : 1; i > 0; --i)
            line += fmt::format(" {}{}{}", bare ? "" : argument.name, bare ? "" : "=",
                                text_for(command.verb, argument));
    }
    return line;
}

std::string Monkey::any_setting() {
    const std::vector<Parameter>& all = simulation_.parameters().all();
    std::vector<const Parameter*> changed;
    for (const Parameter& parameter : all) {
        if (parameter.changed()) changed.push_back(&parameter);
    }
    if (changed.size() > 6) {
        const Parameter& parameter = *changed[below(changed.size())];
        return fmt::format("set {} {}", parameter.key(), as_word(parameter.text_of(parameter.initial)));
    }
    const Parameter& parameter = all[below(all.size())];
    if (!shows_faults && parameter.key().starts_with("portal.remedy.")) return "step";
    const Argument& declared = parameter.declared;
    const bool is_number =
        declared.type == Argument::Type::number || declared.type == Argument::Type::integer;
    if (is_number && one_in(2))
        return fmt::format("set {} {}", parameter.key(), one_in(2) ? declared.min : declared.max);
    return fmt::format("set {} {}", parameter.key(), value_of(declared));
}

std::string Monkey::link_portals() {
    std::vector<const Object*> portals;
    for (const Object* object : simulation_.stage().world.objects()) {
        if (object->kind == Kind::portal) portals.push_back(object);
    }
    if (portals.size() < 2) return "step";
    const Object& first = *portals[below(portals.size())];
    const Object& second = *portals[below(portals.size())];
    return fmt::format("link {} {}", as_word(first.name), as_word(second.name));
}

std::string Monkey::next() {
    constexpr std::array<std::string_view, 4> modes{"visibility", "follow", "placement", "portals"};
    const auto ray = [&](vec3 direction) {
        return as_words({random_.between(space_.min, space_.max), direction});
    };
    switch (below(40)) {
        case 0: {
            const std::string_view mode = modes[below(modes.size())];
            return fmt::format("mode {} {}", mode, one_in(4) ? "off" : "on");
        }
        case 1:
            return any_setting();
        case 2: {
            const char* color = one_in(2) ? "blue" : "orange";
            return fmt::format("portal {} {}", color, ray(random_.direction()));
        }
        case 3:
            return "place " + ray(-world_up);
        case 7:
            return link_portals();
        case 4:
        case 5:
        case 6:
            return fmt::format("step {}", 1 + below(6));
        default:
            return any_command();
    }
}

}  // namespace diorama::test
