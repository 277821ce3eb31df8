#include "modes/visibility/tables.h"

#include <algorithm>

#include "modes/visibility/census.h"

namespace diorama {
namespace {

struct Judged {
    const Object* object = nullptr;
    std::vector<Report::Cell> cells;
    int rank = 0;
};

Judged judge(const World& world, const Object& object, const Viewers& viewers) {
    const Outline outline = outline_of(world, object.id);
    const Visibility exact = visibility_of(viewers.frustums.front(), outline.boxes, outline.center);
    Judged judged{&object};
    for (const bool answer : {exact.center, exact.partial, exact.total})
        judged.cells.push_back({.answer = answer, .severity = Report::Severity::good});
    for (const Recipe& recipe : all_recipes()) {
        const std::optional<bool> answer = recipe.answer_for(viewers, world, object.id);
        const bool wrong = answer == !exact.partial;
        judged.cells.push_back(
            {.answer = answer, .severity = wrong ? Report::Severity::bad : Report::Severity::plain});
        judged.rank += wrong ? 2 : 0;
    }
    judged.rank += exact.partial ? 1 : 0;
    return judged;
}

}  // namespace

Report::Table answer_table(const World& world, const Viewers& viewers, ObjectId chosen) {
    Report::Table table{"Answers: filled is yes, red is wrong",
                        {{"Centre", "Exact: its centre is on screen."},
                         {"Partial", "Exact: some of it is on screen. The recipes are judged against this."},
                         {"Total", "Exact: all of it is on screen."}}};
    for (const Recipe& recipe : all_recipes()) table.columns.push_back({recipe.title, recipe.help});

    std::vector<Judged> all;
    for (const Object* object : world.objects()) {
        if (!object->flags.shown || object->generated) continue;
        Judged& judged = all.emplace_back(judge(world, *object, viewers));
        if (object->id == chosen) judged.rank = std::numeric_limits<int>::max();
    }
    std::stable_sort(all.begin(), all.end(),
                     [](const Judged& a, const Judged& b) { return a.rank > b.rank; });
    for (Judged& judged : all) {
        const std::string& name = judged.object->name;
        const bool is_chosen = judged.object->id == chosen;
        table.rows.push_back({{name.starts_with("room/") ? name.substr(5) : name,
                               is_chosen ? "choose" : "choose " + as_word(name), is_chosen},
                              std::move(judged.cells)});
    }
    return table;
}

Report::Table score_table(const Scores& scores) {
    Report::Table table{"The crowd: time and errors",
                        {{"ms", "Processor time for all the boxes."},
                         {"Missed", "On screen, but rejected."},
                         {"Extra", "Off screen, but accepted."}}};
    const auto errors = [](std::size_t count) {
        return Report::Cell{
            fmt::format("{}", count), {}, count > 0 ? Report::Severity::bad : Report::Severity::good};
    };
    for (const MethodScore& method : scores.methods) {
        table.rows.push_back({{std::string(method.title)},
                              {{fmt::format("{:.2f}", method.milliseconds)},
                               errors(method.missed.size()),
                               errors(method.extra.size())}});
    }
    return table;
}

}  // namespace diorama
