# For scripts/bench.d/techniques: passbench with another way to draw on this machine, which the linker finds first.
$(BUILD)/passbench-in-turns: $(call objects_of,bench/cli/main.c $(wildcard tests/turns/*.c)) $(LIBRARIES)
	$(LINK) $(HOST_LIBRARIES)
