// A portal's face, rim and collar. Colours are sRGB.
in vec4 v_data;  // Metres from the opening's centre.
flat in int v_style;  // Flat, rim or shut.
flat in vec4 v_color;
flat in vec4 v_shape;  // Half size, rim width, seconds.

out vec4 o_color;

// A smooth wave from 0 to 1 and back, once in each unit.
float wave(float phase) {
    return smoothstep(0.0, 1.0, abs(2.0 * fract(phase) - 1.0));
}

void main() {
    o_color = v_color;
    if (v_style == 1) {
        vec2 to_edge = v_shape.xy - abs(v_data.xy);
        float inward = min(to_edge.x, to_edge.y) / v_shape.z;
        float core = 1.0 - smoothstep(0.0, 0.25, abs(inward - 0.3));
        float glow = 0.25 + 0.2 * wave(0.5 * (v_data.x + v_data.y) - 0.4 * v_shape.w);
        o_color = vec4(mix(v_color.rgb, vec3(1.0), core * glow), 1.0 - smoothstep(0.55, 1.0, inward));
    } else if (v_style == 2) {
        float outward = length(v_data.xy / v_shape.xy);
        o_color.rgb *= 0.7 + 0.2 * outward + 0.04 * wave(2.5 * outward - 0.4 * v_shape.w);
    }
}
