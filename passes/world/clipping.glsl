// For views that the GPU clips to their cameras' windows.
out float gl_ClipDistance[8];

// `point` has w = 0 for a direction.
void clip_to_window(vec4 point)
{
    point = is_fence() ? vec4(0) : point;
    gl_ClipDistance[0] = dot(CAMERA(clip_planes[0]), point);
    gl_ClipDistance[1] = dot(CAMERA(clip_planes[1]), point);
    gl_ClipDistance[2] = dot(CAMERA(clip_planes[2]), point);
    gl_ClipDistance[3] = dot(CAMERA(clip_planes[3]), point);
    gl_ClipDistance[4] = dot(CAMERA(clip_planes[4]), point);
    gl_ClipDistance[5] = dot(CAMERA(clip_planes[5]), point);
    gl_ClipDistance[6] = dot(CAMERA(clip_planes[6]), point);
    gl_ClipDistance[7] = dot(CAMERA(clip_planes[7]), point);
}
