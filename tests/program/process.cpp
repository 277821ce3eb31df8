#include "program/process.h"

#include <array>
#include <csignal>
#include <sstream>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

namespace diorama::test {
namespace {

constexpr int patience_milliseconds = 120'000;

Words variables_with(const Environment& changes) {
    Words variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string variable = *entry;
        if (!changes.contains(variable.substr(0, variable.find('=')))) variables.push_back(variable);
    }
    for (const auto& [name, value] : changes) {
        if (!value.empty()) variables.push_back(fmt::format("{}={}", name, value));
    }
    return variables;
}

std::vector<char*> pointers_to(Words& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// Its ends stay out of programs that are started later, which would keep it open.
std::array<int, 2> private_pipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::runtime_error("no pipe");
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return ends;
}

}  // namespace

std::vector<Json> Outcome::answers() const {
    std::vector<Json> all;
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) all.push_back(Json::parse(line));
    return all;
}

Process::Process(const Words& command, const Environment& environment) {
    std::signal(SIGPIPE, SIG_IGN);
    const std::array to_it = private_pipe();
    const std::array from_it = private_pipe();
    const std::string errors = folder_.write("errors", "");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to_it[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from_it[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.c_str(), O_WRONLY, 0);
    Words arguments = command;
    Words variables = variables_with(environment);
    const int error = posix_spawnp(&id_, command.front().c_str(), &actions, nullptr,
                                   pointers_to(arguments).data(), pointers_to(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    close(to_it[0]);
    close(from_it[1]);
    input_ = to_it[1];
    output_ = from_it[0];
    if (error != 0) throw std::system_error(error, std::generic_category(), command.front());
}

Process::~Process() {
    if (id_ != 0) {
        kill(id_, SIGTERM);
        resume();
        waitpid(id_, nullptr, 0);
        close(input_);
    }
    close(output_);
}

void Process::write(std::string_view text) const {
    while (!text.empty()) {
        const ssize_t count = ::write(input_, text.data(), text.size());
        if (count < 0) return;  // It has ended; its outcome says why.
        text.remove_prefix(count);
    }
}

bool Process::read_more() {
    pollfd wanted{output_, POLLIN, 0};
    if (poll(&wanted, 1, patience_milliseconds) == 0) throw std::runtime_error("the program does not answer");
    std::array<char, 4096> bytes{};
    const ssize_t count = read(output_, bytes.data(), bytes.size());
    if (count > 0) unread_.append(bytes.data(), count);
    return count > 0;
}

std::string Process::read_line() {
    while (unread_.find('\n') == std::string::npos) {
        if (read_more()) continue;
        const Outcome outcome = finish();
        throw std::runtime_error(
            fmt::format("the program ended with {}: {}", outcome.status, outcome.errors));
    }
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return line;
}

Json Process::ask(std::string_view line) {
    write(fmt::format("{}\n", line));
    return Json::parse(read_line());
}

void Process::freeze() const {
    kill(id_, SIGSTOP);
    waitpid(id_, nullptr, WUNTRACED);
}

void Process::resume() const {
    kill(id_, SIGCONT);
}

Outcome Process::finish() {
    if (id_ == 0) throw std::logic_error("the program has ended already");
    close(std::exchange(input_, -1));
    while (read_more()) {
    }
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), unread_,
            read_bytes(folder_.path() / "errors")};
}

Words diorama_with(const Words& arguments) {
    Words command{DIORAMA_PROGRAM};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

Outcome run_diorama(const Words& arguments, std::string_view input, Environment environment) {
    environment.insert({{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}});
    Process process(diorama_with(arguments), environment);
    process.write(input);
    return process.finish();
}

std::string box_room_obj(float width, float height, float depth) {
    std::string text;
    for (int corner = 0; corner < 8; ++corner) {
        text += fmt::format("v {} {} {}\n", (corner & 1 ? width : -width) / 2, corner & 2 ? height : 0,
                            (corner & 4 ? depth : -depth) / 2);
    }
    return text +
           "o floor\nf 1 5 6 2\no ceiling\nf 3 4 8 7\no north\nf 1 2 4 3\no south\nf 5 7 8 6\n"
           "o west\nf 1 3 7 5\no east\nf 2 6 8 4\n";
}

}  // namespace diorama::test
