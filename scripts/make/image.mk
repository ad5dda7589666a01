# FLIP's answers need not agree to the last bit between processors, so it may fuse multiplies and adds.
$(BUILD)/obj/bench/image/flip_tile_%.o: private LANGUAGE += -ffp-contract=fast -fno-math-errno
$(BUILD)/obj/bench/image/%.o: private LANGUAGE += -ftree-vectorize

HOST_LIBRARIES += -lpng
