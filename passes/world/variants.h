/* The bits that specialise a shader. Both C and GLSL include this. */
#ifndef PASSES_VARIANTS_H
#define PASSES_VARIANTS_H

/* The first five are 1 << TextureSlot. */
#define VARIANT_COLOR_TEXTURE 0x1u
#define VARIANT_METALLIC_ROUGHNESS_TEXTURE 0x2u
#define VARIANT_NORMAL_TEXTURE 0x4u
#define VARIANT_EMISSIVE_TEXTURE 0x8u
#define VARIANT_OCCLUSION_TEXTURE 0x10u
#define VARIANT_MIRRORED 0x20u
#define VARIANT_BLENDED 0x40u
#define VARIANT_WATER 0x80u
#define VARIANT_SHADOWED 0x100u
#define VARIANT_FIRST_PERSON 0x200u
#define VARIANT_CLOUDS 0x400u
#define VARIANT_RETICLE 0x800u
#define VARIANT_UNLIT 0x1000u
#define VARIANT_STOPS_EARLY 0x2000u
#define VARIANT_GLOWS 0x4000u
#define VARIANT_OCCLUDABLE 0x8000u       /* alpha tells ambient occlusion how much it may darken */
#define VARIANT_VIEW_FENCES 0x10000u     /* see quirks.h */
#define VARIANT_NONZERO_W 0x20000u       /* likewise */
#define VARIANT_READS_BOTH_EYES 0x40000u /* likewise */
#define VARIANT_STENCIL_BOUNDS 0x80000u  /* likewise */

/* Where a blind eye's vertices go, in clip space. */
#define OFF_SCREEN_XYZW 0, 0, 2, 1

#endif
