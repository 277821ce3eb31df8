// The catalogue as the panel's browser sees it.
#pragma once

#include "modes/gallery.h"
#include "modes/placement/catalogue.h"

namespace diorama {

/// `held` is the id of the new item in hand, or empty.
std::vector<Gallery::Exhibit> exhibits_of(const Catalogue& catalogue, std::string_view held);
Gallery::Reader exhibit_reader(const Catalogue& catalogue, const std::string& id);

}  // namespace diorama
