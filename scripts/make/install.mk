# `make install` honours PREFIX and DESTDIR. `make dist` writes the source tarball under build/.

PREFIX ?= /usr/local
PUBLIC_HEADERS := $(addprefix passes/,renderer.h frame_state.h world.h techniques.h gpu.h pose.h error.h)
SHIPPED_SCENES := $(filter-out %.schema,$(basename $(notdir $(wildcard scenes/*.json))))
DIST_NAME := passbench-$(VERSION)
DIST_FILES := bench docs golden passes scenes scripts tests .ci .clang-format .clang-tidy .gitignore \
              CHANGELOG.md LICENSE Makefile README.md

# Copies files and folders into a folder, with the same modes whatever the umask.
install_tree = find $(1) -type f -exec install -D -m 644 {} '$(DESTDIR)$(PREFIX)/$(2)/{}' ';'

.PHONY: install uninstall dist
install: all $(BUILD)/passbench.1 $(BUILD)/completion.bash $(BUILD)/libpasses.pc
	install -D -m 755 $(BUILD)/passbench '$(DESTDIR)$(PREFIX)/bin/passbench'
	install -D -m 644 $(BUILD)/passbench.1 '$(DESTDIR)$(PREFIX)/share/man/man1/passbench.1'
	install -D -m 644 $(BUILD)/completion.bash '$(DESTDIR)$(PREFIX)/share/bash-completion/completions/passbench'
	install -D -m 644 $(BUILD)/libpasses.a '$(DESTDIR)$(PREFIX)/lib/libpasses.a'
	install -D -m 644 $(BUILD)/libpasses.pc '$(DESTDIR)$(PREFIX)/lib/pkgconfig/libpasses.pc'
	$(call install_tree,$(PUBLIC_HEADERS),include)
	rm -rf '$(DESTDIR)$(PREFIX)/share/passbench/scenes' '$(DESTDIR)$(PREFIX)/share/passbench/golden'
	$(call install_tree,scenes golden,share/passbench)
	$(call install_tree,README.md CHANGELOG.md LICENSE docs,share/doc/passbench)
	$(if $(wildcard $(ANDROID_BUILD)),cd $(BUILD) && \
	    $(call install_tree,android -maxdepth 1 '(' -name 'passbench-runner' -o -name '*.apk' ')',share/passbench))

uninstall:
	cd '$(DESTDIR)$(PREFIX)' && rm -rf bin/passbench share/man/man1/passbench.1 lib/libpasses.a include/passes \
	    share/bash-completion/completions/passbench lib/pkgconfig/libpasses.pc share/passbench share/doc/passbench

dist:
	@mkdir -p build
	tar --create --gzip --file build/$(DIST_NAME).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	    --transform 's,^,$(DIST_NAME)/,S' $(DIST_FILES)

$(BUILD)/manual: $(call objects_of,scripts/manual/main.c) $(LIBRARIES)
	$(LINK) $(HOST_LIBRARIES)

$(BUILD)/passbench.1: $(BUILD)/manual
	$< man > $@

$(BUILD)/completion.bash: $(BUILD)/manual scripts/manual/completion.bash scenes
	{ cat scripts/manual/completion.bash && $< completion && echo "_passbench_scenes='$(SHIPPED_SCENES)'"; } > $@

# Its paths are relative to itself, so an installation can be moved.
$(BUILD)/libpasses.pc: Makefile scripts/make/install.mk
	printf '%s\n' 'prefix=$${pcfiledir}/../..' 'Name: libpasses' 'Version: $(VERSION)' \
	    'Description: Telescope and viewmodel render passes for Vulkan' 'Requires: vulkan cglm' \
	    'Cflags: -I$${prefix}/include' 'Libs: -L$${prefix}/lib -lpasses -lm' > $@
