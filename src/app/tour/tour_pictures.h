#pragma once

#include "app/tour/tour.h"
#include "sim/session.h"

namespace diorama {

/// Plays a tour without a window, and writes its PNGs and GIFs to `folder`, at the simulation's aspect ratio.
/// Calls `written` for each file.
Status write_tour_pictures(TourScript script, Session& session, const std::filesystem::path& folder,
                           const std::function<void(const std::filesystem::path&)>& written);

}  // namespace diorama
