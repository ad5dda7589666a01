/* Preloaded into a stand-in headset's shell, this hands arm64 programs to qemu. binfmt_misc would do the same, but
 * before Linux 6.7 it can only be set for the whole machine. */
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ARGUMENT_LIMIT = 32 };

static bool is_arm64(const char *path)
{
    Elf64_Ehdr header;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool arm64 = read(fd, &header, sizeof header) == sizeof header && header.e_machine == EM_AARCH64;
    close(fd);
    return arm64;
}

int execve(const char *path, char *const argv[], char *const envp[])
{
    if (!is_arm64(path))
        return (int)syscall(SYS_execve, path, argv, envp);
    if (access(path, X_OK) != 0)
        return -1;

    const char *words[ARGUMENT_LIMIT] = {"/usr/bin/qemu-aarch64", path};
    for (int i = 1; argv[i]; i++) {
        if (i + 2 == ARGUMENT_LIMIT) {
            errno = E2BIG;
            return -1;
        }
        words[i + 1] = argv[i];
    }
    return (int)syscall(SYS_execve, words[0], words, envp);
}
