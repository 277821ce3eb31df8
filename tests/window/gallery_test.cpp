// The catalogue's browser: its search, its thumbnails, and how little of them is made.
#include <thread>

#include <gmock/gmock.h>

#include "app/window/pictures/thumbnail_shelf.h"
#include "core/primitives.h"
#include "program/desktop.h"
#include "support/sandbox.h"
#include "ui/gallery_browser.h"

namespace diorama::test {
namespace {

void wish_until_made(ThumbnailShelf& shelf, const Gallery& gallery, const std::vector<std::string>& ids,
                     std::uint64_t looks = 0) {
    do {
        shelf.update(1);
        shelf.forget_wishes();
        for (const std::string& id : ids) shelf.picture(gallery, {.id = id, .looks = looks});
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } while (shelf.busy());
}

struct BoxGallery : Gallery {
    mutable std::vector<std::string> read;
    std::vector<Tile> tiles() const override { return {}; }
    Reader reader_of(const std::string& id) const override {
        read.push_back(id);
        return [id]() -> Result<std::vector<DrawItem>> {
            if (id == "801") return fail("it is gone");
            if (id == "vast") throw std::bad_alloc();
            return std::vector{DrawItem{.model = unit_box(), .scale = {2, 1, 0.5F}}};
        };
    }
};

TEST(CatalogueBrowser, SearchTakesEveryWordInAnyOrderAndCase) {
    const auto found = [](std::string_view search) {
        std::string ids;
        for (const auto& tile : search_tiles({{"a", "Coffee table"},
                                              {.id = "b", .label = "Table lamp", .category = "Lights"},
                                              {"tv", "100% ##"}},
                                             search))
            ids += tile.id + ' ';
        return ids;
    };
    EXPECT_EQ(found(" "), "a b tv ");
    EXPECT_EQ(found("TAB"), "b a ");
    EXPECT_EQ(found(" lamp  table"), "b ");
    EXPECT_EQ(found("tv %"), "tv ");
    EXPECT_EQ(found("light"), "b ");
    EXPECT_EQ(found("sofa"), "");
}

TEST(CatalogueBrowser, SynonymsFindImportedItemsAndComeAfterWhatHasTheWordItself) {
    const auto found = [](std::string_view search) {
        std::string ids;
        for (const auto& tile : search_tiles({{"a", "loungeSofa"},
                                              {"b", "Red couch"},
                                              {"c", "Nightstand"},
                                              {"d", "Floor lamp"},
                                              {"e", "Carpenter"}},
                                             search))
            ids += tile.id;
        return ids;
    };
    EXPECT_EQ(found("couch"), "ba");
    EXPECT_EQ(found("Settees"), "ab");
    EXPECT_EQ(found("red sofa"), "b");
    EXPECT_EQ(found("bedside table"), "c");
    EXPECT_EQ(found("light"), "d");
    EXPECT_EQ(found("rug"), "");
}

TEST(CatalogueBrowser, OnlyWhatIsStillWantedIsReadAndOnlyOnce) {
    const BoxGallery library;
    std::uint32_t uploads = 0;
    ThumbnailShelf shelf(
        [&](std::span<const DrawItem>, int) { return std::make_shared<std::uint32_t>(++uploads); });
    for (int i = 0; i < 820; ++i) shelf.picture(library, {std::to_string(i)});
    wish_until_made(shelf, library, {"800", "801"});
    wish_until_made(shelf, library, {"800", "801"});
    EXPECT_THAT(library.read, testing::ElementsAre("0", "1", "2", "800", "801"));
    EXPECT_EQ(uploads, 4U);
    EXPECT_EQ(shelf.picture(library, {"800"}).caption, "200 cm wide, 50 deep, 100 high");
    EXPECT_EQ(shelf.picture(library, {"801"}).caption, "it is gone");
    EXPECT_EQ(shelf.picture(library, {.id = "800", .looks = 1}).texture, 0U);
}

TEST(CatalogueBrowser, AnItemKeepsOneTextureHoweverOftenItIsEdited) {
    const BoxGallery library;
    auto texture = std::make_shared<std::uint32_t>(1);
    ThumbnailShelf shelf([&](std::span<const DrawItem>, int) { return texture; });
    for (std::uint64_t looks = 0; looks < 5; ++looks) wish_until_made(shelf, library, {"a", "b"}, looks);
    EXPECT_EQ(library.read.size(), 10U);
    EXPECT_EQ(texture.use_count() - 1, 2);
}

TEST(CatalogueBrowser, AModelThatIsTooLargeForMemoryOnlyHasNoPicture) {
    const BoxGallery library;
    ThumbnailShelf shelf(nullptr);
    wish_until_made(shelf, library, {"vast"});
    EXPECT_TRUE(shelf.picture(library, {"vast"}).failed);
}

using CatalogueOnDesktop = Desktop;

TEST_F(CatalogueOnDesktop, EnterPicksTheFirstMatchAndAClickPutsItAway) {
    const auto holds_a_lamp = [&] {
        return program().ask("aim from=0,1,0 dir=0,-1,0").value("valid", false);
    };
    start({"--mode", "placement"});
    click_on(testing::MatchesRegex("Search [0-9]+ items"));
    type("lamp floor\n");
    wait_until("the lamp", holds_a_lamp);
    EXPECT_EQ(ask("place from=1,1,1 dir=0,-1,0")["name"], "floor_lamp_1");
    click_on("tile");
    wait_until("an empty hand", [&] { return !holds_a_lamp(); });
}

}  // namespace
}  // namespace diorama::test
