// Parses the tour's script into cues, each with its tick. docs/command-line.md describes the format.
#pragma once

#include <filesystem>

#include "core/command.h"

namespace diorama {

struct TourCue {
    enum class Kind {
        command,   ///< `text` is a command for the simulation.
        caption,   ///< Shows `title` and `text` as the caption.
        onscreen,  ///< `text` is a command for a window only.
        handover,  ///< `text` is a command that runs if the tour is stopped before the next caption.
        picture,   ///< Saves a screenshot as the PNG file `text`.
        film,      ///< Starts a shot of the GIF file `text`, or ends the shot if `text` is empty.
    };

    Kind kind = Kind::command;
    std::string text;
    std::string title;
    int width = 0;          ///< The width of a picture or film, in pixels.
    int ticks_a_frame = 0;  ///< The ticks between two frames of a film.
    bool overlays = false;
    int tick = 0;
    int line = 0;
};

struct TourScript {
    std::filesystem::path file;
    std::vector<TourCue> cues;  ///< Sorted by tick.
    int ticks = 0;

    /// Formats an error in a cue as `FILE:LINE: cause`.
    Error fault(const TourCue& cue, const Error& cause) const;
};

Result<TourScript> read_tour(const std::filesystem::path& file);

inline std::filesystem::path tour_file(const std::filesystem::path& asset_folder) {
    return asset_folder / "tour.txt";
}

}  // namespace diorama
