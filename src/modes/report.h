// Describes a mode's page of the panel as plain data, so that modes need no UI code.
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
        std::optional<vec3> swatch;  ///< If set, the button shows this colour instead of its label.
    };
    struct Plot {
        std::string label;
        std::vector<float> fractions;  ///< The samples, oldest first, as fractions of the plot's height.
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
        /// If not 0, the table is always this many rows tall, so that the controls below it never move.
        std::size_t height = 0;
    };
    /// A row of number inputs. Entering one runs `command` with all the values appended, comma-separated.
    struct Field {
        std::string_view label;
        std::string command;
        std::vector<float> values;
        std::vector<std::string_view> names;  ///< Empty, or a label for each value, such as "Width".
        bool is_color = false;
        std::optional<std::string> text;  ///< If set, the field edits this text instead of numbers.
    };
    /// Written over the picture, at a place in the world.
    struct Label {
        vec3 at{0};
        std::string text;
        Severity severity = Severity::plain;
        bool below = false;  ///< It leaves what is at that place in sight.
    };
    /// A group of controls under a collapsible heading.
    struct Form {
        std::string_view title;
        bool open_at_first = true;
        std::vector<Line> lines;
        std::vector<Field> fields;
        std::vector<Button> buttons;
        /// The number of columns of buttons. With 0, the buttons wrap like words in a line.
        int columns = 0;
    };

    std::vector<Line> lines;
    std::vector<Button> buttons;
    std::vector<Table> tables;
    std::optional<Line> notice;  ///< Shown over the picture, for example to say why an action is refused.
    std::vector<Plot> plots;
    std::vector<Form> forms;
    std::vector<std::string_view> overridden;  ///< The keys of parameters that a camera zone overrides now.
    std::vector<Button> tools;                 ///< Buttons at the top of the page, where they never move.
    std::vector<Label> labels;
};

}  // namespace diorama
