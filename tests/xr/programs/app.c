/* The APK's work with no activity round it, for a stand-in headset. */
#include "bench/xr/app.h"

#include <stdio.h>

int main(void)
{
    static atomic_bool closing;
    Error error;
    if (app_serve((Platform){}, &closing, &error))
        return 0;
    fprintf(stderr, "app: %s\n", error.message);
    return (int)error.kind;
}
