// What the panel shows of a mode while it is on.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/frame.h"

namespace diorama {

struct Report {
    enum class Severity { plain, good, bad };
    struct Line {
        std::string text;
        Severity severity = Severity::plain;
        std::optional<vec3> swatch;  ///< A colour that the line is the legend of.
        Hatch hatch = Hatch::none;   ///< The pattern over that colour.
    };
    struct Button {
        std::string label;
        std::string command;
        bool selected = false;
        std::string_view help;
        std::optional<vec3> swatch;  ///< It shows this colour, and no label.
    };
    struct Plot {
        std::string label;
        std::vector<float> fractions;  ///< Of its height, oldest first.
    };
    struct Column {
        std::string_view title;
        std::string_view help;
    };
    struct Cell {
        std::string text;
        Severity severity = Severity::plain;
    };
    struct Row {
        Button head;
        std::vector<Cell> cells;  ///< One for each column.
    };
    struct Table {
        std::string_view title;
        std::vector<Column> columns;
        std::vector<Row> rows;
        std::string subject;  ///< The heading over the rows' labels.
    };
    /// Numbers to type. Entering one runs `command` with all of them after it, parted by commas.
    struct Field {
        std::string_view label;
        std::string command;
        std::vector<float> values;
        std::vector<std::string_view> names;  ///< None, or one for each value, such as "Width".
        bool is_color = false;
        std::optional<std::string> text;  ///< If set, this is typed instead of numbers.
    };
    /// Written over the picture, at a place in the world.
    struct Label {
        vec3 at{0};
        std::string text;
        Severity severity = Severity::plain;
        bool below = false;  ///< It leaves what is at that place in sight.
    };
    /// Controls that belong together, under a heading that folds.
    struct Form {
        std::string_view title;
        bool open_at_first = true;
        std::vector<Line> lines;
        std::vector<Field> fields;
        std::vector<Button> buttons;
        int columns = 0;  ///< Of a grid for the buttons. At 0 they flow like words in a line.
    };

    std::vector<Line> lines;
    std::vector<Button> buttons;
    std::vector<Table> tables;
    std::optional<Line> notice;  ///< Shown over the picture: why something is refused, say.
    std::vector<Plot> plots;
    std::vector<Form> forms;
    std::vector<std::string_view> overridden;  ///< The keys of parameters whose values do not count just now.
    std::vector<Button> tools;                 ///< At the top, where they never move.
    std::vector<Label> labels;
};

}  // namespace diorama
