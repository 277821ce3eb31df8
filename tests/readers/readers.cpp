#include "readers/readers.h"

#include "app/window/saved_settings.h"
#include "formats/catalogue_file.h"
#include "formats/furniture_library.h"
#include "formats/item_model.h"
#include "formats/text_file.h"
#include "support/sandbox.h"
#include "support/zip_builder.h"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* all_modes_on = "mode visibility on\nmode follow on\nmode placement on\nmode portals on";

void promise(bool kept, std::string_view what) {
    if (!kept) throw std::logic_error(fmt::format("broken promise: {}", what));
}

bool is_finite(vec3 value) {
    return std::isfinite(value.x) && std::isfinite(value.y) && std::isfinite(value.z);
}

bool is_finite(const Json& value) {
    if (value.is_structured())
        return std::ranges::all_of(value, [](const Json& each) { return is_finite(each); });
    return !value.is_number() || std::isfinite(value.get<double>());
}

/// The working folder while it lives. It holds `room.obj` and `item.obj`, for the input to name.
class Workplace {
public:
    Workplace() {
        static const std::string room = read_bytes(source_folder() / "tests/sim/samples/room.obj");
        folder_.write("room.obj", room);
        folder_.write("item.obj",
                      "v 0 0 0\nv .5 0 0\nv 0 .5 0\nv 0 0 .5\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
        fs::current_path(folder_.path());
    }
    ~Workplace() {
        std::error_code ignored;
        fs::current_path(before_, ignored);
    }

    fs::path write(const fs::path& name, std::string_view bytes) const { return folder_.write(name, bytes); }

private:
    fs::path before_ = fs::current_path();
    ScratchFolder folder_;
};

std::string refusal_of(const Error& error, std::string_view file) {
    promise(error.message.find(file) != std::string::npos, "a refusal names its file: " + error.message);
    return error.message;
}

void check_model(const Model& model) {
    promise(model.normals.size() == model.positions.size(), "a normal for each vertex");
    for (const vec3 position : model.positions) promise(is_finite(position), "finite positions");
    for (const vec3 normal : model.normals)
        promise(std::abs(glm::length(normal) - 1) < 0.01F, "unit normals");
    for (const std::uint32_t index : model.indices)
        promise(index < model.positions.size(), "indices in range");
    for (const Material& material : model.materials) {
        promise(is_finite(material.color) && is_finite(material.emission), "finite colours");
        promise(material.opacity >= 0 && material.opacity <= 1, "opacity from 0 to 1");
    }
}

/// Gives the error of a command that fails.
std::string try_command(Sandbox& sandbox, std::string_view line) {
    const std::uint64_t before = sandbox.simulation.hash();
    const Reply reply = sandbox.session.execute(line);
    if (reply) {
        promise(is_finite(*reply), fmt::format("finite answers: {}", line));
        return {};
    }
    promise(sandbox.simulation.hash() == before, fmt::format("a failure changes nothing: {}", line));
    return reply.error().message;
}

void play_save_and_open(Sandbox& sandbox) {
    sandbox.run("step 2");
    (void)sandbox.simulation.frame({.overlays = true});
    for (const Object* object : sandbox.world().objects()) {
        promise(is_finite(object->pose.position) && is_finite(object->velocity) && is_finite(object->spin),
                "a finite state of " + object->name);
    }
    if (sandbox.error_of("save saved.json").empty()) Sandbox().run("load saved.json");
}

/// From its first `newmtl` on, it is the MTL file.
std::string feed_obj(std::string_view bytes, Effort effort) {
    const Workplace place;
    const std::size_t materials = std::min(bytes.find("newmtl"), bytes.size());
    place.write("fuzzed.mtl", bytes.substr(materials));
    const fs::path file = place.write("fuzzed.obj", bytes.substr(0, materials));
    if (effort == Effort::read) {
        const auto read = load_model(file, {1.0, UpAxis::y});
        if (read) check_model(read->model);
        return read ? "" : refusal_of(read.error(), "fuzzed.obj");
    }
    const auto room = load_room(file, {});
    if (!room) return refusal_of(room.error(), "fuzzed.obj");
    check_model(*(*room)->model);
    promise(is_finite((*room)->survey.spawn.feet), "a finite start");
    return {};
}

/// Leaves out what may rightly take long, and any path that could lead out of the working folder.
bool is_fit_to_run(std::string_view line) {
    const auto words = split_words(line);
    if (!words || words->size() < 2) return true;
    const std::string& verb = words->front().text;
    if (verb == "step" || verb == "crowd") {
        const auto count = parse_numbers((*words)[1].text, 1);
        return !count || count->x <= (verb == "step" ? 10 : 100);
    }
    const bool names_objects = verb == "move" || verb == "flag" || verb == "remove" || verb == "group" ||
                               verb == "state" || verb == "visible" || verb == "keep";
    return names_objects || std::ranges::none_of(*words, [](const Word& word) {
               return word.text.find_first_of("/\\") != std::string::npos || word.text.starts_with("..");
           });
}

std::string feed_console(std::string_view bytes, Effort effort) {
    const Workplace place;
    Sandbox sandbox;
    // The commands of a mode that is off are read all the same.
    if (effort == Effort::read) {
        fs::remove("room.obj");
    } else {
        sandbox.build_room({6, 3, 6});
        sandbox.run(all_modes_on);
    }
    const std::string text = normalize_text(std::string(bytes));
    std::string errors;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (is_fit_to_run(line)) errors += try_command(sandbox, line);
    }
    if (effort == Effort::read_and_use) play_save_and_open(sandbox);
    return errors;
}

std::string feed_scene(std::string_view bytes, Effort effort) {
    const Workplace place;
    const auto scene = read_scene_file(place.write("fuzzed.json", bytes), source_folder() / "assets");
    if (effort == Effort::read) return scene ? "" : refusal_of(scene.error(), "fuzzed.json");
    Sandbox sandbox;
    sandbox.run(all_modes_on);
    if (std::string error = try_command(sandbox, "load fuzzed.json"); !error.empty())
        return refusal_of({error}, "fuzzed.json");
    play_save_and_open(sandbox);
    return {};
}

std::string feed_catalogue(std::string_view bytes, Effort effort) {
    const Workplace place;
    const auto catalogue = read_own_catalogue(place.write("fuzzed.json", bytes));
    if (!catalogue) return refusal_of(catalogue.error(), "fuzzed.json");
    if (effort == Effort::read) return {};
    Sandbox sandbox;
    sandbox.build_room({6, 3, 6});
    sandbox.run("mode placement on");
    if (std::string error = try_command(sandbox, "own_items open fuzzed.json"); !error.empty()) return error;
    std::vector<std::string> ids{"stool"};
    for (const CatalogueEntry& entry : catalogue->items) ids.push_back(entry.id);
    for (const std::string& id : ids) {
        if (try_command(sandbox, "pick " + as_word(id)).empty())
            try_command(sandbox, "place from=1,2,1 dir=0,-1,0");
    }
    sandbox.run("own_items save again.json\nown_items open again.json");
    play_save_and_open(sandbox);
    return {};
}

/// A zip file as it is. Other input is zipped, or its checksums would stop nearly all of it: the list, and
/// from its first `mtllib` on, the model.
std::string feed_library(std::string_view bytes, Effort /*effort*/) {
    const Workplace place;
    const std::size_t model = std::min(bytes.find("mtllib"), bytes.size());
    const std::string zipped =
        zip_of({{"PluginFurnitureCatalog.properties", std::string(bytes.substr(0, model))},
                {"set/seat.obj", std::string(bytes.substr(model))},
                {"set/seat.mtl", "newmtl cloth\nKd 1 0 0\n"}});
    const fs::path file = place.write("fuzzed.sh3f", bytes.starts_with("PK") ? bytes : zipped);
    const auto library = read_furniture_library(file);
    if (!library) return refusal_of(library.error(), "fuzzed.sh3f");
    for (const LibraryPiece& piece : library->pieces) {
        const auto read = read_item_model(file / path_from_text(piece.key));
        if (!read) return refusal_of(read.error(), "fuzzed.sh3f");
        check_model(read->model);
    }
    return library->warnings.empty() ? "" : library->warnings.front();
}

std::string feed_recording(std::string_view bytes, Effort effort) {
    const Workplace place;
    const auto recording = read_recording(place.write("fuzzed.jsonl", bytes), source_folder() / "assets");
    if (effort == Effort::read) return recording ? "" : refusal_of(recording.error(), "fuzzed.jsonl");
    Sandbox sandbox;
    if (std::string error = try_command(sandbox, "replay fuzzed.jsonl"); !error.empty())
        return refusal_of({error}, "fuzzed.jsonl");
    sandbox.run("seek");
    try_command(sandbox, "seek 0");
    sandbox.run("seek\nrecord again.jsonl\nstep\nrecord off");
    (void)sandbox.simulation.frame({.overlays = true});
    Sandbox().run("replay again.jsonl");
    return {};
}

std::string feed_settings(std::string_view bytes, Effort /*effort*/) {
    const Workplace place;
    const fs::path file = place.write("config/fuzzed.json", bytes);
    const auto settings = read_settings(file);
    if (!settings) {
        promise(read_bytes(*fs::directory_iterator(file.parent_path())) == bytes, "a refused file is kept");
        return refusal_of(settings.error(), "fuzzed.json");
    }
    Sandbox sandbox;
    for (const auto& [key, value] : settings->parameters)
        try_command(sandbox, fmt::format("set {} {}", as_word(key), as_word(value)));
    const Status saved = change_settings(file, [](SavedSettings& now) { now.note_recent("room.obj"); });
    const auto again = read_settings(file);
    promise(
        saved && again && again->parameters == settings->parameters && again->tunings == settings->tunings,
        "settings are saved whole");
    return {};
}

}  // namespace

const std::array<Reader, 7> readers{{{"obj", feed_obj},
                                     {"console", feed_console},
                                     {"scene", feed_scene},
                                     {"catalogue", feed_catalogue},
                                     {"library", feed_library},
                                     {"recording", feed_recording},
                                     {"settings", feed_settings}}};

std::string with_an_odd_number(std::string text, unsigned seed) {
    constexpr std::array<std::string_view, 22> odd{
        "0",     "-0",   "1",    "-1",    "0.5",   "2",    "90",   "180",   "1000", "999999",     "-999999",
        "0.001", "1e-6", "1e-9", "1e-20", "1e-44", "1e11", "3e38", "1e300", "nan",  "2147483648", "65536"};
    std::mt19937 random(seed);
    std::vector<std::pair<std::size_t, std::size_t>> numbers;
    for (std::size_t at = 0; (at = text.find_first_of("-0123456789", at)) != std::string::npos;) {
        const std::size_t end = std::min(text.find_first_not_of("-0123456789.e", at), text.size());
        numbers.emplace_back(at, end - at);
        at = end;
    }
    if (numbers.empty()) return text;
    const auto [start, length] = numbers[random() % numbers.size()];
    return text.replace(start, length, odd[random() % odd.size()]);
}

}  // namespace diorama::test
