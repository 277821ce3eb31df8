// The tour's text file, read into what is to happen at which tick. docs/command-line.md has its language.
#pragma once

#include <filesystem>

#include "core/command.h"

namespace diorama {

struct TourCue {
    enum class Kind {
        command,   ///< `text` is for the simulation.
        caption,   ///< `title` and `text`.
        onscreen,  ///< `text` is a command for a window only.
        handover,  ///< `text` runs if the tour is ended before the next caption.
        picture,   ///< `text` is the name of a PNG file.
        film,      ///< A shot of the GIF file `text` starts; with no name, it ends.
    };

    Kind kind = Kind::command;
    std::string text;
    std::string title;
    int width = 0;          ///< Of a picture or a film, in pixels.
    int ticks_a_frame = 0;  ///< Of a film.
    bool overlays = false;
    int tick = 0;
    int line = 0;
};

struct TourScript {
    std::filesystem::path file;
    std::vector<TourCue> cues;  ///< By tick.
    int ticks = 0;

    /// `FILE:LINE: cause`.
    Error fault(const TourCue& cue, const Error& cause) const;
};

Result<TourScript> read_tour(const std::filesystem::path& file);

inline std::filesystem::path tour_file(const std::filesystem::path& asset_folder) {
    return asset_folder / "tour.txt";
}

}  // namespace diorama
