// Passes on vertices that were projected on the CPU; see stream_mesh.h.
layout(location = 0) in vec4 a_position;
layout(location = 1) in vec4 a_data;

out vec4 v_data;

void main() {
    gl_Position = a_position;
    v_data = a_data;
}
