#pragma once

/* Lets the Vulkan loader find the SwiftShader that comes with Chromium, unless the user has chosen the drivers.
 * Call it before Vulkan starts, and before any thread does. */
void drivers_add_swiftshader(void);
