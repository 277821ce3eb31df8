#include "support/zip_builder.h"

#include <fmt/format.h>

namespace diorama::test {

std::string zip_of(const std::vector<ZipMember>& members) {
    const auto little = [](std::size_t value, unsigned bytes) {
        std::string text;
        for (unsigned i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
        return text;
    };
    std::string body;
    std::string directory;
    for (const ZipMember& member : members) {
        std::uint32_t crc = ~0U;
        for (const unsigned char byte : member.bytes) {
            crc ^= byte;
            for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ (0xEDB88320U * (crc & 1U));
        }
        const std::string header =
            little(20, 8) + little(0x21, 2) + little(~crc, 4) + little(member.bytes.size(), 4) +
            little(member.stated_size.value_or(member.bytes.size()), 4) + little(member.name.size(), 4);
        directory += fmt::format("PK\1\2{}{}{}{}{}", little(20, 2), header, std::string(10, '\0'),
                                 little(body.size(), 4), member.name);
        body += fmt::format("PK\3\4{}{}{}", header, member.name, member.bytes);
    }
    return body + directory + "PK\5\6" + little(0, 4) + little(members.size(), 2) +
           little(members.size(), 2) + little(directory.size(), 4) + little(body.size(), 4) + little(0, 2);
}

}  // namespace diorama::test
