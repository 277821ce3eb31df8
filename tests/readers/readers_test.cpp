// The fuzzer's seeds, what it has found, and a short seeded run of the same kind.
#include "readers/readers.h"

#include <random>
#include <set>

#include "support/files.h"

namespace diorama::test {
namespace {

class EachReader : public testing::TestWithParam<std::size_t> {
protected:
    const Reader& reader = readers.at(GetParam());

    std::string feed(std::string_view bytes) const { return reader.feed(bytes, Effort::read_and_use); }
    std::set<std::filesystem::path> inputs(const char* folder) const {
        std::error_code none_there;
        return {std::filesystem::directory_iterator(source_folder() / "tests/readers" / folder / reader.name,
                                                    none_there),
                {}};
    }
};

TEST_P(EachReader, TakesItsSeeds) {
    ASSERT_FALSE(inputs("seeds").empty());
    for (const auto& seed : inputs("seeds")) EXPECT_EQ(feed(read_bytes(seed)), "") << seed;
}

TEST_P(EachReader, KeepsItsPromisesOnWhatTheFuzzerHasFound) {
    for (const auto& found : inputs("findings")) EXPECT_NO_THROW(feed(read_bytes(found))) << found;
}

TEST_P(EachReader, KeepsItsPromisesOnOddNumbersAndCutFiles) {
    std::mt19937 random(1);
    int refused = 0;
    for (const auto& seed : inputs("seeds")) {
        const std::string whole = read_bytes(seed);
        for (int round = 0; round < 36; ++round) {
            const std::string odd = round % 6 == 0 ? whole.substr(0, random() % whole.size())
                                                   : with_an_odd_number(whole, random());
            EXPECT_NO_THROW(refused += !feed(odd).empty()) << odd;
        }
    }
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Readers, EachReader, testing::Range(std::size_t{0}, readers.size()),
                         [](const auto& index) { return std::string(readers.at(index.param).name); });

}  // namespace
}  // namespace diorama::test
