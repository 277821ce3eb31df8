#include "stream.glsl"
