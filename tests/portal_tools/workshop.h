// A sandbox with portal mode on, and a pointer that is aimed at points of the world.
#pragma once

#include <gmock/gmock.h>

#include "portals/portal_sandbox.h"
#include "world/fixed_portals.h"

namespace diorama::test {

class Workshop : public testing::Test, public PortalSandbox {
protected:
    std::string at(vec3 target) const { return as_words({eye, glm::normalize(target - eye)}); }
    Json click(vec3 target) {
        Json reply = run("portal_pointer move {0}\nportal_pointer press {0}", at(target));
        run("portal_pointer release");
        return reply;
    }
    /// In several moves, as a hand makes it.
    void drag(vec3 from, vec3 to, std::string_view more = "") {
        run("portal_pointer press {} {}", at(from), more);
        for (const float fraction : {0.3F, 0.7F, 1.0F})
            run("portal_pointer move {}", at(glm::mix(from, to, fraction)));
        run("portal_pointer release");
    }
    const Object& object(std::string_view name) const { return **world().named(name); }
    vec3 size(std::string_view name) const { return {vec2(object(name).size), 0}; }
    std::size_t steps() const { return simulation.stage().history.done().size(); }
    /// All that a person can tell of the fixed portals, to a tenth of a millimetre.
    std::string portals() const {
        std::string text = fmt::format("{} gates\n", world().gates().size());
        const auto rounded = [](vec3 value) { return as_word(glm::round(value * 1e4F) + 0.0F); };
        for (const Object* each : world().objects()) {
            if (each->kind != Kind::portal) continue;
            text += fmt::format("{} {} {} {} {} '{}' '{}'\n", each->name, rounded(each->pose.position),
                                rounded(each->pose.forward()), rounded(each->size),
                                rounded(each->color.value_or(vec3(-1))), each->linked,
                                each->parent ? world()[each->parent].name : "");
        }
        return text;
    }

    vec3 eye{0, 1.6F, 0};
};

}  // namespace diorama::test
