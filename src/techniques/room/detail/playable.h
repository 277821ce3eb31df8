// Moves a site's start into the playable space, where its storeys have put it elsewhere: under the terrain,
// inside a solid, or on the hull around a level.
//
//     Site site = ...;  // with its storeys and its walkable area
//     move_to_playable_space(site, facets);
#pragma once

#include "techniques/room/detail/site.h"

namespace diorama::surveying {

/// `bare` is the site's field without any ground that was added to it. `facets` are in its coordinates.
///
/// If the walkable area is clearly not the playable space, the main storey becomes one layer of that space,
/// however it slopes and steps, and this gives true.
bool move_to_playable_space(Site& site, const HeightField& bare, std::span<const Facet> facets);

}  // namespace diorama::surveying
