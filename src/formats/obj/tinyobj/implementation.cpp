// tinyobjloader, compiled from its header as it stands.
//
// It calls these three functions of the C library for every number, and they took half of its time. The
// calls are unqualified, so the plain loops below, which are in its namespace and can be inlined, are found
// first.
#include <cstddef>

namespace tinyobj {
namespace {

template <std::size_t Size>
bool is_among(char letter, const char (&set)[Size]) {
    bool found = false;
    for (std::size_t i = 0; i + 1 < Size; ++i) found |= letter == set[i];
    return found;
}

template <std::size_t Size>
std::size_t strspn(const char* text, const char (&accepted)[Size]) {
    std::size_t length = 0;
    while (is_among(text[length], accepted)) ++length;
    return length;
}

template <std::size_t Size>
std::size_t strcspn(const char* text, const char (&refused)[Size]) {
    std::size_t length = 0;
    while (text[length] != '\0' && !is_among(text[length], refused)) ++length;
    return length;
}

int atoi(const char* text) {
    text += strspn(text, " \t");
    const bool negative = *text == '-';
    text += negative || *text == '+';
    unsigned value = 0;
    for (; *text >= '0' && *text <= '9'; ++text) value = 10 * value + (*text - '0');
    return static_cast<int>(negative ? 0 - value : value);
}

}  // namespace
}  // namespace tinyobj

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>
