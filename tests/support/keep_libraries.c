/* Linked into the sanitized programs. LeakSanitizer can match leaks.supp only against a driver that is still loaded. */
#include <dlfcn.h>

int dlclose(void *)
{
    return 0;
}
