# FLIP's answers need not agree to the last bit between processors, so it may fuse multiplies and adds.
$(BUILD)/obj/bench/image/flip_tile_%.o: private LANGUAGE += -ffp-contract=fast -fno-math-errno
$(BUILD)/obj/bench/image/%.o: private LANGUAGE += -ftree-vectorize

HOST_LIBRARIES += -lpng

$(BUILD)/image-programs/%: $(BUILD)/obj/tests/image/programs/%.o $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $(HOST_LIBRARIES)

FLIP_OBJECTS := $(call objects_of,bench/base/arena.c $(addprefix bench/image/,flip.c flip_model.c image.c parallel.c) \
                                  $(wildcard bench/image/flip_tile_*.c))

# Needs no library but libc, so that a cross compiler can build it.
$(BUILD)/image-programs/score_noise: $(call objects_of,tests/image/programs/score_noise.c) $(FLIP_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) -lm -pthread
