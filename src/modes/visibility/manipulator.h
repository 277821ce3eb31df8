// What the user has singled out: the chosen object, which can be dragged and driven, those that are kept on
// screen, and those that an arrow points to.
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
        vec3 grip{0};    ///< From the point that was taken hold of to the object's origin.
        vec3 target{0};  ///< For its origin.
    };

    ObjectId chosen;
    std::vector<KeptObject> kept;
    std::vector<ObjectId> arrows;
    bool dragging_enabled = false;
    std::optional<Drag> drag;
    std::array<bool, 4> driving{};  ///< Left, right, down, up.

    std::optional<Fit> fit_of(ObjectId id) const;
};

class Manipulator {
public:
    Manipulator(Stage& stage, ManipulatorState& state) : stage_(stage), state_(state) {}

    void declare(Controls& controls);
    /// Drags, drives and keeps, in that order.
    void tick();
    void drop_removed();
    float margin() const { return margin_; }

    void save(Json& saved) const;
    /// Gives what restores it once the world has been replaced.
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
