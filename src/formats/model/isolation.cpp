#include "formats/model/isolation.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#ifndef _WIN32
#include <csignal>

#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "formats/encoding.h"
#include "formats/file_kind.h"
#include "formats/model/stage.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

/// What a reader leaves: a draft, or else a message.
struct ReaderOutcome {
    SceneDraft draft;
    std::string error;
};

ReaderOutcome run_reader(DraftReader reader, const std::filesystem::path& file, const Allowance& allow) {
    const std::string name = path_text(file);
    try {
        return {reader(file, allow)};
    } catch (const Error& error) {
        return {{}, error.message};
    } catch (const DraftFault& fault) {
        return {
            {},
            fmt::format("{}{}: {}", name, fault.line > 0 ? fmt::format(":{}", fault.line) : "", fault.cause)};
    } catch (const std::bad_alloc&) {
        return {{},
                name +
                    ": there is not enough memory to load it: it is damaged, or unpacks to far more than its "
                    "size"};
    } catch (const std::exception& error) {
        return {{}, fmt::format("{}: the file is damaged ({:.200})", name, error.what())};
    }
}

#ifndef _WIN32

/// One end of the pipe. The same calls send a value from the child and receive it in the parent.
class DraftPipe {
public:
    /// The parent's end has a `progress`, which can cancel its wait.
    DraftPipe(int end, Progress* progress) : end_(end), progress_(progress) {}

    /// Thrown where the other end has gone, or the wait is cancelled.
    struct Broken {};

    template <typename... Values>
    void operator()(Values&... values) {
        (pass(values), ...);
    }

private:
    void pass_bytes(void* data, std::size_t size) {
        for (char* at = static_cast<char*>(data); size > 0;) {
            if (progress_ != nullptr) {
                if (progress_->cancelled) throw Broken();
                pollfd wanted{end_, POLLIN, 0};
                if (poll(&wanted, 1, 20) <= 0) continue;
            }
            const std::size_t piece = std::min<std::size_t>(size, 1U << 24U);
            const ssize_t done = progress_ != nullptr ? read(end_, at, piece) : write(end_, at, piece);
            if (done < 0 && errno == EINTR) continue;
            if (done <= 0) throw Broken();
            at += done;
            size -= done;
        }
    }

    template <typename Value>
    requires std::is_trivially_copyable_v<Value>
    void pass(Value& value) { pass_bytes(&value, sizeof value); }

    template <typename List>
    requires requires(List list) { list.resize(0); }
    void pass(List& list) {
        std::size_t size = list.size();
        pass(size);
        list.resize(size);
        if constexpr (std::is_trivially_copyable_v<typename List::value_type>) {
            pass_bytes(list.data(), size * sizeof(typename List::value_type));
        } else {
            for (auto& element : list) pass(element);
        }
    }

    void pass(std::filesystem::path& path) {
        std::string text = path.native();
        pass(text);
        path = text;
    }
    void pass(DraftNode& it) { (*this)(it.joint.name, it.joint.parent, it.joint.rest, it.transform); }
    void pass(DraftMesh& it) {
        (*this)(it.positions, it.normals, it.uvs, it.colors, it.bones, it.weights, it.indices, it.material,
                it.flat);
    }
    void pass(Channel& it) { (*this)(it.joint, it.property, it.steps, it.times, it.values); }
    void pass(Clip& it) { (*this)(it.name, it.seconds, it.channels); }
    void pass(DraftImage& it) { (*this)(it.name, it.bytes, it.embedded, it.nearest); }
    void pass(Material& it) {
        (*this)(it.name, it.color, it.opacity, it.emission, it.alpha_mode, it.alpha_cutoff, it.unlit,
                it.roughness, it.metallic, it.normal_strength);
    }
    void pass(DraftMaterial& it) {
        (*this)(it.material, it.images, it.texture_replaces_color, it.transmission);
    }
    void pass(SceneDraft& it) {
        (*this)(it.nodes, it.meshes, it.instances, it.skins, it.clips, it.lights, it.materials, it.images,
                it.stated, it.hint, it.is_own_export, it.warnings, it.sources);
    }

    int end_;
    Progress* progress_;
};

/// The child's limits. They are generous: real files take under a tenth of them.
class ChildLimits {
public:
    ChildLimits() {
        getrlimit(RLIMIT_AS, &memory_);
        getrlimit(RLIMIT_CPU, &time_);
        std::ifstream("/proc/self/statm") >> pages_at_start_;
        const rlimit none{0, 0};
        setrlimit(RLIMIT_CORE, &none);
    }

    void allow(std::size_t bytes) {
        bytes_ += bytes;
        const rlimit time{std::min<rlim_t>(time_.rlim_cur, 5 + bytes_ / 250'000), time_.rlim_max};
        setrlimit(RLIMIT_CPU, &time);
        if (pages_at_start_ == 0) return;  // Only Linux tells, and only Linux enforces it.
        const rlim_t most = pages_at_start_ * sysconf(_SC_PAGESIZE) + (rlim_t{1} << 30U) + 300 * bytes_;
        const rlimit memory{std::min(memory_.rlim_cur, most), memory_.rlim_max};
        setrlimit(RLIMIT_AS, &memory);
    }

private:
    rlimit memory_{};
    rlimit time_{};
    rlim_t pages_at_start_ = 0;
    rlim_t bytes_ = 0;
};

[[noreturn]] void be_child(DraftReader reader, const std::filesystem::path& file, int end) {
    try {
        for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGXCPU, SIGINT, SIGTERM})
            (void)std::signal(signal, SIG_DFL);
        if (end != STDERR_FILENO) close(STDERR_FILENO);
        ChildLimits limits;
        ReaderOutcome outcome = run_reader(reader, file, [&](std::size_t bytes) { limits.allow(bytes); });
        DraftPipe(end, nullptr)(outcome.error, outcome.draft);
    } catch (...) {
        _exit(1);
    }
    _exit(0);
}

/// Ends the child, and gives how it had ended.
int reap(pid_t child, int end) {
    kill(child, SIGKILL);
    close(end);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

ReaderOutcome run_in_child(DraftReader reader, const std::filesystem::path& file, Progress& progress) {
    const std::string name = path_text(file);
    std::array<int, 2> ends{-1, -1};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) {
        const std::error_code error(errno, std::generic_category());
        for (const int end : ends) close(end);
        return {{}, fmt::format("{}: its reader cannot be started: {}", name, error.message())};
    }
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0) be_child(reader, file, ends[1]);

    ReaderOutcome outcome;
    try {
        DraftPipe(ends[0], &progress)(outcome.error, outcome.draft);
    } catch (const DraftPipe::Broken&) {
        const int status = reap(child, ends[0]);
        if (progress.cancelled) return {{}, cancelled(name).message};
        const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        if (signal == SIGKILL) return {{}, out_of_memory(file).message};
        return {{},
                fmt::format("{}: the file is damaged or cut short: its reader {}", name,
                            signal == SIGXCPU ? "does not come to an end" : "fails on it")};
    } catch (...) {
        reap(child, ends[0]);
        throw;
    }
    reap(child, ends[0]);
    return outcome;
}

#endif

}  // namespace

Result<SceneDraft> read_isolated(DraftReader reader, const std::filesystem::path& file, Progress& progress) {
    progress.stage = "Reading";
    progress.fraction = 0;
#ifdef _WIN32
    ReaderOutcome outcome = run_reader(reader, file, [](std::size_t) {});
#else
    ReaderOutcome outcome = run_in_child(reader, file, progress);
#endif
    if (!outcome.error.empty()) return Error{to_utf8(outcome.error)};
    return std::move(outcome.draft);
}

std::string read_model_bytes(const std::filesystem::path& file, std::string_view kind,
                             const Allowance& allow) {
    auto bytes = read_binary_file(file, max_model_bytes - 1);
    if (!bytes) throw Error(bytes.error());
    if (bytes->empty()) refuse_draft("the file is empty");
    const std::string_view found = known_file_kind(*bytes).value_or(kind);
    // A long comment can hide that a document is COLLADA.
    if (found != kind && !(found == "an XML document" && kind == "a COLLADA model"))
        refuse_draft("wrong format: this is {}", found);
    allow(bytes->size());
    return std::move(*bytes);
}

}  // namespace diorama
