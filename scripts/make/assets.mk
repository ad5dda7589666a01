# `make assets` generates the shipped scenes' models, textures and traces again. They are committed.

ASSET_SOURCES := $(wildcard scripts/assets/*.c) $(patsubst %,bench/base/%.c,angles arena files folder interrupt) \
                 bench/scene/transform.c passes/error.c

.PHONY: assets
assets: $(BUILD)/generate-assets
	$< scenes

$(BUILD)/generate-assets: $(call objects_of,$(ASSET_SOURCES))
	$(LINK) $(HOST_LIBRARIES)
