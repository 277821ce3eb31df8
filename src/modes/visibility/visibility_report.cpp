// The answers as the panel shows them.
#include <algorithm>

#include "formats/text_file.h"
#include "modes/visibility/visibility_mode.h"

namespace diorama {
namespace {

/// The scenes in assets/visibility, and what their buttons say.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> examples{
    {{"wall", "Wall"},
     {"near_plane", "Near plane"},
     {"far_edge", "Far edge"},
     {"turned_beam", "Turned beam"},
     {"third_corner", "Third corner"},
     {"two_sides", "Two sides"},
     {"shadow", "Shadow"},
     {"play", "Play"},
     {"crowd", "Crowd"}}};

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

}  // namespace

/// The chosen object is first, then those with the most wrong answers.
Report::Table VisibilityMode::answer_table() const {
    using enum Report::Severity;
    Report::Table table{"Answers: filled is yes, red is wrong",
                        {{"Centre", "Exact: its centre is on screen."},
                         {"Partial", "Exact: some of it is on screen. The recipes are judged against this."},
                         {"Total", "Exact: all of it is on screen."}}};
    for (const CullingTest& test : all_culling_tests()) table.columns.push_back({test.title, test.help});

    const Viewers all = viewers();
    std::multimap<int, Report::Row, std::greater<>> ranked;
    for (const Object* object : stage_.world.objects()) {
        if (!object->flags.shown || object->generated) continue;
        const std::string& name = object->name;
        const bool chosen = object->id == state_.chosen;
        Report::Row row{{name.starts_with("room/") ? name.substr(5) : name,
                         chosen ? "choose" : "choose " + as_word(name), chosen}};
        const auto [exact, tests] = answers_for(object->id, all);
        for (const bool answer : {exact.center, exact.partial, exact.total})
            row.cells.push_back({.answer = answer, .severity = good});
        int rank = exact.partial ? 1 : 0;
        for (const std::optional<bool> answer : tests) {
            const bool wrong = answer == !exact.partial;
            row.cells.push_back({.answer = answer, .severity = wrong ? bad : plain});
            rank += wrong ? 2 : 0;
        }
        ranked.emplace(chosen ? std::numeric_limits<int>::max() : rank, std::move(row));
    }
    for (auto& [rank, row] : ranked) table.rows.push_back(std::move(row));
    return table;
}

Report VisibilityMode::report() const {
    constexpr std::array<std::string_view, 4> meanings{"wholly on screen", "partly on screen",
                                                       "only through a portal", "off screen"};
    const VisibilityStatus now = status();
    Report report;
    if (!state_.note.empty()) report.notice = {state_.note};
    for (std::size_t i = 0; i < meanings.size() && now.crowd == 0; ++i) {
        if (static_cast<Seen>(i) == Seen::through_gate && stage_.world.gates().empty()) continue;
        report.lines.push_back(
            {.text = fmt::format("{} {}", now.counts[i], meanings[i]), .swatch = settings_.colors[i]});
    }
    for (const KeptObject& kept : state_.kept) {
        report.lines.push_back({fmt::format("Keeping {} on screen: {}", stage_.world[kept.object].name,
                                            fit_names[static_cast<std::size_t>(kept.fit)])});
    }
    for (const auto& [file, label] : examples) {
        const auto path = stage_.asset_folder / "visibility" / fmt::format("{}.json", file);
        report.buttons.push_back({std::string(label), "open " + as_word(path_text(path))});
    }
    report.buttons.push_back({"Apartment", "open"});
    if (now.crowd > 0) {
        report.lines.push_back(
            {fmt::format("{} of {} boxes are on screen.", now.crowd_on_screen, now.crowd)});
        report.tables.push_back(score_table(crowd_scores()));
    }
    report.lines.push_back({"Examples; each replaces the scene:"});
    report.tables.push_back(answer_table());
    report.tables.push_back({"Events", {{"Tick", "When it happened."}}});
    for (const auto& [tick, type, name] : state_.latest_events) {
        report.tables.back().rows.push_back(
            {{fmt::format("{}: {}", type == "became_visible" ? "In" : "Out", name)},
             {{std::to_string(tick)}}});
    }
    return report;
}

}  // namespace diorama
