// Two rooms with a door between them, and furniture whose triangles are known, as several exporters would
// write it.
#pragma once

#include "support/sandbox.h"

namespace diorama::test {

enum class Grouping { by_object, by_part, sweet_home, by_material, none };

struct FlatBlock {
    std::string object;  ///< "wall", "floor" and "ceiling" are the building.
    std::string part;
    std::string material;
    Aabb box;
};

struct FlatExport {
    Grouping grouping = Grouping::by_object;
    bool welded = true;
    float yaw = 0;
};

/// The bedroom is at x from -4 to 0 and the study from 0.1 to 3, both at z from -2 to 2.
std::vector<FlatBlock> furnished_flat();
std::string flat_obj(const std::vector<FlatBlock>& blocks, const FlatExport& how);

class InFlat : public testing::Test, public Sandbox {
protected:
    void open(const FlatExport& how = {});
    /// Writes the file anew, and reads it under the level.
    void export_again(const FlatExport& how, double unit = 1);
    std::string file(std::string_view name) const { return as_word((folder.path() / name).string()); }
    /// `from=` and `dir=`, for a ray in the flat's own axes.
    std::string ray(vec3 from, vec3 direction) const;
    std::string down_at(float x, float z) const { return ray({x, 2.3F, z}, -world_up); }
    float distance(vec3 from, vec3 direction) const;
    /// Around the blocks of an object, in the flat's own axes.
    Aabb truth(std::string_view object) const;
    Aabb drawn_bounds(std::string_view name) const;
    void expect_is(std::string_view name, std::string_view object) const;
    /// The corners of all drawn triangles of the room and of the models, to the millimetre and sorted.
    std::vector<std::array<long, 3>> picture() const;

    ScratchFolder folder;
    std::vector<FlatBlock> blocks = furnished_flat();
    quat frame = no_rotation;
};

}  // namespace diorama::test
