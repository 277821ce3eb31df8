// The mode's page of the panel: the legend, the examples and the tables of answers.
#include <algorithm>

#include "modes/visibility/visibility_mode.h"

namespace diorama {
namespace {

Report::Table score_table(const Scores& scores) {
    Report::Table table{"The crowd: time and errors",
                        {{"ms", "Processor time for all the boxes."},
                         {"Missed", "Boxes that are on screen, and that the method rejects."},
                         {"Extra", "Boxes that are off screen, and that the method accepts."}}};
    table.subject = "Method";
    const auto errors = [](std::size_t count) {
        return Report::Cell{std::to_string(count),
                            count > 0 ? Report::Severity::bad : Report::Severity::good};
    };
    for (const MethodScore& method : scores.methods) {
        table.rows.push_back({{std::string(method.title)},
                              {{fmt::format("{:.2f}", method.milliseconds)},
                               errors(method.missed.size()),
                               errors(method.extra.size())}});
    }
    return table;
}

/// One row for each test. The rows are the same for every object, so that nothing below the table moves.
Report::Table verdict_table(std::string name, const VisibilityAnswers& answers) {
    using enum Report::Severity;
    Report::Table table{"What each test says",
                        {{"Answer", "Whether the test finds any part of the object on screen."},
                         {"Verdict", "Whether the test agrees with the exact test."}}};
    table.subject = std::move(name);
    const auto says = [](bool on) { return Report::Cell{on ? "on screen" : "off screen"}; };
    const bool truth = answers.exact.partial;
    table.rows.push_back({{.label = "Exact", .help = "The separating axis test (SAT) on the oriented box."},
                          {says(truth), {"right", good}}});
    for (std::size_t i = 0; i < answers.culling_tests.size(); ++i) {
        const CullingTest& test = all_culling_tests()[i];
        Report::Row row{{.label = std::string(test.title), .help = test.help}, {{"2D only"}, {}}};
        if (const std::optional<bool> answer = answers.culling_tests[i])
            row.cells = {says(*answer),
                         *answer == truth ? Report::Cell{"right", good} : Report::Cell{"wrong", bad}};
        table.rows.push_back(std::move(row));
    }
    return table;
}

Report::Form example_buttons(std::optional<std::size_t> open) {
    Report::Form form{.title = "Examples", .columns = 3};
    for (const VisibilityExample& example : visibility_examples()) {
        form.buttons.push_back({std::string(example.title), fmt::format("example {}", example.name),
                                open == form.buttons.size(), example.question});
    }
    return form;
}

}  // namespace

void VisibilityMode::add_answer_tables(Report& report) const {
    struct Entry {
        std::string name;
        VisibilityAnswers answers;
        Report::Row row;
    };
    const Viewers all = viewers();
    // The most wrong answers come first. Choosing an object does not move its row from under the pointer.
    std::multimap<int, Entry, std::greater<>> ranked;
    for (const Object* object : stage_.world.objects()) {
        if (!object->flags.shown || object->generated) continue;
        const std::string label = object->name.substr(object->name.starts_with("room/") ? 5 : 0);
        const bool chosen = object->id == state_.chosen;
        VisibilityAnswers answers = answers_for(object->id, all);
        const Visibility& exact = answers.exact;
        const auto wrong =
            static_cast<int>(std::ranges::count(answers.culling_tests, std::optional(!exact.partial)));
        Report::Row row{
            {label, chosen ? "choose" : "choose " + as_word(object->name), chosen},
            {{exact.center ? "in" : "out"},
             {exact.total     ? "in"
              : exact.partial ? "partly"
                              : "out"},
             {std::to_string(wrong), wrong > 0 ? Report::Severity::bad : Report::Severity::plain}}};
        const int rank = 2 * wrong + (exact.partial ? 1 : 0);
        ranked.emplace(rank, Entry{label, std::move(answers), std::move(row)});
    }
    if (ranked.empty()) return;
    const auto chosen =
        std::ranges::find_if(ranked, [](const auto& each) { return each.second.row.head.selected; });
    const Entry& subject = (chosen == ranked.end() ? ranked.begin() : chosen)->second;
    report.tables.push_back(verdict_table(subject.name, subject.answers));
    Report::Table objects{"Objects: click one to choose it",
                          {{"Centre", "Whether the object's centre is in the frustum."},
                           {"Box", "Whether all, part or none of the object's box is in the frustum."},
                           {"Wrong", "How many of the textbook tests are wrong about the object."}}};
    objects.subject = "Name";
    objects.height = 6;
    for (auto& [rank, entry] : ranked) objects.rows.push_back(std::move(entry.row));
    report.tables.push_back(std::move(objects));
}

Report VisibilityMode::report() const {
    constexpr std::array<std::string_view, 4> meanings{"wholly on screen", "partly on screen",
                                                       "only through a portal", "off screen"};
    const VisibilityStatus now = status();
    Report report;
    if (!state_.note.empty()) report.notice = {state_.note};
    if (now.crowd > 0) {
        report.lines.push_back(
            {fmt::format("{} of {} boxes are on screen.", now.crowd_on_screen, now.crowd)});
        report.tables.push_back(score_table(crowd_scores()));
    }
    for (std::size_t i = 0; i < meanings.size() && now.crowd == 0; ++i) {
        report.lines.push_back({.text = fmt::format("{} {}", now.counts[i], meanings[i]),
                                .swatch = settings_.colors[i],
                                .hatch = hatch_of(static_cast<Seen>(i))});
    }
    report.forms.push_back(example_buttons(state_.example));
    add_answer_tables(report);
    report.tables.push_back({.title = "Kept on screen",
                             .columns = {{"Fit", "How much of it is kept on screen."}},
                             .subject = "Choose an object, and press K",
                             .height = 2});
    for (const KeptObject& kept : state_.kept) {
        report.tables.back().rows.push_back({{stage_.world[kept.object].name},
                                             {{std::string(fit_names[static_cast<std::size_t>(kept.fit)])}}});
    }
    report.tables.push_back({.title = "Events", .columns = {{"Tick", "When it happened."}}, .height = 4});
    for (const auto& [tick, type, name] : state_.latest_events) {
        report.tables.back().rows.push_back(
            {{fmt::format("{}: {}", type == "became_visible" ? "In" : "Out", name)},
             {{std::to_string(tick)}}});
    }
    return report;
}

}  // namespace diorama
