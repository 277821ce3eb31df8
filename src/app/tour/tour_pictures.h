#pragma once

#include "app/tour/tour.h"
#include "sim/session.h"

namespace diorama {

/// Plays a tour with no window, and writes its pictures and films into `folder`, in the shape of the
/// simulation's own picture. `written` hears of each file.
Status write_tour_pictures(TourScript script, Session& session, const std::filesystem::path& folder,
                           const std::function<void(const std::filesystem::path&)>& written);

}  // namespace diorama
