/* The mouse and the keys, and what they do. */
#pragma once

#include "bench/live/live.h"
#include "bench/window/playback.h"
#include "bench/window/puppet.h"
#include "bench/window/window.h"

/* Set the pointers, one of `puppet` and `playback` to nullptr, and keep it at its address. */
typedef struct {
    GLFWwindow *window;
    Live *live;
    Puppet *puppet;
    Playback *playback;
    bool hides_panel;
    double mouse_x, mouse_y;
} Desk;

/* From now on, glfwPollEvents acts on presses and on the mouse. */
void desk_listen(Desk *desk);

/* Acts on the keys that are held: turns the puppet's head, and gives the velocity that it should walk at. */
vec3s desk_steer(Desk *desk, double elapsed_s);

/* The keys that apply, as lines for a terminal. */
const char *desk_help(const Desk *desk);
