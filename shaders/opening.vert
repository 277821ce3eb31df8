layout(location = 0) in vec4 a_position;  // Projected on the CPU; see stream_mesh.h.
layout(location = 1) in vec4 a_data;

uniform int u_style;
uniform vec4 u_color;
uniform vec4 u_shape;

out vec4 v_data;
// See surface_varyings.glsl for why.
flat out int v_style;
flat out vec4 v_color;
flat out vec4 v_shape;

void main() {
    gl_Position = a_position;
    v_data = a_data;
    v_style = u_style;
    v_color = u_color;
    v_shape = u_shape;
}
