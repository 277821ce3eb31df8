// The user's own catalogue in the window: opens its file, and imports from the browser or by a drop.
#pragma once

#include "app/script.h"
#include "app/window/messages.h"

namespace diorama {

class OwnCatalogue {
public:
    /// With no `file`, imports are not saved.
    OwnCatalogue(Session& session, Messages& messages, std::filesystem::path file)
        : session_(session), messages_(messages), file_(std::move(file)) {}

    /// Whether placement is on.
    bool available() const;
    /// Opens the file once that is so, and again after each rewind.
    void open_when_needed();
    /// Switches placement on, imports, and takes a single item in hand. `execute` runs those commands.
    Reply add_items(const std::string& path, const std::optional<std::string>& unit, const Execute& execute);

private:
    Session& session_;
    Messages& messages_;
    std::filesystem::path file_;
    std::optional<std::uint64_t> opened_in_;  ///< The value of `Timeline::restarts` when it was opened.
};

}  // namespace diorama
