// Moves a site's start into the playable space, if storey detection has put it under the terrain, inside a
// solid, or on the hull around a level.
//
//     Site site = ...;  // with its storeys and its walkable area
//     move_to_playable_space(site, bare, facets);
#pragma once

#include "techniques/room/detail/site.h"

namespace diorama::surveying {

/// `bare` is the site's field without any ground that was added to it. `facets` are in its coordinates.
///
/// If the walkable area is clearly not the playable space, replaces the main storey with one layer of that
/// space, following its slopes and steps, and returns true.
bool move_to_playable_space(Site& site, const HeightField& bare, std::span<const Facet> facets);

}  // namespace diorama::surveying
