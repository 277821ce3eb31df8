// What concerns the room as a whole: its frame, and the routes through it.
#pragma once

#include "modes/placement/routes.h"

namespace diorama {

class RoomTools {
public:
    explicit RoomTools(World& world) : world_(world), routes_(world) {}

    void declare(Controls& controls);
    void stop() { routes_.forget(); }
    void after_command();
    void after_physics();
    void draw(Frame& frame, const DrawContext& context) const;
    void add_to(Report& report) const;

    void save(Json& saved) const;
    std::function<void()> read_saved(const Json& saved);

private:
    Reply set_frame(const Arguments& args);
    Reply list_routes() const;

    World& world_;
    RouteSurvey routes_;
    bool warns_ = false;
    vec3 cut_off_color_{1, 0.45F, 0.05F};
};

}  // namespace diorama
