// A tick allocates nothing once its lists have grown, even one that logs events, unless the timeline takes a
// snapshot in it. Bullet has an allocator of its own, which is not counted. This is a program apart because
// it replaces `operator new`.
#include <atomic>
#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include "support/sandbox.h"

namespace {
thread_local std::size_t allocations = 0;
std::atomic<std::size_t> bytes_held = 0;
/// Each block begins with its size.
constexpr std::size_t header = alignof(std::max_align_t);
}  // namespace

// Inlined, they would look to GCC like a `free` of what `new` gave.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    auto* block = static_cast<std::size_t*>(std::malloc(header + size));
    if (!block) return nullptr;
    bytes_held += * block = header + size;
    return block + header / sizeof(size);
}

[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    if (!memory) return;
    std::size_t* block = static_cast<std::size_t*>(memory) - header / sizeof(std::size_t);
    bytes_held -= *block;
    std::free(block);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}

namespace diorama::test {
namespace {

class SteadyTick : public testing::Test {
protected:
    void switch_all_on() {
        for (const char* mode : {"visibility", "follow", "placement", "portals"})
            game.run("mode {} on", mode);
    }

    std::size_t allocations_in(int ticks) {
        game.run("events");
        const Snapshots& snapshots = game.session.timeline().snapshots();
        const std::size_t first_snapshots = snapshots.size();
        std::size_t counted = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            const auto [before, snapshots_before] = std::pair(allocations, snapshots.size());
            game.session.tick();
            if (snapshots.size() == snapshots_before) counted += allocations - before;
        }
        EXPECT_LE(snapshots.size() - first_snapshots, ticks / ticks_per_second + 1);
        return counted;
    }

    /// What the heap has grown by.
    double growth_in(const std::function<void()>& work) {
        const std::size_t before = bytes_held;
        work();
        return static_cast<double>(bytes_held) - static_cast<double>(before);
    }

    Sandbox game;
};

TEST_F(SteadyTick, AllocationsAreCounted) {
    const std::size_t before = allocations;
    game.run("list");
    EXPECT_GT(allocations, before);
}

TEST_F(SteadyTick, WalkingTheApartmentWithAllModesOn) {
    game.load(source_folder() / "assets/apartment/apartment.json");
    switch_all_on();
    game.run("find_portals\npick chair");
    ASSERT_EQ(game.world().gates().size(), 2U);
    const vec3 start = game.position("hero");
    const auto walk = [&] {
        game.run("move hero at={} rot=0,0,0\ninput move=0.3,1 look=50,0", as_word(start));
        return allocations_in(600);
    };
    walk();
    walk();
    EXPECT_EQ(walk(), 0U);
    EXPECT_GT(game.run("events")["events"].size(), 100U);
    EXPECT_GT(glm::distance(game.position("hero"), start), 0.1F);
}

TEST_F(SteadyTick, BodiesTumbleRideAndLieInAPortal) {
    game.build_room({8, 3, 8});
    game.run("box turntable at=2,0.05,2 size=2,0.1,2 spin=0,1,0");
    game.run("sphere ball at=2.4,0.3,2 radius=0.2 mass=1\nbox rider at=1.6,0.3,2 size=0.3,0.3,0.3 mass=1");
    for (int i = 0; i < 4; ++i) game.run("box crate{} at=-2,{},2 size=0.4,0.4,0.4 mass=2", i, 0.2 + 0.4 * i);
    switch_all_on();
    game.run("portal blue from=0,1,0 dir=0,0,-1\nportal orange from=0,1,0 dir=-1,0,0");
    game.run("box plank at=0,0.1,-3.8 size=0.3,0.1,1 mass=3");
    game.run("pick stool\naim from=2,2,-2 dir=0,-1,0\nplace\nprop box\nkeep crate3 fit=center");
    game.run("select stool_1\nstep 600");
    ASSERT_EQ(game.world().clones(game.world().find("plank")->id).size(), 1U);
    const auto stir = [&] {
        for (int i = 0; i < 3; ++i)
            game.run("move crate{} at=-2,{},2 rot=0,0,0 spin=0,3,0", i, 0.2 + 0.5 * i);
        game.run("move plank vel=0.1,0,0");
        return allocations_in(180);
    };
    stir();
    stir();
    EXPECT_EQ(stir(), 0U);
}

using SnapshotMemory = SteadyTick;

TEST_F(SnapshotMemory, WhatStandsStillIsNotCopiedAgain) {
    constexpr int items = 1000;
    game.run(
        "box floor at=0,-0.1,0 size=80,0.2,80\nmode placement on\nset place.warn_routes off\npick stool");
    const double level = growth_in([&] {
        for (int i = 0; i < items; ++i) game.run("place from={},2,{} dir=0,-1,0", i % 32, i / 32);
    });
    ASSERT_EQ(game.world().objects().size(), items + 1);
    game.run("put_away\nmode visibility on\nmode follow on\ninput move=0,-1\nstep 61");
    const double second = growth_in([&] { game.run("remove stool_9\nmove stool_500 at=-3,0,3\nstep 60"); });
    EXPECT_LT(second, level / 10);
}

TEST_F(SnapshotMemory, TheHeapKeepsToTheBudget) {
    constexpr std::size_t budget = 400'000;
    game.session.timeline().set_snapshot_budget(budget);
    game.build_room({8, 3, 8});
    switch_all_on();
    game.run("box turntable at=2,0.05,2 size=3,0.1,3 spin=0,1,0");
    for (int i = 0; i < 6; ++i) game.run("box crate{} at={},0.3,2 size=0.3,0.3,0.3 mass=2", i, 1 + 0.4 * i);
    game.run("input move=0.3,1 look=50,0\nstep 59");
    game.run("step 2400");
    EXPECT_LT(game.session.timeline().snapshots().size(), 30U);
    // With no budget, only the next snapshot stays.
    game.session.timeline().set_snapshot_budget(0);
    const double freed = -growth_in([&] { game.run("step 2"); });
    EXPECT_EQ(game.session.timeline().snapshots().size(), 1U);
    EXPECT_LT(freed, budget);
    EXPECT_GT(freed, budget * 0.7);
}

}  // namespace
}  // namespace diorama::test
