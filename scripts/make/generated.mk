# What the build writes for C files to include: shaders, the command list and the build's identity.

# Leaves the file's time alone unless its text changes, so that dependants rebuild only then. Two makes may do it at once.
write_if_changed = @mkdir -p $(@D) && printf '%s\n' '$(subst ','\'',$(1))' > $@.$$$$ && \
                   { cmp -s $@.$$$$ $@ && rm $@.$$$$ || mv $@.$$$$ $@; }

SHADERS := $(call files_under,passes,*.vert) $(call files_under,passes,*.frag)
COMMANDS := $(sort $(basename $(notdir $(wildcard bench/cli/commands/*.c))))
GENERATED_FILES := $(patsubst %,$(GENERATED)/%.inc,$(SHADERS) commands build_id shader_declarations shader_definitions)

.PHONY: generated
generated: $(GENERATED_FILES)

$(SHADERS:%=$(GENERATED)/%.inc): $(GENERATED)/%.inc: % $(call files_under,passes,*.glsl) passes/world/variants.h \
                                 passes/telescope/lens_sizes.h
	@mkdir -p $(@D)
	$(GLSLC) --target-env=vulkan1.1 -Werror -O -I. -mfmt=c $< -o $@

shader_name = $(subst .,_,$(notdir $(1)))
$(GENERATED)/shader_declarations.inc: FORCE
	$(call write_if_changed,$(foreach file,$(SHADERS),extern const Shader shader_$(call shader_name,$(file));))

$(GENERATED)/shader_definitions.inc: $(GENERATED)/shader_declarations.inc $(SHADERS:%=$(GENERATED)/%.inc)
	@{ $(foreach file,$(SHADERS),$(foreach name,$(call shader_name,$(file)), \
	    echo 'static const uint32_t $(name)[] ='; cat $(GENERATED)/$(file).inc; \
	    echo '; const Shader shader_$(name) = {"$(notdir $(file))", $(name), sizeof $(name)};';)) } > $@

$(GENERATED)/commands.inc: FORCE
	$(call write_if_changed,$(foreach name,$(COMMANDS),COMMAND($(name))))

# A hash of the sources and not a commit, so that a tarball and an edited checkout each name themselves truly.
$(GENERATED)/build_id.inc: FORCE
	$(call write_if_changed,"$(VERSION)+$(shell cat $(call files_under,passes bench,*) | sha256sum | cut -c1-12)")
