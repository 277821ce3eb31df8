// The objects that the user acts on in the visibility mode. One object is chosen, and can be dragged or
// driven with keys. Any object can be kept on screen, or have an arrow at the screen's edge that points to
// it.
#pragma once

#include "modes/mode.h"
#include "modes/visibility/visible_set.h"
#include "techniques/visibility/screen_offset.h"

namespace diorama {

class JsonField;

inline constexpr std::array<std::string_view, 3> fit_names{"center", "partial", "total"};

struct KeptObject {
    ObjectId object;
    Fit fit = Fit::center;
};

struct ManipulatorState {
    struct Drag {
        Plane plane;
        vec3 grip{0};    ///< From the point that was clicked to the object's origin.
        vec3 target{0};  ///< Where the pointer wants the object's origin.
    };

    ObjectId chosen;
    std::vector<KeptObject> kept;
    std::vector<ObjectId> arrows;
    bool dragging_enabled = false;
    std::optional<Drag> drag;
    std::array<bool, 4> driving{};  ///< Which keys are held: left, right, down, up.

    /// How much of an object is kept on screen. Nothing if the object is not kept.
    std::optional<Fit> fit_of(ObjectId id) const;
};

class Manipulator {
public:
    Manipulator(Stage& stage, ManipulatorState& state) : stage_(stage), state_(state) {}

    void declare(Controls& controls);
    /// Applies the drag, then the held keys, then the moves that keep objects on screen.
    void tick();
    /// Forgets objects that have been removed from the world.
    void drop_removed();
    float margin() const { return margin_; }

    void save(Json& saved) const;
    /// Checks the saved data. Call the returned function to apply it, after the new world is built.
    std::function<void()> read_saved(const JsonField& saved);

private:
    std::vector<KeyBinding> keys();
    Reply choose(const Arguments& args);
    Reply keep(const Object& object, const Arguments& args);
    Reply next_fit(const Object& object, const Arguments& args);
    Reply set_fit(const Object& object, std::optional<Fit> fit);
    Reply arrow(const Object& object, const Arguments& args);
    Reply frame(const Object& object, const Arguments& args);
    Reply drag(const Arguments& args);
    void start_drag(const Ray& ray);
    void shift(ObjectId id, vec3 move, bool by_hand);

    Stage& stage_;
    ManipulatorState& state_;
    float margin_ = 0;
    float drive_speed_ = 5;
};

}  // namespace diorama
