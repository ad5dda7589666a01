# What the build writes for C files to include: shaders, page assets, the command list and the build's identity.

# Leaves the file's time alone unless its text changes, so that dependants rebuild only then.
write_if_changed = @mkdir -p $(@D) && printf '%s\n' '$(subst ','\'',$(1))' > $@.new && \
                   { cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }
embed_bytes = @mkdir -p $(@D) && od -An -v -tx1 $< | sed "s/ \(..\)/'\\\\x\1',/g" > $@

SHADERS := $(call files_under,passes,*.vert) $(call files_under,passes,*.frag)
ASSETS := $(foreach kind,html css js txt,$(call files_under,bench,*.$(kind)))
COMMANDS := $(sort $(basename $(notdir $(wildcard bench/cli/commands/*.c))))
GENERATED_FILES := $(patsubst %,$(GENERATED)/%.inc,$(SHADERS) $(ASSETS) chart.js) \
                   $(GENERATED)/commands.inc $(GENERATED)/build_id.inc
CHART_JS ?= /usr/share/javascript/chart.js/chart.min.js

$(SHADERS:%=$(GENERATED)/%.inc): $(GENERATED)/%.inc: % $(call files_under,passes,*.glsl)
	@mkdir -p $(@D)
	$(GLSLC) --target-env=vulkan1.1 -Werror -O -I. -mfmt=c $< -o $@

$(ASSETS:%=$(GENERATED)/%.inc): $(GENERATED)/%.inc: %
	$(embed_bytes)

$(GENERATED)/chart.js.inc: $(CHART_JS)
	$(embed_bytes)

$(GENERATED)/commands.inc: FORCE
	$(call write_if_changed,$(foreach name,$(COMMANDS),COMMAND($(name))))

# A hash of the sources and not a commit, so that a tarball and an edited checkout each name themselves truly.
$(GENERATED)/build_id.inc: FORCE
	$(call write_if_changed,"$(VERSION)+$(shell cat $(call files_under,passes bench,*) | sha256sum | cut -c1-12)")
