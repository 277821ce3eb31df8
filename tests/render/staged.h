// Pictures of a whole simulation.
#pragma once

#include "formats/text_file.h"
#include "render/pictures.h"
#include "support/room_builder.h"
#include "support/sandbox.h"

namespace diorama::test {

class Staged : public Sandbox {
public:
    Staged() { run("set render.quality {}", quality_under_test()); }

    Frame frame(const Camera& camera) const {
        Frame frame = simulation.frame({});
        frame.views = world().views(camera, vec2(0));
        return frame;
    }
    Frame frame() const { return simulation.frame({}); }
    Image picture() const { return picture_of(frame()); }
    vec3 seen_at(vec3 point) const { return color_at(picture(), frame(), point); }

    void look(vec3 eye, vec3 target) { run("camera at={} look={}", as_word(eye), as_word(target)); }
    void load_apartment() { load(source_folder() / "assets/apartment/apartment.json"); }
    void load_mesh(const RoomMesh& mesh) {
        run("load {} unit=m up=y", as_word(path_text(meshes_.write("room.obj", mesh.obj_text()))));
    }

private:
    ScratchFolder meshes_;
};

/// The rooms of the shared folder.
inline std::vector<std::filesystem::path> shared_rooms() {
    std::vector<std::filesystem::path> files;
    const auto folder = shared_folder() / "rooms";
    for (const Json& room : Json::parse(read_bytes(folder / "index.json")))
        files.push_back(folder / path_from_text(room["file"].get<std::string>()));
    return files;
}

}  // namespace diorama::test
