# The render suite watches, or stands in for, these functions.
RENDER_TEST_WRAPS := volume_of_view renderer_record malloc calloc realloc vkAllocateMemory vkQueueSubmit \
                     vkCreateGraphicsPipelines vkCmdBindPipeline
$(BUILD)/tests/render: private HOST_LIBRARIES += $(RENDER_TEST_WRAPS:%=-Wl,--wrap=%)
