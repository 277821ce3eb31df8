// The files that the manual's examples take for granted.
#include <regex>

#include "docs/rehearsal.h"
#include "formats/gltf/glb_writer.h"
#include "formats/model_file.h"

namespace diorama::test {
namespace {

void write_library(const ScratchFolder& folder, const std::string& name) {
    folder.write("PluginFurnitureCatalog.properties",
                 "name#1=Seat\nmodel#1=/seat.obj\nwidth#1=50\ndepth#1=60\nheight#1=90\n");
    folder.write("seat.obj", box_room_obj(1, 1, 1));
    Process({"cmake", "-E", "chdir", folder.path(), "cmake", "-E", "tar", "cf", name, "--format=zip",
             "PluginFurnitureCatalog.properties", "seat.obj"})
        .finish();
}

void write_recording_that_differs(const ScratchFolder& folder, const std::string& name) {
    const std::filesystem::path file = folder.path() / name;
    run_diorama({"--headless", "--record", file, "--script", "-"}, "step 3\n");
    folder.write(name, std::regex_replace(read_bytes(file), std::regex(R"("tick":2,"hash":"\w+")"),
                                          R"("tick":2,"hash":"0000000000000001")"));
}

}  // namespace

void write_named_files(const ScratchFolder& folder, const std::string& text) {
    const auto wanted = [&](const std::string& name) {
        return text.find(name) != std::string::npos && !exists(folder.path() / name);
    };
    const std::string room = box_room_obj(6, 2.5F, 5) + "o door\nv 1 0 0\nv 2 0 0\nv 2 2 0\nf -1 -2 -3\n";
    const std::map<std::string, std::string> plain{{"room.obj", room},
                                                   {"my-flat.obj", room},
                                                   {"broken.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n"},
                                                   {"crate.obj", box_room_obj(0.4F, 0.4F, 0.4F)},
                                                   {"models/chair.obj", box_room_obj(0.5F, 0.9F, 0.5F)}};
    for (const auto& [name, content] : plain) {
        if (wanted(name)) folder.write(name, content);
    }
    if (wanted("level.glb")) {
        const auto model =
            std::make_shared<const Model>(load_model(folder.write("level.obj", room), {})->model);
        std::vector<ExportedPart> parts;
        for (std::uint32_t i = 0; i < model->parts.size(); ++i)
            parts.push_back({model->parts[i].name, model, i});
        EXPECT_TRUE(write_glb(folder.path() / "level.glb", parts));
    }
    if (wanted("my-game/yard.txt"))
        folder.write("my-game/yard.txt", read_bytes(source_folder() / "examples/game/yard.txt"));
    if (wanted("Scopia.sh3f")) write_library(folder, "Scopia.sh3f");
    if (wanted("old.jsonl")) write_recording_that_differs(folder, "old.jsonl");
}

}  // namespace diorama::test
