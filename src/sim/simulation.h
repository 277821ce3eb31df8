// The sandbox's current state: the level, the world played from it, the character and the modes. It keeps no
// past ticks. `Session` adds those.
#pragma once

#include <algorithm>

#include "modes/hero/hero.h"
#include "sim/pictures.h"
#include "sim/scene.h"
#include "sim/tick_clock.h"

namespace diorama {

struct FrameRequest {
    float blend = 1;
    bool overlays = false;
    /// If set, renders from this camera and draws the game camera's frustum. Its aspect ratio is used as
    /// given.
    std::optional<Camera> observer;
    /// Replaces the game camera in this frame. No mode then fades or hides anything for the real one.
    std::optional<Camera> stand_in;
};

/// The commands, keys and parameters of one mode, of the hero, or of the world.
struct Section {
    Mode* mode = nullptr;  ///< Null for the world's section and the hero's.
    std::string_view title;
    bool on = false;  ///< Always true for the world. True for the hero while it is present.
    std::vector<Command> commands;
    std::vector<KeyBinding> keys;
    std::span<const Parameter> parameters;
};

/// The doll's-house view: parameters `view.*`.
struct ViewSettings {
    enum class Dollhouse { off, observer, on };

    Dollhouse dollhouse = Dollhouse::observer;  ///< `observer`: only when the observer is outside the room.
    int storey = 0;                             ///< 1 is the lowest storey. 0 means the main storey.
};

/// A parsed console line. Its pointers are valid until the simulation starts over.
struct Call {
    const Section* section = nullptr;
    const Command* command = nullptr;      ///< Null for a blank line or a comment.
    std::vector<Word> words;               ///< The words after the verb.
    const Parameter* parameter = nullptr;  ///< The parameter that an argument names, if any.

    Scope scope() const { return parameter ? parameter->scope : Scope::simulation; }
};

struct SimulationSnapshot;

/// The bytes that `snapshot` does not share with `before`, which may be null.
std::size_t bytes_beyond(const SimulationSnapshot& snapshot, const SimulationSnapshot* before);

/// A scene as it was opened, without its room.
struct OpenedScene {
    Scene scene;
    SceneFile absent_parts;
};

class Simulation {
public:
    /// Starts empty, with every mode off. `sources` and `pictures` must outlive the simulation.
    Simulation(std::filesystem::path asset_folder, Sources& sources, Pictures& pictures);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Sets the commands of the world's section. Call it once.
    void set_world_commands(std::vector<Command> commands);
    /// Resets the simulation to its initial, empty state. Parameters outside `Scope::simulation` keep their
    /// values.
    void start_over();
    /// Call after `start_over` to replay a version 1 recording. Its hashes omit parameters that were at their
    /// defaults, so the old defaults are needed.
    void use_defaults_of_version_1();

    /// Saves the state between two ticks or commands, except for the room and the parameters outside
    /// `Scope::simulation`. Unchanged data is shared with `before`, which is null or an earlier snapshot of
    /// this run.
    std::shared_ptr<const SimulationSnapshot> snapshot(const SimulationSnapshot* before);
    /// Restores a snapshot of any simulation. `room` must be the snapshot's room, or the same room reloaded.
    void restore(const SimulationSnapshot& snapshot, std::shared_ptr<const Room> room);

    /// The command with this verb, or null.
    const Command* find_command(std::string_view verb) const;
    /// All commands, in section order.
    std::vector<const Command*> commands() const;
    Result<Call> parse(std::string_view line) const;
    Reply run(const Call& call);
    void tick();
    Frame frame(const FrameRequest& request) const;
    RenderSettings render_settings() const;

    /// Replaces the level. The `reset` command returns to this scene.
    Status open(Scene scene);
    /// Rebuilds the world from the level.
    Status restart();
    /// The scene as it was opened, except that its room may have been replaced.
    const Scene& scene() const { return scene_; }
    /// The current world as a scene, for saving or rebuilding. The result has no setup.
    SceneFile capture() const { return present_as_level().scene(); }
    SceneSetup setup() const;

    /// Replaces the level's room, and moves the furniture to match as one undo step.
    Status replace_room(const std::shared_ptr<const Room>& room);
    /// The titles of the modes whose data differs from the level's.
    std::vector<std::string_view> modes_changed_by_play() const;

    // For the handlers of editing commands.

    /// Undoes or redoes one step, and returns the step that was applied.
    Result<Step> step_history(History::Way way);
    /// Applies the step's changes as part of the current command.
    void make(const Step& step);
    void adopt_moment();

    std::vector<std::string_view> mode_names() const;
    bool is_on(std::string_view mode_name) const;
    /// The mode of this type, or null while it is off.
    template <typename M>
    const M* mode() const {
        const M& found = mode_on_or_off<M>();
        return is_on(found.info().name) ? &found : nullptr;
    }
    /// The mode of this type, even while it is off. Use it for data that a mode keeps, such as zones.
    template <typename M>
    const M& mode_on_or_off() const {
        const auto is_it = [](const auto& each) { return dynamic_cast<const M*>(each.get()) != nullptr; };
        return static_cast<const M&>(**std::ranges::find_if(modes_, is_it));
    }
    Status set_mode(std::string_view name, bool on);
    /// Freezes the game camera, even if the hero enters or leaves. The hold ends when the hero gets input, a
    /// mode takes the camera, or a new scene places it.
    void hold_camera();
    void set_picture_size(glm::ivec2 size);
    /// Sets the game camera's aspect ratio from a picture size.
    void set_aspect(glm::ivec2 size);
    glm::ivec2 picture_size() const { return picture_size_; }

    /// The world's section, the hero's, and one for each mode.
    const std::vector<Section>& sections() const { return sections_; }
    const ParameterTable& parameters() const { return parameters_; }
    /// The bindings that apply now, one for each key. If two sections bind a key, `first` wins, and then the
    /// earlier section.
    std::vector<const KeyBinding*> active_keys(const Section* first = nullptr) const;
    /// Adds the modes' fields to the answer of `state`.
    void describe(ObjectId object, Json& state) const;
    std::uint64_t hash() const;

    Stage& stage() { return *stage_; }
    const Stage& stage() const { return *stage_; }
    Hero& hero() { return *hero_; }
    const Hero& hero() const { return *hero_; }
    Pictures& pictures() const { return pictures_; }
    const ViewSettings& view() const { return view_; }
    TimeSettings& time() { return time_; }
    const TimeSettings& time() const { return time_; }

private:
    enum class QualityChoice { by_device, low, medium, high };

    void declare_parameters();
    void declare_sections();
    Status rebuild(const Scene& scene, bool is_new_level);
    Status begin_play(const Scene& scene, bool is_new_level);
    Level present_as_level() const;
    void take_room(std::shared_ptr<const Room> room);
    /// Moves the level's objects from their places in another version of the room, as one undo step.
    Status fit_to_room(const RoomFit& fit, bool may_play_on);
    Mode* find_mode(std::string_view name) const;
    void change_modes_by(const Step& step);
    void settle_what_is_built();
    /// After the spawn point has changed, moves the hero (or else the camera) to it if still at the old one.
    void follow_start(const Spawn& old);
    void record_edit();
    void update_hero_presence();
    void after_change();
    std::optional<Cutaway> cutaway_for(const FrameRequest& request) const;
    template <typename Visit>
    void for_each_active_mode(Visit&& visit) const {
        for (const Section& section : sections_) {
            if (section.mode && section.on) visit(*section.mode);
        }
    }

    std::filesystem::path asset_folder_;
    Sources& sources_;
    // `stage_` and `hero_` are rebuilt in place, so that references to them survive a rewind.
    std::optional<Stage> stage_;
    std::optional<Hero> hero_;
    std::vector<std::unique_ptr<Mode>> modes_;
    Pictures& pictures_;
    glm::ivec2 picture_size_{1};
    Scene scene_;
    /// Edits to parts that the room's file no longer has, kept in case a later export brings them back.
    SceneFile absent_parts_;
    /// `scene_` and `absent_parts_`, for snapshots to share. Null after either changes.
    std::shared_ptr<const OpenedScene> opened_;
    bool camera_held_ = false;
    std::vector<const Mode*> edited_modes_;  ///< The modes whose data the current command may have edited.

    ParameterTable parameters_;
    std::vector<Section> sections_;
    TimeSettings time_;
    ViewSettings view_;
    RenderSettings render_;
    QualityChoice quality_ = QualityChoice::by_device;
};

}  // namespace diorama
