#pragma once

#include <imgui.h>

namespace diorama {

namespace palette {
inline constexpr ImU32 ground = IM_COL32(27, 30, 36, 255);
inline constexpr ImU32 sunken = IM_COL32(21, 23, 28, 255);
inline constexpr ImU32 glass = IM_COL32(21, 23, 28, 215);  ///< Behind text over the picture.
inline constexpr ImU32 control = IM_COL32(44, 49, 58, 255);
inline constexpr ImU32 hovered = IM_COL32(58, 65, 77, 255);
inline constexpr ImU32 filled = IM_COL32(48, 78, 90, 255);  ///< The filled part of a slider.
inline constexpr ImU32 text = IM_COL32(228, 231, 236, 255);
inline constexpr ImU32 dim = IM_COL32(148, 156, 170, 255);
inline constexpr ImU32 accent = IM_COL32(112, 196, 208, 255);
inline constexpr ImU32 selected = IM_COL32(42, 92, 104, 255);
inline constexpr ImU32 selected_hovered = IM_COL32(52, 112, 126, 255);
inline constexpr ImU32 good = IM_COL32(138, 208, 146, 255);
inline constexpr ImU32 bad = IM_COL32(245, 146, 132, 255);
inline constexpr ImU32 warning = IM_COL32(232, 194, 112, 255);
}  // namespace palette

void apply_theme(float scale);

}  // namespace diorama
