#include "ui/imgui_layer.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include "ui/imgui_versions.h"
#include "ui/system_fonts.h"
#include "ui/theme.h"

namespace diorama {

struct ImGuiLayer::State {
    Clipboard clipboard;
    std::string pasted;
    ImGuiKey tapped = ImGuiKey_COUNT;
    double last_pass_seconds = 0;
    float scale = 0;
    std::vector<Control> controls;

    std::map<Typeface, std::string> font_bytes;
    ImFontGlyphRangesBuilder letters;
    ImVector<ImWchar> letter_ranges;
    bool needs_symbols = false;
    bool needs_chinese = false;
    bool fonts_stale = true;
    ImFont* bold = nullptr;
    ImFont* small_print = nullptr;
};

namespace {

constexpr float font_size = 16;
constexpr float small_font_size = 14;
constexpr ImWchar first_east_asian_letter = 0x2E80;

constexpr std::array<std::pair<std::string_view, ImGuiKey>, 21> editing_keys{
    {{"Tab", ImGuiKey_Tab},
     {"Left", ImGuiKey_LeftArrow},
     {"Right", ImGuiKey_RightArrow},
     {"Up", ImGuiKey_UpArrow},
     {"Down", ImGuiKey_DownArrow},
     {"Page up", ImGuiKey_PageUp},
     {"Page down", ImGuiKey_PageDown},
     {"Home", ImGuiKey_Home},
     {"End", ImGuiKey_End},
     {"Insert", ImGuiKey_Insert},
     {"Delete", ImGuiKey_Delete},
     {"Backspace", ImGuiKey_Backspace},
     {"Space", ImGuiKey_Space},
     {"Enter", ImGuiKey_Enter},
     {"Escape", ImGuiKey_Escape},
     {"A", ImGuiKey_A},
     {"C", ImGuiKey_C},
     {"V", ImGuiKey_V},
     {"X", ImGuiKey_X},
     {"Y", ImGuiKey_Y},
     {"Z", ImGuiKey_Z}}};

ImGuiLayer::State& layer_state() {
    return *static_cast<ImGuiLayer::State*>(ImGui::GetIO().UserData);
}

const auto read_clipboard = [](auto* /*context*/) {
    ImGuiLayer::State& state = layer_state();
    state.pasted = state.clipboard.read();
    return state.pasted.c_str();
};

const auto write_clipboard = [](auto* /*context*/, const char* text) { layer_state().clipboard.write(text); };

ImFont* add_font(ImGuiLayer::State& state, Typeface face, float size, bool merge) {
    auto [entry, is_new] = state.font_bytes.try_emplace(face);
    std::string& bytes = entry->second;
    if (is_new) bytes = read_system_font(face);
    if (bytes.empty()) return nullptr;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merge;
    config.RasterizerMultiply = 1.15F;  // Light text on a dark ground looks thinner than it is.
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()),
                                                      std::round(size * state.scale), &config,
                                                      state.letter_ranges.Data);
}

void rebuild_fonts(ImGuiLayer::State& state) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    state.letter_ranges.clear();
    state.letters.BuildRanges(&state.letter_ranges);
    const auto add_with_fallbacks = [&](Typeface face, float size, ImFont* stand_in) {
        ImFont* font = add_font(state, face, size, false);
        if (font == nullptr) return stand_in;
        if (state.needs_symbols) add_font(state, Typeface::symbols, size, true);
        if (state.needs_chinese) add_font(state, Typeface::chinese, size, true);
        return font;
    };

    ImFont* regular = add_with_fallbacks(Typeface::regular, font_size, nullptr);
    if (regular == nullptr) {
        ImFontConfig config;
        config.SizePixels = std::round(font_size * state.scale);
        regular = atlas.AddFontDefault(&config);
    }
    state.bold = add_with_fallbacks(Typeface::bold, font_size, regular);
    state.small_print = add_with_fallbacks(Typeface::regular, small_font_size, regular);
    any_imgui::upload_fonts();
    state.fonts_stale = false;
}

}  // namespace

ImGuiLayer::ImGuiLayer(Clipboard clipboard) : state_(std::make_unique<State>()) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = state_.get();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // An idle window draws nothing.
    io.ConfigMacOSXBehaviors = false;       // Command comes as Ctrl already.
    any_imgui::set_up_input();
    any_imgui::set_clipboard(read_clipboard, write_clipboard);
    state_->clipboard = std::move(clipboard);
    for (ImWchar letter = ' '; letter <= 0xFF; ++letter) state_->letters.AddChar(letter);
    state_->letters.AddText("…\uFFFD");
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

ImGuiLayer::~ImGuiLayer() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void ImGuiLayer::feed(const InputEvent& event) {
    using Type = InputEvent::Type;
    any_imgui::set_modifiers(event.modifiers);
    if (event.type == Type::key_down) {
        for (const auto& [name, key] : editing_keys) {
            if (name == event.name) any_imgui::set_key(state_->tapped = key, true);
        }
    } else if (event.type == Type::letter) {
        ImGui::GetIO().AddInputCharacter(event.letter);
    } else if (event.type == Type::button_down || event.type == Type::button_up) {
        any_imgui::set_button(static_cast<int>(event.button), event.type == Type::button_down);
    } else if (event.type == Type::motion) {
        any_imgui::set_pointer(event.position);
    } else if (event.type == Type::wheel) {
        any_imgui::turn_wheel(event.delta);
    } else if (event.type == Type::focus_lost) {
        for (int button = 0; button < 3; ++button) any_imgui::set_button(button, false);
    }
}

void ImGuiLayer::pass(vec2 size, float scale, double seconds, const std::function<void()>& build) {
    State& state = *state_;
    ImGuiIO& io = ImGui::GetIO();
    if (scale != state.scale) {
        state.scale = scale;
        state.fonts_stale = true;
        apply_theme(scale);
    }
    io.DisplaySize = {size.x, size.y};
    do {
        if (state.fonts_stale) rebuild_fonts(state);
        io.DeltaTime = std::max(static_cast<float>(seconds - state.last_pass_seconds), 1e-5F);
        state.last_pass_seconds = seconds;
        ImGui_ImplOpenGL3_NewFrame();
        ImGui::NewFrame();
        state.controls.clear();
        build();
        ImGui::Render();
        if (state.tapped != ImGuiKey_COUNT)
            any_imgui::set_key(std::exchange(state.tapped, ImGuiKey_COUNT), false);
    } while (state.fonts_stale);
}

void ImGuiLayer::draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool ImGuiLayer::wants_mouse() const {
    return ImGui::GetIO().WantCaptureMouse;
}

bool ImGuiLayer::wants_keys() const {
    return ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool ImGuiLayer::pointer_is_on_text() const {
    return ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput;
}

std::vector<Control> ImGuiLayer::take_controls() {
    return std::exchange(state_->controls, {});
}

void name_control(std::string_view name) {
    if (!ImGui::IsItemVisible()) return;
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    layer_state().controls.push_back({std::string(name), {{corner.x, corner.y}, {size.x, size.y}}});
}

void need_letters(std::string_view text) {
    ImGuiLayer::State& state = layer_state();
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto bits = [&](std::size_t offset) { return static_cast<unsigned char>(text[i + offset]); };
        // Dear ImGui's letters have 16 bits, which is at most three bytes of UTF-8.
        const std::size_t length = bits(0) >> 5U == 0b110U ? 2 : bits(0) >> 4U == 0b1110U ? 3 : 1;
        if (length == 1 || i + length > text.size()) continue;
        unsigned letter = bits(0) & (0x7FU >> length);
        for (std::size_t offset = 1; offset < length; ++offset)
            letter = letter << 6U | (bits(offset) & 0x3FU);
        if (letter < ' ' || state.letters.GetBit(letter)) continue;
        state.letters.SetBit(letter);
        bool& has_face = letter >= first_east_asian_letter ? state.needs_chinese : state.needs_symbols;
        state.fonts_stale |= !std::exchange(has_face, true) || !any_imgui::loads_letters_on_demand;
    }
}

BoldText::BoldText() {
    any_imgui::push_font(layer_state().bold);
}

BoldText::~BoldText() {
    ImGui::PopFont();
}

SmallText::SmallText() {
    any_imgui::push_font(layer_state().small_print);
}

SmallText::~SmallText() {
    ImGui::PopFont();
}

}  // namespace diorama
