#include "bench/wire/greeting.h"

#include "bench/base/build_id.h"
#include "bench/runner/job.h"
#include "bench/wire/record.h"

#include <string.h>

#define GREETING_START "passbench "

typedef struct {
    char text[160];
} Greeting;

/* The same sources still give other layouts under options that change cglm's alignment. */
static Greeting own_greeting(void)
{
    Greeting greeting;
    snprintf(greeting.text, sizeof greeting.text, GREETING_START "%s (layout %zu.%zu.%zu.%zu.%zu)", build_id,
             sizeof(World), sizeof(Object), sizeof(Material), sizeof(FrameState), sizeof(Sample));
    return greeting;
}

void greeting_write(FILE *file)
{
    fprintf(file, "%s\n", own_greeting().text);
}

bool greeting_check(FILE *file, Error *error)
{
    Greeting own = own_greeting();
    Greeting other;
    if (!fgets(other.text, sizeof other.text, file) || strncmp(other.text, GREETING_START, strlen(GREETING_START)) != 0)
        return error_set(error, ERROR_DEVICE, "the program on the headset is not passbench's; run `make android`");
    other.text[strcspn(other.text, "\n")] = '\0';
    wire_make_printable(other.text, sizeof other.text);
    if (strcmp(other.text, own.text) != 0)
        return error_set(error, ERROR_DEVICE,
                         "the runner is from another build: it is %s and this is %s; run `make all android`",
                         other.text, own.text);
    return true;
}
