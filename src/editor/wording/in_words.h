// Describes objects in plain English, for refusals, notices and warnings. Answers to scripts use object
// names.
#pragma once

#include "world/world.h"

namespace diorama {

/// For example "the wall", or "the sofa and the two chairs". A user-given name is kept. One mesh may be wall,
/// floor and ceiling at once, so `where` says which region of it is meant. `ids` must not be empty.
std::string in_words(const World& world, std::span<const ObjectId> ids, const Aabb& where = {});
std::string in_words(const World& world, ObjectId id, const Aabb& where = {});

/// The object's label on a drawing: "sofa" for `sofa_2`, or the user-given name.
std::string caption_of(const World& world, const Object& object);

/// Capitalises the result of `in_words` to start a sentence. User-given names keep their spelling.
std::string as_subject(std::string words);

}  // namespace diorama
