#include "ui/imgui_layer.h"

#include <algorithm>
#include <array>
#include <map>

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include "ui/system_fonts.h"
#include "ui/theme.h"

namespace diorama {

struct ImGuiLayer::State {
    Clipboard clipboard;
    std::string pasted;
    ImGuiKey tapped = ImGuiKey_COUNT;
    double last_pass_seconds = 0;
    float scale = 0;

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

#if IMGUI_VERSION_NUM >= 19200

void connect_input(ImGuiIO& io) {
    io.ConfigInputTrickleEventQueue = false;
    io.ConfigMacOSXBehaviors = false;
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = read_clipboard;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = write_clipboard;
}
void set_key(ImGuiIO& io, ImGuiKey key, bool down) {
    io.AddKeyEvent(key, down);
}
void set_modifiers(ImGuiIO& io, Modifiers modifiers) {
    io.AddKeyEvent(ImGuiMod_Ctrl, modifiers.ctrl);
    io.AddKeyEvent(ImGuiMod_Shift, modifiers.shift);
    io.AddKeyEvent(ImGuiMod_Alt, modifiers.alt);
}
void set_button(ImGuiIO& io, int button, bool down) {
    io.AddMouseButtonEvent(button, down);
}
void set_pointer(ImGuiIO& io, vec2 position) {
    io.AddMousePosEvent(position.x, position.y);
}
void turn_wheel(ImGuiIO& io, vec2 notches) {
    io.AddMouseWheelEvent(notches.x, notches.y);
}
void upload_fonts() {}  // The back end keeps the atlas up to date by itself.
void push_font(ImFont* font) {
    ImGui::PushFont(font, font->LegacySize);
}

#else

void connect_input(ImGuiIO& io) {
    io.ConfigMacOSXBehaviors = false;
    for (const auto& [name, key] : editing_keys) io.KeyMap[key] = key;
    io.GetClipboardTextFn = read_clipboard;
    io.SetClipboardTextFn = write_clipboard;
}
void set_key(ImGuiIO& io, ImGuiKey key, bool down) {
    io.KeysDown[key] = down;
}
void set_modifiers(ImGuiIO& io, Modifiers modifiers) {
    io.KeyCtrl = modifiers.ctrl;
    io.KeyShift = modifiers.shift;
    io.KeyAlt = modifiers.alt;
}
void set_button(ImGuiIO& io, int button, bool down) {
    io.MouseDown[button] = down;
}
void set_pointer(ImGuiIO& io, vec2 position) {
    io.MousePos = {position.x, position.y};
}
void turn_wheel(ImGuiIO& io, vec2 notches) {
    io.MouseWheelH += notches.x;
    io.MouseWheel += notches.y;
}
void upload_fonts() {
    // The texture alone: this back end remembers the sizes of its buffers, and never fills new ones.
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}
void push_font(ImFont* font) {
    ImGui::PushFont(font);
}

#endif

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
    upload_fonts();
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
    connect_input(io);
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
    ImGuiIO& io = ImGui::GetIO();
    set_modifiers(io, event.modifiers);
    if (event.type == Type::key_down) {
        for (const auto& [name, key] : editing_keys) {
            if (name == event.name) set_key(io, state_->tapped = key, true);
        }
    } else if (event.type == Type::letter) {
        io.AddInputCharacter(event.letter);
    } else if (event.type == Type::button_down || event.type == Type::button_up) {
        set_button(io, static_cast<int>(event.button), event.type == Type::button_down);
    } else if (event.type == Type::motion) {
        set_pointer(io, event.position);
    } else if (event.type == Type::wheel) {
        turn_wheel(io, event.delta);
    } else if (event.type == Type::focus_lost) {
        for (int button = 0; button < 3; ++button) set_button(io, button, false);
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
        build();
        ImGui::Render();
        if (state.tapped != ImGuiKey_COUNT) set_key(io, std::exchange(state.tapped, ImGuiKey_COUNT), false);
    } while (state.fonts_stale);
}

void ImGuiLayer::draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool ImGuiLayer::wants_mouse() const {
    return ImGui::GetIO().WantCaptureMouse;
}

bool ImGuiLayer::wants_keys() const {
    return ImGui::GetIO().WantTextInput;
}

bool ImGuiLayer::pointer_is_on_text() const {
    return ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput;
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
        (letter >= first_east_asian_letter ? state.needs_chinese : state.needs_symbols) = true;
        state.fonts_stale = true;
    }
}

BoldText::BoldText() {
    push_font(layer_state().bold);
}

BoldText::~BoldText() {
    ImGui::PopFont();
}

SmallText::SmallText() {
    push_font(layer_state().small_print);
}

SmallText::~SmallText() {
    ImGui::PopFont();
}

}  // namespace diorama
