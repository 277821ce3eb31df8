// Another program, run as a shell would: with pipes to talk through, and an exit status.
#pragma once

#include <map>
#include <optional>

#include "core/json.h"
#include "support/files.h"

namespace diorama::test {

using Words = std::vector<std::string>;
/// Changes to this program's own variables. Empty text removes one.
using Environment = std::map<std::string, std::string>;

struct Outcome {
    int status = -1;  ///< 128 and the signal's number, for one that was killed.
    std::string output;
    std::string errors;

    /// Each line of the output, which must be JSON.
    std::vector<Json> answers() const;
};

/// Whatever would wait for ever throws after two minutes instead.
class Process {
public:
    explicit Process(const Words& command, const Environment& environment = {});
    /// Ends it, if it still runs.
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    void write(std::string_view text) const;
    std::string read_line();
    /// Writes a line, and reads its answer.
    Json ask(std::string_view line);
    /// Stands still until `resume`.
    void freeze() const;
    void resume() const;
    /// Closes its input, and waits for its end.
    Outcome finish();

private:
    bool read_more();

    ScratchFolder folder_;
    int id_ = 0;
    int input_ = -1;
    int output_ = -1;
    std::string unread_;
};

/// The program under test, with these arguments.
Words diorama_with(const Words& arguments);
/// Runs it to its end, with no display.
Outcome run_diorama(const Words& arguments, std::string_view input = {}, Environment environment = {});

/// A closed room about the origin, with its floor at 0 and the parts `floor`, `ceiling`, `north` (-Z),
/// `south`, `west` and `east`.
std::string box_room_obj(float width, float height, float depth);

}  // namespace diorama::test
