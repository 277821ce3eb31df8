// Records the data that modes read from files, and supplies the same data again during a replay.
#pragma once

#include "core/shared_map.h"
#include "editor/catalogue/sources.h"

namespace diorama {

class RecordedSources final : public Sources {
public:
    /// Everything recorded up to one moment of the run.
    struct State {
        std::vector<recorded::Change> news;
        SharedMap<std::filesystem::path, ModelPtr> models;
        std::optional<OwnItems> own_items;
    };

    explicit RecordedSources(const bool& replaying) : replaying_(replaying) {}

    Result<ModelPtr> item_model(const std::filesystem::path& file) override;
    Result<std::shared_ptr<const CharacterModel>> character_model(const std::filesystem::path& file) override;
    Result<TexturePtr> image(const std::filesystem::path& file) override;
    Result<OwnItems> own_items(const std::function<Result<OwnItems>()>& update) override;

    /// Returns and clears the reads recorded since the last call.
    std::vector<recorded::Change> take_news() { return std::exchange(state_.news, {}); }
    bool has_new_catalogue() const;
    /// Stores a recorded model or catalogue for the replayed commands that follow. Ignores other changes.
    void learn(const recorded::Change& change);
    const State& state() const { return state_; }
    void restore(State state) { state_ = std::move(state); }

private:
    /// A cache of loaded files, each with its modification time.
    template <typename Value>
    using ReadFiles = std::map<std::filesystem::path,
                               std::pair<std::filesystem::file_time_type, std::shared_ptr<const Value>>>;

    template <typename Value, typename Read>
    Result<std::shared_ptr<const Value>> read_once(ReadFiles<Value>& known, const std::filesystem::path& file,
                                                   Read&& read);

    const bool& replaying_;
    State state_;
    ReadFiles<CharacterModel> characters_;
    ReadFiles<Texture> images_;
};

}  // namespace diorama
