/* Draws `portal` with libpasses into a Vulkan image of its own, and writes that to standard output as a PPM.
 *     cc portal.c $(pkg-config --cflags --libs libpasses) -o portal && ./portal > portal.ppm */
#include <passes/renderer.h>

#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 256 };

static Error error;

static void require(bool ok)
{
    if (!ok) {
        fprintf(stderr, "portal: %s\n", error.message);
        exit(1);
    }
}

#define VK(call) require(gpu_check(call, #call, &error))

/* The first device, whose first queue family is taken to draw. */
static Gpu open_gpu(void)
{
    Gpu gpu = {};
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VK(vkCreateInstance(&instance, nullptr, &gpu.instance));
    vkEnumeratePhysicalDevices(gpu.instance, &(uint32_t){1}, &gpu.physical_device);
    require(gpu.physical_device || error_set(&error, ERROR_DEVICE, "no Vulkan device"));

    GpuRequirements needs;
    require(gpu_requirements(gpu.physical_device, &needs, &error));
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                 .pNext = &needs.features,
                                 .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue,
                                 .enabledExtensionCount = needs.extension_count,
                                 .ppEnabledExtensionNames = needs.extensions};
    VK(vkCreateDevice(gpu.physical_device, &device, nullptr, &gpu.device));
    vkGetDeviceQueue(gpu.device, 0, 0, &gpu.queue);
    return gpu;
}

static VkDeviceMemory allocate(const Gpu *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical_device, &kinds);
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size};
    while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
           (kinds.memoryTypes[info.memoryTypeIndex].propertyFlags & flags) != flags)
        info.memoryTypeIndex++;
    VkDeviceMemory memory;
    VK(vkAllocateMemory(gpu->device, &info, nullptr, &memory));
    return memory;
}

static VkImage create_target(const Gpu *gpu)
{
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = VK_FORMAT_R8G8B8A8_SRGB,
                              .extent = {SIZE, SIZE, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    VkImage image;
    VkMemoryRequirements needs;
    VK(vkCreateImage(gpu->device, &info, nullptr, &image));
    vkGetImageMemoryRequirements(gpu->device, image, &needs);
    VK(vkBindImageMemory(gpu->device, image, allocate(gpu, needs, 0), 0));
    return image;
}

static VkCommandBuffer begin_commands(const Gpu *gpu)
{
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandBufferCount = 1};
    VkCommandBuffer commands;
    VK(vkCreateCommandPool(gpu->device, &(VkCommandPoolCreateInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO},
                           nullptr, &info.commandPool));
    VK(vkAllocateCommandBuffers(gpu->device, &info, &commands));
    VK(vkBeginCommandBuffer(commands,
                            &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    return commands;
}

static const uint8_t *submit_and_read(const Gpu *gpu, VkCommandBuffer commands, VkImage image)
{
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = 4 * SIZE * SIZE,
                               .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    VkMemoryRequirements needs;
    VK(vkCreateBuffer(gpu->device, &info, nullptr, &buffer));
    vkGetBufferMemoryRequirements(gpu->device, buffer, &needs);
    VkDeviceMemory memory =
        allocate(gpu, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VK(vkBindBufferMemory(gpu->device, buffer, memory, 0));

    VkImageMemoryBarrier drawn = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT,
                                  .oldLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                  .newLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                  .image = image,
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkMemoryBarrier copied = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                              .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    VkBufferImageCopy all = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {SIZE, SIZE, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &drawn);
    vkCmdCopyImageToBuffer(commands, image, drawn.newLayout, buffer, 1, &all);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &copied, 0,
                         nullptr, 0, nullptr);

    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    void *pixels;
    VK(vkEndCommandBuffer(commands));
    VK(vkQueueSubmit(gpu->queue, 1, &submit, VK_NULL_HANDLE));
    VK(vkQueueWaitIdle(gpu->queue));
    VK(vkMapMemory(gpu->device, memory, 0, VK_WHOLE_SIZE, 0, &pixels));
    return pixels;
}

int main(void)
{
    /* A red triangle 100 m away, under a blue sky, and a telescope that magnifies it eight times. */
    Vertex corners[] = {{{{-3, -3, -100}}, .color = {255, 0, 0, 255}},
                        {{{3, -3, -100}}, .color = {255, 0, 0, 255}},
                        {{{0, 3, -100}}, .color = {255, 0, 0, 255}}};
    Material material = MATERIAL_DEFAULT;
    material.unlit = true;
    World world = {
        .vertices = corners,
        .vertex_count = 3,
        .indices = (uint32_t[]){0, 1, 2},
        .index_count = 3,
        .meshes = &(Mesh){.vertex_count = 3, .index_count = 3},
        .mesh_count = 1,
        .materials = &material,
        .material_count = 1,
        .objects = &(Object){affine_from_matrix(glms_mat4_identity()), .in_lens = true},
        .object_count = 1,
        .near_m = 0.01f,
        .far_m = 1000,
        .background = {{0.2f, 0.4f, 0.9f}},
        .telescope = {.enabled = true, .magnification = 8, .lens_radius_m = 0.02f, .length_m = 0.3f, .tracking = 1},
    };
    FrameState state = {.eyes = {{POSE_IDENTITY, {1, 1, 1, 1}}},
                        .telescope = {POSE_IDENTITY, .aim = {{0, 0, -1}}, .length_m = 0.3f, .zoom = 1, .open = true}};
    state.telescope.eyepiece.position.z = -0.05f;

    Gpu gpu = open_gpu();
    VkImage target = create_target(&gpu);
    RendererInfo info = {.gpu = &gpu,
                         .world = &world,
                         .display = {SIZE, SIZE, .view_count = 1, .msaa = 4},
                         .target_format = VK_FORMAT_R8G8B8A8_SRGB,
                         .targets = &target,
                         .target_count = 1,
                         .frames_in_flight = 1};
    Renderer *renderer = renderer_create(&info, &error);
    require(renderer);

    /* `portal` is the default. */
    FrameRequest frame = {.commands = begin_commands(&gpu), .state = &state, .techniques = techniques_default(&world)};
    FrameStats stats;
    require(renderer_record(renderer, &frame, &stats, &error));
    const uint8_t *rgba = submit_and_read(&gpu, frame.commands, target);

    printf("P6\n%d %d\n255\n", SIZE, SIZE);
    for (int i = 0; i < SIZE * SIZE; i++)
        fwrite(rgba + 4 * i, 1, 3, stdout);
    renderer_destroy(renderer);
    return 0;
}
