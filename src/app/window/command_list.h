// What the files that declare the window's commands share.
#pragma once

#include "app/window/application.h"

namespace diorama {

/// Adds a command whose handler takes the application.
struct CommandList {
    Application& app;

    Command& operator()(std::string_view verb, std::vector<Argument> arguments, std::string_view help,
                        Effect effect, Reply (*handler)(Application&, const Arguments&)) const {
        const auto run = [&owner = app, handler](const Arguments& args) { return handler(owner, args); };
        return app.state.commands.emplace_back(Command{verb, std::move(arguments), help, run, effect});
    }
};

inline std::optional<std::string> optional_text(const Arguments& args, std::string_view name) {
    return args.has(name) ? std::optional(args.text(name)) : std::nullopt;
}

/// Opening, saving and importing, and the questions that go with them.
void declare_file_commands(const CommandList& add);
Reply answer_question(Application& app, Answer answer);

}  // namespace diorama
