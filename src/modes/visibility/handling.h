// What the user has singled out: the chosen object, which can be dragged and driven, those that are kept on
// screen, and those that an arrow points to.
#pragma once

#include "modes/mode.h"
#include "modes/visibility/census.h"
#include "techniques/visibility/screen_offset.h"

namespace diorama {

class JsonField;

inline constexpr std::array<std::string_view, 3> fit_names{"center", "partial", "total"};

class Handling {
public:
    struct Kept {
        ObjectId object;
        Fit fit = Fit::center;
    };

    explicit Handling(Stage& stage) : stage_(stage) {}

    void declare(Controls& controls);
    /// Drags, drives and keeps, in that order.
    void tick();
    void drop_removed();
    /// Ends a drag or a drive.
    void let_go();
    void clear();

    ObjectId chosen() const { return chosen_; }
    float margin() const { return margin_; }
    std::span<const Kept> kept() const { return kept_; }
    std::span<const ObjectId> arrows() const { return arrows_; }
    std::optional<Fit> fit_of(ObjectId id) const;

    void hash(Hasher& hasher) const;
    void save(Json& saved) const;
    /// Gives what restores it once the world has been replaced.
    std::function<void()> read_saved(const JsonField& saved);

private:
    struct Drag {
        Plane plane;
        vec3 grip{0};    ///< From the point that was taken hold of to the object's origin.
        vec3 target{0};  ///< For its origin.
    };

    std::vector<KeyBinding> keys();
    Result<const Object*> subject_of(const Arguments& args) const;
    Reply choose(const Arguments& args);
    Reply keep(const Arguments& args);
    Reply set_fit(const Object& object, std::optional<Fit> fit);
    Reply arrow(const Arguments& args);
    Reply frame(const Arguments& args);
    Reply drag(const Arguments& args);
    void start_drag(const Ray& ray);
    void shift(ObjectId id, vec3 move, bool by_hand);

    Stage& stage_;
    float margin_ = 0;
    float drive_speed_ = 5;

    ObjectId chosen_;
    std::vector<Kept> kept_;
    std::vector<ObjectId> arrows_;
    bool dragging_enabled_ = false;
    std::optional<Drag> drag_;
    std::array<bool, 4> driving_{};  ///< Left, right, down, up.
};

}  // namespace diorama
