#include "formats/model_file.h"

#include "formats/obj/obj_reader.h"
#include "formats/text_file.h"

namespace diorama {

Result<RawModel> read_model(const std::filesystem::path& file, Progress* progress) {
    try {
        Progress unwatched;
        return obj::read_obj(file, progress != nullptr ? *progress : unwatched);
    } catch (const std::bad_alloc&) {
        return out_of_memory(file);
    }
}

Result<LoadedModel> load_model(const std::filesystem::path& file, const RoomUnits& given,
                               Progress* progress) {
    auto raw = read_model(file, progress);
    if (!raw) return raw.error();
    Progress unwatched;
    if (progress == nullptr) progress = &unwatched;
    progress->stage = "Measuring";
    progress->fraction = 0;
    try {
        auto loaded = apply_units(std::move(*raw), given);
        if (progress->cancelled) return fail("{}: loading was cancelled", path_text(file));
        progress->fraction = 1;
        return loaded;
    } catch (const std::bad_alloc&) {
        return out_of_memory(file);
    }
}

}  // namespace diorama
