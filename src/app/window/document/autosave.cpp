#include "app/window/document/autosave.h"

#include <algorithm>
#include <random>
#include <utility>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include "app/window/saved_settings.h"
#include "formats/text_file.h"

namespace diorama {

Autosave::Autosave(const std::filesystem::path& folder) {
    std::random_device random;
    file_ = folder / path_from_text(fmt::format("{:08x}{:08x}.json", random(), random()));
}

Autosave::~Autosave() {
    unlock();
}

std::unique_ptr<Autosave> Autosave::left_behind(const std::filesystem::path& folder) {
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> copies;
    std::error_code error;
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->path().extension() == ".json")
            copies.emplace_back(entry->last_write_time(ignored), entry->path());
    }
    std::sort(copies.rbegin(), copies.rend());
    for (const auto& copy : copies) {
        auto found = std::make_unique<Autosave>(folder);
        found->file_ = copy.second;
        if (found->lock()) return found;
    }
    return nullptr;
}

Status Autosave::write(const SceneFile& scene, const std::filesystem::path& scene_file,
                       const std::filesystem::path& asset_folder) {
    if (Status made = make_settings_folder(file_.parent_path()); !made) return made;
    if (!lock()) return fail("{}: it cannot be locked", path_text(beside(".lock")));
    if (origin() != scene_file) {
        if (Status noted = write_file(beside(".origin"), path_text(scene_file)); !noted) return noted;
    }
    const auto text = scene_file_text(file_, scene, asset_folder);
    return text ? write_file(file_, *text) : text.error();
}

void Autosave::remove() {
    if (lock_ < 0) return;
    std::error_code ignored;
    std::filesystem::remove(file_, ignored);
    std::filesystem::remove(beside(".origin"), ignored);
    unlock();
    std::filesystem::remove(beside(".lock"), ignored);
}

std::filesystem::path Autosave::origin() const {
    const auto text = read_binary_file(beside(".origin"), 1U << 16U);
    return text ? path_from_text(*text) : std::filesystem::path();
}

std::filesystem::path Autosave::beside(const char* extension) const {
    return std::filesystem::path(file_).replace_extension(extension);
}

#ifdef _WIN32

bool Autosave::lock() {
    if (lock_ < 0) _wsopen_s(&lock_, beside(".lock").c_str(), _O_CREAT | _O_RDWR, _SH_DENYRW, _S_IWRITE);
    return lock_ >= 0;
}

void Autosave::unlock() {
    if (lock_ >= 0) _close(std::exchange(lock_, -1));
}

#else

bool Autosave::lock() {
    if (lock_ >= 0) return true;
    lock_ = ::open(beside(".lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock_ >= 0 && flock(lock_, LOCK_EX | LOCK_NB) != 0) unlock();
    return lock_ >= 0;
}

void Autosave::unlock() {
    if (lock_ >= 0) ::close(std::exchange(lock_, -1));
}

#endif

}  // namespace diorama
