// A mode adapts a technique to the world. The tick, the console and the panel know it only by this.
#pragma once

#include "core/key_binding.h"
#include "core/parameters.h"
#include "modes/stage.h"

namespace diorama {

/// The tables that a mode fills, once.
struct Controls {
    ParameterTable& parameters;
    std::vector<Command> commands;
    std::vector<KeyBinding> keys;
};

/// What the panel shows of a mode while it is on.
struct Report {
    enum class Tone { plain, good, bad };
    struct Line {
        std::string text;
        Tone tone = Tone::plain;
        std::optional<vec3> swatch;  ///< A colour that the line is the legend of.
    };
    struct Button {
        std::string label;
        std::string command;
        bool selected = false;
    };
    struct Plot {
        std::string label;
        std::vector<float> shares;  ///< Of its height, oldest first.
    };
    struct Column {
        std::string_view title;
        std::string_view help;
    };
    /// Text, or else a yes or no, or else blank.
    struct Cell {
        std::string text;
        std::optional<bool> answer;
        Tone tone = Tone::plain;
    };
    struct Row {
        Button head;
        std::vector<Cell> cells;  ///< One for each column.
    };
    struct Table {
        std::string_view title;
        std::vector<Column> columns;
        std::vector<Row> rows;
    };
    /// Numbers to type. Entering one runs `command` with all of them after it, parted by commas.
    struct Field {
        std::string_view label;
        std::string command;
        std::vector<float> values;
    };
    /// Controls that belong together, under a heading that folds.
    struct Form {
        std::string_view title;
        bool open_at_first = true;
        std::vector<Line> lines;
        std::vector<Field> fields;
        std::vector<Button> buttons;
    };

    std::vector<Line> lines;
    std::vector<Button> buttons;
    std::vector<Table> tables;
    std::optional<Line> notice;  ///< Shown over the picture: why something is refused, say.
    std::vector<Plot> plots;
    std::vector<Form> forms;
};

struct DrawContext {
    float blend = 1;        ///< Of the way from the last tick to this one.
    bool overlays = false;  ///< Gizmos, debug lines and the like are wanted.
    bool observer = false;  ///< The frame's camera looks at the game camera from outside.
    bool stand_in = false;  ///< Another camera plays its part, and does its own fading.
};

class Mode {
public:
    struct Info {
        std::string_view name;  ///< As `--mode` takes it.
        std::string_view title;
        std::string_view summary;  ///< One sentence.
        bool needs_hero = false;
    };

    virtual ~Mode() = default;
    virtual Info info() const = 0;
    virtual void declare(Controls& controls) = 0;

    /// When it is switched on, and when the world is replaced while it is on. The hero is there already.
    virtual void start() {}
    /// When it is switched off, and before the world is replaced. It must leave nothing behind.
    virtual void stop() {}
    /// The world has been replaced, whether the mode is on or not: ids from the old one mean nothing.
    virtual void forget_world() {}

    // From here to `hash`, only while it is on. A tick runs the hero's movement, `before_physics`,
    // the physics, and `after_physics`.

    virtual void before_physics() {}
    virtual void after_physics() {}
    /// After any command that is not a query: objects may have gone, parameters may have changed.
    virtual void after_command() {}
    /// The frame holds the world, the hero and the views already.
    virtual void draw(Frame& /*frame*/, const DrawContext& /*context*/) const {}
    /// Adds to, or corrects, the answer of `state`.
    virtual void describe(ObjectId /*object*/, Json& /*state*/) const {}
    virtual Report report() const { return {}; }
    virtual void hash(Hasher& /*hasher*/) const {}

    /// Adds what it keeps in a scene file to an empty object. Called whether it is on or not.
    virtual void save(Json& /*saved*/) const {}
    /// Checks what `save` wrote, and gives what restores it, to be run once the new world has started.
    /// A JSON exception or a `JsonField::Fault` from here counts as a failure too.
    virtual Result<std::function<void()>> read_saved(const Json& /*saved*/) {
        return std::function<void()>();
    }
};

}  // namespace diorama
