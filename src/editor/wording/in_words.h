// Objects as a person speaks of them, for reasons, notices and warnings. Answers to scripts keep the names.
#pragma once

#include "world/world.h"

namespace diorama {

/// Such as "the wall", or "the sofa and the two chairs". A name that the user gave is kept. One mesh may be
/// wall, floor and ceiling at once, so `where` says which part of it is meant. There must be an object.
std::string in_words(const World& world, std::span<const ObjectId> ids, const Aabb& where = {});
std::string in_words(const World& world, ObjectId id, const Aabb& where = {});

/// As a drawing labels it: "sofa" for `sofa_2`, or the name that the user gave.
std::string caption_of(const World& world, const Object& object);

/// For words from `in_words` that start a sentence. The user's names keep their spelling.
std::string as_subject(std::string words);

}  // namespace diorama
