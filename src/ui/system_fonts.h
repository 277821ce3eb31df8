// Finds the system's fonts through fontconfig, or GDI on Windows.
#pragma once

#include <string>

namespace diorama {

enum class Typeface {
    regular,
    bold,
    symbols,  ///< A fallback for alphabets and symbols that `regular` may lack.
    chinese,  ///< Includes Japanese kana. The file is large, so load it only when needed.
};

/// Returns the font file's bytes; empty if the system has no such font.
std::string read_system_font(Typeface face);

}  // namespace diorama
