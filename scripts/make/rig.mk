# The programs behind scripts/bench.d/spyglass and scripts/bench.d/trace.
$(BUILD)/rig-programs/%: $(BUILD)/obj/tests/rig/programs/%.o $(call objects_of,tests/rig/steadiness.c tests/rig/user.c) \
                         $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $(HOST_LIBRARIES)
