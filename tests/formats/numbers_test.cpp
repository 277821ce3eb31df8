// Numbers as text, which must read the same with every standard library and every version of fast_float.
#include <cstdlib>

#include <gmock/gmock.h>

#include "core/json.h"
#include "core/words.h"

namespace diorama::test {
namespace {

TEST(Numbers, AreReadAsTheCLibraryReadsThem) {
    for (const char* text : {"0", "-0.1", "+2.5", ".5", "5.", "1e3", "1E-3", "999999.99999999994", "4.9e-324",
                             "1e-999", "0.1000000000000000124900090270330110597"}) {
        const auto read = parse_numbers(text, 1);
        ASSERT_TRUE(read) << text;
        EXPECT_EQ(read->x, std::strtod(text, nullptr)) << text;
    }
}

TEST(Numbers, OtherTextIsRefusedWithItsCause) {
    for (const auto& [text, cause] : {std::pair{"1e999", "not a finite number"},
                                      {"-inf", "not a finite number"},
                                      {"nan", "not a finite number"},
                                      {"1e7", "past the limit"},
                                      {"1e", "not a number"},
                                      {"0x10", "not a number"},
                                      {"+-1", "not a number"},
                                      {"-", "not a number"}}) {
        const auto read = parse_numbers(text, 1);
        ASSERT_FALSE(read) << text;
        EXPECT_THAT(read.error().message, testing::HasSubstr(cause)) << text;
    }
}

TEST(Numbers, AFloatIsWrittenWithItsFewestDigits) {
    for (const char* text : {"0.1", "-2.7", "1e-07", "123456.7", "3.4028235e+38", "0.33333334"})
        EXPECT_EQ(json_of(std::strtof(text, nullptr)).dump(), text);
}

}  // namespace
}  // namespace diorama::test
