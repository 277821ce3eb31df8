#include "app/window/messages.h"

#include "core/json.h"

namespace diorama {

void Messages::say(std::string text, Report::Severity severity) {
    seconds_left_ = (severity == Report::Severity::bad ? 4 : 2) + 0.04 * static_cast<double>(text.size());
    if (state_.message && state_.message->text == text) return;
    state_.message = {std::move(text), severity};
    log(*state_.message);
}

void Messages::log(Report::Line line) {
    constexpr std::size_t most_lines = 500;
    constexpr std::size_t longest_line = 4000;
    if (line.text.size() > longest_line) line.text.replace(longest_line, std::string::npos, "…");
    state_.log.push_back(std::move(line));
    if (state_.log.size() > most_lines) state_.log.pop_front();
    ++state_.lines_logged;
    ++state_.interface_changes;
}

void Messages::log_reply(const Reply& reply) {
    if (!reply) return log({reply.error().message, Report::Severity::bad});
    const auto plain = [](const Json& value) {
        return value.is_string() ? value.get<std::string>() : to_line(value);
    };
    for (const auto& field : reply->items()) {
        const Json& value = field.value();
        const bool is_table = value.is_array() && !value.empty() && value.front().is_object();
        log({fmt::format("{}: {}", field.key(), is_table ? "" : plain(value))});
        if (!is_table) continue;
        for (const Json& row : value) {
            std::string line;
            for (const Json& cell : row) line += "    " + plain(cell);
            log({std::move(line)});
        }
    }
}

void Messages::update(double elapsed_seconds) {
    if (!state_.loading) seconds_left_ -= elapsed_seconds;
    if (!state_.message || seconds_left_ >= 0) return;
    state_.message.reset();
    ++state_.interface_changes;
}

}  // namespace diorama
