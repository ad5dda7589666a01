#include "bench/cli/drivers.h"

#include <stdlib.h>
#include <unistd.h>

void drivers_add_swiftshader(void)
{
    /* The loader ignores this variable when VK_DRIVER_FILES or VK_ICD_FILENAMES is set. */
    static const char manifest[] = "/usr/lib/chromium/vk_swiftshader_icd.json";
    if (access(manifest, R_OK) == 0)
        setenv("VK_ADD_DRIVER_FILES", manifest, 0);
}
