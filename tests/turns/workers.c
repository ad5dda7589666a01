#include "tests/turns/workers.h"

#include "bench/base/clock.h"
#include "bench/measure/cases.h"
#include "bench/runner/runner.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Shorter turns share more of the host's noise, but each must refill the caches and wake the driver's threads. */
constexpr int TURN_MS = 4;

static bool send_whole(int socket, const void *message, size_t size)
{
    return send(socket, message, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static bool receive_whole(int socket, void *message, size_t size)
{
    return TEMP_FAILURE_RETRY(recv(socket, message, size, 0)) == (ssize_t)size;
}

static bool report_and_wait(int socket, const void *message, size_t size)
{
    return send_whole(socket, message, size) && receive_whole(socket, &(char){}, 1);
}

static bool report_sample(void *socket, const Sample *sample, const uint8_t *)
{
    return report_and_wait(*(int *)socket, sample, sizeof *sample);
}

[[noreturn]] static void work(int socket, const char *device_name, const Job *job)
{
    /* A stopped process would outlive its parent for good. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Device device = {};
    Error error;
    bool ok = device_open(&device, &(DeviceRequest){.name = device_name}, &error) &&
              (!report_and_wait(socket, &device.info, sizeof device.info) ||
               runner_run(&device, job, &(SampleSink){report_sample, &socket}, &error));
    if (!ok)
        fprintf(stderr, "passbench: %s\n", error.message);
    _exit(!ok);
}

static bool lost(Error *error)
{
    return error_set(error, ERROR_DEVICE, "a worker ended early");
}

bool worker_start(Worker *worker, const char *device_name, const Job *job, Error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) != 0)
        return error_set(error, ERROR_DEVICE, "cannot make a worker's socket: %s", strerror(errno));
    pid_t process = fork();
    if (process == 0)
        work(ends[1], device_name, job);
    if (process < 0) {
        error_set(error, ERROR_DEVICE, "cannot start a worker: %s", strerror(errno));
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    close(ends[1]);
    *worker = (Worker){.process = process, .socket = ends[0]};
    return receive_whole(worker->socket, &worker->device, sizeof worker->device) || lost(error);
}

void worker_end(Worker *worker)
{
    if (!worker->process)
        return;
    kill(worker->process, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(worker->process, nullptr, 0));
    close(worker->socket);
    *worker = (Worker){};
}

bool workers_draw(const Worker *workers, size_t count, Sample *samples, Error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = kill(workers[i].process, SIGCONT) == 0 && send_whole(workers[i].socket, "", 1);
    for (size_t i = 0; ok && i < count; i++)
        ok = receive_whole(workers[i].socket, &samples[i], sizeof *samples);
    return ok || lost(error);
}

/* Returns once all its threads have stopped, or it has ended. */
static void stop(const Worker *worker)
{
    kill(worker->process, SIGSTOP);
    TEMP_FAILURE_RETRY(waitid(P_PID, (id_t)worker->process, &(siginfo_t){}, WSTOPPED | WEXITED | WNOWAIT));
}

/* True if the worker then has something to say. */
static bool give_turn(const Worker *worker, double *spent_ms)
{
    double started_s = wall_seconds();
    kill(worker->process, SIGCONT);
    bool finished = poll(&(struct pollfd){worker->socket, POLLIN, 0}, 1, TURN_MS) > 0;
    stop(worker);
    *spent_ms += 1e3 * (wall_seconds() - started_s);
    return finished;
}

static size_t farthest_behind(const double *spent_ms, const double *lengths, const bool *finished, size_t count)
{
    size_t chosen = count;
    for (size_t i = 0; i < count; i++)
        if (!finished[i] && (chosen == count || spent_ms[i] / lengths[i] < spent_ms[chosen] / lengths[chosen]))
            chosen = i;
    return chosen;
}

bool workers_draw_in_turns(const Worker *workers, const double *lengths, size_t count, Sample *samples, Error *error)
{
    for (size_t i = 0; i < count; i++) {
        stop(&workers[i]);
        if (!send_whole(workers[i].socket, "", 1))
            return lost(error);
    }
    double spent_ms[CASE_LIMIT] = {};
    bool finished[CASE_LIMIT] = {};
    for (size_t i; (i = farthest_behind(spent_ms, lengths, finished, count)) < count;) {
        if (!give_turn(&workers[i], &spent_ms[i]))
            continue;
        if (!receive_whole(workers[i].socket, &samples[i], sizeof *samples))
            return lost(error);
        samples[i].gpu_ms = spent_ms[i] - samples[i].cpu_ms;
        finished[i] = true;
    }
    return true;
}
