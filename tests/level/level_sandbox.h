#pragma once

#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "support/room_builder.h"
#include "support/sandbox.h"

namespace diorama::test {

/// A room of 8 by 6 m and 3 m high, in a folder of its own, with placement on.
class InRoom : public testing::Test, public Sandbox {
protected:
    InRoom() {
        folder.write("home/room.obj", box_room({8, 3, 6}).obj_text());
        run("load {} unit=m up=y\nspawn at=3,0,2\nmode placement on", file("home/room.obj"));
        run("save {0} as=level\nload {0}", file("home/empty.json"));
    }

    std::filesystem::path path(std::string_view name) const { return folder.path() / name; }
    std::string file(std::string_view name) const { return as_word(path_text(path(name))); }
    bool has(std::string_view name) const { return world().find(name) != nullptr; }
    void put(std::string_view item, std::string_view name, float x, float z) {
        const Json reply = run("pick {}\nplace {} from={},2.5,{} dir=0,-1,0", item, name, x, z);
        ASSERT_EQ(reply["placed"], true) << reply;
        run("put_away");
    }
    /// The text of `save as=level`.
    std::string level_text() {
        run("save {} as=level", file("home/probe.json"));
        return read_bytes(path("home/probe.json"));
    }

    ScratchFolder folder;
};

}  // namespace diorama::test
