# The render suite watches, or stands in for, these functions.
RENDER_TEST_WRAPS := volume_of_view renderer_record malloc calloc realloc aligned_alloc vkAllocateMemory vkQueueSubmit \
                     vkCreateGraphicsPipelines vkCmdBindPipeline
$(BUILD)/tests/render: private HOST_LIBRARIES += $(RENDER_TEST_WRAPS:%=-Wl,--wrap=%)

# The wire suite counts allocations.
$(BUILD)/tests/wire: private HOST_LIBRARIES += -Wl,--wrap=calloc -Wl,--wrap=realloc

# tests/golden/faults.c plants faults in these.
$(BUILD)/tests/golden: private LINK += $(foreach name,draw_world lens_aim viewmodel_technique,-Wl,--wrap=$(name))
