#include <csignal>
#include <iostream>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "app/command_line.h"
#include "app/output.h"
#include "app/runs.h"

namespace diorama {
namespace {

ExitStatus dispatch(const Invocation& invocation) {
    if (const auto* options = std::get_if<InspectOptions>(&invocation)) return inspect(*options);
    if (const auto* options = std::get_if<AuditOptions>(&invocation)) return run_audit(*options);
    if (const auto* options = std::get_if<RunOptions>(&invocation)) {
        return options->headless ? run_headless(*options) : run_window(*options);
    }
    return std::get<ExitStatus>(invocation);
}

}  // namespace
}  // namespace diorama

int main(int argc, char** argv) {
    using namespace diorama;
#ifdef _WIN32
    // In text mode UTF-16 is spoilt, and a byte 26 ends the input.
    _setmode(0, _O_BINARY);
#endif
#ifdef SIGXFSZ
    // Past a limit on file sizes, a save then fails as on a full disk, instead of ending the program.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    // So that a thread that still waits for standard input holds no lock that `exit` needs.
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    try {
        const ExitStatus status = dispatch(parse_command_line(argc, argv));
        if (std::cout.flush()) return static_cast<int>(status);
        return static_cast<int>(report_failure({"diorama: standard output cannot be written"}));
    } catch (const std::bad_alloc&) {
        return static_cast<int>(report_failure({"diorama: out of memory"}));
    } catch (const std::exception& error) {
        return static_cast<int>(report_failure(fail("diorama: {}", error.what())));
    }
}
