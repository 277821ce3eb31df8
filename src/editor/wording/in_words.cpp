#include "editor/wording/in_words.h"

#include <algorithm>
#include <cassert>

#include <fmt/ranges.h>

#include "editor/wording/lexicon.h"
#include "formats/text_file.h"
#include "techniques/placement/solids.h"

namespace diorama {
namespace {

struct Noun {
    enum class Use {
        name,     ///< The user's own.
        counted,  ///< "The two chairs".
        merged,   ///< An exporter cuts one wall into many parts, so these are not counted.
    };

    std::string text;
    Use use = Use::name;
    std::size_t count = 1;
};

constexpr std::string_view unnamed_furniture = "room's furniture";

/// `sofa` for `set/sofa_2`. Empty where it does not end in a number, as the names that the editor gives do.
std::string_view numbered_stem(std::string_view name) {
    name.remove_prefix(name.rfind('/') + 1);
    const std::size_t mark = name.find_last_not_of("0123456789");
    return mark != std::string_view::npos && mark + 1 < name.size() && name[mark] == '_'
               ? name.substr(0, mark)
               : "";
}

struct FaceAreas {
    float upright = 0;
    float level = 0;
    float level_y = 0;  ///< The mean height of the level faces.
};

FaceAreas face_areas(const World& world, const Object& object, const Aabb& region) {
    const auto is_it = [&](const Object& other) { return other.id == object.id; };
    Surroundings faces;
    world.gather(Obb::of(region), 0, {.through_gates = false, .accept = is_it}, faces);
    FaceAreas areas;
    for (const Triangle& face : faces.triangles) {
        part_within(Polygon(face), region).for_each_triangle([&](const Triangle& piece) {
            const vec3 normal = piece.area_normal();
            const float area = glm::length(normal);
            const bool is_level = std::abs(normal.y) > 0.5F * area;
            (is_level ? areas.level : areas.upright) += area;
            if (is_level) areas.level_y += area * piece.bounds().center().y;
        });
    }
    if (areas.level > 0) areas.level_y /= areas.level;
    return areas;
}

bool is_at_a_floor(const World& world, float y) {
    const auto survey = world.survey();
    return !survey || std::ranges::any_of(survey->storeys, [&](const Storey& storey) {
        return std::abs(y - storey.floor_y) < 0.06F;
    });
}

bool is_at_a_ceiling(const World& world, float y) {
    const auto survey = world.survey();
    return survey && std::ranges::any_of(survey->storeys, [&](const Storey& storey) {
               return std::abs(y - storey.ceiling_y) < 0.1F;
           });
}

std::string_view noun_by_shape(const World& world, const Object& object, const Aabb& where) {
    const Aabb own = object.own_bounds();
    if (own.empty()) return "room";
    FaceAreas areas;
    // First without the faces that an item in `where` only stands on.
    for (const float margin : {-0.004F, 0.06F}) {
        const Aabb region = where.grown(margin);
        if (where.empty() || min_component(region.size()) <= 0 || areas.level + areas.upright > 0) continue;
        areas = face_areas(world, object, region);
    }
    const bool is_local = areas.level + areas.upright > 0;
    if (!is_local) areas = face_areas(world, object, own.grown(0.01F));

    const vec3 size = own.size();
    const float length = std::max(size.x, size.z);
    const bool is_slab = size.y < 0.45F && std::min(size.x, size.z) > 1;
    if (is_slab || areas.level > areas.upright) {
        const float y = areas.level_y;
        const bool overhead = is_local ? y > where.center().y : is_at_a_ceiling(world, y);
        if (overhead && (length > 2.4F || is_at_a_ceiling(world, y))) return "ceiling";
        return (is_at_a_floor(world, y) && size.y < 0.45F && length > 0.9F) || length > 2.4F
                   ? "floor"
                   : unnamed_furniture;
    }
    if (size.y < 2.1F && length < 2.6F) return unnamed_furniture;
    return length < 0.9F && std::min(size.x, size.z) > 0.15F ? "pillar" : "wall";
}

Noun noun_of_architecture(const World& world, const Object& object, const Aabb& where) {
    const std::vector<const Term*> terms = terms_in(object.name.substr(object.name.find('/') + 1));
    // Exporters put the kind first, as in `wall_bath_2`. After "wall_" a piece of furniture may follow too.
    const Term* term = terms.empty() ? nullptr : terms.front();
    if (terms.size() == 1) return {std::string(term->names.front()), Noun::Use::merged};
    const std::string_view shape = noun_by_shape(world, object, where);
    if (term && (term->sort != Term::Sort::building || shape == unnamed_furniture)) term = terms.back();
    return {std::string(term ? term->names.front() : shape), Noun::Use::merged};
}

Noun noun_from_stem(std::string_view stem, const Object& object) {
    std::string words = plain_words(stem);
    if (words.empty()) return {object.name};
    if (words == "tv" || words.ends_with(" tv")) words.replace(words.size() - 2, 2, "TV");
    return {std::move(words), Noun::Use::counted};
}

Noun noun_of(const World& world, const Object& object, const Aabb& where) {
    const std::string_view stem = numbered_stem(object.name);
    if (object.kind == Kind::character) return {"character", Noun::Use::merged};
    if (object.name == room_name && world.room()) return {"room", Noun::Use::merged};
    if (object.name == ground_name) return {"ground", Noun::Use::merged};
    if (object.kind == Kind::part) return noun_of_architecture(world, object, where);
    if (object.kind == Kind::built) {
        if (stem == "block") return noun_from_stem(stem, object);
        const bool is_its_kind =
            terms_in(stem).size() == 1 && plain_words(stem).find(' ') == std::string::npos;
        const bool made_for_it = object.generated || object.name.find_first_of("/.") != std::string::npos;
        return is_its_kind || made_for_it ? noun_of_architecture(world, object, where) : Noun{object.name};
    }
    if (stem.empty()) return {object.name};
    if (object.item.empty()) {
        const bool named_by_editor = object.kind == Kind::model || object.generated || stem == "group" ||
                                     (object.kind == Kind::portal && stem == "portal");
        return named_by_editor ? noun_from_stem(stem, object) : Noun{object.name};
    }
    if (stem != object.item) return {object.name};
    // A piece of a library has the library's name before its own.
    const std::string own = path_text(object.model_file.filename());
    return noun_from_stem(!own.empty() && stem.ends_with("_" + own) ? own : stem, object);
}

std::string plural_of(std::string noun) {
    if (noun.ends_with("shelf")) return noun.replace(noun.size() - 1, 1, "ves");
    if (noun.ends_with("ch") || noun.ends_with("sh") || noun.ends_with('x') || noun.ends_with("ss"))
        return noun + "es";
    return noun.ends_with('s') ? noun : noun + 's';
}

std::string phrase_of(const Noun& noun) {
    constexpr std::array<std::string_view, 8> numbers{"two", "three", "four",  "five",
                                                      "six", "seven", "eight", "nine"};
    if (noun.use == Noun::Use::name) return noun.text;
    if (noun.use == Noun::Use::merged || noun.count == 1) return "the " + noun.text;
    if (noun.count - 2 < numbers.size())
        return fmt::format("the {} {}", numbers.at(noun.count - 2), plural_of(noun.text));
    return fmt::format("the {} {}", noun.count, plural_of(noun.text));
}

}  // namespace

std::string caption_of(const World& world, const Object& object) {
    return noun_of(world, object, {}).text;
}

std::string in_words(const World& world, std::span<const ObjectId> ids, const Aabb& where) {
    assert(!ids.empty());
    std::vector<Noun> nouns;
    for (const ObjectId id : ids) {
        Noun noun = noun_of(world, world[id], where);
        const auto same = std::ranges::find_if(
            nouns, [&](const Noun& other) { return other.text == noun.text && other.use == noun.use; });
        same == nouns.end() ? nouns.push_back(std::move(noun)) : void(++same->count);
    }
    constexpr std::size_t most_phrases = 3;
    std::vector<std::string> phrases(std::min(nouns.size(), most_phrases));
    std::transform(nouns.begin(), nouns.begin() + std::ssize(phrases), phrases.begin(), phrase_of);
    if (nouns.size() > most_phrases) phrases.back() = "more";
    const std::span<const std::string> first(phrases.data(), phrases.size() - 1);
    return first.empty() ? phrases.back() : fmt::format("{} and {}", fmt::join(first, ", "), phrases.back());
}

std::string in_words(const World& world, ObjectId id, const Aabb& where) {
    return in_words(world, std::span<const ObjectId>(&id, 1), where);
}

std::string as_subject(std::string words) {
    if (words.starts_with("the ")) words[0] = 'T';
    return words;
}

}  // namespace diorama
