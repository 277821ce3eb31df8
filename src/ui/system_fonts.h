// Asks the system for its fonts: fontconfig, or GDI on Windows.
#pragma once

#include <string>

namespace diorama {

enum class Typeface {
    regular,
    bold,
    symbols,  ///< For the alphabets and signs that `regular` may lack.
    chinese,  ///< With Japanese kana. Large, so worth reading only when it is needed.
};

/// The bytes of a font file; empty where there is none.
std::string read_system_font(Typeface face);

}  // namespace diorama
