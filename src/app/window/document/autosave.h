// One window's autosave file, in a folder that all windows share. The window holds a lock file, which the
// system releases however the process ends. So an unlocked autosave was left behind by an earlier run.
#pragma once

#include "formats/scene_file.h"

namespace diorama {

class Autosave {
public:
    /// Creates a new autosave. Nothing is written to disk until `write`.
    explicit Autosave(const std::filesystem::path& folder);
    /// Locks and returns the newest autosave that an earlier run left behind; null if there is none.
    static std::unique_ptr<Autosave> left_behind(const std::filesystem::path& folder);
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;
    /// Releases the lock, but keeps the autosave file.
    ~Autosave();

    Status write(const SceneFile& scene, const std::filesystem::path& scene_file,
                 const std::filesystem::path& asset_folder);
    void remove();

    const std::filesystem::path& file() const { return file_; }
    /// The file that the autosaved level was opened from; empty if there is none.
    std::filesystem::path origin() const;

private:
    std::filesystem::path beside(const char* extension) const;
    bool lock();
    void unlock();

    std::filesystem::path file_;
    int lock_ = -1;
};

}  // namespace diorama
