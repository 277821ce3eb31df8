// Seeded commands of every kind, made from the program's own tables, so that a new command is tried at once.
#pragma once

#include "support/sandbox.h"

namespace diorama::test {

class Monkey {
public:
    /// Its points lie in `space`. It never names an object that is in `spared`.
    Monkey(const Simulation& simulation, unsigned seed, const Aabb& space,
           std::vector<std::string> spared = {});

    std::string next();
    /// It never gives these commands, or optional arguments.
    std::vector<std::string_view> barred{"load",     "save",      "export", "screenshot", "render",
                                         "coverage", "record",    "replay", "seek",       "versus",
                                         "import",   "own_items", "clear",  "unit",       "pack"};
    /// Whether it may switch off the portals' remedies, which lets bodies into walls on purpose.
    bool shows_faults = true;

private:
    std::size_t below(std::size_t count);
    bool one_in(std::size_t count) { return below(count) == 0; }
    bool is_barred(std::string_view name) const { return std::ranges::find(barred, name) != barred.end(); }
    std::string object_name();
    std::string value_of(const Argument& argument);
    std::string text_for(std::string_view verb, const Argument& argument);
    std::string any_command();
    std::string any_setting();
    std::string link_portals();

    const Simulation& simulation_;
    Random random_;
    Aabb space_;
    std::vector<std::string> spared_;
    int names_made_ = 0;
};

}  // namespace diorama::test
