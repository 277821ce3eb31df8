#include "core/tasks.h"

#include <atomic>

#include <gtest/gtest.h>

namespace diorama::test {
namespace {

TEST(Tasks, ParallelForRunsEachItemOnce) {
    for (const int count : {0, 1, 2, 1000}) {
        std::vector<std::atomic<int>> runs(count);
        parallel_for(count, [&](int i) { ++runs.at(i); });
        for (const std::atomic<int>& each : runs) ASSERT_EQ(each, 1);
    }
}

TEST(Tasks, AFailureReachesWhoeverWaits) {
    for (const int failing : {0, 99}) {
        const auto work = [&](int i) {
            if (i == failing) throw std::bad_alloc();
        };
        EXPECT_THROW(parallel_for(100, work), std::bad_alloc);
    }
}

TEST(Tasks, ATaskIsReadyOnlyOnceItsWorkHasEnded) {
    std::promise<int> gate;
    Task task([&] { return gate.get_future().get(); });
    EXPECT_TRUE(task.pending());
    EXPECT_FALSE(task.ready());
    gate.set_value(7);
    EXPECT_EQ(task.take(), 7);
    EXPECT_FALSE(task.pending() || task.ready());
}

}  // namespace
}  // namespace diorama::test
