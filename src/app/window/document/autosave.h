// A window's copy of its unsaved work, in a folder that all windows share. The window holds a lock beside
// the copy, which the system frees however the process ends: so a copy with a free lock was left behind.
#pragma once

#include "formats/scene_file.h"

namespace diorama {

class Autosave {
public:
    /// A new one, which touches the disk only when it is first written.
    explicit Autosave(const std::filesystem::path& folder);
    /// Takes over the latest that was left behind; null if there is none.
    static std::unique_ptr<Autosave> left_behind(const std::filesystem::path& folder);
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;
    /// The copy stays.
    ~Autosave();

    Status write(const SceneFile& scene, const std::filesystem::path& scene_file,
                 const std::filesystem::path& asset_folder);
    void remove();

    const std::filesystem::path& file() const { return file_; }
    /// The file that the work was begun from; empty for none.
    std::filesystem::path origin() const;

private:
    std::filesystem::path beside(const char* extension) const;
    bool lock();
    void unlock();

    std::filesystem::path file_;
    int lock_ = -1;
};

}  // namespace diorama
