#include "bench/window/desk.h"

static const float WALK_M_S = 2, RUN_M_S = 8;
static const float TURN_DEG_S = 60, MOUSE_DEG = 0.12f;
static const float ZOOM_NOTCH_DOUBLINGS = 0.25f;

#define SHARED_HELP "T, V technique (with Shift, the one before); wheel or - = zoom; 0 no zoom; P panel; Esc quit"

const char *desk_help(const Desk *desk)
{
    return desk->playback ? "Space pause; Left, Right one frame (with Shift, a second); Home restart\n" SHARED_HELP
                          : "click, then mouse, or arrows look; W A S D walk; R, F up, down; Shift run; Home back\n"
                            "E or right click raise the telescope; H hold it out\n" SHARED_HELP;
}

static bool has_mouse(const Desk *desk)
{
    return glfwGetInputMode(desk->window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
}

static void toggle_carry(Puppet *puppet, Carry carry)
{
    puppet->wanted = puppet->wanted == carry ? CARRY_AWAY : carry;
}

static void press_for_puppet(Desk *desk, int key)
{
    if (key == GLFW_KEY_E || key == GLFW_KEY_H)
        toggle_carry(desk->puppet, key == GLFW_KEY_E ? CARRY_AT_EYE : CARRY_HELD_OUT);
    else if (key == GLFW_KEY_HOME)
        puppet_return(desk->puppet, &desk->live->settings.staging);
}

static void press_for_playback(Playback *playback, int key, bool shift)
{
    int frames = shift ? (int)lroundf(playback->replay.headset->hz) : 1;
    if (key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT)
        playback_step(playback, key == GLFW_KEY_LEFT ? -frames : frames);
    else if (key == GLFW_KEY_SPACE)
        playback->paused = !playback->paused;
    else if (key == GLFW_KEY_HOME)
        playback->position = 0;
}

static void on_key(GLFWwindow *window, int key, int, int action, int modifiers)
{
    Desk *desk = glfwGetWindowUserPointer(window);
    Controls *controls = &desk->live->controls;
    bool shift = modifiers & GLFW_MOD_SHIFT;
    bool repeats = key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT || key == GLFW_KEY_MINUS || key == GLFW_KEY_EQUAL;
    if (action == GLFW_RELEASE || (action == GLFW_REPEAT && !repeats))
        return;

    if (key == GLFW_KEY_T || key == GLFW_KEY_V)
        controls_cycle(controls, &desk->live->world, key == GLFW_KEY_T ? FEATURE_TELESCOPE : FEATURE_VIEWMODEL,
                       shift ? -1 : 1);
    else if (key == GLFW_KEY_MINUS || key == GLFW_KEY_EQUAL)
        controls_zoom(controls, key == GLFW_KEY_MINUS ? -ZOOM_NOTCH_DOUBLINGS : ZOOM_NOTCH_DOUBLINGS);
    else if (key == GLFW_KEY_0)
        controls->zoom = 1;
    else if (key == GLFW_KEY_P)
        desk->hides_panel = !desk->hides_panel;
    else if (key == GLFW_KEY_ESCAPE && has_mouse(desk))
        glfwSetInputMode(window, GLFW_CURSOR, GLFW_CURSOR_NORMAL);
    else if (key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(window, true);
    else if (desk->playback)
        press_for_playback(desk->playback, key, shift);
    else
        press_for_puppet(desk, key);
}

static void on_button(GLFWwindow *window, int button, int action, int)
{
    Desk *desk = glfwGetWindowUserPointer(window);
    if (action != GLFW_PRESS || !desk->puppet)
        return;
    if (button == GLFW_MOUSE_BUTTON_RIGHT)
        toggle_carry(desk->puppet, CARRY_AT_EYE);
    if (button == GLFW_MOUSE_BUTTON_LEFT && !has_mouse(desk)) {
        glfwSetInputMode(window, GLFW_CURSOR, GLFW_CURSOR_DISABLED);
        glfwGetCursorPos(window, &desk->mouse_x, &desk->mouse_y);
    }
}

/* The head turns more slowly while the view is magnified. */
static void look(Desk *desk, float yaw_deg, float pitch_deg)
{
    const Live *live = desk->live;
    bool magnified = desk->puppet->wanted == CARRY_AT_EYE && live->world.telescope.enabled;
    float gain = magnified ? 1 / fmaxf(live->world.telescope.magnification * live->controls.zoom, 1) : 1;
    puppet_look(desk->puppet, gain * yaw_deg, gain * pitch_deg);
}

static void on_mouse(GLFWwindow *window, double x, double y)
{
    Desk *desk = glfwGetWindowUserPointer(window);
    if (has_mouse(desk))
        look(desk, MOUSE_DEG * (float)(desk->mouse_x - x), MOUSE_DEG * (float)(desk->mouse_y - y));
    desk->mouse_x = x;
    desk->mouse_y = y;
}

static void on_wheel(GLFWwindow *window, double, double notches)
{
    Desk *desk = glfwGetWindowUserPointer(window);
    controls_zoom(&desk->live->controls, ZOOM_NOTCH_DOUBLINGS * (float)notches);
}

void desk_listen(Desk *desk)
{
    glfwSetWindowUserPointer(desk->window, desk);
    /* So that a tap within one slow frame still counts. */
    glfwSetInputMode(desk->window, GLFW_STICKY_KEYS, true);
    glfwSetKeyCallback(desk->window, on_key);
    glfwSetMouseButtonCallback(desk->window, on_button);
    glfwSetCursorPosCallback(desk->window, on_mouse);
    glfwSetScrollCallback(desk->window, on_wheel);
}

static float axis(const Desk *desk, int less_key, int more_key)
{
    return (float)(glfwGetKey(desk->window, more_key) - glfwGetKey(desk->window, less_key));
}

vec3s desk_steer(Desk *desk, double elapsed_s)
{
    float turn_deg = TURN_DEG_S * (float)elapsed_s;
    look(desk, turn_deg * axis(desk, GLFW_KEY_RIGHT, GLFW_KEY_LEFT), turn_deg * axis(desk, GLFW_KEY_DOWN, GLFW_KEY_UP));
    vec3s way = vec3_of(axis(desk, GLFW_KEY_A, GLFW_KEY_D), axis(desk, GLFW_KEY_F, GLFW_KEY_R),
                        axis(desk, GLFW_KEY_W, GLFW_KEY_S));
    bool runs = glfwGetKey(desk->window, GLFW_KEY_LEFT_SHIFT) || glfwGetKey(desk->window, GLFW_KEY_RIGHT_SHIFT);
    return glms_vec3_scale_as(way, runs ? RUN_M_S : WALK_M_S);
}
