/* What a scene may hold. docs/scenes.md states each of these. */
#pragma once

enum {
    JSON_BYTE_LIMIT = 64 << 20,
    JSON_VALUE_LIMIT = 5000000,
    JSON_DEPTH_LIMIT = 32,
    INCLUDE_LIMIT = 64,
    GROUP_DEPTH_LIMIT = 32,
    OBJECT_LIMIT = 2000000,
    STORED_TRIANGLE_LIMIT = 20000000,   /* each mesh once */
    PLACED_TRIANGLE_LIMIT = 2000000000, /* each mesh as often as it is placed */
    ASSET_BYTE_LIMIT = 512 << 20,
    MODEL_DEPTH_LIMIT = 256,
    TEXTURE_SIDE_LIMIT = 8192,
    TEXEL_BYTE_LIMIT = 1 << 30,
    EYE_SIDE_LIMIT = 8192,
    SHOT_LIMIT = 1000,
    NAME_BYTE_LIMIT = 100,
    REACH_LIMIT_M = 10000000,
};
