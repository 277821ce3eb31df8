#include "app/tour/tour_pictures.h"

#include <map>

#include "app/tour/gif_file.h"
#include "core/json.h"
#include "formats/image_file.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

Result<Image> picture_for(const Simulation& simulation, const TourCue& cue) {
    const glm::ivec2 shape = simulation.picture_size();
    // No more pixels than `--size` has, which makes a quick proof of all of them.
    const int width = std::min(cue.width, shape.x);
    const glm::ivec2 size(width, std::max(width * shape.y / shape.x, 1));
    return simulation.pictures().picture(simulation.frame({.overlays = cue.overlays}), size);
}

class TourPhotographer {
public:
    using Written = std::function<void(const std::filesystem::path&)>;

    TourPhotographer(const Simulation& simulation, std::filesystem::path folder, Written written)
        : simulation_(simulation), folder_(std::move(folder)), written_(std::move(written)) {}

    Status take(const TourCue& cue) {
        if (cue.kind == TourCue::Kind::film) {
            rolling_ = cue;
            ticks_rolled_ = 0;
            if (!cue.text.empty()) films_[cue.text].push_back({100 * cue.ticks_a_frame / ticks_per_second});
        }
        if (cue.kind != TourCue::Kind::picture) return {};
        const auto picture = picture_for(simulation_, cue);
        return picture ? write(cue.text, encode_png(*picture)) : picture.error();
    }

    Status film_tick() {
        if (rolling_.text.empty() || ticks_rolled_++ % rolling_.ticks_a_frame != 0) return {};
        auto picture = picture_for(simulation_, rolling_);
        if (!picture) return picture.error();
        films_[rolling_.text].back().frames.push_back(std::move(*picture));
        return {};
    }

    Status write_films() const {
        for (const auto& [name, shots] : films_) {
            if (Status status = write(name, encode_gif(shots)); !status) return status;
        }
        return {};
    }

private:
    Status write(const std::string& name, const Result<std::string>& bytes) const {
        const std::filesystem::path file = folder_ / path_from_text(name);
        if (!bytes) return fail("{}: {}", path_text(file), bytes.error().message);
        Status status = write_file(file, *bytes);
        if (status) written_(file);
        return status;
    }

    const Simulation& simulation_;
    std::filesystem::path folder_;
    Written written_;
    TourCue rolling_;
    int ticks_rolled_ = 0;
    std::map<std::string, std::vector<GifShot>> films_;
};

}  // namespace

Status write_tour_pictures(TourScript script, Session& session, const std::filesystem::path& folder,
                           const std::function<void(const std::filesystem::path&)>& written) {
    TourPhotographer photographer(session.simulation(), folder, written);
    Tour tour(
        std::move(script), session.simulation(), [&](std::string_view line) { return session.execute(line); },
        [&](const TourCue& cue) { return photographer.take(cue); });
    Status status = tour.begin();
    while (status && !tour.finished()) {
        status = tour.play_tick();
        if (status) status = photographer.film_tick();
        if (status && !tour.finished()) session.tick();
    }
    tour.end();
    return status ? photographer.write_films() : status;
}

}  // namespace diorama
