// For views that the GPU clips to their cameras' windows.
out float gl_ClipDistance[5];

// `point` has w = 0 for a direction.
void clip_to_window(vec4 point)
{
    gl_ClipDistance[0] = dot(CAMERA(clip_planes[0]), point);
    gl_ClipDistance[1] = dot(CAMERA(clip_planes[1]), point);
    gl_ClipDistance[2] = dot(CAMERA(clip_planes[2]), point);
    gl_ClipDistance[3] = dot(CAMERA(clip_planes[3]), point);
    gl_ClipDistance[4] = dot(CAMERA(clip_planes[4]), point);
    if (is_fence())
        gl_ClipDistance = float[](1, 1, 1, 1, 1);
}

// Multiview sends every draw to both eyes. An eye that cannot see the view puts each vertex off the screen and stops.
bool rejected_as_blind()
{
    if (CAMERA(blind) == 0)
        return false;
    gl_Position = vec4(2, 2, 0, 1);
    gl_ClipDistance = float[](-1, -1, -1, -1, -1);
    return true;
}
