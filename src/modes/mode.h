// A mode adapts a technique to the world. The tick, the console and the panel know it only by this.
#pragma once

#include "core/frame.h"
#include "core/key_binding.h"
#include "core/parameters.h"
#include "modes/report.h"
#include "modes/stage.h"

namespace diorama {

/// The tables that a mode fills, once.
struct Controls {
    ParameterTable& parameters;
    std::vector<Command> commands;
    std::vector<KeyBinding> keys;
};

struct DrawContext {
    float blend = 1;        ///< Of the way from the last tick to this one.
    bool overlays = false;  ///< Gizmos, debug lines and the like are wanted.
    bool observer = false;  ///< The frame's camera looks at the game camera from outside.
    bool stand_in = false;  ///< Another camera plays its part, and does its own fading.
};

/// All that a mode's later ticks, commands and pictures depend on, but for its parameters.
class ModeSnapshot {
public:
    virtual ~ModeSnapshot() = default;
    /// The memory that it does not share with an earlier one of the same mode, which may be null.
    virtual std::size_t bytes_beyond(const ModeSnapshot* before) const = 0;
};

class Mode {
public:
    /// What the window offers on the mode's page of the panel.
    enum class Tools {
        none,
        coverage,  ///< How much of the nearest objects is seen.
        camera,    ///< The audit and the camera comparison.
    };
    /// The toolbar's button for a mode that binds the left mouse button.
    struct MouseTool {
        std::string_view label;  ///< If empty, the mode's title is used.
        std::string_view help;
        /// For a mode whose left button is usually unbound: the command that gives the button a use.
        std::string_view take;
    };
    struct Info {
        std::string_view name;  ///< As `--mode` takes it.
        std::string_view title;
        std::string_view summary;  ///< One sentence.
        bool needs_hero = false;
        Tools tools = Tools::none;
        MouseTool mouse = {};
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
    /// After any command that changes the run: objects may have gone, parameters may have changed.
    virtual void after_command() {}
    /// The frame holds the world, the hero and the views already.
    virtual void draw(Frame& /*frame*/, const DrawContext& /*context*/) const {}
    /// Adds to, or corrects, the answer of `state`.
    virtual void describe(ObjectId /*object*/, Json& /*state*/) const {}
    virtual Report report() const { return {}; }
    virtual void hash(Hasher& /*hasher*/) const {}

    /// Called whether it is on or not, and changes nothing. It may share with `before`, which may be null.
    virtual std::shared_ptr<const ModeSnapshot> snapshot(const ModeSnapshot* before) = 0;
    /// Takes one of its own kind, from any simulation. The stage and the hero have been restored already.
    virtual void restore(const ModeSnapshot& snapshot) = 0;

    /// Adds what it keeps in a scene file to an empty object. Called whether it is on or not.
    /// What one of its editing commands changes in this is a step of the undo history.
    virtual void save(Json& /*saved*/) const {}
    /// Moves the places in what `save` wrote, for a room that has been rescaled.
    virtual void map_saved(Json& /*saved*/, const mat4& /*map*/) const {}
    /// Checks what `save` wrote, and gives what restores it, to be run once the new world has started, or for
    /// an undo. A JSON exception or a `JsonField::Fault` from here counts as a failure too.
    virtual Result<std::function<void()>> read_saved(const Json& /*saved*/) {
        return std::function<void()>();
    }
};

}  // namespace diorama
