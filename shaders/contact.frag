in vec4 v_data;
out vec4 o_color;

void main() {
    o_color = v_data;
}
