// The present moment of the sandbox: the level, the world that is played from it, the character and the
// modes. It keeps no past ticks; a `Session` does.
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
    /// Looks from here instead, and draws the game camera's frustum. Its aspect is taken as given.
    std::optional<Camera> observer;
    /// Replaces the game camera in this frame. No mode then fades or hides anything for the real one.
    std::optional<Camera> stand_in;
};

/// A mode, or the commands and parameters that belong to none.
struct Section {
    Mode* mode = nullptr;  ///< Null for the world's section and the hero's.
    std::string_view title;
    bool on = false;  ///< The world's always is; the hero's is while it is present.
    std::vector<Command> commands;
    std::vector<KeyBinding> keys;
    std::span<const Parameter> parameters;
};

/// The doll's-house view: parameters `view.*`.
struct ViewSettings {
    enum class Dollhouse { off, observer, on };

    Dollhouse dollhouse = Dollhouse::observer;  ///< `observer`: only for one that is outside the room.
    int storey = 0;                             ///< From 1 for the lowest; 0 for the main one.
};

/// A console line, looked up. Its pointers last until the simulation starts over.
struct Call {
    const Section* section = nullptr;
    const Command* command = nullptr;      ///< Null for a blank line or a comment.
    std::vector<Word> words;               ///< Those after the verb.
    const Parameter* parameter = nullptr;  ///< The one that an argument names, if any.

    Scope scope() const { return parameter ? parameter->scope : Scope::simulation; }
};

struct SimulationSnapshot;

/// The memory that it does not share with `before`, which may be null.
std::size_t bytes_beyond(const SimulationSnapshot& snapshot, const SimulationSnapshot* before);

/// A scene as it was opened, without its room.
struct OpenedScene {
    Scene scene;
    SceneFile absent_parts;
};

class Simulation {
public:
    /// Starts empty, with every mode off. `sources` and `pictures` must outlive it.
    Simulation(std::filesystem::path asset_folder, Sources& sources, Pictures& pictures);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Gives the world's section its commands, once.
    void set_world_commands(std::vector<Command> commands);
    /// Empties it as if it were new. Parameters outside `Scope::simulation` keep their values.
    void start_over();
    /// After `start_over`, for a recording of version 1: its hashes leave out what was at the default then.
    void use_defaults_of_version_1() {
        parameters_.set_default("place.warn_routes", vec3(0));
        parameters_.set_default("visibility.tint", vec3(0.55F));
    }

    /// All of it between two ticks or commands, but for its room and the parameters outside
    /// `Scope::simulation`. It shares what has not changed with `before`: null, or an earlier one of this
    /// run.
    std::shared_ptr<const SimulationSnapshot> snapshot(const SimulationSnapshot* before);
    /// From any simulation. `room` is the snapshot's own, or the same one read again.
    void restore(const SimulationSnapshot& snapshot, std::shared_ptr<const Room> room);

    /// Null if there is none.
    const Command* find_command(std::string_view verb) const;
    /// In the order of the sections.
    std::vector<const Command*> commands() const;
    Result<Call> parse(std::string_view line) const;
    Reply run(const Call& call);
    void tick();
    Frame frame(const FrameRequest& request) const;
    RenderSettings render_settings() const;

    /// Replaces the level; `reset` comes back to this.
    Status open(Scene scene);
    /// Builds the world anew from the level.
    Status restart();
    /// As it was opened, but for a room that has been replaced.
    const Scene& scene() const { return scene_; }
    /// The world as it is now, to be saved or built again. It has no setup.
    SceneFile capture() const { return present_as_level().scene(); }
    SceneSetup setup() const;

    /// Puts another room under the level. The furniture follows it, in one step of the history.
    Status replace_room(const std::shared_ptr<const Room>& room);
    /// The titles of the modes whose data differs from the level's.
    std::vector<std::string_view> modes_changed_by_play() const;

    // For the handlers of editing commands.

    /// Gives the step that it has made.
    Result<Step> step_history(History::Way way);
    /// Makes the step's changes, as part of the present command.
    void make(const Step& step);
    void adopt_moment();

    std::vector<std::string_view> mode_names() const;
    bool is_on(std::string_view mode_name) const;
    /// Null while that mode is off.
    template <typename M>
    const M* mode() const {
        const M& found = mode_on_or_off<M>();
        return is_on(found.info().name) ? &found : nullptr;
    }
    /// For what a mode keeps while it is off, such as zones.
    template <typename M>
    const M& mode_on_or_off() const {
        const auto is_it = [](const auto& each) { return dynamic_cast<const M*>(each.get()) != nullptr; };
        return static_cast<const M&>(**std::ranges::find_if(modes_, is_it));
    }
    Status set_mode(std::string_view name, bool on);
    /// Leaves the game camera where it is, whether or not the hero comes and goes, until the hero is given
    /// input, a mode takes the camera, or a new scene places it.
    void hold_camera();
    void set_picture_size(glm::ivec2 size);
    /// Gives the game camera the shape of a picture of this size.
    void set_aspect(glm::ivec2 size);
    glm::ivec2 picture_size() const { return picture_size_; }

    /// The world's, the hero's, and one for each mode.
    const std::vector<Section>& sections() const { return sections_; }
    const ParameterTable& parameters() const { return parameters_; }
    /// The bindings that apply now; no key is in it twice.
    std::vector<const KeyBinding*> active_keys() const;
    /// The modes' part of the answer of `state`.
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
    /// Moves the level's objects from how they lay in another version of the room, as one step.
    Status fit_to_room(const RoomFit& fit, bool may_play_on);
    Mode* find_mode(std::string_view name) const;
    void change_modes_by(const Step& step);
    void settle_what_is_built();
    /// What still stands at the old start goes to the new one.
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
    // These two are made anew in place, so that references to them outlast a rewind.
    std::optional<Stage> stage_;
    std::optional<Hero> hero_;
    std::vector<std::unique_ptr<Mode>> modes_;
    Pictures& pictures_;
    glm::ivec2 picture_size_{1};
    Scene scene_;
    SceneFile absent_parts_;  ///< The edits of parts that the room's file has lost, should a later export
                              ///< have them.
    std::shared_ptr<const OpenedScene> opened_;  ///< Those two, for snapshots to share. Null after a change.
    bool camera_held_ = false;
    std::vector<const Mode*> edited_modes_;  ///< Those whose data the present command may have edited.

    ParameterTable parameters_;
    std::vector<Section> sections_;
    TimeSettings time_;
    ViewSettings view_;
    RenderSettings render_;
    QualityChoice quality_ = QualityChoice::by_device;
};

}  // namespace diorama
