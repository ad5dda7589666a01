# Programs for the xr and window suites.

build/tests/screen: $(call objects_of,tests/live/programs/screen.c) $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $(HOST_LIBRARIES) -lX11

build/tests/remote: $(call objects_of,tests/xr/programs/remote.c)
	@mkdir -p $(@D)
	$(LINK)

build/tests/weather.so: tests/xr/programs/weather.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -O2 -shared -fPIC $< -o $@

build/tests/app: $(call objects_of,tests/xr/programs/app.c) $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $(HOST_LIBRARIES)
