# Each layer uses only those above it; tests/layout checks the includes.
diorama_layer(techniques PUBLIC glm::glm)

diorama_layer(core PUBLIC diorama::techniques fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
