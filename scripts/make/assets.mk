# `make assets` generates the shipped scenes' models, textures and traces again. They are committed.

.PHONY: assets
assets: $(BUILD)/generate-assets
	$< scenes

$(BUILD)/generate-assets: $(call objects_of,$(wildcard scripts/assets/*.c)) $(LIBRARIES)
	$(LINK) $(HOST_LIBRARIES)
