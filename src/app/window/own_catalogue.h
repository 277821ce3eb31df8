// Manages the user's own furniture catalogue: opens its file, and imports chosen or dropped models.
#pragma once

#include "app/script.h"
#include "app/window/messages.h"

namespace diorama {

class OwnCatalogue {
public:
    /// With no `file`, imports are not saved.
    OwnCatalogue(Session& session, Messages& messages, std::filesystem::path file)
        : session_(session), messages_(messages), file_(std::move(file)) {}

    /// Whether placement mode is on, which the catalogue needs.
    bool available() const;
    /// Opens the catalogue's file once placement mode is on, and again after each rewind.
    void open_when_needed();
    /// Switches placement mode on and imports `path`. If that yields one item, picks it for placing.
    /// `execute` runs those commands.
    Reply add_items(const std::string& path, const std::optional<std::string>& unit, const Execute& execute);

private:
    Session& session_;
    Messages& messages_;
    std::filesystem::path file_;
    std::optional<std::uint64_t> opened_in_;  ///< `Timeline::restarts` when the file was last opened.
};

}  // namespace diorama
