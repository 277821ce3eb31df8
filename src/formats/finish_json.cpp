#include "formats/finish_json.h"

#include "core/json.h"
#include "formats/model/texture_set.h"

namespace diorama {

FinishPtr read_finish(const JsonField& object, const ScenePaths& paths) {
    Finish finish;
    for (const JsonField& entry : object.list("coats", most_coats)) {
        entry.allow_only(std::array<std::string_view, 5>{"material", "face", "color", "image", "tile"});
        Coat& coat = finish.coats.emplace_back();
        if (const auto field = entry.find("material")) coat.material = field->text();
        if (const auto field = entry.find("color")) coat.color = field->vector(0, 1);
        if (const auto field = entry.find("image")) coat.image_file = paths.read(*field);
        if (const auto field = entry.find("tile")) coat.tile = field->number(0, largest_tile);
        if (const auto face = entry.find("face")) {
            face->allow_only(std::array<std::string_view, 2>{"at", "normal"});
            coat.face = {(*face)["at"].vector(), (*face)["normal"].vector(-1, 1)};
            if (std::abs(glm::length(coat.face->normal) - 1) > 0.01F)
                (*face)["normal"].refuse("must have length 1");
        }
    }
    return finish.coats.empty() ? nullptr : std::make_shared<const Finish>(std::move(finish));
}

Json finish_to_json(const Finish& finish, const ScenePaths& paths) {
    Json coats = Json::array();
    for (const Coat& coat : finish.coats) {
        Json entry{{"color", json_of(coat.color)}};
        if (!coat.material.empty()) entry["material"] = coat.material;
        if (coat.face)
            entry["face"] = {{"at", json_of(coat.face->point)}, {"normal", json_of(coat.face->normal)}};
        if (!coat.image_file.empty()) entry["image"] = paths.text_of(coat.image_file);
        if (coat.tile != Coat().tile) entry["tile"] = json_of(coat.tile);
        coats.push_back(std::move(entry));
    }
    return coats;
}

Result<TexturePtr> read_paint_image(const std::filesystem::path& file) {
    const auto bytes = read_image_bytes(file);
    return bytes ? decode_texture(*bytes, file) : bytes.error();
}

}  // namespace diorama
