// The interface of a mode, which connects a technique to the world. The tick, the console and the panel use
// modes only through this interface.
#pragma once

#include "core/frame.h"
#include "core/key_binding.h"
#include "core/parameters.h"
#include "modes/report.h"
#include "modes/stage.h"

namespace diorama {

/// The tables in which a mode registers its parameters, commands and key bindings, once.
struct Controls {
    ParameterTable& parameters;
    std::vector<Command> commands;
    std::vector<KeyBinding> keys;
};

struct DrawContext {
    float blend = 1;        ///< The interpolation factor from the previous tick (0) to the current one (1).
    bool overlays = false;  ///< Whether to draw gizmos, debug lines and other overlays.
    bool observer = false;  ///< Whether the frame is for the observer, a debug camera outside the game's.
    /// Whether another camera replaces the game camera, and does its own wall fading.
    bool stand_in = false;
};

/// A copy of a mode's state, for rewinding. It holds everything that later ticks, commands and frames depend
/// on, except the parameters.
class ModeSnapshot {
public:
    virtual ~ModeSnapshot() = default;
    /// The bytes that are not shared with `before`, an earlier snapshot of the same mode or null.
    virtual std::size_t bytes_beyond(const ModeSnapshot* before) const = 0;
};

class Mode {
public:
    /// Extra tools that the window adds to the mode's page of the panel.
    enum class Tools {
        none,
        coverage,  ///< A list of the nearest objects, with the unoccluded fraction of each.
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
        std::string_view name;  ///< The name that `--mode` and the `mode` command take.
        std::string_view title;
        std::string_view summary;  ///< One sentence.
        bool needs_hero = false;
        Tools tools = Tools::none;
        MouseTool mouse = {};
    };

    virtual ~Mode() = default;
    virtual Info info() const = 0;
    virtual void declare(Controls& controls) = 0;

    /// Called when the mode is switched on, and after the world is replaced while it is on. If the mode needs
    /// the hero (the player's character), the hero already exists.
    virtual void start() {}
    /// Called when the mode is switched off, and before the world is replaced. It must remove everything that
    /// the mode has added.
    virtual void stop() {}
    /// Called after the world is replaced, even if the mode is off. All old object ids are then invalid.
    virtual void forget_world() {}

    // The functions from here to `hash` are called only while the mode is on. A tick runs the hero's
    // movement, `before_physics`, the physics, and `after_physics`, in that order.

    virtual void before_physics() {}
    virtual void after_physics() {}
    /// Called after any command that changes the simulation. Objects may be gone, and parameters may differ.
    virtual void after_command() {}
    /// Adds the mode's own drawing. The frame already holds the world, the hero and the views.
    virtual void draw(Frame& /*frame*/, const DrawContext& /*context*/) const {}
    /// Adds or corrects fields in what the `state` command reports about an object.
    virtual void describe(ObjectId /*object*/, Json& /*state*/) const {}
    virtual Report report() const { return {}; }
    virtual void hash(Hasher& /*hasher*/) const {}

    /// Captures the mode's state without changing it, even if the mode is off. The result may share memory
    /// with `before`, which may be null.
    virtual std::shared_ptr<const ModeSnapshot> snapshot(const ModeSnapshot* before) = 0;
    /// Restores a snapshot of the same kind of mode, from any simulation. The stage and the hero are restored
    /// first.
    virtual void restore(const ModeSnapshot& snapshot) = 0;

    /// Writes the mode's part of a scene file into an empty JSON object, even if the mode is off. If an
    /// editing command of the mode changes this data, the change becomes an undo step.
    virtual void save(Json& /*saved*/) const {}
    /// Transforms the positions in data from `save`, after the room has been rescaled.
    virtual void map_saved(Json& /*saved*/, const mat4& /*map*/) const {}
    /// Validates data from `save`, and returns a function that applies it. That function runs once the new
    /// world has started, or on undo. Throwing a JSON exception or a `JsonField::Fault` also counts as
    /// failure.
    virtual Result<std::function<void()>> read_saved(const Json& /*saved*/) {
        return std::function<void()>();
    }
};

}  // namespace diorama
