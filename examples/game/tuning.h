// Tuning, exported by Diorama. The next export replaces this file. These are the defaults.
#pragma once

#include "physics/bullet_scene.h"
#include "techniques/camera/third_person.h"

namespace tuning {
inline const diorama::ControllerSettings character;
inline const diorama::CameraSettings camera;
inline const diorama::PhysicsSettings physics;
inline const std::vector<diorama::CameraZone> zones;
}  // namespace tuning
