// Helpers shared by the files that declare the window's commands.
#pragma once

#include "app/window/application.h"

namespace diorama {

/// A function object that registers a window command. The handler receives the `Application`.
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

/// Registers the commands that open, save and import files, and that answer the related dialogs.
void declare_file_commands(const CommandList& add);
Reply answer_question(Application& app, Answer answer);

}  // namespace diorama
