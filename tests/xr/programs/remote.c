/* Moves the head and controllers of Monado's remote driver, on this network namespace's loopback.
 *   remote PORT NAME=NUMBER[,NUMBER...]...
 * What is not named stays as it is. A pose is x,y,z and then, if it is to turn, a quaternion. */
#include <netinet/in.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The places in the driver's packet, in bytes. A pose there has its quaternion first. */
enum { PACKET_BYTES = 376, HEAD = 104, LEFT = 136, RIGHT = 256 };

static const struct {
    const char *name;
    size_t offset;
    enum { POSE, FLOATS, FLAG } kind;
} FIELDS[] = {{"pose", 0, POSE},     {"trigger", 72, FLOATS}, {"squeeze", 76, FLOATS}, {"stick", 84, FLOATS},
              {"active", 105, FLAG}, {"a", 108, FLAG},        {"b", 110, FLAG},        {"stick_click", 114, FLAG}};

static void store(unsigned char *place, int kind, const char *numbers)
{
    for (size_t i = 0; *numbers && i < 7; i++) {
        char *end;
        float value = strtof(numbers + 1, &end);
        if (kind == FLAG)
            *place = value != 0;
        else
            memcpy(place + sizeof value * (kind == POSE ? (i + 4) % 7 : i), &value, sizeof value);
        numbers = end;
    }
}

static bool apply(unsigned char *packet, const char *setting)
{
    const char *name = strchr(setting, '.');
    const char *numbers = strchr(setting, '=');
    size_t part = *setting == 'h' ? HEAD : *setting == 'l' ? LEFT : RIGHT;
    for (size_t i = 0; name && numbers && i < sizeof FIELDS / sizeof *FIELDS; i++) {
        if (strlen(FIELDS[i].name) == (size_t)(numbers - name - 1) &&
            strncmp(FIELDS[i].name, name + 1, strlen(FIELDS[i].name)) == 0) {
            store(packet + part + FIELDS[i].offset, FIELDS[i].kind, numbers);
            return true;
        }
    }
    fprintf(stderr, "remote: cannot set %s\n", setting);
    return false;
}

int main(int argc, char **argv)
{
    struct sockaddr_in driver = {.sin_family = AF_INET,
                                 .sin_port = htons((uint16_t)strtol(argv[argc > 1], nullptr, 10)),
                                 .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    /* It sends its starting state, and then the latest. */
    unsigned char packets[2][PACKET_BYTES];
    int link = socket(AF_INET, SOCK_STREAM, 0);
    if (link < 0 || connect(link, (struct sockaddr *)&driver, sizeof driver) != 0 ||
        recv(link, packets, sizeof packets, MSG_WAITALL) != sizeof packets) {
        perror("remote");
        return 1;
    }
    memcpy(packets[1], "mndrmt3", sizeof "mndrmt3");
    for (int i = 2; i < argc; i++)
        if (!apply(packets[1], argv[i]))
            return 2;
    return write(link, packets[1], PACKET_BYTES) != PACKET_BYTES;
}
