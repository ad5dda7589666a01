/* Textures that tile. Most are grey, and take their colour from vertices or materials. */
#include "bench/base/folder.h"
#include "scripts/assets/assets.h"

#include <stb_image_write.h>

typedef struct {
    double shade;  /* sRGB, 0 to 1 */
    double height; /* in texture widths, for the normal map */
    double alpha;
} Texel;

typedef Texel Pattern(double u, double v);

/* From 0 at a whole number to 0.5 midway between two. */
static double off_line(double value)
{
    return fabs(value - round(value));
}

static double grain(double u, double v, int seed)
{
    double rings = sine(360 * (40 * v + 3.5 * rough_noise(u, v, 2, 8, seed)));
    return 0.65 * rough_noise(u, v, 3, 32, seed + 5) + 0.35 * (0.5 + 0.5 * rings * noise(u, v, 3, 16, seed + 9));
}

static Texel wood(double u, double v)
{
    return (Texel){.shade = 0.66 + 0.42 * grain(u, v, 1)};
}

static Texel planks(double u, double v)
{
    int plank = (int)(8 * fraction(v));
    double along = u + plank * 3 % 8 / 8.0;
    double seam = fmin(ease(0.008, 0.05, off_line(8 * v)), ease(0.0004, 0.003, off_line(along)));
    double nail = ease(0.012, 0.006, length_of(VEC(3 * (off_line(along) - 0.018), 0.16 * (off_line(8 * v) - 0.27), 0)));
    double fibres = grain(u, v, 10 * plank);
    double shade = 0.6 + 0.13 * cell_noise(plank, 0, 3) + 0.3 * fibres + 0.1 * rough_noise(u, v, 4, 3, 7);
    return (Texel){shade * mix(0.36, 1, seam) * (1 - 0.45 * nail), .height = 0.003 * seam + 0.001 * fibres};
}

static Texel masonry(double u, double v)
{
    double course = floor(8 * fraction(v)), along = 4 * fraction(u + course / 8 + 0.07 * cell_noise(course, 0, 2));
    double wear = rough_noise(u, v, 8, 8, 4);
    double face = ease(0.015, 0.02 + 0.09 * wear, fmin(off_line(8 * v), 2 * off_line(along)));
    double shade = 0.66 + 0.16 * cell_noise(along, course, 5) + 0.2 * wear;
    double pits = 0.1 * ease(0.4, 0.2, rough_noise(u, v, 48, 64, 8));
    return (Texel){mix(0.58, shade, face) - pits, .height = 0.005 * face + 0.007 * wear};
}

static Texel grit(double u, double v)
{
    double coarse = rough_noise(u, v, 4, 4, 1), fine = rough_noise(u, v, 16, 16, 6);
    return (Texel){0.7 + 0.12 * coarse + 0.15 * fine + 0.1 * cell_noise(256 * u, 256 * v, 2),
                   .height = 0.015 * coarse + 0.01 * fine};
}

static Texel canvas(double u, double v)
{
    double seam = ease(0.05, 0.015, off_line(4 * u));
    return (Texel){.shade = 0.88 + 0.05 * cell_noise(4 * u, 0, 1) + 0.08 * rough_noise(u, v, 6, 2, 3) - 0.11 * seam};
}

static Texel cloth(double u, double v)
{
    double weave = sine(360 * 32 * u) * sine(360 * 32 * v);
    return (Texel){.shade = 0.76 + 0.05 * weave + 0.22 * rough_noise(u, v, 3, 3, 8)};
}

static Texel rope(double u, double v)
{
    return (Texel){.shade = mix(0.55, 1, ease(0, 0.4, off_line(2 * u + 3 * v)))};
}

static Texel net(double u, double v)
{
    double off_cord = fmin(off_line(u + v), off_line(u - v));
    return (Texel){1 - 2 * fmin(off_cord, 0.15), .alpha = ease(0.13, 0.07, off_cord)};
}

static Texel leaves(double u, double v)
{
    Texel texel = {.shade = 0.75};
    Random random = {5};
    for (int i = 0; i < 90; i++) {
        double bearing_deg = draw(&random, 0, 360), reach = 0.41 * sqrt(random_unit(&random));
        Vec offset = minus(VEC(u - 0.5, 0, v - 0.5), around(bearing_deg, reach, 0));
        Vec tip = around(bearing_deg + draw(&random, -50, 50), 1, 0);
        double shade = draw(&random, 0.62, 1);
        if (fabs(cross(offset, tip).y) < 0.033 * (1 - square(dot(offset, tip) / 0.075)))
            texel = (Texel){shade, .alpha = 1};
    }
    return texel;
}

/* Its stem runs down the middle. */
static Texel frond(double u, double v)
{
    double out = 2 * fabs(u - 0.5), leaflet = off_line(16 * v - 2.5 * out);
    bool inside = out < 0.06 || (out < sqrt(sine(180 * (0.06 + 0.94 * v))) * 0.97 && leaflet > 0.08 + 0.25 * out * out);
    return (Texel){0.7 + 0.3 * leaflet + 0.15 * out, .alpha = inside};
}

/* In the order of their channel counts, from one. */
typedef enum { SHADE, SHADE_AND_ALPHA, NORMALS } Content;

static const struct {
    const char *name;
    Pattern *pattern;
    int side;
    Content content;
} textures[] = {
    {"wood", wood, 256, SHADE},
    {"planks", planks, 512, SHADE},
    {"planks-normal", planks, 256, NORMALS},
    {"masonry", masonry, 512, SHADE},
    {"masonry-normal", masonry, 256, NORMALS},
    {"grit", grit, 256, SHADE},
    {"grit-normal", grit, 128, NORMALS},
    {"canvas", canvas, 128, SHADE},
    {"cloth", cloth, 128, SHADE},
    {"rope", rope, 32, SHADE},
    {"net", net, 64, SHADE_AND_ALPHA},
    {"leaves", leaves, 128, SHADE_AND_ALPHA},
    {"frond", frond, 128, SHADE_AND_ALPHA},
};

static uint8_t byte_of(double value)
{
    return (uint8_t)lround(255 * saturate(value));
}

/* Returns where the next texel goes. */
static uint8_t *put_texel(uint8_t *bytes, Pattern *pattern, Content content, double u, double v, double step)
{
    if (content == NORMALS) {
        /* In glTF, green points up the image. */
        Vec normal = unit(VEC(pattern(u - step / 2, v).height - pattern(u + step / 2, v).height,
                              pattern(u, v + step / 2).height - pattern(u, v - step / 2).height, step));
        *bytes++ = byte_of(0.5 + normal.x / 2);
        *bytes++ = byte_of(0.5 + normal.y / 2);
        *bytes++ = byte_of(0.5 + normal.z / 2);
        return bytes;
    }
    Texel texel = pattern(u, v);
    *bytes++ = byte_of(texel.shade);
    if (content == SHADE_AND_ALPHA)
        *bytes++ = byte_of(texel.alpha);
    return bytes;
}

bool write_textures(Arena *arena, const char *folder, Error *error)
{
    if (!folder_create(folder, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        int side = textures[i].side, channels = 1 + (int)textures[i].content;
        uint8_t *bytes = arena_allocate(arena, (size_t)side * (size_t)side, (size_t)channels), *next = bytes;
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++)
                next = put_texel(next, textures[i].pattern, textures[i].content, (x + 0.5) / side, (y + 0.5) / side,
                                 1.0 / side);
        const char *path = arena_format(arena, "%s/%s.png", folder, textures[i].name);
        if (!stbi_write_png(path, side, side, channels, bytes, 0))
            return error_set(error, ERROR_INPUT, "%s: cannot write", path);
    }
    return true;
}
