#pragma once

/* The version and a hash of the sources, such as "0.1.0+3fa9c2d41b07". */
extern const char build_id[];
