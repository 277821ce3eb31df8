#include "formats/image_store.h"

#include <atomic>
#include <cstdio>
#include <mutex>
#include <stdexcept>

#include "formats/image_file.h"

namespace diorama {
namespace {

/// A temporary file without a name. It goes with the last image in it, or with the process.
class Spool {
public:
    /// Returns what reads the bytes back.
    static std::function<std::string()> put(std::string_view bytes) {
        // A file never shrinks, so reloading a room again and again must not add to one for ever.
        constexpr std::size_t full_size = std::size_t{256} << 20U;
        static std::mutex mutex;
        static std::weak_ptr<Spool> newest;
        const std::lock_guard lock(mutex);
        std::shared_ptr<Spool> spool = newest.lock();
        if (!spool || spool->size_ > full_size) newest = spool = std::make_shared<Spool>();
        if (const auto start = spool->append(bytes))
            return [spool, at = *start, size = bytes.size()] { return spool->read(at, size); };
        return [kept = std::make_shared<const std::string>(bytes)] { return *kept; };
    }

private:
    std::optional<long> append(std::string_view bytes) {
        const std::lock_guard lock(mutex_);
        const auto start = static_cast<long>(size_);
        if (!file_ || std::fseek(file_.get(), start, SEEK_SET) != 0 ||
            std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
            return std::nullopt;
        size_ += bytes.size();
        return start;
    }

    std::string read(long start, std::size_t size) {
        std::string bytes(size, 0);
        const std::lock_guard lock(mutex_);
        const bool found = std::fseek(file_.get(), start, SEEK_SET) == 0;
        bytes.resize(found ? std::fread(bytes.data(), 1, size, file_.get()) : 0);
        return bytes;
    }

    // Without a buffer, a full disk shows in the write that it fails.
    static std::FILE* open_unbuffered() {
        std::FILE* file = std::tmpfile();
        if (file != nullptr) std::setvbuf(file, nullptr, _IONBF, 0);
        return file;
    }

    std::unique_ptr<std::FILE, void (*)(std::FILE*)> file_{open_unbuffered(),
                                                           [](std::FILE* file) { std::fclose(file); }};
    std::mutex mutex_;
    std::size_t size_ = 0;
};

std::atomic<std::size_t> kept_image_bytes{0};

/// Takes the image if there is room for it.
std::optional<StoredImage> keep_in_memory(Image& image) {
    const std::size_t size = image.rgba.size();
    if ((kept_image_bytes += size) > most_kept_image_bytes) {
        kept_image_bytes -= size;
        return std::nullopt;
    }
    const std::shared_ptr<const Image> kept(new Image(std::move(image)), [size](const Image* gone) {
        kept_image_bytes -= size;
        delete gone;
    });
    return StoredImage(*kept, [kept] { return std::shared_ptr(kept); });
}

}  // namespace

StoredImage store_image(Image image, std::function<Image()> make) {
    if (auto kept = keep_in_memory(image)) return std::move(*kept);
    return {image, [make = std::move(make)] { return std::make_shared<const Image>(make()); }};
}

StoredImage store_image(Image image, std::string_view encoded) {
    if (auto kept = keep_in_memory(image)) return std::move(*kept);
    return {image, [read = Spool::put(encoded)] {
                auto decoded = decode_image(read(), "a temporary file");
                // These bytes were decoded before, so the memory or the disk has failed.
                if (!decoded) throw std::runtime_error(decoded.error().message);
                return std::make_shared<const Image>(std::move(*decoded));
            }};
}

}  // namespace diorama
