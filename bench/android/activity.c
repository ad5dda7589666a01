/* The APK's NativeActivity. Android's main thread only answers callbacks; the work has a thread of its own. */
#include <android/log.h>
#include <android/native_activity.h>
#include <jni.h>

#define XR_USE_PLATFORM_ANDROID
#include "bench/xr/app.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    pthread_t thread;
    atomic_bool closing;
} Worker;

static bool start_loader(const ANativeActivity *activity, Error *error)
{
    XrLoaderInitInfoAndroidKHR info = {.type = XR_TYPE_LOADER_INIT_INFO_ANDROID_KHR,
                                       .applicationVM = activity->vm,
                                       .applicationContext = activity->clazz};
    PFN_xrInitializeLoaderKHR initialise = XR_FUNCTION(&(Runtime){}, xrInitializeLoaderKHR);
    return xr_check(initialise ? initialise((const XrLoaderInitInfoBaseHeaderKHR *)&info)
                               : XR_ERROR_FUNCTION_UNSUPPORTED,
                    "start its loader", error);
}

static void *work(void *context)
{
    ANativeActivity *activity = context;
    Worker *worker = activity->instance;
    JNIEnv *java;
    (*activity->vm)->AttachCurrentThread(activity->vm, &java, nullptr);

    XrInstanceCreateInfoAndroidKHR android = {.type = XR_TYPE_INSTANCE_CREATE_INFO_ANDROID_KHR,
                                              .applicationVM = activity->vm,
                                              .applicationActivity = activity->clazz};
    Error error;
    if (!start_loader(activity, &error) ||
        !app_serve((Platform){XR_KHR_ANDROID_CREATE_INSTANCE_EXTENSION_NAME, &android}, &worker->closing, &error))
        __android_log_write(ANDROID_LOG_ERROR, "passbench", error.message);
    ANativeActivity_finish(activity);
    (*activity->vm)->DetachCurrentThread(activity->vm);
    return nullptr;
}

/* Controllers come through OpenXR, but Android kills an app that leaves its own events unanswered. */
static int decline_input(int fd, int events, void *queue)
{
    (void)fd, (void)events;
    AInputEvent *event;
    while (AInputQueue_getEvent(queue, &event) >= 0)
        if (!AInputQueue_preDispatchEvent(queue, event))
            AInputQueue_finishEvent(queue, event, false);
    return true;
}

static void on_input_created(ANativeActivity *, AInputQueue *queue)
{
    AInputQueue_attachLooper(queue, ALooper_forThread(), ALOOPER_POLL_CALLBACK, decline_input, queue);
}

static void on_input_destroyed(ANativeActivity *, AInputQueue *queue)
{
    AInputQueue_detachLooper(queue);
}

static void on_destroy(ANativeActivity *activity)
{
    Worker *worker = activity->instance;
    atomic_store(&worker->closing, true);
    pthread_join(worker->thread, nullptr);
    free(worker);
}

JNIEXPORT void ANativeActivity_onCreate(ANativeActivity *activity, void *saved_state, size_t saved_size)
{
    (void)saved_state, (void)saved_size;
    activity->callbacks->onInputQueueCreated = on_input_created;
    activity->callbacks->onInputQueueDestroyed = on_input_destroyed;
    Worker *worker = activity->instance = calloc(1, sizeof *worker);
    if (worker && pthread_create(&worker->thread, nullptr, work, activity) == 0)
        activity->callbacks->onDestroy = on_destroy;
    else
        ANativeActivity_finish(activity);
}
